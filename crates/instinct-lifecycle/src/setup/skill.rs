//! The skill that teaches an agent the workflow.
//!
//! A copy ends with its own checksum, so any release can tell one that it may replace or delete
//! from one that the user has edited.

use super::text::checksum;

const SKILL: &str = include_str!("SKILL.md");
const SEAL: &str = "\n<!-- instinct:checksum ";

/// What the file should hold, given what it does.
pub(super) fn updated(text: Option<&str>) -> String {
    let current = sealed(&with_line_feeds(SKILL));
    match text {
        Some(text) if !is_unedited(text) || with_line_feeds(text) == current => text.into(),
        _ => current,
    }
}

pub(super) fn is_unedited(text: &str) -> bool {
    let text = with_line_feeds(text);
    text.rsplit_once(SEAL).is_some_and(|(body, _)| sealed(body) == text)
}

fn sealed(body: &str) -> String {
    format!("{body}{SEAL}{} -->\n", checksum(body))
}

/// Git may change the line ends on checkout, which is no edit.
fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n")
}

#[test]
fn an_earlier_release_is_replaced_unless_it_was_edited() {
    let earlier = sealed("An earlier skill\n");
    assert_eq!(updated(Some(&earlier.replace('\n', "\r\n"))), updated(None));
    let edited = format!("{earlier}And my own line\n");
    assert_eq!(updated(Some(&edited)), edited);
}
