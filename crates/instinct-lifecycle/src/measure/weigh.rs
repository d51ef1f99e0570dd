//! Turns what was measured into the same events and observations as any other evidence.

use foldhash::HashSet;
use instinct_core::{Event, Format, Kind};

use super::{Fault, seek::Census};
use crate::{
    model::{
        code::Code,
        command::{Observe, Ref},
        error::Error,
    },
    project::{draft::Draft, select::Wanted},
    rules::{
        capture,
        evidence::{self, Sighting},
    },
};
use instinct_text::Statement;

pub(crate) fn census(draft: &mut Draft<'_>, lesson: &Ref, census: &Census) -> Result<(), Error> {
    let key = draft.select(lesson, Wanted::INSTINCT)?;
    let (event, files) = census.verdict()?;
    draft.did(Code::Sought, format!("{} files match", census.share()));
    let note = (event == Event::Mixed).then(|| census.share());
    evidence::apply(draft, key, event, &Sighting { note, files: &evidence::cited(files) })
}

pub(crate) fn evaluation(draft: &mut Draft<'_>, lesson: &Ref, event: Event) -> Result<(), Error> {
    let key = draft.select(lesson, Wanted::INSTINCT)?;
    evidence::apply(draft, key, event, &Sighting::default())
}

pub(crate) fn fault(draft: &mut Draft<'_>, fault: &Fault) -> Result<(), Error> {
    let mut files: Vec<_> = fault.files.iter().cloned().collect();
    if let Some(&key) = draft.same(&Statement::new(&fault.advice, None), Kind::Instinct).first() {
        // A fresh clone has no ledger, but the instinct itself says what it has counted.
        let notes = &draft.lesson(key).entry.details().notes;
        let cited: HashSet<_> = notes.iter().filter_map(|note| note.split('`').nth(1)).collect();
        files.retain(|file| !cited.contains(file.replace('`', "'").as_str()));
        if files.is_empty() {
            draft.notice(
                Code::Repeat,
                format!("Already known from these files: {}", draft.lesson(key)),
            );
            draft.report(key);
            return Ok(());
        }
    }
    capture::observe(draft, &Observe::new(&fault.advice).format(Format::Frontmatter).files(files))
}
