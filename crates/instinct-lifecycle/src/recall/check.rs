//! Everything that is wrong, or looks it.

use instinct_core::{Format, Kind};
use instinct_md::{Diagnostic, Document, Severity};
use serde::Serialize;

use super::{grounding, status};
use crate::{
    model::{at::At, outcome::Outcome},
    project::{Project, lesson::Lesson, reach},
    rules::{debrief, doc::index},
};
use instinct_text::secrets;

const AUDIT_PAST_INSTINCTS: usize = 50;
const AUDIT_PAST_RULES: usize = 50;
const AUDIT_PAST_DISCOVERIES: usize = 20;

/// What a check found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CheckReport {
    /// In order of file and line.
    pub diagnostics: Vec<Diagnostic>,
    /// What was mended first, if that was asked for.
    #[serde(flatten)]
    pub fixed: Option<Outcome>,
}

impl CheckReport {
    /// Whether any finding is an error, which is what should fail a build.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

/// Checks syntax, secrets, citations, copies, conflicts and size. A snapshot knows nothing of
/// the project's other files, so it takes every cited path to exist.
pub(crate) fn check(project: &Project, _at: &At) -> CheckReport {
    check_against(project, &|_, _| true, 0)
}

/// `exists` is asked about a cited path and the file that cites it.
pub(crate) fn check_against(
    project: &Project,
    exists: &dyn Fn(&str, &str) -> bool,
    commits_since_sweep: u32,
) -> CheckReport {
    let mut diagnostics = project.diagnostics();
    let unfounded = grounding::doubts(project)
        .filter(|(path, doubt)| !path.is_some_and(|path| exists(path, &doubt.path)));
    diagnostics.extend(unfounded.map(|(_, doubt)| doubt));
    diagnostics.extend(upkeep(project, commits_since_sweep));
    diagnostics.extend(project.documents().flat_map(credentials));
    let (advice, index) = status::advice(project);
    diagnostics.extend(index.pairs().into_iter().map(|(a, b, verdict)| {
        let (first, second) = (advice[a], advice[b]);
        let (code, relation, cure) = second.relation(&first, verdict);
        second.warning(
            code.as_str(),
            format!("{second} {relation} at {}:{}", first.path, first.line),
            cure,
        )
    }));
    diagnostics.extend(bloat(project));
    diagnostics.extend(reach::not_loaded(project).into_iter().chain(reach::beyond_limits(project)));
    diagnostics.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
    CheckReport { diagnostics, fixed: None }
}

fn upkeep(project: &Project, commits_since_sweep: u32) -> Vec<Diagnostic> {
    let file = |format: Format| project.documents().find(|file| file.dialect() == format.into());
    let notice = |file: &Document, line, code, message: &str, help| {
        Diagnostic::new(Severity::Notice, code, message, help).at(file.path(), line)
    };
    let due = file(Format::Coach).filter(|_| debrief::sweep_is_due(project, commits_since_sweep));
    let due = due.map(|file| {
        notice(file, 1, "sweep-due", "this file is due for a sweep", "run `instinct sweep`")
    });
    project
        .documents()
        .filter_map(Document::audit)
        .chain(due)
        .chain(index::stale_index(project))
        .collect()
}

fn bloat(project: &Project) -> impl Iterator<Item = Diagnostic> {
    let swept = project.ledger.last_sweep();
    let limits = [
        (Kind::Instinct, AUDIT_PAST_INSTINCTS, "instincts"),
        (Kind::Rule, AUDIT_PAST_RULES, "rules"),
        (Kind::Discovery, AUDIT_PAST_DISCOVERIES, "discoveries since the last sweep"),
    ];
    limits.into_iter().filter_map(move |(kind, limit, what)| {
        let counts =
            |l: &Lesson<'_>| l.is(kind) && (kind != Kind::Discovery || l.entry.last > swept);
        let first_past = project.lessons().filter(counts).nth(limit)?;
        let message = format!(
            "{} {what} are more than {limit}: time for an audit",
            project.lessons().filter(counts).count()
        );
        Some(first_past.warning(
            "audit",
            message,
            "run `instinct sweep`, then merge or forget what no longer helps",
        ))
    })
}

fn credentials(document: &Document) -> Vec<Diagnostic> {
    let (text, mut line, mut counted) = (document.text(), 1, 0);
    let found = secrets::find(text).into_iter().map(|secret| {
        let before = text.get(counted..secret.span.start).unwrap_or_default();
        line += instinct_text::lines::lines_in(before);
        counted = secret.span.start;
        let help = "take it out and revoke it: git history keeps what was committed";
        Diagnostic::new(Severity::Error, "secret", format!("this line holds {}", secret.kind), help)
            .at(document.path(), line)
    });
    found.collect()
}
