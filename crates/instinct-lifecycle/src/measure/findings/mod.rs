//! Review results, and the faults that recur in them.

mod read;
mod sarif;

use std::collections::BTreeSet;

use foldhash::HashSet;
use instinct_core::{Format, Kind};
use instinct_text::{Index, Statement, citation::without_line};

use self::read::Finding;
use super::{record, redacted_line};
use crate::{
    model::{at::At, code::Code, command::Observe, error::Error, kinds::Kinds, outcome::Outcome},
    project::draft::Draft,
    rules::capture,
    store::{Checkout, cite::cite},
};

/// In how many files a finding must be made to become an instinct.
const RECURS_IN: usize = 3;

/// What a reviewer or a linter found. [`Store::findings`](crate::Store::findings) learns from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings(Vec<Finding>);

impl Findings {
    /// Reads SARIF 2.1, or JSON lines of `text` and `file`.
    ///
    /// # Errors
    /// If it is neither. The error names the line.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        read::review(json).map(Self)
    }
}

/// The findings that say the same, worded as advice.
struct Fault {
    advice: String,
    files: BTreeSet<String>,
}

/// Makes an instinct of each fault that recurs.
pub(crate) fn findings(store: &Checkout, review: &Findings, at: &At) -> Result<Outcome, Error> {
    let mut faults = group(store, &review.0);
    let most_files = faults.iter().map(|fault| fault.files.len()).max();
    faults.retain(|fault| fault.files.len() >= RECURS_IN);
    // Faults in these files are this folder's, even if it has no store yet.
    let store = Checkout { is_project: true, ..store.clone() };
    record(&store, Kinds::INSTINCTS | Kinds::RULES, at, &|draft| {
        if faults.is_empty() {
            let found = match most_files {
                Some(most) => format!("none is in more than {most}"),
                None if review.0.is_empty() => "the review has none".into(),
                None => "none has both a text and a file".into(),
            };
            let rule = format!("A finding becomes an instinct when it is in {RECURS_IN} files");
            draft.notice(Code::NotRecurring, format!("{rule}, and {found}"));
        }
        faults.iter().try_for_each(|fault| observe(draft, fault))
    })
}

fn group(store: &Checkout, findings: &[Finding]) -> Vec<Fault> {
    let mut index = Index::default();
    let mut faults = Vec::new();
    let bases: HashSet<_> = findings.iter().filter_map(|finding| finding.base.as_ref()).collect();
    for finding in findings {
        let text = redacted_line(&finding.text);
        let file = redacted_line(&cited_file(store, finding, bases.len() == 1));
        let fault = match text.split_once([' ', ':']) {
            Some((first, rest)) if first.eq_ignore_ascii_case("avoid") => rest.trim_start(),
            _ => &text,
        };
        if fault.is_empty() || file.is_empty() {
            continue;
        }
        let advice = format!("Avoid: {fault}");
        let statement = Statement::new(&advice, None);
        let key = index.same(&statement).first().copied().unwrap_or(faults.len());
        if key == faults.len() {
            index.insert(key, statement);
            faults.push(Fault { advice, files: BTreeSet::new() });
        }
        faults[key].files.insert(file);
    }
    faults
}

/// A review that was made elsewhere, as in CI, has its base where we have the project's root. Of
/// several such bases, only one whose file we have too is taken for the root.
fn cited_file(store: &Checkout, finding: &Finding, has_one_base: bool) -> String {
    let file = without_line(finding.file.trim());
    let Some(base) = &finding.base else { return cite(store, file) };
    let whole = cite(store, &format!("{base}{file}"));
    let is_elsewhere = whole.starts_with(base);
    if is_elsewhere && (has_one_base || store.top().join(file).exists()) {
        return cite(store, file);
    }
    whole
}

fn observe(draft: &mut Draft<'_>, fault: &Fault) -> Result<(), Error> {
    let mut files: Vec<_> = fault.files.iter().cloned().collect();
    if let Some(&key) = draft.same(&Statement::new(&fault.advice, None), Kind::Instinct).first() {
        // A fresh clone has no ledger, but the instinct itself says what it has counted.
        let notes = &draft.lesson(key).entry.details().notes;
        let cited: HashSet<_> = notes.iter().filter_map(|note| note.split('`').nth(1)).collect();
        files.retain(|file| !cited.contains(file.replace('`', "'").as_str()));
        if files.is_empty() {
            let message = format!("Already known from these files: {}", draft.lesson(key));
            draft.notice(Code::Repeat, message);
            draft.report(key);
            return Ok(());
        }
    }
    capture::observe(draft, &Observe::new(&fault.advice).format(Format::Frontmatter).files(files))
}
