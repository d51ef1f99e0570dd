//! `` - `[✓2 ✗0 · 2026-07-11]` **When** … → **do** … → **because** … ``, below an index.

mod badge;
mod index;
mod line;
mod listing;
mod lookup;
mod phrase;
mod sweep;

use instinct_core::Entry;
use line::Line;
pub(crate) use sweep::swept_at;

use crate::{
    Diagnostic,
    edit::Edit,
    page::Page,
    reader::Reader,
    section::Layout,
    syntax::{Addition, Changes, Syntax},
};

pub(crate) struct Coach;

const LAYOUT: Layout = Layout {
    title: "# Coach Lessons\n\n\
            > A badge counts the sessions that followed a lesson (✓) and that broke it (✗), and \
            dates the last.",
    name: |title| title,
    suffix: "",
    hazards: &[],
    gap_below_heading: true,
    wraps: |last, next| {
        !last.ends_with("-->") && !next.starts_with(['|', '>', '<']) && !is_stray(next)
    },
};

impl Syntax for Coach {
    fn read(&self, reader: &mut Reader<'_>) {
        LAYOUT.read(
            reader,
            |bullet| Line::parse(bullet.content).map(|line| line.entry()),
            |text| {
                let message = "this looks like a lesson, but it is no list item";
                let help = "start the line with `- `";
                if is_stray(text) {
                    Some(Diagnostic::error("bad-entry", message, help))
                } else {
                    None
                }
            },
        );
        reader.notice_if_foreign("coach lessons");
    }

    fn audit(&self, page: &Page) -> Option<Diagnostic> {
        index::staleness(page)
    }

    fn fit(&self, entry: &mut Entry) {
        line::fit(entry);
    }

    fn files_under_headings(&self) -> bool {
        true
    }

    fn render(&self, entry: &Entry) -> String {
        format!("- {}\n", line::render(entry))
    }

    fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        Line::parse(LAYOUT.content(raw)).map(|line| line.update(raw, old, new)).unwrap_or_default()
    }

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        LAYOUT.insert_by_category(page, additions)
    }

    fn sort(&self, page: &Page) -> Vec<Edit> {
        sweep::sort(page)
    }

    fn derive(&self, page: &Page, changes: &Changes<'_>) -> Vec<Edit> {
        if is_foreign(page) && changes.entries.is_empty() {
            return Vec::new();
        }
        let stamp = changes.sweep.and_then(|now| sweep::stamp(page, now));
        stamp.into_iter().chain(index::update(page, changes)).collect()
    }
}

/// Whether a line of prose is a whole lesson behind a wrong marker, such as `•`, or behind none.
fn is_stray(line: &str) -> bool {
    const MARKER_CHARS: usize = 8;
    let starts = line.char_indices().take(MARKER_CHARS).filter(|(_, c)| matches!(c, '`' | '['));
    let mut lessons = starts.filter_map(|(at, _)| Line::parse(&line[at..]));
    !line.starts_with('>') && lessons.any(|lesson| lesson.is_complete())
}

/// Whether nothing shows that the file is, or ever was, one of coach lessons.
fn is_foreign(page: &Page) -> bool {
    page.items.is_empty() && !sweep::has_stamp(&page.text)
}
