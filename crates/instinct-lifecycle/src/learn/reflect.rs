//! Reads conversations, and keeps the proposals that come of them.

use std::{cell::RefCell, fs::File, path::PathBuf};

use foldhash::HashSet;
use instinct_md::Dialect;
use serde::Serialize;

use super::{
    fixes, history,
    note_signals::signals_in_daily_note,
    proposals::{Triage, gather, review},
    transcript::{self, Reader},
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
    /// Whether to read the project's whole history in Claude Code, Codex and Gemini CLI too. It is
    /// sought in the [`UserFolders`](crate::UserFolders) that the store was given.
    pub all: bool,
}

setters!(Reflect {
    transcripts: impl Into<Vec<PathBuf>>,
    skill: impl Into<String> => Some,
    all: bool,
});

/// What reflecting found, and what it wrote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reflection {
    /// Every signal, those held back included.
    pub signals: Vec<Signal>,
    /// The pending proposals that they bear on, and those of fixes for failed commands.
    pub proposals: Vec<Proposal>,
    /// How many transcripts were read.
    pub transcripts: usize,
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
    let past = if reflect.all { history::transcripts(store) } else { Vec::new() };
    let Found { mut signals, reader, transcripts, skipped, notices } =
        read(store, &reflect.transcripts, &past, &mut progress)?;
    signals.extend(in_daily_notes(&load::read(store, Kinds::default())?));
    let files = changed::work_files(store);
    // Today's changes say nothing of what was said long ago.
    let concerned = if reflect.all { &[] } else { &files[..] };
    let (mut outcome, mut proposals) =
        propose(store, &signals, reflect.skill.as_deref(), concerned, at)?;
    let (learned, fixes) = fixes::learn(store, reader.commands.into_sessions(), at)?;
    if !fixes.is_empty() {
        outcome.notices.retain(|notice| !notice.is(Code::TooFewSignals));
    }
    join(&mut outcome, learned);
    proposals.extend(fixes);
    if reflect.transcripts.is_empty() && past.is_empty() {
        let message = "No transcript was found for this project; give one's path to read it";
        outcome.notices.insert(0, Notice::new(Code::NoTranscript, message));
    }
    outcome.notices.extend(notices);
    if skipped > 0 {
        let message = format!("Transcript lines that could not be read: {skipped}");
        outcome.notices.push(Notice::new(Code::Skipped, message));
    }
    Ok(Reflection { signals, proposals, transcripts, skipped, files, outcome })
}

/// What some transcripts hold.
#[derive(Default)]
struct Found {
    signals: Vec<Signal>,
    reader: Reader,
    transcripts: usize,
    skipped: usize,
    notices: Vec<Notice>,
}

/// A transcript that was `named` must be readable. One from the `past` costs only itself.
fn read(
    store: &Checkout,
    named: &[PathBuf],
    past: &[PathBuf],
    progress: &mut dyn FnMut(u64, u64),
) -> Result<Found, Error> {
    let real = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
    let size = |path: &PathBuf| path.metadata().map_or(0, |file| file.len());
    // A transcript that is named twice must not count each signal twice.
    let mut seen = HashSet::default();
    let paths: Vec<_> = past.iter().chain(named).filter(|path| seen.insert(real(path))).collect();
    let total = paths.iter().copied().map(size).sum();
    let mut found = Found::default();
    let mut done = 0;
    for path in paths {
        let is_named = named.contains(path);
        let real = real(path);
        let name = real.strip_prefix(store.top()).unwrap_or(&real).to_string_lossy();
        let on_progress = &mut |bytes| progress(done + bytes, total);
        match File::open(path).and_then(|file| found.reader.read(&name, file, on_progress)) {
            Ok(reading) => {
                let summary = reading.summary;
                found.signals.extend(reading.signals);
                found.transcripts += 1;
                found.skipped += summary.skipped;
                // Many past sessions have no prompt: a subagent's, or one that was closed at once.
                if is_named || summary.understood == 0 && summary.skipped > 0 {
                    found.notices.extend(transcript::not_understood(&name, summary));
                }
            }
            Err(cause) if is_named => {
                let help = "give the path of a host's .jsonl transcript";
                return Err(Error::refused("io", format!("{}: {cause}", path.display()), help));
            }
            Err(cause) => {
                found.notices.push(Notice::new(Code::Skipped, format!("Left out {name}: {cause}")));
            }
        }
        done += size(path);
    }
    Ok(found)
}

/// Adds what a `later` transaction did.
fn join(outcome: &mut Outcome, mut later: Outcome) {
    outcome.op = later.op.or(outcome.op);
    later.changed.retain(|path| !outcome.changed.contains(path));
    outcome.changed.extend(later.changed);
    outcome.actions.extend(later.actions);
    outcome.notices.extend(later.notices);
    if let Some(diff) = later.diff {
        outcome.diff.get_or_insert_default().push_str(&diff);
    }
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
