//! A text and what was read from it.

use std::collections::BTreeMap;

use instinct_core::Entry;

use crate::{Diagnostic, edit::Span, format::Lead, guard::Attached};

/// An entry and its place in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Item {
    /// What it says.
    pub entry: Entry,
    /// Its first line, from 1.
    pub line: usize,
    /// Its whole lines, as byte offsets into the text.
    pub span: std::ops::Range<usize>,
}

/// What a format needs to know of a file in order to edit it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    pub(crate) path: String,
    pub(crate) text: String,
    pub(crate) items: Vec<Item>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Why the file must not be written to.
    pub(crate) obstacle: Option<Box<Diagnostic>>,
    /// Whether its items are all that is known of it.
    pub(crate) is_recalled: bool,
    /// The start of a fence or comment that is never closed.
    pub(crate) unclosed: Option<usize>,
    /// The lead that an item stands below, by the start of its span.
    pub(crate) leads: BTreeMap<usize, Lead>,
    /// The comments that give the items guards, in order.
    pub(crate) guards: Vec<Attached>,
}

impl Page {
    /// The part of the text in which a new entry would be read as one.
    pub(crate) fn open_text(&self) -> &str {
        self.slice(0..self.unclosed.unwrap_or(self.text.len()))
    }

    pub(crate) fn slice(&self, span: Span) -> &str {
        self.text.get(span).unwrap_or_default()
    }

    /// The items that start within `span`.
    pub(crate) fn items_in(&self, span: &Span) -> &[Item] {
        let before = |at| self.items.partition_point(|item| item.span.start < at);
        self.items.get(before(span.start)..before(span.end)).unwrap_or_default()
    }

    /// Forbids writing to the file.
    pub(crate) fn obstruct(&mut self, problem: Diagnostic, line: usize) {
        let problem = problem.at(&self.path, line);
        self.obstacle.get_or_insert_with(|| problem.clone().into());
        self.diagnostics.push(problem);
    }
}
