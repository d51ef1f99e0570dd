//! Where each store lives.

use camino::Utf8Path;
use instinct_core::{
    Format, Kind, Policy, Scope,
    spec::{GlobalFolder, Storage},
};
use instinct_hosts::{claude, codex};
use instinct_md::{Diagnostic, Dialect, Severity};

use super::{
    identity::Identity,
    rank::meaning::Meaning,
    settings::{self, Settings},
};
use crate::model::{kinds::Kinds, user::UserFolders, wording::Wording};

pub(crate) const CLAUDE: &str = claude::INSTRUCTIONS;
pub(crate) const AGENTS: &str = codex::INSTRUCTIONS;
pub(crate) const SOUL: &str = "context/SOUL.md";
pub(crate) const DAILY_NOTES: &str = "context/memory";
pub(crate) const ADAPTATIONS: &str = "context/adaptations.md";
pub(crate) const SESSIONS: &str = ".claude/memory/sessions.md";
pub(crate) const RULE_FILES: &str = claude::RULES_FOLDER;
/// Local state, which git ignores and which may be deleted at any time.
pub(crate) const STATE: &str = ".claude/.instinct";
/// What setting up hosts keeps in the local state, a project's or the user's.
pub(crate) const RECEIPT: &str = "setup.json";
/// What stands for the path of the rules that are borrowed from the repository's other work trees.
pub(crate) const BORROWED: &str = "(another work tree)";
#[cfg(any(feature = "store", feature = "learn"))]
pub(crate) const PROPOSALS: &str = ".claude/memory/observations.md";
pub(crate) const ARCHIVE: &str = ".claude/instincts-archive.md";

/// A file's path, what it holds, and whom it is for. The path is relative to the project's root,
/// unless the file is in one of the user's own folders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) path: String,
    pub(crate) dialect: Dialect,
    pub(crate) scope: Scope,
}

impl Place {
    pub(crate) fn project(path: impl Into<String>, dialect: impl Into<Dialect>) -> Self {
        Self { path: path.into(), dialect: dialect.into(), scope: Scope::Project }
    }
}

/// Somewhere to look for files.
pub(crate) enum Source {
    /// One file.
    File(Place),
    /// Every file below a folder that has one of the extensions.
    Tree(Place, &'static [&'static str]),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) settings: Settings,
    pub(crate) identity: Identity,
    pub(crate) user: Option<UserFolders>,
    /// The folders between the root and the working folder that have a `.claude` of their own.
    pub(crate) packages: Vec<String>,
    /// Whether ECC keeps folders for projects. Looking for this one's takes a run of git.
    pub(crate) has_ecc_projects: bool,
    /// Whether this is some folder outside any project.
    pub(crate) is_outside_project: bool,
    pub(crate) wording: Wording,
    /// The policy that was set in code, which replaces the one in the settings.
    pub(crate) policy: Option<Policy>,
    pub(crate) meaning: Meaning,
}

impl Layout {
    /// The paths of a format's store in this project.
    pub(crate) fn paths(&self, format: Format) -> Vec<&str> {
        self.settings
            .path(format.as_str())
            .map_or_else(|| format.spec().usual_paths.into(), |path| vec![path])
    }

    /// Where a format's new entries go in a project that has none.
    pub(crate) fn home(&self, format: Format) -> Place {
        Place::project(self.paths(format).first().copied().unwrap_or_default(), format)
    }

    /// Where a format's new entries of a scope go. `None` if the format has no global entries, or
    /// the user's folder for them is not known.
    pub(crate) fn home_in(&self, format: Format, scope: Scope) -> Option<Place> {
        if scope == Scope::Project {
            return Some(self.home(format));
        }
        let user = self.user.as_ref()?;
        let path = match format.spec().global_folder? {
            GlobalFolder::Instincts => format!("{}/instincts", user.home),
            GlobalFolder::Learnings => user.learnings.as_ref()?.to_string(),
        };
        Some(Place { path, dialect: format.into(), scope })
    }

    /// The file of the user's personal rules, if the user's folder is known.
    pub(crate) fn personal_rules(&self) -> Option<Place> {
        self.personal("rules.md", Format::Memory.into())
    }

    /// Where personal rules go when they are replaced, since the team reads the project's archive.
    pub(crate) fn personal_archive(&self) -> Option<Place> {
        self.personal("rules-archive.md", Dialect::Archive)
    }

    fn personal(&self, name: &str, dialect: Dialect) -> Option<Place> {
        let path = format!("{}/{name}", self.user.as_ref()?.home);
        Some(Place { path, dialect, scope: Scope::Global })
    }

