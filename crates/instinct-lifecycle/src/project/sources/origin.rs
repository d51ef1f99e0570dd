//! How a file was found, and what its rules are for.

use instinct_hosts::{Host, rule_files::Condition};

use super::finder::{covers, matches};

/// What a file is to those who keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Lessons,
    /// A `MEMORY.md`, which may be an index.
    Memory,
    /// A file that goes with a `MEMORY.md`.
    Note,
    Instructions,
}

/// How a file was found.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) role: Role,
    pub(crate) condition: Condition,
    /// Each path that leads to it, with the hosts that read a file at that path.
    pub(crate) names: Vec<(String, &'static [Host])>,
}

impl Origin {
    /// The globs of the files that its rules are for. Empty if they are for all.
    pub(crate) fn applies_to(&self) -> &[String] {
        match &self.condition {
            Condition::Paths(globs) => globs,
            Condition::Always | Condition::OnRequest => &[],
        }
    }

    /// Whether its rules are for this path in particular.
    pub(crate) fn names_path(&self, path: &str) -> bool {
        names_path(self.applies_to(), path)
    }
}

/// Whether a rule file's globs name a path. A glob with no `/` holds in any folder.
pub(crate) fn names_path(globs: &[String], path: &str) -> bool {
    let path = path.replace('\\', "/");
    let path = path.trim_start_matches("./");
    let name = path.rsplit('/').next().unwrap_or(path);
    let fits = |glob: &str| {
        let glob = glob.trim_start_matches("./").trim_matches('/');
        covers(glob, path) || matches(glob, name)
    };
    let (except, wanted): (Vec<_>, Vec<_>) = globs.iter().partition(|glob| glob.starts_with('!'));
    wanted.iter().any(|glob| fits(glob)) && !except.iter().any(|glob| fits(&glob[1..]))
}
