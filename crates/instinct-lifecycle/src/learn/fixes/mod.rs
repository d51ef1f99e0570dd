//! Failed commands, and the near-identical ones that then worked.

mod attempt;
mod book;
mod compare;
mod failures;
mod file;
mod live;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use instinct_core::Day;
use instinct_text::digest;

use self::{
    attempt::Deed,
    book::{Book, When},
    file::BookFile,
};
pub(crate) use self::{book::Known, compare::Fix, failures::Failures, live::after_tool};
use super::{config::Config, proposals::fixes::plan_fixes};
use crate::{
    model::{at::At, error::Error, kinds::Kinds, outcome::Outcome, proposal::Proposal},
    store::{Checkout, load, transact::transact},
};

/// How many of a session's commands and edits are counted.
const MAX_DEEDS: usize = 20_000;

/// A command line that an agent ran.
pub(crate) struct Attempt {
    pub(crate) command: String,
    pub(crate) outcome: Ended,
}

/// How a command line ended.
pub(crate) enum Ended {
    Worked,
    /// It exited with 0, yet its output ends in an error.
    Doubtful {
        output: String,
    },
    Failed {
        error: String,
    },
}

/// What one session's commands have shown so far.
#[derive(Default)]
pub(crate) struct Session {
    day: Option<Day>,
    deeds: Vec<(Option<Day>, Deed)>,
}

impl Session {
    /// Dates the commands that follow. Undated ones count as today's.
    pub(crate) fn on(&mut self, day: Day) {
        self.day = Some(day);
    }

    pub(crate) fn ran(&mut self, attempt: Attempt) {
        if self.deeds.len() < MAX_DEEDS {
            self.deeds.push((self.day, Deed::of(&attempt)));
        }
    }

    /// A file was changed.
    pub(crate) fn edited(&mut self) {
        if self.deeds.len() < MAX_DEEDS {
            self.deeds.push((self.day, Deed::Edited));
        }
    }
}

/// Counts sessions, oldest first and each under its host's id, and proposes the fixes that are
/// due, in a transaction of its own. It gives the pending proposals of fixes.
pub(crate) fn learn(
    store: &Checkout,
    sessions: Vec<(String, Session)>,
    at: &At,
) -> Result<(Outcome, Vec<Proposal>), Error> {
    let has_failed = |(_, deed): &(_, Deed)| matches!(deed, Deed::Failed(..));
    let has_failure = sessions.iter().any(|(_, session)| session.deeds.iter().any(has_failed));
    let is_stored = file::exists(store);
    if !(has_failure || is_stored)
        || !Config::read(&load::read(store, Kinds::default())?)?.reflection_enabled
    {
        return Ok(Default::default());
    }
    let known = if is_stored { BookFile::open(store)?.1 } else { Book::default() };
    // The first count finds the fixes, so that the second sees every call that each would meet.
    let counted = count(&count(&known, &sessions, at.today()), &sessions, at.today());
    let (file, mut book) = if store.dry_run {
        (None, known)
    } else {
        BookFile::open(store).map(|(file, book)| (Some(file), book))?
    };
    book.merge(counted);
    file.map(|file| file.save(&book)).transpose()?;
    propose(store, &book.due(), at)
}

fn count(known: &Book, sessions: &[(String, Session)], today: Day) -> Book {
    let mut book = known.blank();
    for (id, session) in sessions {
        for (day, deed) in &session.deeds {
            book.record(deed, &when(id, day.unwrap_or(today)));
        }
    }
    book
}

fn when(session: &str, day: Day) -> When {
    let parent = session.split_once('/').map_or(session, |(parent, _)| parent);
    // A transcript with no id is known by its path.
    let is_path = session.ends_with(".jsonl") || session.ends_with(".json") || parent.is_empty();
    When { session: digest::hex(if is_path { session } else { parent }, 6), day: day.to_string() }
}

fn propose(store: &Checkout, due: &[Known], at: &At) -> Result<(Outcome, Vec<Proposal>), Error> {
    if due.is_empty() {
        return Ok(Default::default());
    }
    let latest = RefCell::default();
    let outcome = transact(store, Kinds::RULES, at, |project| {
        let (plan, proposals) = plan_fixes(project, due, at)?;
        latest.replace(proposals);
        Ok(plan)
    })?;
    Ok((outcome, latest.into_inner()))
}
