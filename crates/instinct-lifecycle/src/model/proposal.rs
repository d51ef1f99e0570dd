//! A lesson that waits for review, and the fixed words that describe it.

use std::{fmt, str::FromStr};

use instinct_core::{Guard, ParseError};
use serde::{Serialize, Serializer};

use super::command::Destination;

/// A lesson that was noticed, with the words that it rests on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Proposal {
    /// What it is accepted or dismissed by. It never changes.
    pub number: u32,
    /// The lesson.
    pub pattern: String,
    /// What sort of lesson it is.
    #[serde(rename = "type")]
    pub kind: ProposalType,
    /// How well it is attested.
    pub confidence: Certainty,
    /// Where accepting would put it, or did.
    pub destination: Destination,
    /// What accepting would do there.
    pub action: ProposalAction,
    /// Whether it has been decided.
    pub status: ProposalStatus,
    /// Why it holds.
    pub reason: Option<String>,
    /// The skill that it would change.
    pub skill: Option<String>,
    /// What the user said.
    pub quotes: Vec<String>,
    /// The files that were changed at the time.
    pub files: Vec<String>,
    /// The words of the rule that already says it.
    pub rule: Option<String>,
    /// The guard that accepting gives the lesson, if it is the fix of a command that kept failing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guard: Option<Guard>,
    /// The day on which it was first proposed, as the file has it.
    pub date: String,
}

/// An enum that shows and serialises as its first spelling, and parses from any, in any case.
macro_rules! words {
    ($($(#[$doc:meta])* $name:ident, $what:literal {
        $($(#[$about:meta])* $variant:ident = $word:literal $(| $alias:literal)*,)+
    })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum $name { $($(#[$about])* $variant),+ }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $word),+ })
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl FromStr for $name {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                $(if [$word $(, $alias)*].iter().any(|word| word.eq_ignore_ascii_case(text)) {
                    return Ok(Self::$variant);
                })+
                let help = format!("use one of: {}", [$($word),+].join(", "));
                Err(ParseError::new($what, text, "is not known", help))
            }
        }
    )+};
}

words! {
    /// What sort of lesson a proposal is, which decides its usual destination.
    ProposalType, "type of proposal" {
        /// The user put the agent right.
        Correction = "correction",
        /// How this project does things.
        Convention = "convention",
        /// A way that worked.
        Technique = "technique" | "success",
        /// A way round a problem or an edge case.
        Workaround = "workaround" | "edge-case",
        /// A step that a hook could take.
        Workflow = "workflow",
        /// What the user likes.
        Preference = "preference",
    }

    /// How well a proposal is attested, from the least.
    Certainty, "confidence" {
        /// Seen once.
        Low = "LOW",
        /// Seen twice.
        Med = "MED" | "medium",
        /// A correction, confirmed by the user, or seen often.
        High = "HIGH",
    }

    /// Whether a proposal has been decided.
    ProposalStatus, "status" {
        /// It waits.
        Pending = "PENDING REVIEW" | "pending",
        /// It was written to its destination.
        Applied = "APPLIED",
        /// It was turned down, and is not proposed again.
        Dismissed = "DISMISSED",
        /// It came from the user's words, and was neither decided nor said again for 30 days.
        Lapsed = "LAPSED",
    }

    /// What accepting a proposal would do.
    ProposalAction, "action" {
        /// Write it for good.
        Write = "write",
        /// Write it, marked as a draft to review.
        Draft = "draft",
        /// Write it as a note.
        Note = "note",
        /// Nothing, since a rule covers it.
        AlreadyThere = "already there",
        /// Count a rule as given again.
        Repeat = "repeats a rule",
    }
}
