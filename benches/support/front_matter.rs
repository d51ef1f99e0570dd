//! Lessons as `frontmatter` files, one each.

use super::Lesson;

/// The folder of a project that ECC can take for its own data folder.
pub(crate) const ROOT: &str = ".claude/homunculus";

/// The path and the text of each file.
pub(crate) fn files(lessons: &[Lesson]) -> impl Iterator<Item = (String, String)> {
    lessons.iter().enumerate().map(|(n, lesson)| {
        let Lesson { text, seen, last, .. } = lesson;
        let words: Vec<_> = text.split(' ').take(2).collect();
        let title = words.join(" ");
        let id = format!("{}-{n}", slug(&title));
        let (when, domain) = (lesson.occasion(), slug(lesson.category));
        let tenths = 3 + seen;
        let evidence = lesson.reason.as_deref().unwrap_or("seen in a review");
        let file = format!(
            "---\nid: {id}\ntrigger: \"when {when}\"\nconfidence: 0.{tenths}\ndomain: {domain}\n\
             source: session-observation\nlast_observed: {last}\n---\n\n# {title}\n\n\
             ## Action\n{text}.\n\n## Evidence\n- {last}: {evidence}\n"
        );
        (format!("{ROOT}/instincts/personal/{id}.md"), file)
    })
}

fn slug(words: &str) -> String {
    words.to_lowercase().replace(' ', "-")
}