    /// The folders of a format that are among the user's own.
    pub(crate) fn user_folders(&self, format: Format) -> Vec<Place> {
        let global = self.home_in(format, Scope::Global);
        match format.spec().global_folder {
            None => Vec::new(),
            Some(GlobalFolder::Learnings) => global.into_iter().collect(),
            Some(GlobalFolder::Instincts) => {
                let mut folders = Vec::new();
                let ids = if self.has_ecc_projects { self.identity.ids() } else { &[] };
                for id in ids {
                    let below = format!("projects/{id}/instincts");
                    folders.extend(self.ecc_folders(&below, format, Scope::Project));
                }
                folders.extend(global);
                folders.extend(self.ecc_folders("instincts", format, Scope::Global));
                folders
            }
        }
    }

    /// Where the packages that are being worked in may keep a format. Docs are the root's alone.
    fn in_packages(&self, format: Format) -> Vec<Place> {
        let mut places = Vec::new();
        if format.kind() != Kind::Doc {
            for package in &self.packages {
                let usual = format.spec().usual_paths.iter();
                places
                    .extend(usual.map(|path| Place::project(format!("{package}/{path}"), format)));
            }
        }
        places
    }

    /// The two folders that ECC keeps at a path below its own.
    fn ecc_folders(&self, below: &str, format: Format, scope: Scope) -> Vec<Place> {
        let mut folders = Vec::new();
        for ecc in self.user.iter().flat_map(|user| &user.ecc) {
            for part in ["personal", "inherited"] {
                let path = format!("{ecc}/{below}/{part}");
                folders.push(Place { path, dialect: format.into(), scope });
            }
        }
        folders
    }

    /// Where Claude Code keeps its own memory of this project.
    pub(crate) fn claude_memory(&self) -> Option<String> {
        let own = self.user.as_ref()?.host_folder(claude::FOLDER)?;
        Some(format!("{own}/{}", claude::memory_folder(self.identity.main_tree.as_ref())))
    }

    pub(crate) fn archive(&self) -> Place {
        Place::project(self.settings.path("archive").unwrap_or(ARCHIVE), Dialect::Archive)
    }

    /// Refuses settings that put two stores in one file, where each would misread the other, or
    /// one among the local state, where it would be lost.
    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        let archive = self.archive();
        let stores = Format::ALL.iter().flat_map(|format| self.paths(*format));
        let mut paths: Vec<_> = stores.chain([archive.path.as_str(), settings::PATH]).collect();
        // Rules alone may be kept among a host's instructions.
        let memory = self.paths(Kind::Rule.default_format());
        paths.extend([CLAUDE, AGENTS].into_iter().filter(|path| !memory.contains(path)));
        let refuse = |message: String, help: &str| {
            Err(Diagnostic::new(Severity::Error, "bad-setting", message, help)
                .at(settings::PATH, 1))
        };
        let is_state = |path: &str| Utf8Path::new(&path.to_lowercase()).starts_with(STATE);
        if let Some(path) = paths.iter().find(|path| is_state(path)) {
            let message = format!("`paths` puts `{path}` among the local state, which git ignores");
            return refuse(message, &format!("give a path outside {STATE}"));
        }
        paths.sort_unstable();
        if let Some(pair) = paths.windows(2).find(|pair| pair[0] == pair[1]) {
            let message = format!("`paths` puts two kinds of content in `{}`", pair[0]);
            return refuse(message, "give each store a path of its own");
        }
        Ok(())
    }

    /// The paths of the stores that are one file, which no folder's store may take for its own.
    pub(crate) fn single_files(&self) -> Vec<String> {
        let places =
            self.sources(Kinds::ALL | Kinds::ARCHIVE).into_iter().filter_map(
                |source| match source {
                    Source::File(place) => Some(place),
                    Source::Tree(..) => None,
                },
            );
        places.map(|place| place.path).collect()
    }

    /// Everywhere to look for entries of these kinds.
    pub(crate) fn sources(&self, kinds: Kinds) -> Vec<Source> {
        let mut sources = Vec::new();
        for &format in Format::ALL.iter().filter(|format| kinds.contains(format.kind())) {
            let places = self.paths(format).into_iter().map(|path| Place::project(path, format));
            let places = places.chain(self.user_folders(format)).chain(self.in_packages(format));
            match format.spec().storage {
                Storage::List => sources.extend(places.map(Source::File)),
                Storage::FilePerEntry { extensions } => {
                    sources.extend(places.map(|folder| Source::Tree(folder, extensions)));
                }
            }
        }
        if kinds.contains(Kinds::RULES) {
            let file = |path, dialect| Source::File(Place::project(path, dialect));
            sources.extend([CLAUDE, AGENTS].map(|path| file(path, Dialect::Instructions)));
            sources.push(file(SOUL, Format::Outline.into()));
            sources.extend(self.personal_rules().map(Source::File));
        }
        if kinds.contains(Kinds::ARCHIVE) {
            sources.push(Source::File(self.archive()));
        }
        sources
    }
}
