//! Gathers what setting up a host needs from the disk.

use super::{Store, git::Git};
use crate::{
    at::At,
    error::Error,
    host::Host,
    layout::CLAUDE,
    outcome::Outcome,
    plan::{DriverChange, Plan},
    setup::{self, Setup},
};

/// How the names start of what we keep in `.claude/` ourselves, whatever the host.
const OURS: [&str; 6] =
    [".instinct", "instinct", "coach-lessons", "learning-log", "homunculus", "memory"];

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
        let git = Git(self.top());
        let in_git = git.run(["rev-parse", "--is-inside-work-tree"]).is_ok_and(|is| is == "true");
        let driver = match setup.remove {
            true => setup.is_bare().then_some(DriverChange::Remove),
            false => Some(DriverChange::Add),
        };
        self.transact_with_driver(at, |snapshot| {
            let plan = setup::plan(snapshot, &setup, &real, in_git, at)?;
            Ok(Plan { driver: driver.filter(|_| in_git), ..plan })
        })
    }

    fn is_used(&self, host: Host) -> bool {
        let folder = self.top().join(format!(".{host}"));
        let has = |name| self.top().join(name).exists();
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
