//! Asks git which skills have been edited.

use std::collections::BTreeSet;

use camino::Utf8Path;

use super::adaptations::adaptations;
use crate::{
    model::{error::Error, kinds::Kinds},
    store::{Checkout, changed, git::Git, load},
};

/// The names of the skills that differ from the last commit and have no adaptation logged.
/// A skill that was never committed is new, not edited.
pub(crate) fn unlogged_skills(store: &Checkout) -> Result<Vec<String>, Error> {
    let git = Git(store.top());
    let paths = changed::paths(store).map_err(|why| {
        let message = format!("git cannot tell which skills were edited: {why}");
        Error::refused("no-git", message, "run it in a git work tree")
    })?;
    let skill_of = |path| {
        let mut folders = Utf8Path::ancestors(path).skip(1);
        folders.find(|folder| store.top().join(folder).join("SKILL.md").is_file())
    };
    let edited: BTreeSet<_> = paths.iter().map(Utf8Path::new).filter_map(skill_of).collect();
    let is_committed = |folder: &&Utf8Path| {
        git.run(["cat-file", "-e", &format!("HEAD:{folder}/SKILL.md")]).is_ok()
    };
    let logged = adaptations(&load::read(store, Kinds::default())?)?;
    let names = edited.into_iter().filter(is_committed).filter_map(Utf8Path::file_name);
    let unlogged: BTreeSet<_> =
        names.filter(|name| !logged.iter().any(|a| a.skill.eq_ignore_ascii_case(name))).collect();
    Ok(unlogged.into_iter().map(Into::into).collect())
}
