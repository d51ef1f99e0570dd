//! Notices corrections, praise, edge cases and preferences in what a person typed.

mod advice;
mod classify;
mod net;
mod note;
mod phrases;
mod prose;
mod supplied;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::Serialize;

pub use advice::{Advice, Reach};
pub use prose::{unfenced, without_bullet};
pub use supplied::own_words;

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

/// A sentence that an agent could learn from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// What it tells.
    pub kind: SignalKind,
    /// The person's words.
    pub said: String,
    /// Its line in the text, from 1.
    pub line: usize,
}

/// The remarks in a prompt, in order, with credentials redacted. Code, logs and quoted text are
/// passed over.
///
/// ```
/// use instinct_text::signal::{Advice, SignalKind, remarks};
///
/// let remark = &remarks("Look at the diff.\nI told you not to amend")[0];
/// assert_eq!((remark.kind, remark.line), (SignalKind::Correction, 2));
/// assert_eq!(Advice::new(&remark.said).text, "I told you not to amend");
/// ```
pub fn remarks(typed: &str) -> Vec<Remark> {
    let typed = own_words(typed);
    classify::remarks(&prose::sentences(&crate::secrets::redact(&typed)))
}

/// Whether a prompt may be a correction. It errs towards yes, unlike [`remarks`].
///
/// ```
/// use instinct_text::signal::may_correct;
///
/// assert!(may_correct("why didnt you run the linter"));
/// assert!(!may_correct("why don't you run the linter next?"));
/// ```
pub fn may_correct(typed: &str) -> bool {
    let typed = own_words(typed);
    let sentences = prose::sentences(&typed);
    let corrects =
        |remark: &Remark| matches!(remark.kind, SignalKind::Correction | SignalKind::Preference);
    net::catches(&sentences) || classify::remarks(&sentences).iter().any(corrects)
}
