//! Writes a group as a learning.

use super::groups::Found;
use crate::{
    command::{Doc, Section},
    draft::Draft,
    error::Error,
    rules::doc,
};

pub(super) fn write(
    draft: &mut Draft<'_>,
    path: String,
    group: &Found,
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
        .section(Section::Context, format!("Work on {title}."))
        .section(Section::Pattern, list(advice))
        .section(Section::Rationale, format!("{count} instincts have held in practice."))
        .section(Section::References, list(sources));
    doc::add_at(draft, &convention, path)
}
