//! The corrections, praise, edge cases and preferences in what a person typed.

pub use instinct_text::signal::SignalKind;
use instinct_text::signal::{Advice, Reach, Remark, remarks};
use serde::Serialize;

/// The most characters that a quote keeps.
const MAX_QUOTE: usize = 300;
/// Longer advice is not proposed, since a part of it could say something else.
const MAX_ADVICE: usize = 500;
/// The most proposals that one prompt makes.
const MAX_PROPOSED: usize = 3;
/// A prompt with more instructions than this is a pasted document, and makes none.
const MAX_TYPED: usize = 20;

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
    /// The person's whole sentences, less an opening such as "no,".
    #[serde(skip)]
    pub(crate) advice: String,
    #[serde(skip)]
    pub(crate) reach: Reach,
}

impl Signal {
    /// The remark must be redacted already: shortening could leave half a credential unrecognised.
    pub(crate) fn new(Remark { kind, said, line }: Remark, advise: fn(&str) -> Advice) -> Self {
        let said = instinct_md::internal::one_line(&said);
        let advice = advise(&said);
        let is_whole = advice.text.chars().count() <= MAX_ADVICE;
        Self {
            kind,
            reach: if is_whole { advice.reach } else { Reach::OneOff },
            quote: shortened(said),
            path: String::new(),
            line,
            session: None,
            advice: advice.text,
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
    let mut found: Vec<_> =
        remarks(typed).into_iter().map(|remark| Signal::new(remark, Advice::new)).collect();
    let mut lasting: Vec<_> = found.iter_mut().filter(|signal| signal.reach.lasts()).collect();
    lasting.sort_by_key(|signal| signal.reach != Reach::Standing);
    let proposed = if lasting.len() > MAX_TYPED { 0 } else { MAX_PROPOSED };
    for signal in lasting.into_iter().skip(proposed) {
        signal.reach = Reach::OneOff;
    }
    found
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

    #[test]
    fn a_prompt_proposes_three_at_most_and_a_document_nothing() {
        let proposed = |rules: usize| {
            let typed: String = (0..rules).map(|n| format!("Never touch table{n}.\n")).collect();
            signals(&typed).iter().filter(|signal| signal.reach.lasts()).count()
        };
        assert_eq!([2, 5, 200].map(proposed), [2, 3, 0]);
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
