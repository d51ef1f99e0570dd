//! Writes a group as a learning.

use super::groups::Group;
use crate::{
    model::{
        command::{Doc, DocSection},
        error::Error,
    },
    project::draft::Draft,
    rules::doc,
};

pub(super) fn write(
    draft: &mut Draft<'_>,
    path: String,
    group: &Group,
    advice: &[String],
    sources: &[String],
) -> Result<(), Error> {
    // Unlike `Doc::list`, this never lets a lesson open a fence.
    let list =
        |lines: &[String]| -> String { lines.iter().map(|line| format!("- {line}\n")).collect() };
    let (title, count) = (group.title(), group.keys.len());
    let convention = Doc::learning(&title)
        .category("conventions")
        .confidence(group.confidence)
        .section(DocSection::Context, format!("Work on {title}."))
        .section(DocSection::Pattern, list(advice))
        .section(DocSection::Rationale, format!("{count} instincts have held in practice."))
        .section(DocSection::References, list(sources));
    doc::add_at(draft, &convention, path)
}
