//! Finds the lesson that a reference means.

use instinct_core::Kind;
use instinct_md::{Diagnostic, Document, Severity, internal::one_line};

use super::lesson::Lesson;
use crate::model::{
    command::Ref,
    error::{ARCHIVED_ENTRY, Error},
    view::EntryView,
    wording::Wording,
};

/// What a command takes.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    name: &'static str,
    accepts: fn(&Lesson<'_>) -> bool,
    /// Whether a prefix or a piece will not do.
    exact: bool,
}

impl Wanted {
    pub(crate) const ANY: Self = Self::new("entry", |_| true);
    pub(crate) const ARCHIVED: Self = Self::new(ARCHIVED_ENTRY, |_| true);
    pub(crate) const INSTINCT: Self = Self::new("instinct", |l| l.is(Kind::Instinct));
    pub(crate) const ADVICE: Self = Self::new("instinct or rule", |l| l.is_advice());
    pub(crate) const RULE: Self = Self::new("rule", |l| l.is(Kind::Rule));

    pub(crate) const fn new(name: &'static str, accepts: fn(&Lesson<'_>) -> bool) -> Self {
        Self { name, accepts, exact: false }
    }

    pub(crate) const fn exactly(self, name: &'static str) -> Self {
        Self { name, exact: true, ..self }
    }
}

/// How a reference fits a lesson, from the best fit to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Id,
    WholeText,
    Place,
    IdPrefix,
    PartOfText,
    PartOfTrigger,
}

/// A text in lower case, with no runs of spaces.
fn folded(text: &str) -> String {
    if text.contains("  ") {
        return text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    }
    text.to_lowercase()
}

/// Whether a reference is the id or the whole text of `lesson`, which hold wherever it moves.
pub(crate) fn names(reference: &Ref, lesson: &Lesson<'_>) -> bool {
    let needle = folded(&one_line(&reference.text));
    needle == lesson.entry.id().as_str().to_lowercase() || needle == folded(&lesson.entry.text)
}

/// The lessons that fit best: by id, else by whole text, place, id prefix, or a piece of text.
pub(crate) fn matching<'a>(
    lessons: impl Iterator<Item = Lesson<'a>>,
    reference: &Ref,
    wanted: Wanted,
) -> Vec<Lesson<'a>> {
    let needle = folded(&one_line(&reference.text));
    if needle.is_empty() {
        return Vec::new();
    }
    // Deriving ids is the costly part, and they are all hex.
    let could_be_derived = needle.len() <= 8 && needle.bytes().all(|b| b.is_ascii_hexdigit());
    let place =
        reference.text.rsplit_once(':').and_then(|(path, line)| Some((path, line.parse().ok()?)));
    let fit = |lesson: &Lesson<'_>| {
        let entry = lesson.entry;
        let id = (could_be_derived || entry.details().id.is_some())
            .then(|| entry.id().as_str().to_lowercase());
        let text = folded(&entry.text);
        if id.as_ref() == Some(&needle) {
            Some(Fit::Id)
        } else if text == needle {
            Some(Fit::WholeText)
        } else if place == Some((lesson.path, lesson.line)) {
            Some(Fit::Place)
        } else if wanted.exact {
            None
        } else if id.is_some_and(|id| id.starts_with(&needle)) {
            Some(Fit::IdPrefix)
        } else if text.contains(&needle) {
            Some(Fit::PartOfText)
        } else if entry.trigger.as_deref().is_some_and(|when| folded(when).contains(&needle)) {
            Some(Fit::PartOfTrigger)
        } else {
            None
        }
    };
    let allowed = |lesson: &Lesson<'_>| {
        (wanted.accepts)(lesson)
            && reference.scope.map_or(!lesson.hidden, |scope| scope == lesson.scope)
            && reference.format.is_none_or(|format| format == lesson.entry.format)
    };
    let ranked: Vec<_> = lessons.filter(allowed).filter_map(|l| Some((fit(&l)?, l))).collect();
    let best = ranked.iter().map(|(rank, _)| *rank).min();
    ranked.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, lesson)| lesson).collect()
}

/// The one lesson among `found`, or why there is not one.
pub(crate) fn only<'a>(
    found: &[Lesson<'a>],
    reference: &Ref,
    wanted: Wanted,
    view: impl Fn(Lesson<'a>) -> EntryView,
) -> Result<Lesson<'a>, Error> {
    let reference = reference.text.clone();
    match found {
        [one] => Ok(*one),
        [] => Err(Error::NotFound { reference, wanted: wanted.name, wording: Wording::Plain }),
        many => Err(Error::Ambiguous {
            wording: Wording::Plain,
            reference,
            candidates: many.iter().copied().map(view).collect(),
        }),
    }
}

/// Why a line that the reference fits cannot be read: a better answer than "not found".
pub(crate) fn unreadable<'a>(
    documents: impl Iterator<Item = &'a Document>,
    reference: &Ref,
) -> Option<&'a Diagnostic> {
    let needle = folded(&reference.text);
    if needle.trim().is_empty() {
        return None;
    }
    let fits = |line: &&str| folded(line).contains(&needle);
    for document in documents {
        let problems = document.diagnostics().iter();
        let errors: Vec<_> = problems.filter(|found| found.severity == Severity::Error).collect();
        if errors.is_empty() {
            continue;
        }
        let lines: Vec<_> = document.text().lines().collect();
        for error in errors {
            if lines.get(error.line.saturating_sub(1)).is_some_and(fits) {
                return Some(error);
            }
        }
        if let Some(obstacle) = document.obstacle()
            && (document.items().is_empty() || lines.iter().any(fits))
        {
            return Some(obstacle);
        }
    }
    None
}
