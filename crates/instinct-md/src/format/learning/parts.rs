//! Where the fields and sections of a learning doc are, and how new ones are written.

use crate::{
    edit::{Edit, Span, span_of},
    escape::{self, Hazard},
    grammar,
    inline::{self, is_space},
    outline,
    scan::{self, Block, Kind},
};

/// The fields of one line, which are no part of the body.
const FACTS: [&str; 5] = ["category", "confidence", "scope", "date", "tags"];
/// The sections that the short form puts under a label.
const SECTIONS: [&str; 8] = [
    "summary",
    "context",
    "pattern",
    "rationale",
    "alternativesconsidered",
    "tradeoffs",
    "codeexample",
    "references",
];
/// Looking no further than this for the end of a label keeps a line of stars cheap.
const LONGEST_LABEL: usize = 80;

const KNOWN_LABEL: Hazard = Hazard::outside_code(|_, here| label(here).is_some_and(is_known));
const OTHER_LABEL: Hazard = Hazard::anywhere(|before, here| {
    before.is_empty() && label(here).is_some_and(|name| !is_known(name))
});
const HEADING: Hazard = Hazard::anywhere(|before, here| heading(before, here).is_some());
const KNOWN_HEADING: Hazard =
    Hazard::anywhere(|before, here| heading(before, here).is_some_and(is_known));

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// Text under no name.
    Loose,
    Label,
    Heading(usize),
}

impl Shape {
    /// What would end a part of this shape.
    fn hazards(self) -> &'static [Hazard] {
        match self {
            Self::Heading(_) => &[KNOWN_LABEL, KNOWN_HEADING],
            Self::Loose | Self::Label => &[KNOWN_LABEL, OTHER_LABEL, HEADING],
        }
    }
}

pub(super) struct Part<'a> {
    pub(super) name: &'a str,
    /// The name's letters and digits, in lower case.
    pub(super) key: String,
    pub(super) shape: Shape,
    pub(super) line: usize,
    /// The end of its last line.
    pub(super) end: usize,
    /// From just after its name to its last word.
    text: Span,
}

impl<'a> Part<'a> {
    fn new(name: &'a str, shape: Shape, text: Span, block: &Block<'_>) -> Self {
        Self { name, key: outline::name(name), shape, line: block.line, end: block.span.end, text }
    }

    pub(super) fn is(&self, key: &str) -> bool {
        self.key == key
    }

    pub(super) fn is_fact(&self) -> bool {
        FACTS.contains(&&*self.key)
    }

    /// A fact has one line. Only one under a heading, and still empty, takes the next.
    fn takes_more(&self) -> bool {
        !self.is_fact() || (self.text.is_empty() && self.shape != Shape::Label)
    }

    /// Takes its share of `block`, the line below it, where a formatter has joined and wrapped the
    /// fields. Gives the fields that follow on that line, or `None` for an ordinary line.
    fn take_wrapped(&mut self, text: &'a str, block: &Block<'a>) -> Option<Vec<Self>> {
        let line = block.kind.prose().filter(|line| label(line).is_none())?;
        let so_far = &text[self.text.clone()];
        let is_unfinished = so_far.is_empty() || so_far.ends_with(',');
        let cut = match later_labels(line).first() {
            Some(at) => *at,
            None if self.is_fact() && is_unfinished && block.kind == Kind::Text(line) => line.len(),
            None => return None,
        };
        self.text.end = span_of(text, inline::trim_end(&line[..cut])).end;
        self.end = block.span.end;
        Some(fields(text, &line[cut..], block))
    }

    fn words(&self, raw: &str) -> String {
        escape::unguard(&inline::paragraphs(&raw[self.text.clone()]), self.shape.hazards())
    }

    pub(super) fn value(&self, raw: &str) -> String {
        escape::read(&self.words(raw), &[])
    }

    pub(super) fn rewrite(&self, raw: &str, words: &str) -> Option<Edit> {
        if self.words(raw) == words {
            return None;
        }
        let old = &raw[self.text.clone()];
        let gap = match self.shape {
            Shape::Heading(_) if old.lines().nth(1).is_some_and(|line| !line.is_empty()) => "\n",
            Shape::Heading(_) => "\n\n",
            _ => gap(words),
        };
        let mut text = format!("{gap}{}", protect(words, self.shape));
        // A list or a fence must not run into a field on the same line.
        let shares_line = scan::line_at(raw, self.text.end).is_some_and(|l| !l.content.is_empty());
        if shares_line && text.contains('\n') {
            text += "\n\n";
        }
        Some(Edit::replace(self.text.clone(), text))
    }
}

