//! Commands about a lesson that is already there.

use super::reference::{Ref, one_or_many};

arguments! {
    /// What was seen of an instinct.
    #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
    pub struct Evidence {
        /// The instinct.
        #[serde(flatten)]
        pub lesson: Ref,
        /// A remark to keep with it.
        pub note: Option<String>,
        /// Where it was seen. Each file counts once for each outcome.
        #[serde(default, alias = "file", deserialize_with = "one_or_many")]
        pub files: Vec<String>,
    }

    /// New words for a lesson.
    #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
    pub struct Reword {
        /// The lesson.
        #[serde(flatten)]
        pub lesson: Ref,
        /// Its new text.
        pub text: String,
        /// Its new trigger, if that changes too.
        pub when: Option<String>,
        /// Its new reason, if that changes too.
        pub because: Option<String>,
    }

    /// A decision to leave an instinct where it is.
    pub struct Hold {
        /// The instinct.
        #[serde(flatten)]
        pub lesson: Ref,
        /// Why, such as "too obvious to be a rule".
        pub note: String,
    }

    /// Two instincts or rules that say the same.
    pub struct Merge {
        /// The one whose words stay.
        #[serde(flatten)]
        pub lesson: Ref,
        /// The one that adds its evidence and goes to the archive.
        pub with: String,
    }

    /// Two instincts or rules that look opposed or alike, and are neither.
    pub struct BothHold {
        /// One of them.
        #[serde(flatten)]
        pub lesson: Ref,
        /// The other.
        pub with: String,
    }
}

setters!(Evidence {
    note: impl Into<String> => Some,
    files: impl Into<Vec<String>>,
});

setters!(Reword {
    when: impl Into<String> => Some,
    because: impl Into<String> => Some,
});

impl Evidence {
    /// Evidence with no note, that cites nothing.
    pub fn new(lesson: impl Into<Ref>) -> Self {
        Self { lesson: lesson.into(), note: None, files: Vec::new() }
    }
}

impl Reword {
    /// A change of the text alone.
    pub fn new(lesson: impl Into<Ref>, text: impl Into<String>) -> Self {
        Self { lesson: lesson.into(), text: text.into(), when: None, because: None }
    }
}

impl Merge {
    /// Keeps `lesson`, with the evidence of both.
    pub fn new(lesson: impl Into<Ref>, with: impl Into<String>) -> Self {
        Self { lesson: lesson.into(), with: with.into() }
    }
}

impl BothHold {
    /// The order of the two does not matter.
    pub fn new(lesson: impl Into<Ref>, with: impl Into<String>) -> Self {
        Self { lesson: lesson.into(), with: with.into() }
    }
}

impl Hold {
    /// Holds `lesson` for the given reason.
    pub fn new(lesson: impl Into<Ref>, note: impl Into<String>) -> Self {
        Self { lesson: lesson.into(), note: note.into() }
    }
}
