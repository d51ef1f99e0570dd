//! The command that logs a change to a skill.

use serde::{Deserialize, Serialize};

arguments! {
    /// A change that was made to an installed skill.
    pub struct Adapt {
        /// The skill's name.
        pub skill: String,
        /// The change, in a few words.
        pub title: String,
        /// Whom else it would help.
        pub class: AdaptationClass,
        /// What was changed.
        pub what: String,
        /// Why it was needed.
        pub why: String,
        /// A summary of the diff.
        pub diff: Option<String>,
    }
}

setters!(Adapt {
    diff: impl Into<String> => Some,
});

/// How widely a change to a skill applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AdaptationClass {
    /// To everyone who uses the skill.
    Universal,
    /// To projects with the same stack.
    StackSpecific,
    /// To this project alone.
    ProjectSpecific,
}

impl Adapt {
    /// A change with no summary of its diff.
    pub fn new(
        skill: impl Into<String>,
        title: impl Into<String>,
        class: AdaptationClass,
        what: impl Into<String>,
        why: impl Into<String>,
    ) -> Self {
        let (skill, title, what, why) = (skill.into(), title.into(), what.into(), why.into());
        Self { skill, title, class, what, why, diff: None }
    }
}
