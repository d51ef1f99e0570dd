//! Finds where each discovery of a log starts and ends.

use instinct_core::Day;

use super::Part;
use crate::{
    edit::{Span, span_of},
    inline::trim,
    scan::{Block, Kind},
};

/// A date, a kind and a title.
pub(super) type Heading<'a> = (&'a str, Option<&'a str>, &'a str);

/// What is meant as a discovery.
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
            let heading = split_heading(title);
            levels[level] |= heading.is_some();
            open = open.filter(|open| level > *open && !is_below_rule);
            let is_title = level == 1 && found.is_empty();
            if heading.is_some() || (open.is_none() && !is_title && is_dated(title)) {
                found.push(Section { line, span, heading, level });
                (open, is_below_rule) = (Some(level), false);
                continue;
            }
        }
        match (kind, found.last_mut().filter(|_| open.is_some())) {
            (Kind::Blank, _) | (_, None) => {}
            (Kind::Rule, _) => is_below_rule = true,
            (
                Kind::Conflict | Kind::Fence { closed: false } | Kind::Comment { closed: false },
                _,
            ) => {
                open = None;
            }
            _ if is_below_rule && !is_field(kind) => {}
            (_, Some(section)) => (section.span.end, is_below_rule) = (span.end, false),
        }
    }
    // A dated heading was meant as a discovery only where its peers are.
    found.retain(|section| levels[section.level]);
    found
}

/// The parts of a heading that is meant as a discovery's.
pub(super) fn split_heading(heading: &str) -> Option<Heading<'_>> {
    let (date, rest) = heading.split_once('|')?;
    let date = trim(date).trim_matches(['[', ']']);
    let dated = date.bytes().filter(u8::is_ascii_digit).count() >= 5 && date.len() <= 40;
    let bar = rest.match_indices('|').find(|(at, _)| !rest[..*at].ends_with('\\'));
    dated.then(|| match bar {
        Some((at, _)) => (date, Some(trim(&rest[..at])), trim(&rest[at + 1..])),
        None => (date, None, trim(rest)),
    })
}

/// Whether a block has the label of a discovery's own field. Footers have labels too.
fn is_field(kind: Kind<'_>) -> bool {
    let (Kind::Text(content) | Kind::Bullet { content, .. }) = kind else { return false };
    Part::labelled(content).is_some_and(|(part, _)| part != Part::Body)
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
