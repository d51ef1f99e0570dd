//! Gathers what setting up a host needs from the disk.

use super::{Store, git::Git};
use crate::{
    at::At,
    error::Error,
    host::Host,
    kinds::Kinds,
    layout::CLAUDE,
    outcome::{Notice, Outcome},
    setup::{self, Setup},
};

/// How the names start of what we keep in `.claude/` ourselves, whatever the host.
const OURS: [&str; 6] =
    [".instinct", "instinct", "coach-lessons", "learning-log", "homunculus", "memory"];

const DRIVER_KEY: &str = "merge.instinct.driver";
/// A driver that is missing would leave our side alone, with no markers.
const DRIVER: &str = "if command -v instinct >/dev/null 2>&1; \
    then instinct merge-driver %O %A %B %L %P; \
    else git merge-file -L ours -L base -L theirs --marker-size=%L %A %O %B; fi";

impl Store {
    /// Registers the MCP server, the hook and the skill in the project's files for each host, or
    /// takes them back. It is one transaction, and doing it twice changes nothing. In a git work
    /// tree it registers the merge driver too.
    ///
    /// # Errors
    /// If one of a host's files cannot be parsed or written. Nothing has changed then.
    pub fn init(&self, setup: &Setup, at: &At) -> Result<Outcome, Error> {
        let mut setup = setup.clone();
        if setup.is_bare() && !setup.remove {
            setup.hosts = Host::ALL.iter().copied().filter(|host| self.is_used(*host)).collect();
        }
        setup.hosts.sort();
        setup.hosts.dedup();
        let real = |path: &str| {
            let real = self.project.resolve(path).ok();
            real.and_then(|real| self.project.name(&real)).unwrap_or_else(|| path.into())
        };
        let git = Git(self.root());
        let in_git = git.run(["rev-parse", "--is-inside-work-tree"]).is_ok_and(|is| is == "true");
        let mut outcome = self.transact(Kinds::default(), at, |snapshot| {
            setup::plan(snapshot, &setup, &real, in_git, at)
        })?;
        if in_git && (!setup.remove || setup.is_bare()) {
            match self.configure_driver(git, setup.remove) {
                Ok(action) => outcome.actions.extend(action),
                Err(cause) => outcome
                    .notices
                    .push(Notice::new("git", format!("Could not change {DRIVER_KEY}: {cause}"))),
            }
        }
        Ok(outcome)
    }

    /// A command that the user has set stays.
    fn configure_driver(&self, git: Git<'_>, remove: bool) -> Result<Option<Notice>, String> {
        let config = |words: &[&str]| git.run(["config", "--local"].iter().chain(words).copied());
        let (words, code, did) = match (config(&["--get", DRIVER_KEY]).ok().as_deref(), remove) {
            (None, false) => ([DRIVER_KEY, DRIVER], "set-up", "Added the merge driver to"),
            // The whole section goes, since git stops at a `name` that has no `driver`.
            (Some(DRIVER), true) => {
                (["--remove-section", "merge.instinct"], "removed", "Removed the merge driver from")
            }
            _ => return Ok(None),
        };
        if !self.dry_run {
            config(&words)?;
        }
        Ok(Some(Notice::new(code, format!("{did} this clone's git configuration"))))
    }

    fn is_used(&self, host: Host) -> bool {
        let folder = self.root().join(format!(".{host}"));
        let has = |name| self.root().join(name).exists();
        match host {
            Host::Claude => folder.read_dir_utf8().is_ok_and(|listing| {
                let names: Vec<_> =
                    listing.flatten().map(|e| e.file_name().to_lowercase()).collect();
                let is_ours = |name: &String| OURS.iter().any(|ours| name.starts_with(ours));
                names.is_empty() || !names.iter().all(is_ours) || has(CLAUDE)
            }),
            Host::OpenCode => folder.is_dir() || has("opencode.json") || has("opencode.jsonc"),
            _ => folder.is_dir(),
        }
    }
}
