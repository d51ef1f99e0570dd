//! The format of a change file.

use std::hash::{BuildHasher, RandomState};

use instinct_core::{Day, Event, Id, Timestamp};
use instinct_md::internal::{Hidden, hidden_in};
use serde::{Deserialize, Serialize};

use super::{
    FOLDER,
    patch::Hunk,
    saved::{Saved, is_default},
};
use crate::model::at::At;

pub(super) const VERSION: u32 = 1;
pub(super) const EXTENSION: &str = ".json";
/// The name of a change file has this many words of what it says.
const WORDS_IN_A_NAME: usize = 6;

/// One transaction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChangeFile {
    pub(crate) version: u32,
    /// What its author was told. It is for the reviewer, and has no effect.
    #[serde(default)]
    pub(crate) says: Vec<String>,
    /// Whatever the file is called, it counts once under this id.
    pub(crate) id: String,
    /// The author's day, by which its evidence is dated.
    pub(crate) day: Day,
    /// When it was made, but never before a change that its author could see.
    pub(crate) time: Timestamp,
    /// Its place among the changes of the same `time` that its author could see.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) turn: u32,
    pub(crate) steps: Vec<Step>,
}

/// What the rules decided for one lesson or file. `file` is a path from the project's root.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Step {
    /// A new lesson. One that was `captured` is a sighting, which counts for a twin if there is one.
    Add {
        file: String,
        lesson: Box<Saved>,
        #[serde(default, skip_serializing_if = "is_default")]
        captured: bool,
    },
    /// The parts of a lesson that changed, and the events that moved its score.
    Edit {
        file: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        events: Vec<Counted>,
        was: Box<Saved>,
        now: Box<Saved>,
    },
    /// An instinct moves to another format, and the file `to`.
    Convert { file: String, was: Box<Saved>, to: String, now: Box<Saved> },
    /// A lesson goes: to the archive if there is a `reason`. The `heir` takes its place.
    Remove {
        file: String,
        was: Box<Saved>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        heir: Option<Id>,
    },
    /// The events behind the scores and counts that other steps state. It has no effect of its own.
    Given { events: Vec<Event> },
    /// The pending change of this id does not count.
    Undo { change: String },
    /// The coach file was swept.
    Stamp { time: Timestamp },
    /// The index of the learnings is due to be rebuilt.
    Index,
    /// A new doc, note or file of rules.
    Create { file: String, lines: Vec<String> },
    /// Lines of such a file change.
    Patch { file: String, hunks: Vec<Hunk> },
    /// Such a file goes, if it still has the text of this digest.
    Delete { file: String, digest: String },
}

/// An event that counted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Counted {
    pub(crate) event: Event,
    /// Whether it takes the place of its session's confirmation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) replaces: bool,
}

/// Two branches may do the very same thing at the same time, and each must count.
pub(super) fn random_id() -> String {
    format!("{:016x}", RandomState::new().hash_one(()))
}

/// The offset of the first character that draws nothing.
pub(super) fn invisible_at(text: &str) -> Option<usize> {
    let found = if text.is_ascii() { Vec::new() } else { hidden_in(text) };
    found.into_iter().find(|(_, kind)| matches!(kind, Hidden::Characters(_))).map(|(at, _)| at)
}

impl Counted {
    /// Whether it tells against the lesson.
    pub(super) fn is_doubt(&self) -> bool {
        use Event::{Contradicted, Corrected, Failed, Mixed, Sometimes};
        matches!(self.event, Contradicted | Corrected | Failed(_) | Mixed | Sometimes)
    }
}

impl Step {
    pub(crate) fn file(&self) -> Option<&str> {
        match self {
            Self::Add { file, .. }
            | Self::Edit { file, .. }
            | Self::Convert { file, .. }
            | Self::Remove { file, .. }
            | Self::Create { file, .. }
            | Self::Patch { file, .. }
            | Self::Delete { file, .. } => Some(file),
            Self::Given { .. } | Self::Undo { .. } | Self::Stamp { .. } | Self::Index => None,
        }
    }

    /// The lesson that it is about, as it leaves it.
    pub(crate) fn lesson(&self) -> Option<&Saved> {
        match self {
            Self::Add { lesson, .. }
            | Self::Edit { now: lesson, .. }
            | Self::Convert { now: lesson, .. }
            | Self::Remove { was: lesson, .. } => Some(lesson),
            _ => None,
        }
    }

    pub(super) fn is_about_lines(&self) -> bool {
        matches!(self, Self::Create { .. } | Self::Patch { .. } | Self::Delete { .. })
    }
}

impl ChangeFile {
    /// A change with a random id, that comes after the `latest` one whatever the clock says.
    pub(super) fn new(
        steps: Vec<Step>,
        says: Vec<String>,
        latest: Option<(Timestamp, u32)>,
        at: &At,
    ) -> Self {
        let (time, turn) = match latest {
            Some((time, turn)) if time.unix() >= at.now.unix() => (time, turn.saturating_add(1)),
            _ => (at.now, 0),
        };
        Self { version: VERSION, says, id: random_id(), day: at.today(), time, turn, steps }
    }

    /// Changes are applied in this order.
    pub(super) fn rank(&self) -> (i64, u32, &str) {
        (self.time.unix(), self.turn, &self.id)
    }

    /// The file's text. Characters that a reviewer could not see are spelled as escapes.
    pub(super) fn text(&self) -> String {
        let text = serde_json::to_string_pretty(self).unwrap_or_default() + "\n";
        if invisible_at(&text).is_none() {
            return text;
        }
        let spell = |unit: u16| match u8::try_from(unit) {
            Ok(byte @ ..0x7f) => char::from(byte).to_string(),
            _ => format!("\\u{unit:04x}"),
        };
        text.encode_utf16().map(spell).collect()
    }

    pub(super) fn path(&self) -> String {
        let subject = self.steps.iter().find_map(Step::lesson).map(|lesson| lesson.text.as_str());
        let slug = instinct_text::slug::slug(subject.unwrap_or_default());
        // Other scripts are spelled differently by different file systems.
        let words = slug.split('-').filter(|word| word.is_ascii() && !word.is_empty());
        let words: String = words.take(WORDS_IN_A_NAME).map(|w| format!("{w:.12}-")).collect();
        let time = self.time.to_string().replace(['-', ':'], "");
        format!("{FOLDER}/{time}-{words}{}{EXTENSION}", self.id)
    }
}
