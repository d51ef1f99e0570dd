//! Tests an instinct against the project's files.

mod patterns;
mod walk;

use instinct_core::Event;

use self::{patterns::Patterns, walk::Census};
use super::record;
use crate::{
    model::{at::At, code::Code, command::Ref, error::Error, kinds::Kinds, outcome::Outcome},
    project::{draft::Draft, select::Wanted},
    rules::evidence::{self, Sighting},
    store::Checkout,
};

/// A search for the files that bear an instinct out. [`Store::seek`](crate::Store::seek) runs it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seek {
    /// The instinct.
    pub lesson: Ref,
    /// Which files to read, from the root. One with no `/` matches a name in any folder.
    pub glob: String,
    /// A regular expression that matches a file in which the instinct holds.
    pub expect: String,
    /// A regular expression that a file must match to count at all.
    pub among: Option<String>,
}

setters!(Seek {
    among: impl Into<String> => Some,
});

impl Seek {
    /// A search among all the files that match `glob`.
    pub fn new(lesson: impl Into<Ref>, glob: impl Into<String>, expect: impl Into<String>) -> Self {
        Self { lesson: lesson.into(), glob: glob.into(), expect: expect.into(), among: None }
    }
}

/// Counts the files in which an instinct holds, and records that as evidence.
pub(crate) fn seek(store: &Checkout, seek: &Seek, at: &At) -> Result<Outcome, Error> {
    let patterns =
        Patterns::compile(&seek.glob, &seek.expect, seek.among.as_deref(), store.wording)?;
    let census = walk::census(store, &patterns)?;
    record(store, Kinds::INSTINCTS, at, &|draft| give_evidence(draft, &seek.lesson, &census))
}

fn give_evidence(draft: &mut Draft<'_>, lesson: &Ref, census: &Census) -> Result<(), Error> {
    let Census { holding, failing, unread } = census;
    if let Some(first) = unread.first() {
        draft.notice(Code::Unread, format!("{} not read, such as {first}", unread.len()));
    }
    let key = draft.select(lesson, Wanted::INSTINCT)?;
    if holding.is_empty() && failing.is_empty() {
        let patterns = draft.wording().pick("`glob` or `among`", "--glob or --among");
        let message = "no files match, so there is no evidence either way";
        let help = format!("widen {patterns}; ignored files, binary files and stores are not read");
        return Err(Error::refused("no-files", message, help));
    }
    let share = format!("{} of {}", holding.len(), holding.len() + failing.len());
    draft.did(Code::Sought, format!("{share} files match"));
    let (event, files, note) = if failing.is_empty() {
        (Event::Confirmed, holding.as_slice(), None)
    } else if holding.len() < failing.len() {
        (Event::Contradicted, failing.as_slice(), None)
    } else {
        (Event::Mixed, &[][..], Some(share))
    };
    evidence::apply(draft, key, event, &Sighting { note, files: &evidence::cited(files) })
}
