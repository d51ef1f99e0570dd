//! The body of a doc, as sections under headings.

use std::{collections::VecDeque, fmt};

use foldhash::HashMap;

use crate::{
    edit::{Edit, Span},
    escape::{self, Hazard},
    inline::paragraphs,
    scan::{self, Kind},
    syntax::ends_in_gap,
};

/// A section's text may have subheadings, which do not end it, but no other block syntax.
const SECTION: Hazard =
    Hazard::anywhere(|before, here| escape::BLOCK.is_at(before, here) && !here.starts_with("###"));

/// The Markdown below a doc's title, to be changed section by section. Headings match by their
/// letters and digits alone.
///
/// ```
/// use instinct_md::internal::Outline;
///
/// let mut outline = Outline::parse("## Problem\nIt hangs.\n\n## Prevention\nTest it.");
/// outline.set("Solution", "## Add a time-out", &["Prevention"]);
/// assert_eq!(outline.headings().collect::<Vec<_>>(), ["Problem", "Solution", "Prevention"]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Outline {
    sections: Vec<Section>,
}

#[derive(Clone, Debug)]
struct Section {
    /// 0 for the text above the first heading.
    level: usize,
    heading: String,
    text: String,
}

impl Outline {
    /// Splits a body that is already in a doc.
    pub fn parse(body: &str) -> Self {
        let section = |part: Part<'_>| Section {
            level: part.level,
            heading: part.heading.into(),
            text: paragraphs(&body[part.text]),
        };
        Self { sections: parts(body).into_iter().map(section).collect() }
    }

    /// Splits Markdown from outside. It keeps its structure, but cannot import a file, pass for a
    /// git conflict or hide what follows it.
    pub fn admit(markdown: &str) -> Self {
        let markdown = paragraphs(markdown);
        let safe = scan::scan(&markdown).map(|block| {
            let raw = &markdown[block.span];
            match block.kind {
                Kind::Fence { closed: true } | Kind::Comment { closed: true } => raw.into(),
                Kind::Text(_) if block.indent >= 4 => raw.into(),
                Kind::Fence { .. } | Kind::Comment { .. } | Kind::Conflict => {
                    escape::write_paragraphs(raw, &[escape::BLOCK])
                }
                _ => escape::write_paragraphs(raw, &[]),
            }
        });
        Self::parse(&safe.collect::<String>())
    }

    /// The headings of its sections, in order.
    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.sections.iter().filter(|s| s.level > 0).map(|section| section.heading.as_str())
    }

    /// What it says, without the headings.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.sections.iter().map(|section| section.text.as_str())
    }

    /// Each heading with its text. The text above the first has an empty one.
    pub fn sections(&self) -> impl Iterator<Item = (&str, &str)> {
        self.sections.iter().map(|section| (section.heading.as_str(), section.text.as_str()))
    }

    /// Whether it has a section with this heading.
    pub fn has(&self, heading: &str) -> bool {
        self.position(heading).is_some()
    }

    /// Gives a section this text, which cannot end the section. A new one goes above the first of
    /// the `later` headings that is there, else at the end.
    pub fn set(&mut self, heading: &str, text: &str, later: &[&str]) {
        let text = escape::write_paragraphs(&paragraphs(text), &[SECTION]);
        match self.position(heading) {
            Some(at) => self.sections[at].text = text,
            None => {
                let next = later.iter().find_map(|heading| self.position(heading));
                let section = Section { level: self.level(), heading: heading.into(), text };
                self.sections.insert(next.unwrap_or(self.sections.len()), section);
            }
        }
    }

    /// Takes over the sections of `newer`, and keeps the rest. Text with no heading replaces no
    /// section: it joins what stands above the first.
    pub fn absorb(&mut self, newer: Self) {
        let (level, mut places) = (self.level(), places(self.sections.iter().map(|s| &*s.heading)));
        let mut opening = None;
        for section in newer.sections {
            match places.get_mut(&name(&section.heading)).and_then(VecDeque::pop_front) {
                _ if section.level == 0 => opening = Some(section),
                Some(at) => self.sections[at].text = section.text,
                None => self.sections.push(Section { level, ..section }),
            }
        }
        match (opening, self.sections.first_mut().filter(|first| first.level == 0)) {
            (Some(new), Some(old)) if new.text.contains(&old.text) => old.text = new.text,
            (Some(new), Some(old)) if old.text.contains(&new.text) => {}
            (Some(new), Some(old)) => old.text.extend(["\n\n", &new.text]),
            (Some(new), None) => self.sections.insert(0, new),
            (None, _) => {}
        }
    }

    fn position(&self, heading: &str) -> Option<usize> {
        let wanted = name(heading);
        self.sections.iter().position(|section| name(&section.heading) == wanted)
    }

    fn level(&self) -> usize {
        self.sections.iter().map(|s| s.level).filter(|level| *level > 0).max().unwrap_or(2)
    }

    /// Edits after which `raw`, a body as it is in its file, says what this outline does. A section
    /// that says so already keeps every byte.
    pub(crate) fn edits(&self, raw: &str) -> Vec<Edit> {
        let old = parts(raw);
        let mut places = places(old.iter().map(|part| part.heading));
        let mut edits = Vec::new();
        let mut next = 0;
        let mut gap_at_end = ends_in_gap(raw) && !raw.is_empty();
        for section in &self.sections {
            let place = places.get_mut(&name(&section.heading)).and_then(VecDeque::pop_front);
            match (place.filter(|at| *at >= next), old.get(next)) {
                (Some(at), _) => {
                    edits.extend(old[next..at].iter().map(|gone| Edit::delete(gone.span.clone())));
                    edits.extend(old[at].rewrite(raw, &section.text));
                    next = at + 1;
                }
                (None, Some(below)) => {
                    edits.push(Edit::insert(below.span.start, format!("{section}\n\n")))
                }
                (None, None) => {
                    let gap = if std::mem::take(&mut gap_at_end) { "" } else { "\n" };
                    edits.push(Edit::insert(raw.len(), format!("{gap}{section}\n")));
                }
            }
        }
        edits.extend(old[next..].iter().map(|gone| Edit::delete(gone.span.clone())));
        edits
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.level > 0 {
            let gap = if self.text.is_empty() { "" } else { "\n\n" };
            write!(f, "{} {}{gap}", "#".repeat(self.level), self.heading)?;
        }
        f.write_str(&self.text)
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sections: Vec<_> = self.sections.iter().map(Section::to_string).collect();
        f.write_str(&sections.join("\n\n"))
    }
}

