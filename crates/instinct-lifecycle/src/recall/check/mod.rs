//! Finds what is wrong in a project's lessons, or is due for upkeep.

pub(super) mod citations;
mod credentials;
mod hidden;
#[cfg(feature = "store")]
pub(crate) mod on_disk;
mod summary;

use foldhash::HashSet;
use instinct_core::Kind;
use instinct_md::{Diagnostic, Document, Severity};
use serde::Serialize;

use super::conflicts;
use crate::{
    model::outcome::Outcome,
    project::{Project, inventory, lesson::Lesson, reach, withheld},
    rules::{debrief, doc::index},
};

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

/// Checks the loaded files alone, so it takes every cited path to exist.
pub(crate) fn check(project: &Project) -> CheckReport {
    check_against(project, &|_, _| true, 0)
}

/// `exists` is asked about a cited path and the file that cites it.
fn check_against(
    project: &Project,
    exists: &dyn Fn(&str, &str) -> bool,
    commits_since_sweep: u32,
) -> CheckReport {
    let mut diagnostics = project.diagnostics();
    diagnostics.extend(upkeep(project, commits_since_sweep));
    diagnostics.extend(project.documents().flat_map(credentials::find));
    diagnostics = soften(project, diagnostics);
    diagnostics.extend(project.documents().flat_map(hidden::find));
    diagnostics.extend(citations::warnings(project, exists));
    diagnostics.extend(copies_and_conflicts(project));
    #[cfg(feature = "guards")]
    diagnostics.extend(crate::rules::guard::matcher::diagnostics(project));
    diagnostics.extend(too_many(project));
    diagnostics.extend(withheld::left_by_ecc(project));
    diagnostics.extend(reach::not_loaded(project).into_iter().chain(reach::beyond_limits(project)));
    diagnostics.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
    CheckReport { diagnostics, fixed: None }
}

/// A fault in a file that is only read fails no build, and is told once for the file.
fn soften(project: &Project, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let only_read = project.documents().filter(|file| inventory::is_only_read(project, file));
    let only_read: HashSet<_> = only_read.map(Document::path).collect();
    let (mut theirs, mut ours): (Vec<_>, Vec<_>) =
        diagnostics.into_iter().partition(|found| only_read.contains(found.path.as_str()));
    for found in &mut theirs {
        if found.severity == Severity::Error {
            found.severity = Severity::Warning;
        }
    }
    ours.extend(summary::once_a_file(theirs));
    ours
}

fn copies_and_conflicts(project: &Project) -> Vec<Diagnostic> {
    let (mut of_stores, mut of_found) = (Vec::new(), Vec::new());
    let mut counted = HashSet::default();
    for ([first, second], verdict) in conflicts::pairs(project) {
        let (code, relation, cure) = second.relation(&first, verdict, project.layout.wording);
        let message = format!("{second} {relation} at {}:{}", first.path, first.line);
        let warning = second.warning(code.as_str(), message, cure);
        if !second.is_found() {
            of_stores.push(warning);
        } else if counted.insert((second.key, warning.code)) {
            of_found.push(warning);
        }
    }
    of_stores.extend(summary::once_a_file(of_found));
    of_stores
}

fn upkeep(project: &Project, commits_since_sweep: u32) -> Vec<Diagnostic> {
    let wording = project.layout.wording;
    let audits = project.documents().filter_map(Document::audit);
    let mut notices: Vec<_> = audits.map(|problem| wording.diagnostic(problem)).collect();
    if let Some(file) = project.stamped_file()
        && debrief::sweep_is_due(project, commits_since_sweep)
    {
        let message = "this file is due for a sweep";
        let help = wording.pick("sweep the project", "run `instinct sweep`");
        notices
            .push(Diagnostic::new(Severity::Notice, "sweep-due", message, help).at(file.path(), 1));
    }
    notices.extend(index::stale_index(project));
    notices
}

fn too_many(project: &Project) -> impl Iterator<Item = Diagnostic> {
    let swept = project.ledger.last_sweep();
    let limits = [
        (Kind::Instinct, AUDIT_PAST_INSTINCTS, "instincts"),
        (Kind::Rule, AUDIT_PAST_RULES, "rules"),
        (Kind::Discovery, AUDIT_PAST_DISCOVERIES, "discoveries since the last sweep"),
    ];
    limits.into_iter().filter_map(move |(kind, limit, what)| {
        let counts = |l: &Lesson<'_>| {
            l.is(kind) && !l.is_found() && (kind != Kind::Discovery || l.entry.last > swept)
        };
        let first_past = project.lessons().filter(counts).nth(limit)?;
        let count = project.lessons().filter(counts).count();
        let message = format!("{count} {what} are more than {limit}: time for an audit");
        let sweep = project.layout.wording.pick("sweep the project", "run `instinct sweep`");
        let help = format!("{sweep}, then merge or forget what no longer helps");
        Some(first_past.warning("audit", message, &help))
    })
}
