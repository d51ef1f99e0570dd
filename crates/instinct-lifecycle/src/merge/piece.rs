//! A file as a row of pieces: entries, the lines that follow from them, and other lines.

use std::ops::Range;

use foldhash::HashMap;
use instinct_core::{
    Confidence, Scope,
    spec::{Categories, Index},
};
use instinct_md::{Dialect, Document, internal::LearningIndex};

use super::lines;
use crate::project::dialect_has;

/// What a piece is the same as in another version, whatever its text there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Slot<'a> {
    Entry(usize),
    /// An index's lines for one lesson or doc.
    Listing(String),
    /// The time of the last sweep.
    Stamp,
    Heading(&'a str),
    Line(&'a str),
}

#[derive(Clone, Debug)]
pub(super) struct Piece<'a> {
    pub(super) slot: Slot<'a>,
    /// The blank lines above it. Those below a heading are the heading's own text.
    pub(super) gap: &'a str,
    pub(super) text: &'a str,
    /// Whether it merges by line. A heading right above entries comes and goes with them instead.
    pub(super) is_prose: bool,
}

impl Piece<'_> {
    pub(super) fn is_heading(&self) -> bool {
        matches!(self.slot, Slot::Heading(_))
    }
}

/// The pieces, and the blank lines after the last.
pub(super) type Cut<'a> = (Vec<Piece<'a>>, &'a str);

/// `identities` are those of the items.
pub(super) fn cut<'a>(document: &'a Document, identities: &[usize]) -> Cut<'a> {
    let text = document.text();
    let entries = document.items().iter().zip(identities);
    let entries = entries.map(|(item, id)| (item.span.clone(), Slot::Entry(*id)));
    let mut blocks: HashMap<_, _> = entries
        .chain(listings(document))
        .map(|(span, slot)| (span.start, (span.end, slot)))
        .collect();
    let has_index = dialect_has(document.dialect(), |spec| spec.index == Index::Section);
    let has_stamp = dialect_has(document.dialect(), |spec| spec.has_sweep_stamp);
    let (mut pieces, mut in_index) = (Vec::<Piece<'_>>::new(), false);
    let (mut at, mut done) = (0, 0);
    while let Some(line) = lines::split(&text.as_bytes()[at..]).next() {
        let (start, content) = (at, text[at..at + line.len()].trim_end_matches(['\n', '\r']));
        at += line.len();
        let slot = if let Some((end, slot)) = blocks.remove(&start) {
            at = filled(text, &(start..end)).end;
            slot
        } else if content.trim().is_empty() {
            if let Some(heading) = pieces.last_mut().filter(|piece| piece.is_heading()) {
                (heading.text, done) = (&text[done - heading.text.len()..at], at);
            }
            continue;
        } else if let Some(title) = title(content, document.dialect()) {
            in_index =
                has_index && title.trim_start_matches(['#', ' ']).eq_ignore_ascii_case("index");
            Slot::Heading(title)
        } else if in_index && content.starts_with(['-', '*', '+']) {
            Slot::Listing(content.into())
        } else if has_stamp && content.starts_with("<!-- coach-last-sweep:") {
            Slot::Stamp
        } else {
            Slot::Line(content)
        };
        let is_prose = matches!(slot, Slot::Line(_) | Slot::Heading(_));
        if let Some(heading) = pieces.last_mut().filter(|piece| piece.is_heading()) {
            heading.is_prose = is_prose;
        }
        pieces.push(Piece { slot, gap: &text[done..start], text: &text[start..at], is_prose });
        done = at;
    }
    (pieces, &text[done..])
}

/// The lines of `span`, without the blank ones at its end.
pub(super) fn filled(text: &str, span: &Range<usize>) -> Range<usize> {
    let last = span.start + text[span.clone()].trim_end().len();
    span.start..last + lines::split(&text.as_bytes()[last..]).next().map_or(0, <[u8]>::len)
}

/// A heading, without the mean that a pipe file shows in it.
fn title(line: &str, dialect: Dialect) -> Option<&str> {
    line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')?;
    let line = line.trim_end();
    let split = line.strip_suffix(']').and_then(|line| line.rsplit_once('['));
    let split =
        split.filter(|(_, mean)| shows_means(dialect) && mean.parse::<Confidence>().is_ok());
    Some(split.map_or(line, |(name, _)| name.trim_end()))
}

fn listings<'a>(document: &Document) -> Vec<(Range<usize>, Slot<'a>)> {
    let mut parts = document.path().rsplit(['/', '\\']);
    if parts.next() != Some(LearningIndex::FILE) {
        return Vec::new();
    }
    let index = LearningIndex::new(parts.next().unwrap_or_default(), Scope::Project);
    let listed = index.listed(document.text()).into_iter();
    // A doc may be listed twice, in different words.
    let (files, spans): (Vec<_>, Vec<_>) = listed.unzip();
    let slots = super::pairing::numbered(files.into_iter()).into_iter();
    spans.into_iter().zip(slots.map(|(file, nth)| Slot::Listing(format!("{nth} {file}")))).collect()
}

/// Whether a dialect's headings show the mean confidence of the entries below them.
pub(super) fn shows_means(dialect: Dialect) -> bool {
    dialect_has(dialect, |spec| spec.categories == Categories::HeadingsWithMean)
}
