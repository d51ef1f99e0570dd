//! The question that we put to an agent at the end of its turn. Some hosts pass it on as if the
//! user had typed it.

/// How the question always starts.
pub const OPENING: &str = "Hook feedback from instinct:";

/// Whether a prompt is that question, bare or behind a host's own label or tag.
///
/// ```
/// use instinct_text::own_question::{OPENING, is_in};
///
/// assert!(is_in(&format!("<hook_prompt>{OPENING} record it</hook_prompt>")));
/// assert!(!is_in("never skip the hook"));
/// ```
pub fn is_in(prompt: &str) -> bool {
    prompt.split_once(OPENING).is_some_and(|(before, _)| {
        let before = before.trim();
        before.is_empty() || before.starts_with('<') || before.ends_with("feedback:")
    })
}
