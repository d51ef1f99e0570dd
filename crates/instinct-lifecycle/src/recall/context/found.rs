//! When to tell the rules that were found in other people's files.

use foldhash::HashSet;
use instinct_core::{Format, Kind};
use instinct_hosts::rule_files::Condition;

use super::Query;
use crate::project::{Project, lesson::Lesson, sources::Origin};

pub(super) fn is_found(lesson: &Lesson<'_>) -> bool {
    lesson.entry.format == Format::Outline
}

/// Whether it is only for some files or tasks, and so waits until it is relevant.
pub(super) fn is_conditional(project: &Project, lesson: &Lesson<'_>) -> bool {
    origin(project, lesson).is_some_and(|origin| origin.condition != Condition::Always)
}

pub(super) fn applies_to<'a>(project: &'a Project, lesson: &Lesson<'_>) -> &'a [String] {
    origin(project, lesson).map(Origin::applies_to).unwrap_or_default()
}

/// Whether it is for one of the files at hand, or for one that the task names.
pub(super) fn is_for_files(project: &Project, lesson: &Lesson<'_>, query: &Query) -> bool {
    let Some(origin) = origin(project, lesson) else { return false };
    if origin.applies_to().is_empty() {
        return false;
    }
    let words = query.text.split(|c: char| c.is_whitespace() || "`\"',;:@".contains(c));
    let named = words.map(|word| word.trim_end_matches('.')).filter(|w| w.contains(['/', '.']));
    query.files.iter().map(String::as_str).chain(named).any(|path| origin.names_path(path))
}

/// A rule that is kept in the file of each host is told once.
pub(super) fn drop_copies<'a>(lessons: &mut Vec<Lesson<'a>>) {
    if !lessons.iter().any(is_found) {
        return;
    }
    let words = |lesson: &Lesson<'a>| (&lesson.entry.text, &lesson.entry.trigger);
    let own = lessons.iter().filter(|lesson| lesson.is(Kind::Rule) && !is_found(lesson));
    let mut told: HashSet<_> = own.map(words).collect();
    lessons.retain(|lesson| !is_found(lesson) || told.insert(words(lesson)));
}

fn origin<'a>(project: &'a Project, lesson: &Lesson<'_>) -> Option<&'a Origin> {
    if lesson.is(Kind::Rule) { project.origins.get(lesson.path) } else { None }
}