/// The parts of `text` from `start` on.
pub(super) fn find(text: &str, start: usize) -> Vec<Part<'_>> {
    let mut parts: Vec<Part<'_>> = Vec::new();
    let mut blocks = scan::scan(text).skip_to(start);
    while let Some(mut block) = blocks.next() {
        while let Kind::Text(line) = block.kind
            && ends_within_label(text, line)
            && let Some(next) = blocks.next()
        {
            block.span.end = next.span.end;
            block.kind = Kind::Text(inline::trim(&text[block.span.clone()]));
        }
        if let Some(last) = parts.last_mut()
            && last.shape == Shape::Label
            && last.end == block.span.start
            && let Some(joined) = last.take_wrapped(text, &block)
        {
            parts.extend(joined);
            continue;
        }
        let open = parts.last().filter(|part| part.takes_more());
        let (shape, in_section) = match open {
            Some(part) => (part.shape, part.shape != Shape::Loose && !part.is("metadata")),
            None => (Shape::Loose, false),
        };
        let under_heading = matches!(shape, Shape::Heading(_));
        let content = span_of(text, inline::trim(&text[block.span.clone()]));
        match block.kind {
            Kind::Blank => {}
            Kind::Heading { level, title }
                if is_known(title) || !matches!(shape, Shape::Heading(n) if level > n.max(2)) =>
            {
                let empty = content.end..content.end;
                parts.push(Part::new(title, Shape::Heading(level), empty, &block));
            }
            Kind::Text(line)
                if label(line).is_some_and(|name| {
                    is_known(name) || (!under_heading && block.indent == 0)
                }) =>
            {
                parts.extend(fields(text, line, &block));
            }
            Kind::Bullet { content, .. } if !in_section && label(content).is_some_and(is_known) => {
                parts.extend(fields(text, content, &block));
            }
            _ => match parts.last_mut().filter(|part| part.takes_more()) {
                Some(part) => (part.text.end, part.end) = (content.end, block.span.end),
                None => parts.push(Part::new("", Shape::Loose, content, &block)),
            },
        }
    }
    // Nothing may be added between the lines of fields that run into each other.
    for next in (1..parts.len()).rev() {
        if parts[next].text.start < parts[next - 1].end {
            parts[next - 1].end = parts[next].end;
        }
    }
    parts
}

/// Whether `line`, a slice of `text`, was wrapped between the words of a known label.
fn ends_within_label(text: &str, line: &str) -> bool {
    let Some(at) = grammar::bold_starts(line).next_back() else { return false };
    let from_mark = &text[span_of(text, line).start + at..];
    !line[..at].ends_with(|c| !is_space(c))
        && label(from_mark).is_some_and(|name| name.contains('\n') && is_known(name))
}

/// Where known labels stand in `line`, after its start.
fn later_labels(line: &str) -> Vec<usize> {
    let is_label = |at: &usize| {
        line[..*at].ends_with(|c| is_space(c) || "|·•,;".contains(c))
            && label(&line[*at..]).is_some_and(is_known)
    };
    let mut found: Vec<_> = grammar::bold_starts(line).filter(is_label).collect();
    if !found.is_empty() {
        let code = inline::code_spans(line);
        found.retain(|at| !inline::within(&code, *at));
    }
    found
}

/// The fields of a line that starts with a label.
fn fields<'a>(text: &'a str, line: &'a str, block: &Block<'_>) -> Vec<Part<'a>> {
    let cuts: Vec<_> = [0].into_iter().chain(later_labels(line)).chain([line.len()]).collect();
    let field = |cut: &[usize]| {
        let piece = match &line[cut[0]..cut[1]] {
            last if cut[1] == line.len() => last,
            piece => piece.trim_end_matches(|c| is_space(c) || "|·•,;—-".contains(c)),
        };
        let (name, value) = grammar::label(piece)?;
        let named = piece[..piece.len() - value.len()].trim_end_matches(is_space);
        let after = span_of(text, named).end..span_of(text, piece).end;
        Some(Part::new(name, Shape::Label, after, block))
    };
    cuts.windows(2).filter_map(field).collect()
}

/// The body that `parts` make: loose text first, then each section under a heading.
pub(super) fn outline(raw: &str, parts: &[Part<'_>]) -> String {
    let (loose, named): (Vec<_>, Vec<_>) =
        parts.iter().filter(|part| !part.is_fact()).partition(|part| part.name.is_empty());
    let named = named
        .into_iter()
        .flat_map(|part| [format!("## {}", inline::one_line(part.name)), part.words(raw)]);
    let pieces = loose.into_iter().map(|part| part.words(raw)).chain(named);
    inline::paragraphs(&pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join("\n\n"))
}

pub(super) fn is_labelled(name: &str) -> bool {
    SECTIONS.contains(&&*outline::name(name))
}

pub(super) fn is_known(name: &str) -> bool {
    name.len() <= LONGEST_LABEL && (is_labelled(name) || FACTS.contains(&&*outline::name(name)))
}

pub(super) fn labelled(name: &str, words: &str) -> String {
    format!("**{name}**:{}{}\n", gap(words), protect(words, Shape::Label))
}

/// A section with subheadings stands one level above them.
pub(super) fn headed(name: &str, words: &str) -> String {
    let nests = scan::scan(words).any(|block| matches!(block.kind, Kind::Heading { .. }));
    let level = if nests { 2 } else { 3 };
    let text = format!("{} {name}\n\n{}", "#".repeat(level), protect(words, Shape::Heading(level)));
    format!("{}\n", text.trim_end())
}

pub(super) fn protect(words: &str, shape: Shape) -> String {
    escape::guard(words, shape.hazards())
}

/// Only prose can share a line with its label.
fn gap(words: &str) -> &'static str {
    match scan::opening(words.lines().next().unwrap_or_default()) {
        Kind::Blank => "",
        Kind::Text(line) if !line.starts_with(['|', '>', '\\']) => " ",
        _ => "\n",
    }
}

fn label(text: &str) -> Option<&str> {
    if !grammar::starts_bold(text) {
        return None;
    }
    let end = (0..=LONGEST_LABEL.min(text.len())).rfind(|at| text.is_char_boundary(*at))?;
    grammar::label(&text[..end]).map(|(name, _)| name).filter(|name| !name.is_empty())
}

fn heading<'a>(before: &str, here: &'a str) -> Option<&'a str> {
    if !here.starts_with('#') || !before.chars().rev().all(is_space) {
        return None;
    }
    match scan::opening(here) {
        Kind::Heading { title, .. } => Some(title),
        _ => None,
    }
}
