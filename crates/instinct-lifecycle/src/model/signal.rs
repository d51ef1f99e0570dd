//! The corrections, praise, edge cases and preferences in what a person typed.

pub use instinct_text::signal::SignalKind;
use instinct_text::signal::{Advice, Reach, Remark, remarks};
use serde::Serialize;

/// The most characters that a quote or its advice keeps.
const MAX_QUOTE: usize = 300;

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
    /// The remark must be redacted already: shortening could leave half a credential unrecognised.
    pub(crate) fn new(Remark { kind, said, line }: Remark) -> Self {
        let said = instinct_md::internal::one_line(&said);
        let advice = Advice::new(kind, &said);
        Self {
            kind,
            reach: advice.reach,
            quote: shortened(said),
            path: String::new(),
            line,
            session: None,
            advice: shortened(advice.text),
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
    remarks(typed).into_iter().map(Signal::new).collect()
}

fn shortened(mut text: String) -> String {
    let mut tail = text.char_indices().skip(MAX_QUOTE - 1);
    if let (Some((end, _)), Some(_)) = (tail.next(), tail.next()) {
        text.truncate(end);
        text.push('…');
    }
    text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn quotes_are_redacted_and_short() {
        let url = ["postgres://app:", "k9Xv2mQ7pLw4", "@db/app"].concat();
        let signal = &signals(&format!("no, use {url} {}", "and more ".repeat(90)))[0];
        assert!(signal.quote.starts_with("no, use postgres://app:[REDACTED]@db/app"));
        assert!(!signal.advice.contains("k9Xv"));
        assert_eq!(signal.quote.chars().count(), MAX_QUOTE);
    }

    proptest! {
        #[test]
        fn any_text_gives_short_quotes_on_one_line(text in "(no, |use |İ|不要|[ .'`\"<>\n-]|\\PC){0,40}") {
            for signal in signals(&text) {
                prop_assert!(signal.quote.chars().count() <= MAX_QUOTE && !signal.quote.contains('\n'));
            }
        }
    }
}
