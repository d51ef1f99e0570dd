//! Command guards for the lessons that plainly forbid a command.

mod reading;

use std::cmp::Reverse;

use instinct_core::{Guard, Id};
use instinct_md::Diagnostic;
use serde::Serialize;

use super::{active::words, list::diagnostics};
use crate::{
    model::command::{AddGuard, Command},
    project::Project,
    rules::guard::matcher::Matcher,
};

/// A guard that a lesson's words call for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GuardSuggestion {
    /// The lesson's id.
    pub id: Id,
    /// The lesson's file.
    pub path: String,
    /// The lesson's first line.
    pub line: usize,
    /// The lesson, on one line.
    pub text: String,
    /// The guard to add.
    pub guard: Guard,
}

/// The guards that a project's lessons call for, less those that were dismissed in a review. A
/// lesson with a command guard is left alone.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GuardSuggestions {
    /// In the order of their files. A lesson may have several.
    pub suggestions: Vec<GuardSuggestion>,
    /// What could not be read, and the guards that do less than they say.
    pub diagnostics: Vec<Diagnostic>,
}

impl GuardSuggestions {
    /// The commands that add them all. Run together, they are one transaction.
    pub fn commands(&self) -> Vec<Command> {
        // A guard adds a line, so going upwards keeps the places of the other lessons true.
        let mut upwards: Vec<_> = self.suggestions.iter().collect();
        upwards.sort_by_key(|suggestion| Reverse(suggestion.line));
        let add = |suggestion: &GuardSuggestion| {
            AddGuard::new(self.reference(suggestion).as_str(), suggestion.guard.clone()).into()
        };
        upwards.into_iter().map(add).collect()
    }

    /// The lesson's id, or its place if a copy of it has the same id.
    fn reference(&self, lesson: &GuardSuggestion) -> String {
        let is_copy = |other: &GuardSuggestion| {
            other.id == lesson.id && (other.line != lesson.line || other.path != lesson.path)
        };
        if self.suggestions.iter().any(is_copy) {
            return format!("{}:{}", lesson.path, lesson.line);
        }
        lesson.id.to_string()
    }
}

pub(crate) fn suggest(project: &Project) -> GuardSuggestions {
    let lessons: Vec<_> = project.lessons().filter(|it| it.is_advice() && !it.hidden).collect();
    let texts: Vec<_> = lessons.iter().map(|lesson| lesson.entry.text.as_str()).collect();

    let dismissed = project.ledger.dismissed_guards();
    let mut suggestions = Vec::new();
    for (lesson, bans) in lessons.iter().zip(reading::bans(&texts)) {
        if lesson.entry.details().guards.iter().any(|guard| guard.command.is_some()) {
            continue;
        }
        for ban in bans.into_iter().filter(|ban| !dismissed.contains(&ban.pattern)) {
            let mut guard = Guard::default().command(ban.pattern);
            guard.except = ban.except;
            if Matcher::new(&guard).is_ok() {
                suggestions.push(GuardSuggestion {
                    id: lesson.entry.id(),
                    path: lesson.path.into(),
                    line: lesson.line,
                    text: words(lesson),
                    guard,
                });
            }
        }
    }
    GuardSuggestions { suggestions, diagnostics: diagnostics(project) }
}
