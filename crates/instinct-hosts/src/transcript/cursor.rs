//! What Cursor's transcripts add to the shapes of Claude Code's.

use super::record::Meaning;

/// What a line means, if only Cursor writes lines of that kind.
pub(super) fn meaning(kind: &str) -> Option<Meaning> {
    match kind {
        "turn_ended" => Some(Meaning::Machine),
        _ => None,
    }
}

/// The prompt in a turn, if Cursor has wrapped it to tell it from the context around it.
pub(super) fn wrapped_prompt(text: &str) -> Option<&str> {
    let (_, rest) = text.split_once("<user_query>")?;
    let (prompt, _) = rest.rsplit_once("</user_query>")?;
    Some(prompt)
}
