//! What a removal cannot tell from the files alone, kept in the local state.
//!
//! Without our entry, a file may differ from what it was: it may have been there but empty, or
//! all on one line. The receipt holds that difference. Losing it costs only such layout.

use std::collections::BTreeMap;

use instinct_core::Format;
use serde::{Deserialize, Serialize};

use super::text::checksum;
use crate::project::{draft::Draft, layout::Place};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Receipt {
    files: BTreeMap<String, Difference>,
    pub(super) format: Option<FormatChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct FormatChange {
    pub(super) was: Option<Format>,
    pub(super) is: Format,
}

/// Leads from what a removal leaves to what was there: `middle`, between a shared head and tail.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Difference {
    /// The checksum of what a removal leaves, unless the user has changed something else.
    rest: String,
    head: usize,
    middle: String,
    tail: usize,
}

impl Receipt {
    pub(super) fn read(draft: &Draft<'_>, place: &Place) -> Self {
        draft.text(place).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    pub(super) fn write(&self, draft: &mut Draft<'_>, place: Place) {
        if *self == Self::read(draft, &place) {
            return;
        }
        match serde_json::to_string_pretty(self) {
            Ok(text) if *self != Self::default() => draft.write(place, text),
            _ => draft.delete(place),
        }
    }

    /// Remembers how a file that a removal would leave as `rest` was `before`.
    pub(super) fn note(&mut self, path: &str, before: Option<&str>, rest: Option<&str>) {
        self.files.remove(path);
        if let Some(before) = before.filter(|before| Some(*before) != rest) {
            let rest = rest.unwrap_or_default();
            let head = shared(before.chars(), rest.chars());
            let tail = shared(before[head..].chars().rev(), rest[head..].chars().rev());
            let middle = before[head..before.len() - tail].into();
            self.files.insert(path.into(), Difference { rest: checksum(rest), head, middle, tail });
        }
    }

    /// The file as it was, if nothing else has changed in it, else `rest`.
    pub(super) fn original(&mut self, path: &str, rest: Option<String>) -> Option<String> {
        let text = rest.as_deref().unwrap_or_default();
        let known = self.files.remove(path).filter(|known| known.rest == checksum(text));
        let before = known.and_then(|Difference { head, middle, tail, .. }| {
            Some([text.get(..head)?, &middle, text.get(text.len().checked_sub(tail)?..)?].concat())
        });
        before.or(rest)
    }
}

/// The bytes for which two runs of characters agree.
fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
}
