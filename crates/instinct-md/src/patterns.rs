//! `prompt-patterns.md`: records of prompts, and four sections that follow from them.

use crate::{
    card::{self, Card, Field},
    edit::{self, Edit},
    inline,
    scan::{self, Block, Kind},
};

const CATEGORIES: &str = "Pattern Categories";
/// What lies between these is rewritten; all else in a section is the user's.
const OPENS: &str = "<!-- computed from the records -->";
const CLOSES: &str = "<!-- end of computed -->";

/// The file of prompt patterns. Each change gives its new text.
#[derive(Debug)]
pub struct PatternsFile<'a> {
    text: &'a str,
    /// Without those under `## Example Patterns`, whose heading alone stays.
    blocks: Vec<Block<'a>>,
}

impl<'a> PatternsFile<'a> {
    /// The titles of its sections, in order.
    pub const SECTIONS: [&'static str; 5] = [
        "Successful Transformations",
        "Common Missing Information Patterns",
        "User Preference Patterns",
        "Complexity Score Accuracy",
        "Agent Effectiveness",
    ];

    /// Any text will do; an empty one stands for a new file.
    pub fn parse(text: &'a str) -> Self {
        let text = if inline::trim(text).is_empty() { "# Prompt Patterns\n" } else { text };
        let mut in_examples = false;
        let counts = |block: &Block<'_>| match block.kind {
            Kind::Heading { level: ..=2, title } => {
                in_examples = words(title).to_lowercase().starts_with("example");
                true
            }
            _ => !in_examples,
        };
        Self { text, blocks: scan::scan(text).filter(counts).collect() }
    }

    /// The cards whose title starts with a day, outside fences and examples.
    pub fn records(&self) -> Vec<Card> {
        (0..self.blocks.len()).filter_map(|at| self.record_at(at)).collect()
    }

    /// The blocks of fields that a person wrote, outside fences, examples and what is computed.
    /// One starts at a heading, a rule or any of the labels in `openers`.
    pub fn written(&self, openers: &[&str]) -> Vec<Vec<Field>> {
        let mut is_computed = false;
        let runs = self.blocks.split(|block| {
            let line = inline::trim(&self.text[block.span.clone()]);
            is_computed = line == OPENS || (is_computed && line != CLOSES);
            is_computed || matches!(block.kind, Kind::Heading { .. } | Kind::Rule)
        });
        let opens = |field: &Field| openers.iter().any(|l| l.eq_ignore_ascii_case(&field.label));
        let mut written = Vec::new();
        for fields in runs.map(|run| card::fields(self.text, run)) {
            written.extend(fields.chunk_by(|_, next| !opens(next)).map(<[Field]>::to_vec));
        }
        written
    }

    /// With each of the five sections that it lacks.
    pub fn completed(&self) -> String {
        let categories = self.blocks.iter().position(|block| is_titled(block, CATEGORIES));
        let starts = Self::SECTIONS.map(|title| self.start_of(title));
        let mut edits = Vec::new();
        let mut last = String::new();
        for (index, title) in Self::SECTIONS.iter().enumerate() {
            let heading = format!("### {}. {title}\n", index + 1);
            match (starts[index], starts[index..].iter().flatten().next()) {
                (Some(_), _) => {}
                (None, Some(next)) => {
                    edits.push(Edit::insert(self.blocks[*next].span.start, heading + "\n"));
                }
                (None, None) => last.extend(["\n", &heading]),
            }
        }
        if let Some(last) = last.strip_prefix('\n') {
            edits.push(match starts.into_iter().flatten().max().or(categories) {
                Some(start) => card::below(self.text, self.end_of(start), last),
                None => {
                    card::below(self.text, self.text.len(), &format!("## {CATEGORIES}\n\n{last}"))
                }
            });
        }
        edit::apply(self.text, edits)
    }

    /// With one more record at the end of the first section, if it has that.
    pub fn with_record(&self, title: &str, fields: &[Field]) -> String {
        let lines = format!("### {}\n\n{}", card::line(title), paragraphs(fields));
        let end = self.start_of(Self::SECTIONS[0]).map(|start| self.end_of(start));
        edit::apply(
            self.text,
            end.map(|end| card::below(self.text, end, &lines)).into_iter().collect(),
        )
    }

    /// Without any record.
    pub fn without_records(&self) -> String {
        self.without(self.records().into_iter().map(|record| record.span))
    }

    /// Without these fields of any record.
    pub fn without_fields(&self, labels: &[&str]) -> String {
        let goes = |field: &Field| labels.iter().any(|l| l.eq_ignore_ascii_case(&field.label));
        let fields = self.records().into_iter().flat_map(|record| record.fields);
        self.without(fields.filter(goes).map(|field| field.span))
    }

    /// With new figures in the sections after the first.
    pub fn with_figures(&self, figures: &[Vec<Field>; 4]) -> String {
        let edits = Self::SECTIONS[1..].iter().zip(figures).filter_map(|(title, fields)| {
            let start = self.start_of(title)?;
            let lines = format!("{OPENS}\n\n{}\n{CLOSES}\n", paragraphs(fields));
            let section = self.section(start);
            let says = |mark| move |b: &Block<'_>| inline::trim(&self.text[b.span.clone()]) == mark;
            let computed = section.iter().rposition(says(CLOSES)).and_then(|last| {
                let first = section[..last].iter().rfind(|block| says(OPENS)(block))?;
                Some(first.span.start..section[last].span.end)
            });
            if fields.is_empty() {
                return computed.map(|span| self.deletion(span));
            }
            let placeholder = || section.iter().find(|b| is_placeholder(b)).map(|b| b.span.clone());
            Some(match computed.or_else(placeholder) {
                Some(span) => Edit::replace(span, lines),
                None => card::below(self.text, self.end_of(start), &lines),
            })
        });
        edit::apply(self.text, edits.collect())
    }

    fn without(&self, spans: impl Iterator<Item = edit::Span>) -> String {
        edit::apply(self.text, spans.map(|span| self.deletion(span)).collect())
    }

    /// The blank line above goes too, unless text would then run together.
    fn deletion(&self, span: edit::Span) -> Edit {
        let is_apart = scan::line_at(self.text, span.end).is_none_or(|l| l.content.is_empty());
        let above = &self.text[..span.start];
        let blank = ["\r\n\r\n", "\n\n"].into_iter().find(|gap| is_apart && above.ends_with(gap));
        Edit::delete(span.start - blank.map_or(0, |gap| gap.len() / 2)..span.end)
    }

    fn record_at(&self, at: usize) -> Option<Card> {
        let may_be_one = matches!(self.blocks[at].kind, Kind::Heading { level: 3.., .. });
        Card::read(self.text, &self.blocks[at..]).filter(|card| {
            may_be_one && card.dated().is_some() && card.field("Original Prompt").is_some()
        })
    }

    fn start_of(&self, title: &str) -> Option<usize> {
        self.blocks.iter().position(|block| is_titled(block, title))
    }

    /// Records are headings of the sections' own level, so only a known title ends one.
    fn section(&self, start: usize) -> &[Block<'a>] {
        let ends = |block: &Block<'_>| {
            matches!(block.kind, Kind::Heading { level: ..=2, .. })
                || Self::SECTIONS.iter().any(|title| is_titled(block, title))
        };
        let length = self.blocks[start + 1..].iter().take_while(|block| !ends(block)).count();
        &self.blocks[start..=start + length]
    }

    fn end_of(&self, start: usize) -> usize {
        card::content_end(self.section(start)).unwrap_or(self.text.len())
    }
}

fn paragraphs(fields: &[Field]) -> String {
    fields.iter().map(Field::as_paragraph).collect::<Vec<_>>().join("\n")
}

/// A title without its number or emoji.
fn words(title: &str) -> &str {
    title.trim_matches(|c: char| !c.is_alphabetic())
}

fn is_titled(block: &Block<'_>, wanted: &str) -> bool {
    // A record's title starts with a day, and its type may be anything.
    let is_dated = |title: &str| title.bytes().take_while(u8::is_ascii_digit).count() == 4;
    matches!(block.kind, Kind::Heading { title, .. }
        if !is_dated(title) && words(title).eq_ignore_ascii_case(wanted))
}

/// A template's "*No patterns tracked yet.*"
fn is_placeholder(block: &Block<'_>) -> bool {
    matches!(block.kind, Kind::Text(text) if text.starts_with("*No ") && text.contains(" yet."))
}