/// The letters and digits of a heading, in lower case: what two headings are matched by.
pub(crate) fn name(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn places<'a>(headings: impl Iterator<Item = &'a str>) -> HashMap<String, VecDeque<usize>> {
    let mut places: HashMap<_, VecDeque<_>> = HashMap::default();
    for (at, heading) in headings.enumerate() {
        places.entry(name(heading)).or_default().push_back(at);
    }
    places
}

/// Where a section is.
struct Part<'a> {
    level: usize,
    heading: &'a str,
    span: Span,
    /// From its first line that is not blank to its last. If there is none, just below the heading.
    text: Span,
}

impl Part<'_> {
    fn rewrite(&self, raw: &str, text: &str) -> Option<Edit> {
        if paragraphs(&raw[self.text.clone()]) == text {
            return None;
        }
        let gap = if self.text.is_empty() { "\n" } else { "" };
        let lines = if text.is_empty() { String::new() } else { format!("{gap}{text}\n") };
        Some(Edit::replace(self.text.clone(), lines))
    }
}

/// Sections start at `#` and `##`, or in a body with neither, at its highest headings.
fn parts(body: &str) -> Vec<Part<'_>> {
    let levels = scan::scan(body).filter_map(|block| match block.kind {
        Kind::Heading { level, .. } => Some(level),
        _ => None,
    });
    let deepest = levels.min().unwrap_or(2).max(2);
    let mut parts: Vec<Part<'_>> = Vec::new();
    for scan::Block { kind, span, .. } in scan::scan(body) {
        match (kind, parts.last_mut()) {
            (Kind::Heading { level, title }, _) if level <= deepest => {
                parts.push(Part { level, heading: title, text: span.end..span.end, span })
            }
            (Kind::Blank, Some(part)) => part.span.end = span.end,
            (Kind::Blank, None) => {}
            (_, Some(part)) => {
                let start = if part.text.is_empty() { span.start } else { part.text.start };
                (part.text, part.span.end) = (start..span.end, span.end);
            }
            (_, None) => parts.push(Part { level: 0, heading: "", text: span.clone(), span }),
        }
    }
    parts
}
