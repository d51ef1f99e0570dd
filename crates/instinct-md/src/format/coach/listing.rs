//! A coach file as its index sees it: the lines of the index, and the bullets that they may name.

use std::borrow::Cow;

use instinct_core::Entry;

use super::{OUTLINE, line::Line};
use crate::{
    edit::Span,
    inline::{self, is_space, one_line, trim},
    page::Page,
    scan::{Block, Kind},
};

/// `- [DB] adding a column`.
pub(super) struct Pointer<'a> {
    pub(super) span: Span,
    pub(super) line: usize,
    /// All that follows the bullet's marker.
    pub(super) content: &'a str,
    pub(super) tag: Option<&'a str>,
    pub(super) phrase: Cow<'a, str>,
}

/// A lesson, or a bullet among the lessons that cannot be read as one. A line for such a bullet is
/// kept, but none is added.
pub(super) struct Target<'a> {
    pub(super) entry: Option<&'a Entry>,
    pub(super) words: Cow<'a, str>,
}

#[derive(Default)]
pub(super) struct Listing<'a> {
    /// The line of the index's heading, and the end of the index.
    pub(super) index: Option<(usize, usize)>,
    /// The start of the heading above which a new index belongs.
    pub(super) first_section: Option<usize>,
    pub(super) pointers: Vec<Pointer<'a>>,
    pub(super) targets: Vec<Target<'a>>,
}

impl<'a> Listing<'a> {
    /// `page` holds what was read from `text`.
    pub(super) fn new(text: &'a str, page: &'a Page) -> Self {
        let mut listing = Self::default();
        let (mut index_level, mut section) = (None, None);
        let mut items = page.items.iter().peekable();
        let open = text.get(..page.unclosed.unwrap_or(text.len())).unwrap_or(text);
        for Block { kind, span, line, .. } in OUTLINE.scan(open) {
            while items.next_if(|item| item.span.end <= span.start).is_some() {}
            let item = items.peek().filter(|item| item.span.start <= span.start);
            match (kind, item) {
                (Kind::Heading { level, title }, _) => {
                    index_level = index_level.filter(|index| level > *index && *index > 1);
                    if listing.index.is_none() && is_index(title) {
                        (index_level, listing.index) = (Some(level), Some((line, span.end)));
                    } else if level <= 2 || section.is_none() {
                        section = (level >= 2).then_some(span.start);
                    }
                }
                (Kind::Bullet { content, .. }, Some(item)) if item.span.start == span.start => {
                    if !listing.targets.iter().rev().any(|target| target.entry.is_some()) {
                        listing.first_section = section;
                    }
                    listing.targets.push(Target::new(Some(&item.entry), content));
                }
                (_, Some(_)) => {}
                (Kind::Bullet { content, .. }, None)
                    if index_level.is_some() && Line::parse(content).is_none() =>
                {
                    listing.pointers.extend(Pointer::new(content, span, line));
                }
                (Kind::Bullet { content, .. }, None) if section.is_some() => {
                    listing.targets.push(Target::new(None, content));
                }
                (Kind::Text(_) | Kind::Comment { .. }, None) if index_level.is_some() => {
                    listing.index = listing.index.map(|(line, _)| (line, span.end));
                }
                _ => {}
            }
        }
        listing
    }
}

/// `Index`, `Quick index` and `Index (scan this first)`, but not `Index Tuning`.
fn is_index(title: &str) -> bool {
    let name = title.split(['(', '—', '–', ':']).next().unwrap_or(title);
    let name = name.trim_matches(|c: char| !c.is_alphanumeric());
    let after = |word| inline::strip_prefix_ci(name, word).map(trim);
    let name = ["quick", "lessons", "lesson"].into_iter().find_map(after).unwrap_or(name);
    name.eq_ignore_ascii_case("index")
}

impl<'a> Pointer<'a> {
    /// `None` for a link, which belongs to a table of contents.
    fn new(content: &'a str, span: Span, line: usize) -> Option<Self> {
        let words = inline::trailing_comments(content).0;
        let (tag, phrase) = match words.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some((_, rest)) if rest.starts_with('(') => return None,
            Some((tag, rest)) => (Some(tag), rest.trim_start_matches(is_space)),
            None => (None, words),
        };
        Some(Self { span, line, content, tag, phrase: plain(phrase) })
    }
}

impl<'a> Target<'a> {
    fn new(entry: Option<&'a Entry>, content: &'a str) -> Self {
        Self { entry, words: plain(Line::parse(content).map_or(content, |line| line.words)) }
    }
}

/// Text on one line, which nearly all of it is already.
fn plain(text: &str) -> Cow<'_, str> {
    match text.chars().all(|c| matches!(c, ' '..='~' | '→' | '—' | '…')) {
        true => text.into(),
        false => one_line(text).into(),
    }
}
