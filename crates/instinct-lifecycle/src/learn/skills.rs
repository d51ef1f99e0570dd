//! Asks git which skills have been edited.

use std::collections::BTreeSet;

use camino::Utf8Path;

use crate::{
    model::{error::Error, kinds::Kinds},
    store::{Checkout, git::Git, load},
};

/// The names of the skills that differ from the last commit and have no adaptation logged.
/// A skill that was never committed is new, not edited.
pub(crate) fn unlogged_skills(store: &Checkout) -> Result<Vec<String>, Error> {
    let git = Git(store.top());
    let status = "--no-optional-locks status --porcelain -z --no-renames --untracked-files=all";
    let lines = git.paths(status.split(' ')).map_err(|why| {
        let message = format!("git cannot tell which skills were edited: {why}");
        Error::refused("no-git", message, "run it in a git work tree")
    })?;
    let skill_of = |line| {
        let mut folders = Utf8Path::new(str::get(line, 3..)?).ancestors().skip(1);
        folders.find(|folder| store.top().join(folder).join("SKILL.md").is_file())
    };
    let edited: BTreeSet<_> = lines.iter().map(String::as_str).filter_map(skill_of).collect();
    let is_committed = |folder: &&Utf8Path| {
        git.run(["cat-file", "-e", &format!("HEAD:{folder}/SKILL.md")]).is_ok()
    };
    let logged = super::adaptations::adaptations(&load::read(store, Kinds::default())?)?;
    let names = edited.into_iter().filter(is_committed).filter_map(Utf8Path::file_name);
    let unlogged: BTreeSet<_> =
        names.filter(|name| !logged.iter().any(|a| a.skill.eq_ignore_ascii_case(name))).collect();
    Ok(unlogged.into_iter().map(Into::into).collect())
}
