//! The command for callers that know nothing of kinds and formats.

use instinct_core::Scope;
use serde::{Deserialize, Serialize};

arguments! {
    /// Something to keep, in whichever store suits its type and scope.
    #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
    pub struct Remember {
        /// What to remember, in a sentence that stands by itself.
        pub content: String,
        /// Whom it is for. By default, the project.
        pub scope: Option<Scope>,
        /// A pattern that was seen (the default), a decision that was made, or what the user prefers.
        #[serde(default, rename = "type")]
        pub memory_type: MemoryType,
    }
}

setters!(Remember {
    scope: impl Into<Scope> => Some,
    memory_type: impl Into<MemoryType>,
});

/// What sort of thing is to be remembered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MemoryType {
    /// Becomes an instinct.
    #[default]
    LearnedPattern,
    /// Becomes an Architecture Decision in the project's log. The user has no log, so theirs
    /// becomes an endorsed instinct.
    Decision,
    /// Becomes an instinct that the user has endorsed.
    Preference,
}

impl Remember {
    /// A pattern learned in this project.
    pub fn new(content: impl Into<String>) -> Self {
        Self { content: content.into(), scope: None, memory_type: MemoryType::default() }
    }
}
