//! What is known of failures across sessions. Every list in it is bounded.

use std::cmp::Reverse;

use instinct_core::Day;
use serde::{Deserialize, Serialize};

use super::{
    attempt::{Deed, Line, Symptom},
    compare::{self, Fix},
};

/// In how many sessions a fix or an error must come up to be more than chance.
const RECURS: usize = 3;
/// How many commands after a failure may still be its fix.
const PATIENCE: u8 = 6;
/// A program stays missing, so what stands in for it may come much later.
const PATIENCE_IF_MISSING: u8 = 30;
const OPEN_KEPT: usize = 12;
const FIXES_KEPT: usize = 48;
const ERRORS_KEPT: usize = 128;
const SYMPTOMS_KEPT: usize = 4;
/// A fix keeps its first tallies, from before any lesson, and then its latest.
const FIRST_TALLIES: usize = 16;
const TALLIES_KEPT: usize = 64;

/// Who did something, and when.
pub(super) struct When {
    /// The digest of the session. A subagent counts as its parent.
    pub(super) session: String,
    pub(super) day: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Book {
    open: Vec<OpenFailure>,
    pub(super) fixes: Vec<Known>,
    errors: Vec<Recurring>,
    /// The digest of the last call that changed anything, since a host may run two hooks for one.
    pub(super) last_call: Option<String>,
}

/// A failure whose fix may yet come.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct OpenFailure {
    session: String,
    line: Line,
    symptom: Symptom,
    commands_since: u8,
    /// Whether anything may have been changed since.
    is_stale: bool,
}

/// A fix, and the evidence for it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Known {
    pub(crate) fix: Fix,
    symptoms: Vec<Symptom>,
    tallies: Vec<Tally>,
}

/// How the failing form fared in one session on one day.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Tally {
    day: String,
    session: String,
    failed: u32,
    worked: u32,
    fixed: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Recurring {
    symptom: Symptom,
    sessions: Vec<String>,
    is_asked: bool,
}

impl Known {
    pub(crate) fn sessions_fixed(&self) -> usize {
        let fixed = self.tallies.iter().filter(|tally| tally.fixed > 0);
        fixed.map(|tally| &tally.session).collect::<std::collections::BTreeSet<_>>().len()
    }

    pub(crate) fn failed(&self) -> u64 {
        self.tallies.iter().map(|tally| u64::from(tally.failed)).sum()
    }

    /// The failures of each session, with their day.
    pub(super) fn failures(&self) -> impl Iterator<Item = (Day, usize)> {
        let failing = self.tallies.iter().filter(|tally| tally.failed > 0);
        failing.filter_map(|tally| Some((tally.day.parse().ok()?, tally.failed as usize)))
    }

    pub(crate) fn worked(&self) -> u64 {
        self.tallies.iter().map(|tally| u64::from(tally.worked)).sum()
    }

    /// A guard on a form that often works would mostly be in the way.
    pub(super) fn is_due(&self) -> bool {
        self.sessions_fixed() >= RECURS && self.failed() > 2 * self.worked()
    }

    fn count(&mut self, when: &When, change: impl FnOnce(&mut Tally)) {
        let is_it = |tally: &&mut Tally| tally.session == when.session && tally.day == when.day;
        if let Some(tally) = self.tallies.iter_mut().find(is_it) {
            return change(tally);
        }
        let mut tally =
            Tally { day: when.day.clone(), session: when.session.clone(), ..Tally::default() };
        change(&mut tally);
        // In a fixed order, so that reading the same history again drops the same tallies.
        let is_before = |known: &Tally| (&known.day, &known.session) < (&when.day, &when.session);
        self.tallies.insert(self.tallies.partition_point(is_before), tally);
        if self.tallies.len() > TALLIES_KEPT {
            self.tallies.remove(FIRST_TALLIES);
        }
    }

    fn shows(&mut self, symptom: &Symptom) {
        if !self.symptoms.contains(symptom) {
            push_within(&mut self.symptoms, symptom.clone(), SYMPTOMS_KEPT);
        }
    }
}

impl Book {
    pub(super) fn awaits_fix(&self, when: &When) -> bool {
        self.open.iter().any(|open| open.session == when.session)
    }

    /// Counts a deed, and tells whether it fixed a failure.
    pub(super) fn record(&mut self, deed: &Deed, when: &When) -> bool {
        let (changes_things, is_fix) = match deed {
            Deed::Edited => (true, false),
            Deed::Failed(line, symptom) => {
                let find = |open: &OpenFailure| {
                    compare::found_program(&open.line, &open.symptom, line, symptom)
                };
                (line.writes, !symptom.is_missing() && self.close(when, find))
            }
            Deed::Worked(line) => {
                let acts = line.steps.iter().any(|step| !step.only_looks());
                (line.writes || acts, self.worked(line, when))
            }
        };
        for open in self.open.iter_mut().filter(|open| open.session == when.session) {
            open.is_stale |= changes_things;
            open.commands_since = open.commands_since.saturating_add(1);
        }
        self.open.retain(|open| {
            if open.symptom.is_missing() {
                open.commands_since < PATIENCE_IF_MISSING
            } else {
                !open.is_stale && open.commands_since < PATIENCE
            }
        });
        if let Deed::Failed(line, symptom) = deed {
            self.failed(line, symptom, when);
        }
        is_fix
    }

    fn failed(&mut self, line: &Line, symptom: &Symptom, when: &When) {
        for known in self.fixes.iter_mut().filter(|known| known.fix.meets(&line.steps)) {
            known.count(when, |tally| tally.failed = tally.failed.saturating_add(1));
        }
        let only_looks = line.steps.iter().all(|step| step.only_looks());
        if only_looks && !symptom.is_missing() {
            return;
        }
        if symptom.is_telling() {
            self.saw(symptom, &when.session);
        }
        let (session, line, symptom) = (when.session.clone(), line.clone(), symptom.clone());
        let open = OpenFailure { session, line, symptom, commands_since: 0, is_stale: false };
        push_within(&mut self.open, open, OPEN_KEPT);
    }

