//! A coach file as its index sees it: the lines of the index, and the bullets that they may name.

use std::borrow::Cow;

use foldhash::HashMap;
use instinct_core::{Category, Entry};
use nom::{
    Parser,
    character::complete::char,
    combinator::{not, opt, rest},
    sequence::{preceded, terminated},
};

use super::{LAYOUT, line::Line};
use crate::{
    edit::Span,
    grammar::{Parsed, between, space},
    inline::{self, as_one_line, trim},
    page::Page,
    scan::{Block, Kind},
};

/// A line of the index, such as `- [DB] adding a column`.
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
    pub(super) fn new(page: &'a Page) -> Self {
        let mut listing = Self::default();
        let mut index_level = None;
        let mut section = None;
        let mut items = page.items.iter().peekable();
        for Block { kind, span, line, .. } in LAYOUT.scan(page.open_text()) {
            while items.next_if(|item| item.span.end <= span.start).is_some() {}
            let item = items.peek().filter(|item| item.span.start <= span.start);
            match (kind, item) {
                (Kind::Heading { level, title }, _) => {
                    index_level = index_level.filter(|index| level > *index && *index > 1);
                    if listing.index.is_none() && is_index(title) {
                        (index_level, listing.index) = (Some(level), Some((line, span.end)));
                    } else if level <= 2 || section.is_none() {
                        section = if level >= 2 { Some(span.start) } else { None };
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

    /// For each line of the index, the section that its tag names: in full, or by its first word.
    pub(super) fn tagged_sections(&self) -> Vec<Option<&'a Category>> {
        let mut sections: Vec<_> =
            self.targets.iter().filter_map(|target| target.entry?.category.as_ref()).collect();
        sections.dedup();
        let mut by_name = HashMap::default();
        for &section in &sections {
            by_name.insert(section.as_str().to_lowercase(), section);
        }
        for section in sections {
            let first_word = section.as_str().split(' ').next().unwrap_or_default();
            by_name.entry(first_word.to_lowercase()).or_insert(section);
        }
        let named = |pointer: &Pointer<'_>| by_name.get(&pointer.tag?.to_lowercase()).copied();
        self.pointers.iter().map(named).collect()
    }

    /// For each line of the index, whether it sums up a section, and so need find no one lesson.
    pub(super) fn summaries(&self) -> Vec<bool> {
        let lines = self.pointers.iter().zip(self.tagged_sections());
        lines.map(|(pointer, section)| section.is_some() && pointer.is_list()).collect()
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
        let (_, (tag, phrase)) = index_line(inline::trailing_comments(content).0).ok()?;
        Some(Self { span, line, content, tag, phrase: as_one_line(phrase) })
    }

    /// Whether it lists several things, as in `pipeline habits: cache keys, artifact expiry`.
    fn is_list(&self) -> bool {
        let separators = self.phrase.matches([',', ';', '·', '、']).count();
        separators >= 2 || (separators == 1 && self.phrase.contains(": "))
    }
}

/// `[tag] phrase` or a bare phrase, but not `[text](target)`.
fn index_line(input: &str) -> Parsed<'_, (Option<&str>, &str)> {
    let link = (between("[", "]"), char('('));
    let tag = terminated(between("[", "]"), space);
    preceded(not(link), (opt(tag), rest)).parse(input)
}

impl<'a> Target<'a> {
    fn new(entry: Option<&'a Entry>, content: &'a str) -> Self {
        Self { entry, words: as_one_line(Line::parse(content).map_or(content, |line| line.words)) }
    }
}
