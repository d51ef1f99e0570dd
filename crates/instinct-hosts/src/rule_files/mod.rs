//! The files that hosts load unasked, and how much of them.

mod condition;
mod places;

use std::path::Path;

use instinct_text::lines::lines_in;

pub use self::{
    condition::Condition,
    places::{IN_ANY_FOLDER, IN_HOME, IN_PROJECT, RuleFiles, Unmarked, named},
};
use crate::{Host, claude, codex, gemini};

/// The instruction files that one host or another loads, each with how many `@path` imports that
/// host follows from it. A path may come more than once. `read` gives a project file's text.
pub fn instruction_files(read: &dyn Fn(&str) -> Option<String>) -> Vec<(String, usize)> {
    let mut files = Vec::new();
    for &host in Host::ALL {
        if host == Host::Gemini
            && let Some(names) = gemini::context_files(read)
        {
            files.extend(names.into_iter().map(|name| (name, host.import_hops())));
            continue;
        }
        for &path in host.profile().instruction_files {
            // Most readers of these files expand nothing in them, so an import is not to be
            // counted on.
            let is_inert = path == codex::INSTRUCTIONS
                || host != Host::Gemini && gemini::PROFILE.instruction_files.contains(&path);
            files.push((path.into(), if is_inert { 0 } else { host.import_hops() }));
        }
    }
    files
}

/// How much of a file a host loads.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub(crate) lines: usize,
    pub(crate) bytes: usize,
    /// The limit in words, to follow "beyond" in a message.
    pub description: &'static str,
}

impl Limit {
    /// The number of the last line of `text` that would be loaded whole.
    pub fn last_whole_line(&self, text: &str) -> usize {
        if text.len() <= self.bytes {
            return self.lines;
        }
        let loaded = (0..=self.bytes).rev().find_map(|end| text.get(..end));
        lines_in(loaded.unwrap_or_default()).min(self.lines)
    }
}

impl Host {
    /// How many `@path` imports it follows in a row.
    #[doc(hidden)]
    pub const fn import_hops(self) -> usize {
        match self {
            Self::Claude => claude::IMPORT_HOPS,
            Self::Gemini => gemini::IMPORT_HOPS,
            Self::Codex | Self::Cursor | Self::OpenCode | Self::Copilot => 0,
        }
    }

    /// How much of an instruction file it loads, if it may stop short.
    #[doc(hidden)]
    pub const fn instructions_limit(self) -> Option<Limit> {
        match self {
            Self::Codex => Some(codex::INSTRUCTIONS_LIMIT),
            Self::Claude | Self::Cursor | Self::Gemini | Self::OpenCode | Self::Copilot => None,
        }
    }
}

/// A host at work in a project.
pub struct Session<'a> {
    /// The host.
    pub host: Host,
    /// Where it works, from the project's root.
    pub folder: &'a str,
    /// Gives the text of one of the project's files, if it exists.
    pub read: &'a dyn Fn(&str) -> Option<String>,
}

impl Session<'_> {
    /// Whether the host loads the file at `path` by itself, at once or when its rules come to
    /// apply. `readers` are those of the file's place.
    pub fn loads(&self, path: &str, readers: &[Host]) -> bool {
        let file = Path::new(path);
        let name = file.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        // Where letter case matters, a host does not find `claude.md`.
        if let Some(place) = named(name)
            && place.pattern != name
            && !self.has_beside(path, place.pattern)
        {
            return false;
        }
        let is_reader = readers.contains(&self.host);
        match self.host {
            Host::Codex => {
                let is_on_the_way = file.is_absolute()
                    || file.parent().is_some_and(|up| Path::new(self.folder).starts_with(up));
                is_reader
                    && is_on_the_way
                    && (name != codex::INSTRUCTIONS || !self.has_beside(path, codex::OVERRIDE))
            }
            Host::Gemini if !file.is_absolute() && named(name).is_some() => {
                gemini::context_files(self.read)
                    .map_or(is_reader, |names| names.iter().any(|n| n == name))
            }
            Host::Claude | Host::Cursor | Host::Gemini | Host::OpenCode | Host::Copilot => {
                is_reader
            }
        }
    }

    fn has_beside(&self, path: &str, name: &str) -> bool {
        let folder = path.rfind('/').map_or("", |slash| &path[..=slash]);
        (self.read)(&format!("{folder}{name}")).is_some()
    }
}
