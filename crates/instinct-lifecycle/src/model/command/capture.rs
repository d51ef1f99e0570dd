//! Commands that record something new.

use instinct_core::{Confidence, DiscoveryKind, Format, Guard};

use super::reference::one_or_many;

arguments! {
    /// A guess about how this project works. If the same one is known, it is confirmed instead.
    #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
    pub struct Observe {
        /// What to do, in one sentence.
        pub text: String,
        /// What to file it under, such as Code Style or Testing.
        pub category: Option<String>,
        /// When it applies.
        pub when: Option<String>,
        /// Why it holds.
        pub because: Option<String>,
        /// The format to write it in, if not the project's usual one.
        pub format: Option<Format>,
        /// Its id and file name, for a front-matter instinct.
        pub id: Option<String>,
        /// Its first confidence, from 0.3 to 0.9, for a front-matter instinct.
        pub confidence: Option<Confidence>,
        /// Whether the user said so themselves.
        #[serde(default)]
        pub endorsed: bool,
        /// Whether it holds in all of the user's projects.
        #[serde(default)]
        pub global: bool,
        /// Files in which it was seen. Each counts as one sighting.
        #[serde(default, alias = "file", deserialize_with = "one_or_many")]
        pub files: Vec<String>,
    }

    /// A correction from the user, which becomes a rule at once.
    #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
    pub struct Correct {
        /// The general rule behind the correction.
        #[serde(alias = "text")]
        pub rule: String,
        /// Why it holds.
        pub because: Option<String>,
        /// What to file it under.
        pub category: Option<String>,
        /// The instinct that led to the mistake.
        pub against: Option<String>,
        /// A rule whose place it takes.
        pub replace: Option<String>,
        /// Whether it is personal: for all of the user's projects, and not for the team.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub global: bool,
        /// What would break the rule, if a command, a path or a line of text shows it.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub guard: Option<Guard>,
        /// Commands, paths or lines that `guard` must match, or all is refused.
        #[serde(default, deserialize_with = "one_or_many", skip_serializing_if = "Vec::is_empty")]
        pub catches: Vec<String>,
    }

    /// A discovery: something surprising, and its explanation.
    #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
    pub struct Log {
        /// What sort of discovery it is.
        pub kind: DiscoveryKind,
        /// The finding, in one line.
        #[serde(alias = "text")]
        pub title: String,
        /// What happened.
        pub body: Option<String>,
        /// The files concerned.
        #[serde(default, alias = "file", deserialize_with = "one_or_many")]
        pub files: Vec<String>,
        /// What to do about it.
        pub resolution: Option<String>,
    }
}

setters!(Observe {
    category: impl Into<String> => Some,
    when: impl Into<String> => Some,
    because: impl Into<String> => Some,
    format: impl Into<Format> => Some,
    id: impl Into<String> => Some,
    confidence: impl Into<Confidence> => Some,
    endorsed: impl Into<bool>,
    global: impl Into<bool>,
    files: impl Into<Vec<String>>,
});

setters!(Correct {
    because: impl Into<String> => Some,
    category: impl Into<String> => Some,
    against: impl Into<String> => Some,
    replace: impl Into<String> => Some,
    global: impl Into<bool>,
    guard: Guard => Some,
    catches: impl Into<Vec<String>>,
});

setters!(Log {
    body: impl Into<String> => Some,
    files: impl Into<Vec<String>>,
    resolution: impl Into<String> => Some,
});

impl Observe {
    /// An observation with nothing but its text.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            category: None,
            when: None,
            because: None,
            format: None,
            id: None,
            confidence: None,
            endorsed: false,
            global: false,
            files: Vec::new(),
        }
    }
}

impl Correct {
    /// A correction with nothing but its rule.
    pub fn new(rule: impl Into<String>) -> Self {
        Self {
            rule: rule.into(),
            because: None,
            category: None,
            against: None,
            replace: None,
            global: false,
            guard: None,
            catches: Vec::new(),
        }
    }
}

impl Log {
    /// A discovery with nothing but its kind and title.
    pub fn new(kind: DiscoveryKind, title: impl Into<String>) -> Self {
        Self { kind, title: title.into(), body: None, files: Vec::new(), resolution: None }
    }
}
