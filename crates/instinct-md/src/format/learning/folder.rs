//! The five folders of a store of learnings, and their names in titles and indexes.

use instinct_core::Entry;

use crate::{inline::trim, outline};

/// Where a learning doc is filed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LearningFolder {
    /// Ways of working that are worth repeating.
    Patterns,
    /// Choices, with their reasons.
    Decisions,
    /// What to avoid.
    AntiPatterns,
    /// Fixes that were hard to find.
    Solutions,
    /// What the team has agreed on.
    Conventions,
}

impl LearningFolder {
    /// Whether a Markdown file in a store of learnings is one of them.
    pub fn is_doc(path: &str) -> bool {
        is_doc(path)
    }

    /// Every folder, in the index's order.
    pub const ALL: &[Self] =
        &[Self::Patterns, Self::Decisions, Self::AntiPatterns, Self::Solutions, Self::Conventions];

    /// The folder that `name` spells, in the singular or plural and in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let name = outline::name(name);
        let singular = name.strip_suffix('s').unwrap_or(&name);
        Self::ALL.iter().copied().find(|folder| outline::name(folder.label()) == singular)
    }

    /// Its name on disk, which is also its docs' category.
    pub const fn name(self) -> &'static str {
        self.words().0
    }

    pub(super) const fn label(self) -> &'static str {
        self.words().1
    }

    pub(super) const fn purpose(self) -> &'static str {
        self.words().2
    }

    const fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Patterns => ("patterns", "Pattern", "Ways of working that are worth repeating"),
            Self::Decisions => ("decisions", "Decision", "Choices, with their reasons"),
            Self::AntiPatterns => ("anti-patterns", "Anti-pattern", "What to avoid, and why"),
            Self::Solutions => ("solutions", "Solution", "Fixes that were hard to find"),
            Self::Conventions => ("conventions", "Convention", "What the team has agreed on"),
        }
    }

    /// The nearest such folder above a file, within its store.
    pub(super) fn of(path: &str) -> Option<Self> {
        let above = path.rsplit('/').skip(1);
        above.take_while(|name| !name.eq_ignore_ascii_case("learnings")).find_map(Self::named)
    }

    pub(super) fn of_entry(entry: &Entry) -> Option<Self> {
        Self::named(entry.category.as_ref()?.as_str())
    }

    /// Splits `Decision: SQLite for the cache`.
    pub(super) fn split_title(title: &str) -> (Option<Self>, &str) {
        let split = title.split_once([':', '：']).filter(|(_, rest)| !trim(rest).is_empty());
        let known = split.and_then(|(label, rest)| Some((Some(Self::named(label)?), trim(rest))));
        known.unwrap_or((None, title))
    }
}

/// Every file is a doc, except the index and a README at the top of the store.
pub(super) fn is_doc(path: &str) -> bool {
    match path.rsplit('/').next().unwrap_or(path).to_lowercase().as_str() {
        "_index.md" => false,
        "readme.md" | "index.md" => LearningFolder::of(path).is_some(),
        _ => true,
    }
}