    fn worked(&mut self, line: &Line, when: &When) -> bool {
        // Failures behind a pipe are counted, so successes there must be too. But a line may try
        // a missing program in silence, and go on to another.
        let is_met = |known: &&mut Known| {
            let is_missing = known.symptoms.iter().any(Symptom::is_missing);
            known.fix.meets(if is_missing { line.proven() } else { &line.steps })
        };
        for known in self.fixes.iter_mut().filter(is_met) {
            known.count(when, |tally| tally.worked = tally.worked.saturating_add(1));
        }
        self.close(when, |open| compare::fix(&open.line, &open.symptom, line, open.is_stale))
    }

    /// Counts the fix that `find` sees for the latest of a session's failures, if it sees any.
    fn close(&mut self, when: &When, find: impl Fn(&OpenFailure) -> Option<Fix>) -> bool {
        let mut own = self.open.iter().rev().filter(|open| open.session == when.session);
        let Some((fix, symptom)) = own.find_map(|open| Some((find(open)?, open.symptom.clone())))
        else {
            return false;
        };
        let mut failures = 0;
        self.open.retain(|open| {
            let is_fixed = open.session == when.session && fix.meets(&open.line.steps);
            failures += u32::from(is_fixed);
            !is_fixed
        });
        let known = self.known(fix);
        known.shows(&symptom);
        known.count(when, |tally| {
            tally.failed = tally.failed.max(failures);
            tally.fixed = tally.fixed.saturating_add(1);
        });
        true
    }

    /// The record of a fix. A new one takes the place of the oldest among the least attested.
    fn known(&mut self, fix: Fix) -> &mut Known {
        let index = self.fixes.iter().position(|known| known.fix == fix).unwrap_or_else(|| {
            if self.fixes.len() >= FIXES_KEPT {
                let weakest = (0..self.fixes.len()).min_by_key(|i| self.fixes[*i].sessions_fixed());
                self.fixes.remove(weakest.unwrap_or(0));
            }
            self.fixes.push(Known { fix, symptoms: Vec::new(), tallies: Vec::new() });
            self.fixes.len() - 1
        });
        &mut self.fixes[index]
    }

    fn saw(&mut self, symptom: &Symptom, session: &str) {
        let mut error = match self.errors.iter().position(|error| error.symptom == *symptom) {
            Some(index) => self.errors.remove(index),
            None => Recurring { symptom: symptom.clone(), sessions: Vec::new(), is_asked: false },
        };
        if error.sessions.len() < RECURS && !error.sessions.iter().any(|known| known == session) {
            error.sessions.push(session.into());
        }
        push_within(&mut self.errors, error, ERRORS_KEPT);
    }

    /// The best attested fix for this very failure.
    pub(super) fn fix_for(&self, line: &Line, symptom: &Symptom) -> Option<&Known> {
        let fits =
            |known: &&Known| known.symptoms.contains(symptom) && known.fix.meets(&line.steps);
        self.fixes.iter().filter(fits).max_by_key(|known| known.sessions_fixed())
    }

    /// Whether this error recurs, and nobody has been asked about it. It says so only once.
    pub(super) fn take_question(&mut self, symptom: &Symptom) -> bool {
        let error = self.errors.iter_mut().find(|error| error.symptom == *symptom);
        error.is_some_and(|error| {
            error.sessions.len() >= RECURS && !std::mem::replace(&mut error.is_asked, true)
        })
    }

    /// The fixes to propose, the best attested first.
    pub(super) fn due(&self) -> Vec<Known> {
        let mut due: Vec<_> = self.fixes.iter().filter(|known| known.is_due()).cloned().collect();
        due.sort_by_key(|known| Reverse((known.sessions_fixed(), known.failed())));
        due
    }

    /// The same fixes with no counts, for counting a history afresh.
    pub(super) fn blank(&self) -> Self {
        let blank = |known: &Known| Known { tallies: Vec::new(), ..known.clone() };
        Self { fixes: self.fixes.iter().map(blank).collect(), ..Self::default() }
    }

    /// Takes in another count of sessions. Where both saw one, the fuller count stands.
    pub(super) fn merge(&mut self, other: Self) {
        for theirs in other.fixes.into_iter().filter(|known| !known.tallies.is_empty()) {
            let ours = self.known(theirs.fix);
            for symptom in &theirs.symptoms {
                ours.shows(symptom);
            }
            // The hook and a transcript may date a session differently, so days are not compared.
            for session in theirs.tallies.iter().map(|tally| &tally.session) {
                let of_session = |tally: &&Tally| tally.session == *session;
                let calls = |tallies: &[Tally]| -> u64 {
                    let counts = tallies.iter().filter(of_session);
                    counts.flat_map(|t| [t.failed, t.worked, t.fixed]).map(u64::from).sum()
                };
                if calls(&theirs.tallies) > calls(&ours.tallies) {
                    ours.tallies.retain(|tally| tally.session != *session);
                    for tally in theirs.tallies.iter().filter(of_session) {
                        let when = When { session: session.clone(), day: tally.day.clone() };
                        ours.count(&when, |ours| *ours = tally.clone());
                    }
                }
            }
        }
        for error in other.errors {
            for session in &error.sessions {
                self.saw(&error.symptom, session);
            }
        }
    }
}

/// Adds an item, and drops the oldest if that makes too many.
fn push_within<T>(items: &mut Vec<T>, item: T, most: usize) {
    items.push(item);
    items.drain(..items.len().saturating_sub(most));
}
