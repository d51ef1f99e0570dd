//! What today's guards would have met in past sessions.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
    ptr,
};

use instinct_hosts::{
    hook::Action,
    transcript::{self, PastCall},
};
use instinct_md::{Diagnostic, Severity};
use serde::Serialize;

use super::{
    active,
    active::Guards,
    call,
    list::{GuardView, diagnostics, excerpt},
};
use crate::{
    model::{at::At, code::Code, error::Error, kinds::Kinds},
    store::{Checkout, load},
};

const MOST_EXAMPLES: usize = 5;

/// What the guards would have met in some transcripts.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GuardReplay {
    /// Every guard in force, in the order of their files.
    pub guards: Vec<ReplayedGuard>,
    /// How many tool calls were read.
    pub calls: usize,
    /// How many transcript lines could not be read.
    pub skipped: usize,
    /// What could not be read, and the guards that do less than they say.
    pub diagnostics: Vec<Diagnostic>,
}

/// What one guard would have met.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReplayedGuard {
    /// The guard and its lesson.
    #[serde(flatten)]
    pub guard: GuardView,
    /// How many calls it matches.
    pub hits: usize,
    /// How many of those had failed.
    pub failed: usize,
    /// The first five different commands, paths or lines that it matches, with credentials redacted.
    pub examples: Vec<String>,
}

impl ReplayedGuard {
    fn count(&mut self, matched: &str, has_failed: bool) {
        self.hits += 1;
        self.failed += usize::from(has_failed);
        if self.examples.len() < MOST_EXAMPLES {
            let example = excerpt(matched);
            if !self.examples.contains(&example) {
                self.examples.push(example);
            }
        }
    }
}

pub(crate) fn replay(store: &Checkout, paths: &[PathBuf], at: &At) -> Result<GuardReplay, Error> {
    let project = load::read(store, Kinds::ALL)?;
    let guards = active(&project, at);
    let unmet = |guard| ReplayedGuard {
        guard: GuardView::of(guard, &project),
        hits: 0,
        failed: 0,
        examples: Vec::new(),
    };
    let mut replay = GuardReplay {
        guards: guards.list.iter().map(unmet).collect(),
        calls: 0,
        skipped: 0,
        diagnostics: diagnostics(&project),
    };
    let mut read = Vec::new();
    for path in paths {
        // A transcript that is named twice counts once.
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        if read.contains(&real) {
            continue;
        }
        read.push(real);
        replay.read(store, &guards, path).map_err(|cause| {
            let help = "give the path of a host's .jsonl transcript";
            Error::refused("io", format!("{}: {cause}", path.display()), help)
        })?;
    }
    Ok(replay)
}

impl GuardReplay {
    fn read(&mut self, store: &Checkout, guards: &Guards, path: &Path) -> io::Result<()> {
        let mut on_call = |past: PastCall| {
            self.calls += 1;
            let has_failed = past.ending.is_failure();
            let hits = call::hits(store, guards, &as_if_made_here(store, past));
            for (guard, tally) in guards.list.iter().zip(&mut self.guards) {
                if let Some(hit) = hits.iter().find(|hit| ptr::eq(hit.guard, guard)) {
                    tally.count(&hit.matched, has_failed);
                }
            }
        };
        let summary = transcript::read_calls(&mut File::open(path)?, &mut |_| {}, &mut on_call)?;
        self.skipped += summary.skipped;
        if summary.understood == 0 {
            let code = Code::NotUnderstood.as_str();
            let message = "nothing in this transcript was understood";
            let help = "give a host's .jsonl transcript";
            let warning = Diagnostic::new(Severity::Warning, code, message, help);
            self.diagnostics.push(warning.at(&path.to_string_lossy(), 1));
        }
        Ok(())
    }
}

/// The call's actions, with paths that lead into this checkout. For a call that was made outside
/// it, as in another clone, the folder in which it was made stands for the root.
fn as_if_made_here(store: &Checkout, past: PastCall) -> Vec<Action> {
    let root = store.top().as_std_path();
    let made_in = past.folder.map_or_else(|| root.into(), PathBuf::from);
    let real = made_in.canonicalize().unwrap_or_else(|_| made_in.clone());
    let stand_in = if real.starts_with(root) { &real } else { root };
    let relocate = |path: &Path| {
        if path.starts_with(root) {
            return path.to_owned();
        }
        stand_in.join(path.strip_prefix(&made_in).unwrap_or(path))
    };
    let mut actions = past.call.actions;
    for action in &mut actions {
        match action {
            Action::Shell { folder, .. } => {
                *folder = Some(folder.as_deref().map_or_else(|| stand_in.into(), relocate));
            }
            Action::Write { path, before, .. } => {
                *path = relocate(path);
                // What the file held then is not known, and by now it may hold these very lines.
                before.get_or_insert_default();
            }
            Action::Delete { path } => *path = relocate(path),
            _ => {}
        }
    }
    actions
}
