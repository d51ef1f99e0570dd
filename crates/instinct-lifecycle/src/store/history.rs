//! Which of the journal's transactions still stand.

use foldhash::HashSet;
use instinct_core::Timestamp;
use serde::Serialize;

use super::{Checkout, area::Area, journal, record::Transaction};
use crate::model::outcome::Op;

/// A transaction that can be undone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Undoable {
    /// Its number.
    pub op: Op,
    /// When it ran.
    pub time: Timestamp,
    /// The agent's session that ran it, if one did.
    pub session: Option<String>,
    /// What it did, in a sentence for people.
    pub summary: String,
    /// The files that it wrote.
    pub changed: Vec<String>,
}

pub(crate) fn undoable(store: &Checkout) -> Vec<Undoable> {
    let describe = |Transaction { stamp, files, elsewhere, .. }| Undoable {
        op: Op(stamp.op),
        time: stamp.time,
        session: stamp.session,
        summary: stamp.summary,
        changed: files.into_iter().chain(elsewhere).map(|file| file.path).collect(),
    };
    standing(store.refreshed().main_area()).map(describe).collect()
}

/// The transactions that are neither an undo nor undone, newest first.
pub(super) fn standing(area: &Area) -> impl Iterator<Item = Transaction> {
    let mut undone = HashSet::default();
    journal::history(area).filter(move |Transaction { stamp, .. }| {
        undone.extend(stamp.undoes);
        !stamp.is_part && stamp.undoes.is_none() && !undone.contains(&stamp.op)
    })
}
