//! What a search found.

use instinct_lifecycle::{SearchMatch, SearchMatches};

use super::{
    diagnostics::empty_message,
    entries::{score, stance_style, wording},
    text::{ACCENT, BOLD, DIM, PLAIN, Text},
};

pub(crate) fn matches(found: &[SearchMatch]) -> Text {
    let mut text = Text::default();
    for SearchMatch { entry, passage, .. } in found {
        let (_, wording) = wording(entry);
        text.add(ACCENT, entry.id.as_str()).spaces(2).line(BOLD, &wording);
        text.spaces(2).add(DIM, entry.kind.as_str());
        if entry.confidence.is_some() {
            text.spaces(1).add(stance_style(entry), &score(entry));
        }
        text.spaces(2).line(DIM, &format!("{}:{}", entry.path, entry.line));
        if !wording.contains(passage.trim_matches('…')) {
            text.spaces(2).line(PLAIN, passage);
        }
    }
    text
}

pub(crate) fn beside_matches(found: &SearchMatches) -> Text {
    let mut text = Text::default();
    if found.total == 0 {
        text.line(PLAIN, empty_message("No entry matches.", &found.diagnostics));
    } else if found.total > found.entries.len() {
        let shown = found.entries.len();
        text.line(DIM, &format!("The best {shown} of {}; --limit shows more.", found.total));
    }
    text
}
