//! The lessons in files that people and other tools keep.

use instinct_core::{Entry, Format};

use super::memory::LAYOUT;
use crate::{
    edit::{Edit, span_of},
    escape,
    page::Page,
    reader::Reader,
    syntax::{self, Addition, Syntax},
};

/// A file of lessons or instructions.
pub(crate) struct Lessons;

pub(crate) use Lessons as Note;

pub(super) fn entry(content: &str) -> Entry {
    Entry::new(Format::Outline, escape::read(content, &[]))
}

impl Syntax for Lessons {
    fn read(&self, reader: &mut Reader<'_>) {
        LAYOUT.read(reader, |bullet| (!bullet.nested).then(|| Ok(entry(bullet.content))), |_| None);
    }

    fn fit(&self, entry: &mut Entry) {
        syntax::fit_lines(entry);
        syntax::narrow(entry, Format::Outline, |entry, was| entry.reason = was.reason);
    }

    fn render(&self, entry: &Entry) -> String {
        format!("- {}\n", escape::write(&entry.text, &[]))
    }

    fn update(&self, raw: &str, _: &Entry, new: &Entry) -> Vec<Edit> {
        vec![Edit::replace(span_of(raw, LAYOUT.content(raw)), escape::write(&new.text, &[]))]
    }

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        LAYOUT.insert_by_category(page, additions)
    }
}
