//! Where each store lives.

use instinct_core::{Format, Scope};
use instinct_hosts::{claude, codex};
use instinct_md::{Diagnostic, Dialect, Severity};

use super::{
    identity::Identity,
    settings::{self, Settings},
};
use crate::model::wording::Wording;
use crate::model::{kinds::Kinds, user::UserFolders};

pub(crate) const CLAUDE: &str = claude::INSTRUCTIONS;
pub(crate) const AGENTS: &str = codex::INSTRUCTIONS;
pub(crate) const SOUL: &str = "context/SOUL.md";
pub(crate) const DAILY_NOTES: &str = "context/memory";
pub(crate) const RULE_FILES: &str = claude::RULES_FOLDER;
/// Local state, which git ignores and which may be deleted at any time.
pub(crate) const STATE: &str = ".claude/.instinct";
pub(crate) const ARCHIVE: &str = ".claude/instincts-archive.md";

/// The usual paths of a format's store. New entries go to the first.
pub(crate) fn usual_paths(format: Format) -> &'static [&'static str] {
    match format {
        Format::Pipe => &[".claude/instincts.md"],
        Format::Coach => &[".claude/coach-lessons.md"],
        Format::Frontmatter => &[".claude/instincts", ".claude/homunculus/instincts"],
        Format::Memory => {
            &["MEMORY.md", ".claude/MEMORY.md", ".claude/memory/MEMORY.md", "context/MEMORY.md"]
        }
        Format::Log => &[".claude/learning-log.md"],
        Format::Solution => &["docs/solutions"],
        Format::Learning => &["LEARNINGS"],
        _ => &[],
    }
}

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
    /// The first of these that exists.
    File(Vec<Place>),
    /// Every file below a folder that has one of the extensions.
    Tree(Place, &'static [&'static str]),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) settings: Settings,
    pub(crate) identity: Identity,
    pub(crate) user: Option<UserFolders>,
    /// Whether this is some folder outside any project.
    pub(crate) is_loose: bool,
    pub(crate) wording: Wording,
}

impl Layout {
    /// The paths of a format's store in this project.
    pub(crate) fn paths(&self, format: Format) -> Vec<&str> {
        self.settings
            .path(format.as_str())
            .map_or_else(|| usual_paths(format).into(), |path| vec![path])
    }

    /// Where a format's new entries go in a project that has none.
    pub(crate) fn home(&self, format: Format) -> Place {
        Place::project(self.paths(format).first().copied().unwrap_or_default(), format)
    }

    /// The folder of a scope's new front-matter instincts.
    pub(crate) fn instincts(&self, scope: Scope) -> Option<Place> {
        self.folder(Format::Frontmatter, scope, |user| Some(format!("{}/instincts", user.home)))
    }

    /// The folder of a scope's learning docs.
    pub(crate) fn learnings(&self, scope: Scope) -> Option<Place> {
        self.folder(Format::Learning, scope, |user| {
            user.learnings.as_ref().map(ToString::to_string)
        })
    }

    fn folder(
        &self,
        format: Format,
        scope: Scope,
        users: fn(&UserFolders) -> Option<String>,
    ) -> Option<Place> {
        match scope {
            Scope::Project => Some(self.home(format)),
            _ => Some(Place { path: users(self.user.as_ref()?)?, dialect: format.into(), scope }),
        }
    }

    /// The folders of a format that are among the user's own.
    pub(crate) fn user_folders(&self, format: Format) -> Vec<Place> {
        let Some(ecc) = self.user.as_ref().map(|user| &user.ecc) else { return Vec::new() };
        let in_ecc = |below: String, scope| {
            let paths = ecc.iter().flat_map(move |ecc| {
                ["personal", "inherited"].map(|part| format!("{ecc}/{below}/{part}"))
            });
            paths.map(move |path| Place { path, dialect: format.into(), scope })
        };
        match format {
            Format::Frontmatter => (self.identity.ids.iter())
                .flat_map(|id| in_ecc(format!("projects/{id}/instincts"), Scope::Project))
                .chain(self.instincts(Scope::Global))
                .chain(in_ecc("instincts".into(), Scope::Global))
                .collect(),
            Format::Learning => self.learnings(Scope::Global).into_iter().collect(),
            _ => Vec::new(),
        }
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
        let memory = self.paths(Format::Memory);
        paths.extend([CLAUDE, AGENTS].into_iter().filter(|path| !memory.contains(path)));
        let is_state =
            |path: &&&str| camino::Utf8Path::new(&path.to_lowercase()).starts_with(STATE);
        if let Some(path) = paths.iter().find(is_state) {
            let message = format!("`paths` puts `{path}` among the local state, which git ignores");
            let help = format!("give a path outside {STATE}");
            return Err(Diagnostic::new(Severity::Error, "bad-setting", message, help)
                .at(settings::PATH, 1));
        }
        paths.sort_unstable();
        paths.windows(2).find(|pair| pair[0] == pair[1]).map_or(Ok(()), |pair| {
            let message = format!("`paths` puts two kinds of content in `{}`", pair[0]);
            let help = "give each store a path of its own";
            Err(Diagnostic::new(Severity::Error, "bad-setting", message, help)
                .at(settings::PATH, 1))
        })
    }

    /// The paths of the stores that are one file, which no folder's store may take for its own.
    pub(crate) fn single_files(&self) -> Vec<String> {
        let places =
            self.sources(Kinds::ALL | Kinds::ARCHIVE).into_iter().flat_map(|source| match source {
                Source::File(places) => places,
                Source::Tree(..) => Vec::new(),
            });
        places.map(|place| place.path).collect()
    }

    pub(crate) fn sources(&self, kinds: Kinds) -> Vec<Source> {
        let mut sources = Vec::new();
        for &format in Format::ALL.iter().filter(|format| kinds.contains(format.kind())) {
            let places = self.paths(format).into_iter().map(|path| Place::project(path, format));
            let places = places.chain(self.user_folders(format));
            match format {
                Format::Frontmatter => {
                    sources.extend(places.map(|dir| Source::Tree(dir, &["md", "yaml", "yml"])))
                }
                Format::Solution | Format::Learning => {
                    sources.extend(places.map(|dir| Source::Tree(dir, &["md"])))
                }
                _ => sources.push(Source::File(places.collect())),
            }
        }
        if kinds.contains(Kinds::RULES) {
            let file = |path, dialect| Source::File(vec![Place::project(path, dialect)]);
            sources.extend([CLAUDE, AGENTS].map(|path| file(path, Dialect::Instructions)));
            sources.push(file(SOUL, Dialect::Prose));
            sources.push(Source::Tree(Place::project(RULE_FILES, Dialect::Prose), &["md"]));
        }
        if kinds.contains(Kinds::ARCHIVE) {
            sources.push(Source::File(vec![self.archive()]));
        }
        sources
    }
}
