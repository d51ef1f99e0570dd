//! Lessons as a `pipe` file.

use super::{Lesson, by_category};

/// Where a project keeps the file.
pub(crate) const PATH: &str = ".claude/instincts.md";
/// The confidence after each clean sighting, in tenths.
const TENTHS: [usize; 5] = [3, 5, 7, 8, 9];

pub(crate) fn file(lessons: &[Lesson]) -> String {
    let mut file = String::from("# Project Instincts\n");
    for (category, lessons) in by_category(lessons) {
        let total: usize = lessons.iter().copied().map(tenths).sum();
        let mean = (total + lessons.len() / 2) / lessons.len();
        file += &format!("\n## {category} [0.{mean}]\n");
        file.extend(lessons.into_iter().map(line));
    }
    file
}

fn tenths(lesson: &Lesson) -> usize {
    TENTHS[lesson.seen - 1]
}

fn line(lesson: &Lesson) -> String {
    let Lesson { text, trigger, reason, seen, last, .. } = lesson;
    let when = trigger.as_ref().map(|text| format!(" | when: {text}")).unwrap_or_default();
    let because = reason.as_ref().map(|text| format!(" | because: {text}")).unwrap_or_default();
    let tenths = tenths(lesson);
    format!("- {text} | confidence: 0.{tenths} | seen: {seen} | last: {last}{when}{because}\n")
}
