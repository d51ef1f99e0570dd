//! The guards that are in force, and which of them a command or a change meets.

use instinct_core::{Guard, GuardLevel, Id};
use instinct_hosts::rule_files;
use instinct_md::internal::{one_line, under_trigger};
use instinct_shell::Script;
use serde::{Deserialize, Serialize};

use crate::{
    model::{at::At, kinds::Kinds},
    project::{
        Project,
        files::is_below,
        grounds::Grounds,
        layout::Source,
        lesson::Lesson,
        sources::{Origin, names_path},
    },
    rules::guard::{change::FileChange, level, matcher::Matcher},
};

/// The guards in force on one day.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Guards {
    pub(crate) list: Vec<ActiveGuard>,
    /// The files and folders that hold lessons, which must be free to quote what they forbid.
    lesson_paths: Vec<String>,
}

/// One guard, with what an agent is told of its lesson.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ActiveGuard {
    pub(crate) id: Id,
    /// Its place among its lesson's guards.
    pub(crate) index: usize,
    pub(crate) level: GuardLevel,
    /// The lesson's words, under its trigger, on one line.
    pub(crate) text: String,
    pub(crate) reason: Option<String>,
    pub(crate) grounds: Grounds,
    /// Where the lesson is.
    pub(crate) path: String,
    pub(crate) line: usize,
    /// The globs of the files that its lesson is for. Empty if it is for all.
    applies_to: Vec<String>,
    pub(crate) matcher: Matcher,
}

/// A guard that was met.
#[derive(Clone, Debug)]
pub(crate) struct Hit<'a> {
    pub(crate) guard: &'a ActiveGuard,
    /// The command, the path or the added line.
    pub(crate) matched: String,
}

/// The sound guards of the lessons that are strong enough.
pub(crate) fn active(project: &Project, at: &At) -> Guards {
    let mut list = Vec::new();
    for lesson in project.lessons() {
        for (index, guard) in lesson.entry.details().guards.iter().enumerate() {
            list.extend(ActiveGuard::new(project, lesson, index, guard, at));
        }
    }
    Guards { list, lesson_paths: lesson_paths(project) }
}

fn lesson_paths(project: &Project) -> Vec<String> {
    let mut paths = Vec::new();
    for source in project.layout.sources(Kinds::ALL | Kinds::ARCHIVE) {
        let (Source::File(place) | Source::Tree(place, _)) = source;
        paths.push(place.path);
    }
    paths.extend(project.origins.keys().chain(project.aliases.values()).cloned());
    paths
}

/// A lesson's words, under its trigger, on one line.
pub(super) fn words(lesson: &Lesson<'_>) -> String {
    let text = lesson.visible_line(&lesson.entry.text);
    match &lesson.entry.trigger {
        Some(trigger) => one_line(&under_trigger(&lesson.visible(trigger), &text)),
        None => text,
    }
}

pub(super) fn reason(lesson: &Lesson<'_>) -> Option<String> {
    let reason = lesson.entry.reason.as_ref().or(lesson.entry.details().resolution.as_ref());
    reason.map(|reason| lesson.visible_line(reason))
}

impl ActiveGuard {
    fn new(
        project: &Project,
        lesson: Lesson<'_>,
        index: usize,
        guard: &Guard,
        at: &At,
    ) -> Option<Self> {
        let entry = lesson.entry;
        let origin = project.origins.get(lesson.path);
        Some(Self {
            id: entry.id(),
            index,
            level: level(&lesson, guard, project.as_of(at))?,
            text: words(&lesson),
            reason: reason(&lesson),
            grounds: Grounds::of(project, &lesson),
            path: lesson.path.into(),
            line: lesson.line,
            applies_to: origin.map(Origin::applies_to).unwrap_or_default().into(),
            matcher: Matcher::new(guard).ok()?,
        })
    }

    /// A guard that names no paths itself keeps to those that its lesson is for.
    fn is_for(&self, path: &str) -> bool {
        self.matcher.names_paths()
            || self.applies_to.is_empty()
            || names_path(&self.applies_to, path)
    }
}

impl Guards {
    /// The guards that the script's commands meet. What it writes is a matter for `on_change`.
    pub(crate) fn on_commands(&self, script: &Script) -> Vec<Hit<'_>> {
        let mut hits = Vec::new();
        for guard in &self.list {
            if let Some(command) = guard.matcher.hits_command(script) {
                hits.push(Hit { guard, matched: command.words().join(" ") });
            }
        }
        hits
    }

    pub(crate) fn on_change(&self, change: &FileChange<'_>) -> Vec<Hit<'_>> {
        let holds_lessons = self.holds_lessons(change.path);
        let mut hits = Vec::new();
        for guard in &self.list {
            let is_exempt = holds_lessons && guard.matcher.watches_content();
            if !is_exempt
                && guard.is_for(change.path)
                && let Some(matched) = guard.matcher.hits_change(change)
            {
                hits.push(Hit { guard, matched: matched.into() });
            }
        }
        hits
    }

    /// Whether a command line is worth parsing.
    pub(crate) fn may_meet(&self, line: &str) -> bool {
        self.watch_files() || self.list.iter().any(|guard| guard.matcher.may_hit_line(line))
    }

    pub(crate) fn watch_files(&self) -> bool {
        self.list.iter().any(|guard| guard.matcher.watches_files())
    }

    pub(crate) fn watch_content(&self) -> bool {
        self.list.iter().any(|guard| guard.matcher.watches_content())
    }

    fn holds_lessons(&self, path: &str) -> bool {
        let name = path.rsplit('/').next().unwrap_or(path);
        rule_files::named(name).is_some()
            || is_below(path, crate::team::FOLDER)
            || self.lesson_paths.iter().any(|known| known == path || is_below(path, known))
    }
}
