//! Lessons as a `coach` file, without an index.

use super::{Lesson, by_category};

pub(crate) fn file(lessons: &[Lesson]) -> String {
    let mut file = String::from("# Coach Lessons\n");
    for (category, lessons) in by_category(lessons) {
        file += &format!("\n## {category}\n\n");
        file.extend(lessons.into_iter().map(line));
    }
    file
}

fn line(lesson: &Lesson) -> String {
    let Lesson { text, reason, seen, last, .. } = lesson;
    let when = lesson.occasion();
    let because = reason.as_deref().unwrap_or("a review asked for it");
    format!("- `[✓{seen} ✗0 · {last}]` **When** {when} → **do** {text} → **because** {because}\n")
}
