//! The lessons in files that people and other tools keep, in whatever layout.
//!
//! [`tree`] nests the blocks of a file, [`walk`] picks the sections, bullets, rows and paragraphs
//! that are lessons, and [`parts`] tells each one's advice from its story.

mod labelled;
mod lead;
mod parts;
mod row;
mod section;
mod title;
mod tree;
mod walk;
mod words;

use instinct_core::{Category, Entry, Format};

pub use self::labelled::{Label, Labelled};
use self::parts::{Frame, Parts, written};
pub(crate) use self::{
    lead::Lead,
    parts::{below_title, flatten},
    walk::read,
    words::{gives_reason, hides, is_subject},
};
use super::memory::{LAYOUT, linked_notes};
use crate::{
    Diagnostic, Severity,
    edit::Edit,
    front_matter::FrontMatter,
    inline::{self, one_line},
    page::Page,
    reader::Reader,
    scan::{self, Kind},
    syntax::{self, Addition, Syntax},
};

/// A file of lessons or instructions.
pub(crate) struct Lessons;

/// A memory note, which is one lesson.
pub(crate) struct Note;

/// What kind of file is read, which settles the shapes that could be taken either way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// A heading is often the title of one lesson.
    Journal,
    /// A heading is mostly a topic.
    Guide,
    /// A guide whose proven-instincts section is read elsewhere.
    Instructions,
    /// Every bullet is a rule of the memory format.
    Memory,
}

impl Style {
    fn of(path: &str) -> Self {
        let names = ["lesson", "learning", "jules", "napkin", "mistake", "gotcha"];
        let is_journal = |part: &str| names.iter().any(|name| part.to_lowercase().contains(name));
        if path.rsplit(['/', '\\']).take(2).any(is_journal) { Self::Journal } else { Self::Guide }
    }
}

fn notice_if_empty(reader: &mut Reader<'_>) {
    if reader.page.items.is_empty() && reader.page.diagnostics.is_empty() {
        let help = "write each lesson as a bullet, a table row or a section with a heading";
        let message = "no lessons were found in this file";
        reader.report(1, Diagnostic::new(Severity::Notice, "no-lessons", message, help));
    }
}

/// Calls `with` on the parts of the one lesson that `raw` holds.
fn with_parts<T>(raw: &str, with: impl FnOnce(Parts<'_>) -> T) -> Option<T> {
    let root = tree::read(&mut Reader::new("", raw));
    Some(with(walk::parts(raw, root.children.first()?, raw.len())))
}

fn is_row(raw: &str) -> bool {
    inline::trim_start(raw).starts_with('|')
}

impl Syntax for Lessons {
    fn read(&self, reader: &mut Reader<'_>) {
        read(reader, Style::of(&reader.page.path));
        if linked_notes(reader.text).next().is_none() {
            notice_if_empty(reader);
        }
    }

    fn read_alone(&self, _: &str, raw: &str, _: Option<&Category>) -> Option<Entry> {
        with_parts(raw, |parts| parts.entry())
    }

    fn fit(&self, entry: &mut Entry) {
        syntax::fit_lines(entry);
        if let Some(trigger) = entry.trigger.take() {
            entry.text = crate::trigger::under_trigger(&trigger, &entry.text);
        }
        syntax::narrow(entry, Format::Outline, |entry, mut was| {
            entry.details_mut().body = was.details_mut().body.take();
            entry.reason = was.reason;
        });
    }

    fn render(&self, entry: &Entry) -> String {
        let mut text = format!("- {}\n", written(&entry.text));
        for (label, value) in [("Why", &entry.reason), ("Context", &entry.details().body)] {
            if let Some(value) = value {
                text += &format!("  **{label}:** {}\n", written(&one_line(value)));
            }
        }
        text
    }

    fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        if is_row(raw) {
            return row::reword(raw, old, new);
        }
        with_parts(raw, |parts| parts.reword(raw, old, new)).unwrap_or_default()
    }

    /// Only a restored entry comes here. A bullet returns to its topic, and the rest to the end.
    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        let (bullets, blocks): (Vec<_>, Vec<_>) =
            additions.iter().partition(|one| is_bullet(&one.text));
        let topic = |entry: &Entry| entry.category.clone().unwrap_or_else(Category::general);
        let mut edits = LAYOUT.insert(page, bullets, topic);
        edits.extend(blocks.iter().map(|block| syntax::append_block(page, "", &block.text)));
        edits
    }
}

pub(crate) fn is_bullet(raw: &str) -> bool {
    scan::line_at(raw, 0)
        .is_some_and(|line| matches!(scan::opening(line.content), Kind::Bullet { .. }))
}

/// The parts of a note: all that stands below its front matter and its title.
fn note_parts(text: &str) -> Parts<'_> {
    let start = FrontMatter::fenced(text, 0, 1).map_or(0, |head| head.span.end);
    let first = scan::lines_in(text, start..text.len()).find(|line| !line.content.is_empty());
    if let Some(first) = first
        && let Kind::Heading { title, .. } = scan::opening(first.content)
    {
        return Parts::new(Frame::Passage, Some(title), &text[first.span.end..]);
    }
    Parts::new(Frame::Passage, None, &text[start..])
}

impl Syntax for Note {
    fn read(&self, reader: &mut Reader<'_>) {
        let text = reader.text;
        let mut blocks = scan::scan(text);
        while reader.next(&mut blocks).is_some() {}
        let mut entry = note_parts(text).entry();
        let head = FrontMatter::fenced(text, 0, 1);
        let key = |name| Some(one_line(&head.as_ref()?.get(name)?.value.text()));
        let description = key("description").unwrap_or_default();
        if entry.text.is_empty() {
            entry.text = description;
        } else if !entry.text.contains(&description) {
            let story = entry.details_mut().body.take().unwrap_or_default();
            entry.details_mut().body =
                Some(inline::paragraphs(&format!("{description}\n\n{story}")));
        }
        entry.category =
            key("type").filter(|name| !name.is_empty()).map(|name| Category::new(&name));
        if !entry.text.is_empty() {
            reader.push(1, 0..text.len(), Ok(entry));
        }
        notice_if_empty(reader);
    }

    fn fit(&self, entry: &mut Entry) {
        Lessons.fit(entry);
    }

    fn render(&self, entry: &Entry) -> String {
        Lessons.render(entry)
    }

    fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        note_parts(raw).reword(raw, old, new)
    }

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        additions.iter().map(|note| syntax::append_block(page, "", &note.text)).collect()
    }
}
