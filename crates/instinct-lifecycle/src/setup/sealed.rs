//! The files that are wholly ours: the skill, and a host's plugin.
//!
//! A copy ends with its own checksum, so any release can tell one that it may replace or delete
//! from one that the user has edited.

use super::text::checksum;

/// The skill that teaches an agent the workflow.
pub(super) const SKILL: Sealed = Sealed {
    body: include_str!("SKILL.md"),
    seal_start: "\n<!-- instinct:checksum ",
    seal_end: " -->\n",
};

/// A file's text, and the comment that holds its checksum.
pub(super) struct Sealed {
    body: &'static str,
    seal_start: &'static str,
    seal_end: &'static str,
}

impl Sealed {
    pub(super) fn javascript(body: &'static str) -> Self {
        Self { body, seal_start: "\n// instinct:checksum ", seal_end: "\n" }
    }

    /// What the file should hold, given what it does.
    pub(super) fn updated(&self, text: Option<&str>) -> String {
        let current = self.seal(&with_line_feeds(self.body));
        match text {
            Some(text) if !self.is_unedited(text) || with_line_feeds(text) == current => {
                text.into()
            }
            _ => current,
        }
    }

    pub(super) fn is_unedited(&self, text: &str) -> bool {
        let text = with_line_feeds(text);
        text.rsplit_once(self.seal_start).is_some_and(|(body, _)| self.seal(body) == text)
    }

    fn seal(&self, body: &str) -> String {
        [body, self.seal_start, &checksum(body), self.seal_end].concat()
    }
}

/// Git may change the line ends on checkout, which is no edit.
fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n")
}

#[test]
fn an_earlier_release_is_replaced_unless_it_was_edited() {
    let earlier = SKILL.seal("An earlier skill\n");
    assert_eq!(SKILL.updated(Some(&earlier.replace('\n', "\r\n"))), SKILL.updated(None));
    let edited = format!("{earlier}And my own line\n");
    assert_eq!(SKILL.updated(Some(&edited)), edited);
}
