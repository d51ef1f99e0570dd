//! Notices corrections, praise, edge cases and preferences in what a person typed.

mod advice;
mod judge;
mod note;
mod phrases;
mod prose;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::Serialize;

use instinct_text::secrets;
pub(crate) use note::signals_in_daily_note;

/// The most characters that a quote or its advice keeps.
const MAX_QUOTE: usize = 300;

/// What a remark tells an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SignalKind {
    /// "No, use the replica."
    Correction,
    /// "Perfect, keep doing that."
    Success,
    /// "What about empty carts?"
    EdgeCase,
    /// "I prefer early returns."
    Preference,
}

impl fmt::Display for SignalKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Correction => "correction",
            Self::Success => "success",
            Self::EdgeCase => "edge-case",
            Self::Preference => "preference",
        })
    }
}

/// How far beyond its moment a remark applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Lasting,
    /// "Rename that variable", or a remark that does not say what it is about.
    OneOff,
    /// "Write good code."
    Generic,
}

/// A remark that an agent could learn from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Signal {
    /// What the remark tells.
    pub kind: SignalKind,
    /// The person's words, on one line, shortened if long, with credentials redacted.
    pub quote: String,
    /// The transcript or note that holds it; empty for text given to [`signals`].
    pub path: String,
    /// Its line in that file or text, from 1.
    pub line: usize,
    #[serde(skip)]
    pub(crate) session: Option<String>,
    /// The quote without its lead-in, worded as a rule where that is mechanical.
    #[serde(skip)]
    pub(crate) advice: String,
    #[serde(skip)]
    pub(crate) reach: Reach,
}

impl Signal {
    /// `said` must be redacted already: shortening could leave half a credential unrecognised.
    fn new(kind: SignalKind, said: &str, line: usize) -> Self {
        let said = instinct_md::internal::one_line(said);
        let advice = advice::of(&said);
        Self {
            kind,
            reach: advice::reach(kind, &said, &advice),
            quote: shortened(said),
            path: String::new(),
            line,
            session: None,
            advice: shortened(advice),
        }
    }
}

/// The signals in a prompt, in order. Code, logs and quoted text in it are passed over.
///
/// ```
/// use instinct_lifecycle::{SignalKind, signals};
///
/// assert_eq!(signals("no, use the replica")[0].kind, SignalKind::Correction);
/// assert!(signals("no problem, why is there no index?").is_empty());
/// ```
pub fn signals(typed: &str) -> Vec<Signal> {
    let typed = secrets::redact(typed);
    judge::signals(&prose::sentences(&typed))
}

fn shortened(mut text: String) -> String {
    let mut tail = text.char_indices().skip(MAX_QUOTE - 1);
    if let (Some((end, _)), Some(_)) = (tail.next(), tail.next()) {
        text.truncate(end);
        text.push('…');
    }
    text
}
