//! Files that hold no entries, and are read only for what they say.

use instinct_core::{Entry, Format};

use crate::{
    clauses::Clauses,
    edit::Edit,
    grammar, inline,
    page::Page,
    reader::Reader,
    scan,
    syntax::{Addition, Syntax},
};

pub(crate) struct Prose;

impl Syntax for Prose {
    fn read(&self, reader: &mut Reader<'_>) {
        let mut blocks = scan::scan(reader.text);
        while reader.next(&mut blocks).is_some() {}
    }

    fn has_guards(&self) -> bool {
        false
    }

    fn render(&self, _: &Entry) -> String {
        String::new()
    }

    fn update(&self, _: &str, _: &Entry, _: &Entry) -> Vec<Edit> {
        Vec::new()
    }

    fn insert(&self, _: &Page, _: &[Addition<'_>]) -> Vec<Edit> {
        Vec::new()
    }
}

/// Each bullet and line of prose as a rule would be worded, and each of their sentences too.
pub(crate) fn statements(text: &str) -> Vec<Entry> {
    let mut found = Vec::new();
    for block in scan::scan(text).after_front_matter() {
        let Some(content) = block.kind.prose() else { continue };
        let content = inline::trailing_comments(content).0;
        let whole = Clauses::parse(grammar::label(content).map_or(content, |(_, rest)| rest));
        let entry = whole.entry(Format::Memory);
        let parts: Vec<_> = entry.text.split(" — ").flat_map(|part| part.split(". ")).collect();
        if entry.trigger.is_none() && parts.len() > 1 {
            found.extend(parts.into_iter().map(|part| Entry::new(Format::Memory, part)));
        }
        found.push(entry);
    }
    found
}
