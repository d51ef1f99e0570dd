//! What a write-up says to do, short enough to follow its title.

use instinct_core::Kind;
use instinct_md::internal::Outline;

use crate::project::lesson::Lesson;

/// The most characters of a doc that are told.
const LENGTH: usize = 400;
/// Words that name a fix, as a key or in a heading. Each row is tried before the next.
const NAMES: [&[&str]; 3] = [
    &["solution", "solutions", "fix", "fixes", "resolution", "workaround", "remedy"],
    &["guidance", "pattern", "decision", "recommendation", "rule", "lesson", "takeaway"],
    &["prevention", "summary"],
];
/// Words that turn such a heading into its opposite, as in "Attempted fixes".
const FAILURES: [&str; 9] =
    ["attempted", "attempts", "failed", "tried", "wrong", "rejected", "anti", "not", "didn"];

/// A discovery's resolution, or the start of the part of a doc that has its fix.
pub(super) fn of(lesson: &Lesson<'_>) -> Option<String> {
    let details = lesson.entry.details();
    if details.resolution.is_some() || lesson.entry.kind() != Kind::Doc {
        return details.resolution.clone();
    }
    let body = lesson.visible(details.body.as_deref().unwrap_or_default());
    let outline = Outline::parse(&body);
    let fields = details.fields.iter().filter(|(key, _)| NAMES[0].contains(&key.as_str()));
    let named = NAMES.iter().flat_map(|names| {
        outline.sections().filter(|(heading, _)| is_named(heading, names)).map(|(_, text)| text)
    });
    let parts = fields.map(|(_, text)| text.as_str()).chain(named).chain(outline.texts().take(1));
    parts.map(start_of).find(|start| !start.is_empty())
}

fn is_named(heading: &str, names: &[&str]) -> bool {
    let heading = heading.to_lowercase();
    let mut words = heading.split(|c: char| !c.is_alphanumeric());
    words.clone().any(|word| names.contains(&word)) && !words.any(|word| FAILURES.contains(&word))
}

/// The first words on one line, without fences and the marks of subheadings.
fn start_of(markdown: &str) -> String {
    let lines = markdown.lines().map(str::trim);
    let words = lines
        .filter(|line| !line.starts_with("```") && !line.starts_with("~~~"))
        .map(|line| if line.starts_with("##") { line.trim_start_matches('#') } else { line })
        .flat_map(str::split_whitespace);
    let text = words.take(LENGTH).collect::<Vec<_>>().join(" ");
    let Some((end, _)) = text.char_indices().nth(LENGTH) else { return text };
    // Chinese and Japanese have no space to cut at.
    let end = text[..end].rfind(' ').filter(|&space| space > end / 2).unwrap_or(end);
    format!("{}…", &text[..end])
}
