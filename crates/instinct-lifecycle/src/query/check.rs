//! Everything that is wrong, or looks it.

use instinct_core::Kind;
use instinct_md::{Diagnostic, Document, Severity};
use serde::Serialize;

use crate::{at::At, lesson::Lesson, secrets, snapshot::Snapshot};

const AUDIT_PAST_INSTINCTS: usize = 50;
const AUDIT_PAST_RULES: usize = 50;
const AUDIT_PAST_DISCOVERIES: usize = 20;

/// What a check found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// In order of file and line.
    pub diagnostics: Vec<Diagnostic>,
}

impl Findings {
    /// Whether any finding is an error, which is what should fail a build.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

impl Snapshot {
    /// Checks syntax, secrets, copies, conflicts and size.
    pub fn check(&self, _at: &At) -> Findings {
        let mut diagnostics = self.diagnostics();
        diagnostics.extend(self.documents().flat_map(credentials));
        let (advice, index) = self.advice();
        diagnostics.extend(index.pairs().into_iter().map(|(a, b, verdict)| {
            let (first, second) = (advice[a], advice[b]);
            let (code, relation, cure) = second.relation(&first, verdict);
            second.warning(
                code,
                format!("{second} {relation} at {}:{}", first.path, first.line),
                cure,
            )
        }));
        diagnostics.extend(self.bloat());
        diagnostics.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
        Findings { diagnostics }
    }

    fn bloat(&self) -> impl Iterator<Item = Diagnostic> {
        let swept = self.ledger.last_sweep();
        let limits = [
            (Kind::Instinct, AUDIT_PAST_INSTINCTS, "instincts"),
            (Kind::Rule, AUDIT_PAST_RULES, "rules"),
            (Kind::Discovery, AUDIT_PAST_DISCOVERIES, "discoveries since the last sweep"),
        ];
        limits.into_iter().filter_map(move |(kind, limit, what)| {
            let counts =
                |l: &Lesson<'_>| l.is(kind) && (kind != Kind::Discovery || l.entry.last > swept);
            let first_past = self.lessons().filter(counts).nth(limit)?;
            let message = format!(
                "{} {what} are more than {limit}: time for an audit",
                self.lessons().filter(counts).count()
            );
            Some(first_past.warning(
                "audit",
                message,
                "run `instinct sweep`, then merge or forget what no longer helps",
            ))
        })
    }
}

fn credentials(document: &Document) -> Vec<Diagnostic> {
    let (text, mut line, mut counted) = (document.text(), 1, 0);
    let found = secrets::find(text).into_iter().map(|secret| {
        let before = text.get(counted..secret.span.start).unwrap_or_default();
        line += before.matches('\n').count().max(before.matches('\r').count());
        counted = secret.span.start;
        let help = "take it out and revoke it: git history keeps what was committed";
        Diagnostic::new(Severity::Error, "secret", format!("this line holds {}", secret.kind), help)
            .at(document.path(), line)
    });
    found.collect()
}
