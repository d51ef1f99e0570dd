//! Asks git which skills have been edited, and tells which edits no adaptation covers.

use std::collections::BTreeSet;

use camino::{Utf8Path, Utf8PathBuf};

use super::adaptations::{self, Adaptation, adaptations};
use crate::{
    model::{
        code::Code,
        command::Command,
        error::Error,
        kinds::Kinds,
        outcome::{Notice, Outcome},
    },
    store::{Checkout, changed, fs, git::Git, load},
};

/// The names of the skills that differ from the last commit in a way that no adaptation covers.
/// A skill that was never committed is new, not edited.
pub(crate) fn unlogged_skills(store: &Checkout) -> Result<Vec<String>, Error> {
    let edited = edited(store)?;
    let logged = adaptations(&load::read(store, Kinds::default())?)?;
    let unlogged = edited.iter().filter(|skill| !skill.is_covered(&logged));
    let names: BTreeSet<_> = unlogged.map(|skill| skill.name.clone()).collect();
    Ok(names.into_iter().collect())
}

/// Tells a debrief of them. Outside git there is nothing to tell.
pub(crate) fn name_unlogged(store: &Checkout, outcome: &mut Outcome) {
    for skill in unlogged_skills(store).unwrap_or_default() {
        let how = store.wording.pick("an `adapt` command", "`instinct adapt`");
        let message =
            format!("The skill {skill} has edits that no adaptation covers: log them with {how}");
        outcome.notices.push(Notice::new(Code::UnloggedSkill, message));
    }
}

/// Notes how each skill stood when `commands` logged an adaptation of it, so that a later edit shows.
pub(crate) fn mark_logged<'a>(store: &Checkout, commands: impl Iterator<Item = &'a Command>) {
    let name = |command: &'a Command| match command {
        Command::Adapt(adapt) => Some(adapt.skill.trim().to_lowercase()),
        _ => None,
    };
    let names: BTreeSet<_> = commands.filter_map(name).collect();
    if names.is_empty() || store.dry_run {
        return;
    }
    let logged = load::read(store, Kinds::default()).and_then(|project| adaptations(&project));
    let (Ok(logged), Ok(edited)) = (logged, edited(store)) else { return };
    for name in names {
        let copies = edited.iter().filter(|skill| skill.name.to_lowercase() == name);
        let prints: String = copies.map(|skill| skill.fingerprint() + "\n").collect();
        let mark = format!("{}\n{prints}", entries(&logged, &name));
        // Without its mark, a skill is still judged by what git knows.
        let _ = fs::replace(&mark_path(store, &name), Some(mark.as_bytes()));
    }
}

const MAX_MARK_BYTES: usize = 1 << 16;

/// A mark is the number of a skill's adaptations, then a fingerprint of each of its edited copies.
fn mark_path(store: &Checkout, name: &str) -> Utf8PathBuf {
    store.area.state.join(format!("skill-{}", fs::hash(name.to_lowercase().as_bytes())))
}

fn entries(logged: &[Adaptation], name: &str) -> usize {
    logged.iter().filter(|entry| entry.skill.eq_ignore_ascii_case(name)).count()
}

struct Edited<'a> {
    store: &'a Checkout,
    name: String,
    folder: String,
}

fn edited(store: &Checkout) -> Result<Vec<Edited<'_>>, Error> {
    let git = Git(store.top());
    let paths = changed::paths(store).map_err(|why| {
        let message = format!("git cannot tell which skills were edited: {why}");
        Error::refused("no-git", message, "run it in a git work tree")
    })?;
    let skill_of = |path| {
        let mut folders = Utf8Path::ancestors(path).skip(1);
        folders.find(|folder| store.top().join(folder).join("SKILL.md").is_file())
    };
    let folders: BTreeSet<_> = paths.iter().map(Utf8Path::new).filter_map(skill_of).collect();
    let is_committed = |folder: &&Utf8Path| {
        git.run(["cat-file", "-e", &format!("HEAD:{folder}/SKILL.md")]).is_ok()
    };
    let skill = |folder: &Utf8Path| {
        Some(Edited { store, name: folder.file_name()?.into(), folder: folder.to_string() })
    };
    Ok(folders.into_iter().filter(is_committed).filter_map(skill).collect())
}

impl Edited<'_> {
    fn is_covered(&self, logged: &[Adaptation]) -> bool {
        let now = entries(logged, &self.name);
        let mark = self.store.area.read_state(&mark_path(self.store, &self.name), MAX_MARK_BYTES);
        let mark = mark.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default();
        match mark.split_once('\n') {
            Some((then, prints)) if now > 0 && then.parse() == Ok(now) => {
                prints.contains(&self.fingerprint())
            }
            // The last adaptation was written by hand, or in another checkout.
            _ => now > self.entries_at_last_commit(),
        }
    }

    /// The adaptations that the log held when the skill was last committed cover earlier edits.
    fn entries_at_last_commit(&self) -> usize {
        let git = Git(self.store.top());
        let commit = git.run(["rev-list", "-1", "HEAD", "--", &self.folder]);
        let log = commit.and_then(|commit| {
            git.run(["cat-file", "blob", &format!("{commit}:./{}", adaptations::PATH)])
        });
        entries(&adaptations::read(&log.unwrap_or_default()), &self.name)
    }

    /// Changes with the name or the content of any of its files that git does not ignore.
    fn fingerprint(&self) -> String {
        let git = Git(self.store.top());
        let list =
            ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", &self.folder];
        let mut files = git.paths(list).unwrap_or_default();
        files.retain(|file| self.store.top().join(file).is_file());
        files.sort();
        let hashes =
            git.run(["hash-object", "--"].into_iter().chain(files.iter().map(String::as_str)));
        fs::hash((files.join("\n") + &hashes.unwrap_or_default()).as_bytes())
    }
}
