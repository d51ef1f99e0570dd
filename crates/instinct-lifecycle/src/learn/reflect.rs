//! Reads conversations, and keeps the proposals that come of them.

use std::{cell::RefCell, fs::File, io, path::PathBuf};

use instinct_md::Dialect;
use serde::Serialize;

use super::{
    note_signals::signals_in_daily_note,
    proposals::{Triage, gather, review},
    transcript,
};
use crate::{
    model::{
        at::At,
        code::Code,
        error::Error,
        kinds::Kinds,
        outcome::{Notice, Outcome},
        proposal::Proposal,
        signal::Signal,
    },
    project::{Project, daily_note, layout::DAILY_NOTES},
    store::{Checkout, changed, load, transact},
};

/// What to reflect on, besides the project's daily notes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reflect {
    /// A host's transcripts.
    pub transcripts: Vec<PathBuf>,
    /// The skill that was in use.
    pub skill: Option<String>,
}

setters!(Reflect {
    transcripts: impl Into<Vec<PathBuf>>,
    skill: impl Into<String> => Some,
});

/// What reflecting found, and what it wrote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reflection {
    /// Every signal, those held back included.
    pub signals: Vec<Signal>,
    /// The pending proposals that they bear on.
    pub proposals: Vec<Proposal>,
    /// How many transcript lines could not be read.
    pub skipped: usize,
    /// The files that git shows as changed.
    pub files: Vec<String>,
    /// The transaction.
    #[serde(flatten)]
    pub outcome: Outcome,
}

/// Adds, accepts or dismisses a proposal, as one transaction.
pub(crate) fn triage(store: &Checkout, triage: &Triage, at: &At) -> Result<Outcome, Error> {
    transact::transact(store, Triage::kinds(), at, |project| {
        review::plan_triage(project, triage, at)
    })
}

/// Finds the signals in transcripts and daily notes, and proposes what they teach. No rule
/// changes. `progress` is told the bytes read so far and the total.
pub(crate) fn reflect(
    store: &Checkout,
    reflect: &Reflect,
    at: &At,
    mut progress: impl FnMut(u64, u64),
) -> Result<Reflection, Error> {
    let size = |path: &PathBuf| path.metadata().map_or(0, |file| file.len());
    let total = reflect.transcripts.iter().map(size).sum();
    let mut signals = Vec::new();
    let mut skipped = 0;
    let mut notices = Vec::new();
    let mut done = 0;
    let mut read = Vec::new();
    for path in &reflect.transcripts {
        // A transcript that is named twice must not count each signal twice.
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        if read.contains(&real) {
            continue;
        }
        let name = real.strip_prefix(store.top()).unwrap_or(&real).to_string_lossy().into_owned();
        let unreadable = |cause: io::Error| {
            let help = "give the path of a host's .jsonl transcript";
            Error::refused("io", format!("{}: {cause}", path.display()), help)
        };
        let file = File::open(path).map_err(unreadable)?;
        let reading = transcript::read(&name, file, &mut |bytes| progress(done + bytes, total))
            .map_err(unreadable)?;
        signals.extend(reading.signals);
        skipped += reading.summary.skipped;
        notices.extend(transcript::not_understood(&name, reading.summary));
        done += size(path);
        read.push(real);
    }
    signals.extend(in_daily_notes(&load::read(store, Kinds::default())?));
    let files = changed::work_files(store);
    let (mut outcome, proposals) = propose(store, &signals, reflect.skill.as_deref(), &files, at)?;
    if reflect.transcripts.is_empty() {
        let message = "No transcript was found for this project; give one's path to read it";
        outcome.notices.insert(0, Notice::new(Code::NoTranscript, message));
    }
    outcome.notices.extend(notices);
    if skipped > 0 {
        let message = format!("Transcript lines that could not be read: {skipped}");
        outcome.notices.push(Notice::new(Code::Skipped, message));
    }
    Ok(Reflection { signals, proposals, skipped, files, outcome })
}

pub(super) fn propose(
    store: &Checkout,
    signals: &[Signal],
    skill: Option<&str>,
    files: &[String],
    at: &At,
) -> Result<(Outcome, Vec<Proposal>), Error> {
    let latest = RefCell::default();
    let outcome = transact::transact(store, Kinds::RULES, at, |project| {
        let (plan, proposals) = gather::plan_proposals(project, signals, skill, files, at)?;
        latest.replace(proposals);
        Ok(plan)
    })?;
    Ok((outcome, latest.into_inner()))
}

fn in_daily_notes(project: &Project) -> Vec<Signal> {
    let is_daily = |path: &str| daily_note::day_of(path).is_some();
    let notes = project.source.read_tree(DAILY_NOTES, Dialect::Prose, &is_daily);
    notes.iter().flat_map(|note| signals_in_daily_note(note.path(), note.text())).collect()
}
