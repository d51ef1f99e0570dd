//! Finds where each discovery of a log starts and ends.

use instinct_core::Day;
use nom::{
    Parser,
    character::complete::char,
    combinator::{opt, rest, verify},
};

use super::Part;
use crate::{
    edit::{Span, span_of},
    grammar::{Parsed, between, text_until},
    inline::trim,
    scan::{Block, Kind},
};

pub(super) struct Heading<'a> {
    pub(super) date: &'a str,
    pub(super) kind: Option<&'a str>,
    pub(super) title: &'a str,
}

/// `date | kind | title`, or `date | title`.
pub(super) fn heading(input: &str) -> Parsed<'_, Heading<'_>> {
    let date = between("", "|").map(|date| trim(date).trim_matches(['[', ']']));
    let kind = text_until(b'|', |here| char('|')(here)).map(|(kind, _)| trim(kind));
    (verify(date, resembles_date), opt(kind), rest.map(trim))
        .map(|(date, kind, title)| Heading { date, kind, title })
        .parse(input)
}

/// Loose on purpose, so that a mistyped date is reported rather than skipped.
fn resembles_date(text: &str) -> bool {
    text.bytes().filter(u8::is_ascii_digit).count() >= 5 && text.len() <= 40
}

/// The lines of one discovery, whether or not it can be read.
pub(super) struct Section<'a> {
    pub(super) line: usize,
    pub(super) span: Span,
    /// `None` if the heading has a date, but not the bars.
    pub(super) heading: Option<Heading<'a>>,
    level: usize,
}

pub(super) fn sections<'a>(blocks: impl Iterator<Item = Block<'a>>) -> Vec<Section<'a>> {
    let mut found = Vec::<Section<'a>>::new();
    // The level of the heading whose entry is still running.
    let mut open = None;
    // What follows a rule is a footer, until a field shows that the entry goes on.
    let mut is_below_rule = false;
    let mut levels = [false; 7];
    for Block { kind, span, line, .. } in blocks {
        if let Kind::Heading { level, title } = kind {
            let heading = heading(title).ok().map(|(_, heading)| heading);
            levels[level] |= heading.is_some();
            open = open.filter(|open| level > *open && !is_below_rule);
            let is_title = level == 1 && found.is_empty();
            if heading.is_some() || (open.is_none() && !is_title && is_dated(title)) {
                found.push(Section { line, span, heading, level });
                (open, is_below_rule) = (Some(level), false);
                continue;
            }
        }
        let (Some(_), Some(section)) = (open, found.last_mut()) else { continue };
        match kind {
            Kind::Blank => {}
            Kind::Rule => is_below_rule = true,
            _ if kind == Kind::Conflict || kind.is_unclosed() => open = None,
            _ if is_below_rule && !is_field(kind) => {}
            _ => (section.span.end, is_below_rule) = (span.end, false),
        }
    }
    // A heading with only a date is reported if real discoveries use the same heading level.
    found.retain(|section| levels[section.level]);
    found
}

/// Whether a block has the label of a discovery's own field. Footers have labels too.
fn is_field(kind: Kind<'_>) -> bool {
    kind.prose().and_then(Part::labelled).is_some_and(|(part, _)| part != Part::Body)
}

/// Whether a heading starts with a date, or has one between its bars.
fn is_dated(title: &str) -> bool {
    let is_day = |text: &str| {
        let text = text.trim_matches(|c: char| !c.is_alphanumeric());
        let is_slashed =
            text.split('/').map(str::parse::<u16>).map(|part| part.is_ok()).eq([true; 3]);
        is_slashed || text.parse::<Day>().is_ok()
    };
    let words = title.split([' ', '\u{a0}', ':', '：', '—', '–']).filter(|word| !word.is_empty());
    // A date has up to three words, and an emoji may stand before it.
    words.take(4).any(|word| is_day(&title[..span_of(title, word).end]))
        || title.split('|').any(|part| part.trim().parse::<Day>().is_ok())
}
