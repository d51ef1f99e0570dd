//! What only a sweep does to the file: the order of its lessons, and its stamp.

use std::cmp::Reverse;

use instinct_core::Timestamp;

use super::LAYOUT;
use crate::{
    Item,
    edit::{Edit, Span, span_of, with_line_feeds},
    inline,
    page::Page,
    scan::{Block, Kind},
    syntax,
};

const STAMP: &str = "coach-last-sweep";

/// Each stamp's comment, and its value.
fn stamps(text: &str) -> impl Iterator<Item = (&str, &str)> {
    LAYOUT.scan(text).filter_map(|Block { kind, span, .. }| {
        let block = inline::trim(&text[span]);
        let comment = match kind {
            Kind::Comment { closed: true } => block,
            Kind::Text(_) => inline::trailing_comments(block).1.into_iter().next()?,
            _ => return None,
        };
        Some((comment, inline::comment_value(comment, STAMP)?))
    })
}

pub(super) fn has_stamp(text: &str) -> bool {
    stamps(text).next().is_some()
}

pub(crate) fn swept_at(text: &str) -> Option<Timestamp> {
    stamps(text).next()?.1.parse().ok()
}

/// Sets the stamp. A first one goes above the first section or lesson.
pub(super) fn stamp(page: &Page, now: Timestamp) -> Option<Edit> {
    let stamp = format!("<!-- {STAMP}: {now} -->");
    if let Some((comment, _)) = stamps(&page.text).next() {
        return Some(Edit::replace(span_of(&page.text, comment), stamp));
    }
    let first_lesson = page.items.first().map(|item| item.span.start);
    let first = LAYOUT.scan(page.open_text()).find(|block| {
        matches!(block.kind, Kind::Heading { level: 2.., .. })
            || Some(block.span.start) == first_lesson
    })?;
    Some(syntax::insert_block(page, first.span.start, &format!("{stamp}\n")))
}

/// Orders each section by ✓, then date, both falling. Lessons change places behind their markers,
/// so the gaps, numbers and prose between them stay.
pub(super) fn sort(page: &Page) -> Vec<Edit> {
    let sections = LAYOUT.sections(page);
    let top = 0..sections.first().map_or(page.text.len(), |first| first.heading.start);
    let bodies = [top].into_iter().chain(sections.into_iter().map(|section| section.body));
    bodies.flat_map(|body| sort_section(page, page.items_in(&body))).collect()
}

fn sort_section(page: &Page, items: &[Item]) -> Vec<Edit> {
    let margin = |item: &Item| {
        let raw = page.slice(item.span.clone());
        raw.len() - inline::trim_start(raw).len()
    };
    let behind_marker = |item: &Item| -> Span {
        let raw = page.slice(item.span.clone());
        let end = item.span.start + raw.trim_end_matches(['\n', '\r']).len();
        span_of(&page.text, LAYOUT.content(raw)).start..end
    };
    // A lesson that hangs below another goes wherever that one does.
    let mut places: Vec<(&Item, Span)> = Vec::new();
    for item in items {
        match places.last_mut() {
            Some((parent, span)) if margin(item) > margin(parent) + 1 => {
                span.end = behind_marker(item).end;
            }
            _ => places.push((item, behind_marker(item))),
        }
    }
    let mut sorted = places.clone();
    sorted.sort_by_key(|(Item { entry, .. }, _)| {
        Reverse((entry.score.map_or(0, |score| score.counts().0), entry.last))
    });
    let moved = places.into_iter().zip(sorted).filter(|((_, to), (_, from))| to != from);
    moved.map(|((_, to), (_, from))| Edit::replace(to, with_line_feeds(page.slice(from)))).collect()
}
