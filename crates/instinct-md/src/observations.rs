//! `observations.md`: sections headed `## Observation: <date> - <skill>`, with labelled lines.

use std::collections::BTreeMap;

use nom::{
    Parser,
    combinator::{rest, verify},
};

use crate::{
    Diagnostic, card,
    edit::{self, Edit, Span},
    escape,
    grammar::{self, between},
    inline,
    scan::{self, Kind},
};

const TITLE: &str = "# Observations\n";
const HEADING: &str = "Observation:";

/// One section of the file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Observation {
    /// The date in its heading, as it is written.
    pub date: String,
    /// The skill in its heading.
    pub skill: String,
    /// Its first line, from 1; 0 until it is written.
    pub line: usize,
    /// Its first line of prose, for a section that someone wrote freely.
    pub prose: Option<String>,
    fields: Vec<Field>,
    /// Where its heading starts, if it is in the file.
    start: usize,
    is_removed: bool,
    /// The end of its last line of content. `None` until it is written.
    end: Option<usize>,
}

#[derive(Clone, Debug)]
struct Field {
    label: String,
    value: String,
    /// Where its value is, if it is in the file.
    span: Option<Span>,
    changed: bool,
}

impl Observation {
    /// A section with nothing but its heading.
    pub fn new(date: String, skill: String) -> Self {
        Self { date, skill, ..Self::default() }
    }

    /// The value of each line with this label, in any case.
    pub fn values<'a>(&'a self, label: &'a str) -> impl Iterator<Item = &'a str> {
        let fields = self.fields.iter().filter(move |f| f.label.eq_ignore_ascii_case(label));
        fields.map(|field| field.value.as_str()).filter(|value| !value.is_empty())
    }

    /// Each label with its value, in order.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.iter().map(|field| (field.label.as_str(), field.value.as_str()))
    }

    /// Gives the first line with this label a value, or adds one.
    pub fn set(&mut self, label: &str, value: &str) {
        match self.fields.iter_mut().find(|field| field.label.eq_ignore_ascii_case(label)) {
            Some(field) if field.value == value => {}
            Some(field) => (field.value, field.changed) = (inline::one_line(value), true),
            None => self.push(label, value),
        }
    }

    /// Adds a line.
    pub fn push(&mut self, label: &str, value: &str) {
        let value = inline::one_line(value);
        self.fields.push(Field { label: label.into(), value, span: None, changed: true });
    }

    /// Leaves it out of the revised text.
    pub fn remove(&mut self) {
        self.is_removed = true;
    }

    fn new_lines(&self) -> String {
        let new = self.fields.iter().filter(|field| field.span.is_none());
        new.map(|field| format!("- {}: {}\n", field.label, escape::write(&field.value, &[])))
            .collect()
    }

    fn read_line(&mut self, text: &str, content: &str, is_heading: bool) {
        let content = inline::trailing_comments(content).0;
        match labelled(content) {
            Some((label, value)) => self.fields.push(Field {
                label: label.into(),
                value: escape::read(value, &[]),
                span: Some(edit::span_of(text, value)),
                changed: false,
            }),
            None if is_heading || self.prose.is_some() => {}
            None => self.prose = Some(escape::read(content, &[])),
        }
    }
}

/// `Label: value`, with the label or the whole line in bold or not.
fn labelled(content: &str) -> Option<(&str, &str)> {
    grammar::label(content).or_else(|| {
        let bold = content.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
        let is_word = |label: &str| label.chars().all(char::is_alphabetic);
        let mut plain = (verify(between("", ":").map(str::trim), is_word), rest.map(str::trim));
        plain.parse(bold.unwrap_or(content)).ok().map(|(_, field)| field)
    })
}

/// The file. Only the values that were set and the lines that were added change in it.
///
/// ```
/// let mut file = instinct_md::internal::Observations::parse("## Observation: 2026-06-12 - tdd\n**Status:** PENDING REVIEW\n".into());
/// file.sections[0].set("Status", "APPLIED");
/// assert_eq!(file.revised()?, "## Observation: 2026-06-12 - tdd\n**Status:** APPLIED\n");
/// # Ok::<(), instinct_md::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Observations {
    /// Its sections in order. One that is pushed is written at the end.
    pub sections: Vec<Observation>,
    text: String,
}

impl Observations {
    /// Reads the sections. Headings in fences and comments do not count.
    pub fn parse(text: String) -> Self {
        let mut sections = Vec::new();
        let mut inside = false;
        for block in scan::scan(&text) {
            if let Kind::Heading { level: ..=2, title } = block.kind {
                let rest = inline::strip_prefix_ci(title, HEADING);
                inside = rest.is_some();
                sections.extend(rest.map(|rest| {
                    let parts = [" - ", " – ", " — "].iter().find_map(|dash| rest.split_once(dash));
                    let (date, skill) = parts.unwrap_or((rest, ""));
                    let section = Observation::new(date.trim().into(), escape::read(skill, &[]));
                    let (start, end) = (block.span.start, Some(block.span.end));
                    Observation { line: block.line, start, end, ..section }
                }));
                continue;
            }
            if !inside || block.kind.is_unclosed() {
                continue;
            }
            let Some(section) = sections.last_mut() else { continue };
            match block.kind {
                Kind::Blank | Kind::Rule => continue,
                Kind::Heading { title, .. } => section.read_line(&text, title, true),
                Kind::Text(content) | Kind::Bullet { content, .. } => {
                    section.read_line(&text, content, false);
                }
                _ => {}
            }
            section.end = Some(block.span.end);
        }
        Self { sections, text }
    }

    /// Takes out a section, with the blank line above it.
    fn removal(&self, start: usize, end: usize) -> Edit {
        let above = self.text.get(..start).unwrap_or_default();
        let mut blanks = ["\r\n", "\n"].into_iter();
        let blank = blanks.find(|end| above.strip_suffix(end).is_some_and(|s| s.ends_with('\n')));
        Edit::replace(start - blank.map_or(0, str::len)..end, String::new())
    }

    /// The text with the changes.
    ///
    /// # Errors
    /// If a new section would land in an open fence or comment. The diagnostic still needs its path.
    pub fn revised(&self) -> Result<String, Diagnostic> {
        if self.sections.iter().any(|section| section.end.is_none()) {
            card::check_end(&self.text, "unclosed")?;
        }
        let (mut edits, mut added) = (Vec::new(), BTreeMap::<usize, String>::new());
        for section in &self.sections {
            if section.is_removed {
                edits.extend(section.end.map(|end| self.removal(section.start, end)));
                continue;
            }
            for Field { value, span, .. } in section.fields.iter().filter(|field| field.changed) {
                let value = escape::write(value, &[]);
                edits.extend(span.clone().map(|span| Edit::replace(span, value)));
            }
            let mut lines = section.new_lines();
            if section.end.is_none() {
                let name = inline::one_line(&format!("{} - {}", section.date, section.skill));
                lines = format!("\n## {HEADING} {}\n\n{lines}", escape::write(&name, &[]));
            }
            if !lines.is_empty() {
                *added.entry(section.end.unwrap_or(self.text.len())).or_default() += &lines;
            }
        }
        for (at, lines) in added {
            let lead = match self.text.get(..at).and_then(|above| above.chars().next_back()) {
                None => TITLE,
                Some('\n' | '\r') => "",
                Some(_) => "\n",
            };
            edits.push(Edit::insert(at, format!("{lead}{lines}")));
        }
        Ok(edit::apply(&self.text, edits))
    }
}
