//! Gathers what setting up a host needs from the disk.

use super::Setup;
use crate::{
    model::{at::At, error::Error, outcome::Outcome},
    project::{
        host::Host,
        layout::CLAUDE,
        plan::{DriverChange, Plan},
    },
    setup,
    store::{Checkout, driver, git::Git},
};

/// How the names start of what we keep in `.claude/` ourselves, whatever the host.
const OURS: [&str; 6] =
    [".instinct", "instinct", "coach-lessons", "learning-log", "homunculus", "memory"];

/// Registers the MCP server, the hook and the skill in the project's files for each host, or
/// takes them back. It is one transaction, and doing it twice changes nothing. In a git work
/// tree it registers the merge driver too.
pub(crate) fn init(store: &Checkout, setup: &Setup, at: &At) -> Result<Outcome, Error> {
    let mut setup = setup.clone();
    if setup.is_bare() && !setup.remove {
        setup.hosts = Host::ALL.iter().copied().filter(|host| is_used(store, *host)).collect();
    }
    setup.hosts.sort();
    setup.hosts.dedup();
    let real = |path: &str| {
        let real = store.area.resolve(path).ok();
        real.and_then(|real| store.area.name(&real)).unwrap_or_else(|| path.into())
    };
    let git = Git(store.top());
    let in_git = git.run(["rev-parse", "--is-inside-work-tree"]).is_ok_and(|is| is == "true");
    let driver = match setup.remove {
        true => setup.is_bare().then_some(DriverChange::Remove),
        false => Some(DriverChange::Add),
    };
    driver::transact_with_driver(store, at, |project| {
        let plan = setup::plan(project, &setup, &real, in_git, at)?;
        Ok(Plan { driver: driver.filter(|_| in_git), ..plan })
    })
}

fn is_used(store: &Checkout, host: Host) -> bool {
    let folder = store.top().join(format!(".{host}"));
    let has = |name| store.top().join(name).exists();
    match host {
        Host::Claude => folder.read_dir_utf8().is_ok_and(|listing| {
            let names: Vec<_> = listing.flatten().map(|e| e.file_name().to_lowercase()).collect();
            let is_ours = |name: &String| OURS.iter().any(|ours| name.starts_with(ours));
            names.is_empty() || !names.iter().all(is_ours) || has(CLAUDE)
        }),
        Host::OpenCode => folder.is_dir() || has("opencode.json") || has("opencode.jsonc"),
        _ => folder.is_dir(),
    }
}
