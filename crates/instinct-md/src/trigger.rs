//! A trigger in a sentence. Front matter keeps its own "when", and the other formats leave it to
//! their syntax, so a trigger may come with the word or without.

use crate::inline::strip_prefix_ci;

/// A trigger less its first "when", for a place that supplies that word itself.
pub fn without_when(trigger: &str) -> &str {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ':' | ',');
    let rest =
        strip_prefix_ci(trigger.trim_start(), "when").filter(|rest| rest.starts_with(is_gap));
    let rest = rest.map(|rest| rest.trim_start_matches([':', ',']).trim_start());
    rest.filter(|rest| !rest.is_empty()).unwrap_or(trigger)
}

/// Advice under its trigger, as one sentence: `When testing: Freeze the clock`.
pub fn under_trigger(trigger: &str, advice: &str) -> String {
    format!("When {}: {advice}", without_when(trigger).trim_end_matches([',', ':', '.', '。']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_word_is_said_once() {
        for trigger in
            ["a test", "when a test,", "WHEN  a test.", "When:\u{a0}a test。", "when\na test"]
        {
            assert_eq!(under_trigger(trigger, "Wait"), "When a test: Wait", "{trigger}");
        }
        for trigger in ["whenever it fails", "when", "when ", "when-clauses nest", "wheñ x", ""] {
            assert_eq!(without_when(trigger), trigger);
        }
        assert_eq!(without_when("when :hover applies"), ":hover applies");
    }
}
