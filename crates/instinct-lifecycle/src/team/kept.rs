//! The result of a replay, in a form that a cache can keep.

use std::sync::Arc;

use instinct_core::{Day, Timestamp};
use instinct_md::{Diagnostic, Dialect, Document, Severity};
use serde::{Deserialize, Serialize};

use super::{change::Step, patch, pending, replay};
use crate::project::{File, Overlay, Project, Team};

/// The problems that can be kept. With any other, each read replays the changes.
const PROBLEMS: [(&str, Severity); 2] =
    [("bad-change", Severity::Error), ("unapplied-change", Severity::Warning)];

#[derive(Serialize, Deserialize)]
pub(crate) struct Kept {
    /// Each changed file with its text, unless it was deleted.
    files: Vec<(String, Option<String>)>,
    /// The files that changes edit by line, each with the digest of its stored text.
    basis: Vec<(String, Option<String>)>,
    problems: Vec<Problem>,
    waiting: Vec<Day>,
    latest: Option<(Timestamp, u32)>,
}

#[derive(Serialize, Deserialize)]
struct Problem {
    /// Its position in [`PROBLEMS`].
    kind: usize,
    message: String,
    help: String,
    path: String,
    line: usize,
}

fn digest(stored: &Project, path: &str) -> Option<String> {
    stored.source.read(path, Dialect::Prose).map(|file| patch::digest(file.text()))
}

impl Kept {
    /// Replays the pending changes for a reader of lessons alone.
    pub(crate) fn of(stored: &Project) -> Option<Self> {
        let pending = pending::pending(stored);
        let replayed = replay::for_reading(stored, &pending, replay::Index::AsStored);
        let keep = |problem: Diagnostic| {
            let kind =
                PROBLEMS.iter().position(|known| *known == (problem.code, problem.severity))?;
            let Diagnostic { message, help, path, line, .. } = problem;
            Some(Problem { kind, message, help, path, line })
        };
        let unapplied = replayed.unapplied.iter().map(replay::Unapplied::diagnostic);
        let problems = pending.damaged.iter().cloned().chain(unapplied).map(keep);
        let steps = pending.changes.iter().flat_map(|waiting| &waiting.change.steps);
        let by_line = steps.filter(|step| step.is_about_lines()).filter_map(Step::file);
        let changes = replayed.changes(stored).into_iter();
        Some(Self {
            files: changes
                .map(|c| (c.place.path, c.after.map(|file| file.text().into())))
                .collect(),
            basis: by_line.map(|path| (path.into(), digest(stored, path))).collect(),
            problems: problems.collect::<Option<_>>()?,
            waiting: pending.changes.iter().map(|waiting| waiting.change.day).collect(),
            latest: pending.latest(),
        })
    }

    /// Whether the docs and notes that the changes edit are as they were.
    pub(crate) fn fits(&self, stored: &Project) -> bool {
        self.basis.iter().all(|(path, was)| digest(stored, path) == *was)
    }

    /// What [`super::current`] would give.
    pub(crate) fn over(self, stored: Project) -> Project {
        let mut project = stored.clone();
        project.source = Overlay::new(Arc::new(stored.source.clone()));
        let mut is_stale = false;
        for (path, text) in self.files {
            let known = project.files.iter_mut().find(|file| file.document.path() == path);
            let dialect = known.as_ref().map_or(Dialect::Prose, |file| file.document.dialect());
            let after = text.map(|text| Arc::new(Document::parse(dialect, &path, text.into())));
            match (known, &after) {
                (Some(File { document, .. }), Some(after)) => *document = Arc::clone(after),
                _ => is_stale = true,
            }
            project.source.set(path, after);
        }
        if is_stale {
            project = Project { ledger: stored.ledger.clone(), ..project.reloaded(stored.kinds) };
        } else {
            project.hide();
        }
        let tell = |problem: Problem| {
            let (code, severity) = *PROBLEMS.get(problem.kind)?;
            let told = Diagnostic::new(severity, code, problem.message, problem.help);
            Some(told.at(&problem.path, problem.line))
        };
        let problems = self.problems.into_iter().filter_map(tell).collect();
        let team = Team { stored, problems, waiting: self.waiting, latest: self.latest };
        Project { team: Some(Arc::new(team)), ..project }
    }
}
