//! Guards as callers see them.

use instinct_core::{Guard, GuardLevel, Id};
use instinct_md::{Diagnostic, internal::one_line};
use instinct_text::secrets::redact;
use serde::Serialize;

use super::active::{ActiveGuard, reason, words};
use crate::{
    model::at::At,
    project::{Project, lesson::Lesson},
    rules::guard::{level, matcher, matcher::Matcher},
};

/// The most characters that are quoted from a command or a line.
const LONGEST_EXCERPT: usize = 200;

/// A guard, with its lesson.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GuardView {
    /// The lesson's id.
    pub id: Id,
    /// What it does now. `None` if its lesson is too weak, or one of its patterns is bad.
    pub level: Option<GuardLevel>,
    /// The lesson, with its trigger, on one line.
    pub text: String,
    /// Why the lesson holds.
    pub reason: Option<String>,
    /// The guard as it is stored.
    pub guard: Guard,
}

impl GuardView {
    /// Whether it pauses or blocks what it matches.
    pub fn refuses(&self) -> bool {
        self.level >= Some(GuardLevel::Pause)
    }

    pub(super) fn of(active: &ActiveGuard, project: &Project) -> Self {
        let is_its_own = |lesson: &Lesson| lesson.line == active.line && lesson.path == active.path;
        let lesson = project.lessons().find(is_its_own);
        let stored = lesson.and_then(|lesson| lesson.entry.details().guards.get(active.index));
        Self {
            id: active.id.clone(),
            level: Some(active.level),
            text: active.text.clone(),
            reason: active.reason.clone(),
            guard: stored.cloned().unwrap_or_default(),
        }
    }
}

/// Every guard of a project.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GuardList {
    /// In the order of their files.
    pub guards: Vec<GuardView>,
    /// What could not be read, and the guards that do less than they say.
    pub diagnostics: Vec<Diagnostic>,
}

pub(crate) fn list(project: &Project, at: &At) -> GuardList {
    let mut guards = Vec::new();
    for lesson in project.lessons() {
        for guard in &lesson.entry.details().guards {
            let is_sound = Matcher::new(guard).is_ok();
            guards.push(GuardView {
                id: lesson.entry.id(),
                level: if is_sound { level(&lesson, guard, project.as_of(at)) } else { None },
                text: words(&lesson),
                reason: reason(&lesson),
                guard: guard.clone(),
            });
        }
    }
    GuardList { guards, diagnostics: diagnostics(project) }
}

/// The reasons why a guard may be missing from an answer.
pub(super) fn diagnostics(project: &Project) -> Vec<Diagnostic> {
    [project.diagnostics(), matcher::diagnostics(project)].concat()
}

/// What a guard matched, fit to print. It is cut last, so that no half of a credential is left.
pub(super) fn excerpt(matched: &str) -> String {
    let text = one_line(&redact(matched));
    match text.char_indices().nth(LONGEST_EXCERPT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
