//! Deletes an entry for good, or brings one back from the archive.

use instinct_core::{Entry, Format, Kind, Scope};
use instinct_md::Dialect;

use super::{destination, doc, filing, sweep};
use crate::{
    model::{
        code::Code,
        command::{Ref, Sweep},
        error::Error,
    },
    project::{
        daily_note,
        draft::Draft,
        layout::{AGENTS, CLAUDE, Place},
        ledger::Happening,
        select::{self, Wanted},
    },
};

pub(crate) fn forget(draft: &mut Draft<'_>, reference: &Ref) -> Result<(), Error> {
    delete(draft, to_forget(draft, reference)?)
}

pub(super) fn to_forget(draft: &Draft<'_>, reference: &Ref) -> Result<usize, Error> {
    let wanted = Wanted::ANY.exactly("entry's id or whole text");
    let key = draft.select(reference, wanted)?;
    let lesson = draft.lesson(key);
    // After a deletion the next lesson moves up to the same `path:line`, and a retry would delete
    // it too. So a place is accepted only for exact copies, which nothing else tells apart.
    if !select::names(reference, &lesson) {
        let selects_it = |text: String| {
            draft.select(&Ref { text, ..reference.clone() }, wanted).is_ok_and(|found| found == key)
        };
        if selects_it(lesson.entry.id().to_string()) || selects_it(lesson.entry.text.clone()) {
            let message = format!(
                "a place names an entry to forget only among exact copies, and {lesson} has none"
            );
            return Err(Error::invalid(message, "give its id or its whole text"));
        }
    }
    Ok(key)
}

pub(super) fn delete(draft: &mut Draft<'_>, key: usize) -> Result<(), Error> {
    let lesson = draft.lesson(key);
    draft.did(Code::Forgotten, format!("Deleted {lesson} from {}", lesson.path));
    draft.remove(key);
    end_history(draft, key);
    doc::index::follow(draft, key, None)
}

/// Closes the history of a deleted lesson, so that a later one with the same id starts afresh.
/// It stays open while a copy has the id.
fn end_history(draft: &mut Draft<'_>, key: usize) {
    let id = draft.lesson(key).entry.id();
    if !draft.ledger.history(&id).is_empty() && draft.reachable().all(|l| l.entry.id() != id) {
        draft.record(key, draft.happening(Happening::Forgotten));
    }
}

pub(crate) fn restore(draft: &mut Draft<'_>, reference: &Ref) -> Result<(), Error> {
    bring_back(draft, to_restore(draft, reference)?)
}

pub(super) fn to_restore(draft: &Draft<'_>, reference: &Ref) -> Result<usize, Error> {
    let wanted = Wanted::ARCHIVED;
    let mut found = select::matching(draft.archived(), reference, wanted);
    let archive = draft.project.documents().filter(|file| file.dialect() == Dialect::Archive);
    if found.is_empty()
        && let Some(problem) = select::unreadable(archive, reference)
    {
        return Err(problem.clone().into());
    }
    // A lesson that was archived more than once comes back as it last stood.
    if found.windows(2).all(|pair| pair[0].entry.id() == pair[1].entry.id()) {
        found.drain(..found.len().saturating_sub(1));
    }
    Ok(select::only(&found, reference, wanted, |lesson| draft.view(lesson))?.key)
}

pub(super) fn bring_back(draft: &mut Draft<'_>, archived: usize) -> Result<(), Error> {
    let entry = draft.lesson(archived).entry.clone();
    let id = entry.id();
    if let Some(live) = draft
        .lessons()
        .find(|l| l.scope == Scope::Project && l.entry.text == entry.text && l.entry.id() == id)
    {
        let message = format!("{live} is already in {}", live.path);
        let forget = draft.wording().pick("forget", "`instinct forget`");
        let help = format!("{forget} it first, to have the archived one");
        return Err(Error::refused("exists", message, help));
    }
    draft.remove(archived);
    let place = if entry.format.spec().has_own_id {
        filing::way_back(draft, &entry)?
    } else {
        way_back(draft, &entry)
    };
    let key = draft.add(place, entry);
    draft.record(key, draft.happening(Happening::Restored));
    let lesson = draft.lesson(key);
    draft.did(Code::Restored, format!("Restored {lesson} to {}", lesson.path));
    draft.report(key);
    destination::warn_if_unseen(draft, key);
    if let Some(reason) = sweep::reason_to_archive(draft, key, &Sweep::default()) {
        let entry = draft.lesson(key).entry.clone();
        let cure = match entry.kind() {
            Kind::Instinct if draft.covering_rule(&entry).is_some() => {
                "; forgetting the rule would keep it"
            }
            Kind::Instinct => "; new evidence or a rewording would keep it",
            _ => "",
        };
        draft.notice(
            Code::WillBeSwept,
            format!("The next sweep archives it again ({reason}){cure}"),
        );
    }
    Ok(())
}

/// A rule from a host's instructions, or from a file where it was found, returns there.
/// Anything else goes to its format's store,
/// which may have moved since.
fn way_back(draft: &Draft<'_>, entry: &Entry) -> Place {
    let home = draft.home(entry.format);
    match entry.details().removal.as_ref().map(|removal| removal.origin.as_str()) {
        Some(origin @ (CLAUDE | AGENTS))
            if entry.kind() == Kind::Rule && origin != home.path && draft.has_file(origin) =>
        {
            Place::project(origin, Dialect::Instructions)
        }
        Some(origin) if entry.format == Format::Outline && draft.has_file(origin) => {
            Place::project(origin, entry.format)
        }
        Some(origin) if daily_note::day_of(origin).is_some() => {
            Place::project(origin, entry.format)
        }
        _ => home,
    }
}
