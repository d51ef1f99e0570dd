//! The headings that lessons are filed under.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
};

use smol_str::SmolStr;

use crate::kind::{letters, same_word, words};

/// A heading that lessons are filed under. Equality and order ignore case and separators.
///
/// ```
/// # use instinct_core::Category;
/// assert_eq!(Category::new("code-style").as_str(), "Code Style");
/// assert_eq!(Category::new("Our Way"), Category::new("our_way"));
/// ```
#[derive(Clone, Debug)]
pub struct Category(SmolStr);

impl Category {
    /// The categories offered to a new project. A project's own are kept as they are spelled.
    pub const OFFERED: &[&str] = &[
        "Code Style",
        "Architecture",
        "Naming",
        "Testing",
        "Data Access",
        "API Design",
        "Configuration",
        "Performance",
        "Tooling",
        "General",
    ];

    /// A category, in the usual spelling if it is one of [`Self::OFFERED`].
    pub fn new(name: &str) -> Self {
        let offered = Self::OFFERED.iter().find(|offered| same_word(offered, name));
        Self(offered.copied().unwrap_or(name.trim()).into())
    }

    /// Where a lesson goes when no category is given.
    pub fn general() -> Self {
        Self::new("General")
    }

    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl PartialEq for Category {
    fn eq(&self, other: &Self) -> bool {
        same_word(&self.0, &other.0)
    }
}

impl Eq for Category {}

impl Ord for Category {
    fn cmp(&self, other: &Self) -> Ordering {
        letters(&self.0).cmp(letters(&other.0))
    }
}

impl PartialOrd for Category {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Category {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for letter in letters(&self.0) {
            letter.hash(state);
        }
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl serde::Serialize for Category {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

words! {
    /// What a discovery explains. `gotcha` and `bug-root-cause` parse too.
    DiscoveryKind, "discovery kind" {
        /// Why a bug happened.
        BugRootCause = "Bug Root Cause",
        /// Why the code has its shape.
        ArchitectureDecision = "Architecture Decision",
        /// A trap. The third of one sort may become a rule.
        Gotcha = "Gotcha",
        /// What turned out to be slow, or fast.
        PerformanceDiscovery = "Performance Discovery",
        /// A habit of the code base.
        PatternFound = "Pattern Found",
        /// How someone else's system behaves.
        ExternalService = "External Service",
    }
}

impl From<DiscoveryKind> for Category {
    fn from(kind: DiscoveryKind) -> Self {
        Self::new(kind.as_str())
    }
}
