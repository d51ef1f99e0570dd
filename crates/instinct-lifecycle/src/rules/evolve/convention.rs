//! Writes a group as a learning.

use instinct_md::{Dialect, Outline};

use super::groups::Found;
use crate::{draft::Draft, layout::Place};

pub(super) fn write(
    draft: &mut Draft<'_>,
    place: Place,
    group: &Found,
    advice: &[String],
    sources: &[String],
) {
    let list = |lines: &[String]| -> String {
        let bullet = |line: &String| match line.starts_with(['#', '>', '-', '*', '~'])
            || line.starts_with("```")
        {
            true => format!("- \\{line}\n"),
            false => format!("- {line}\n"),
        };
        lines.iter().map(bullet).collect()
    };
    let (title, count) = (instinct_md::one_line(&group.title()), group.keys.len());
    let text = format!(
        "## Convention: {title}\n\n\
         **Context**: Work on {title}.\n**Pattern**:\n{}\n\
         **Rationale**: {count} instincts have held in practice.\n**References**:\n{}\n\
         **Confidence**: {}\n**Scope**: project\n**Date**: {}\n",
        list(advice),
        list(sources),
        group.confidence,
        draft.at.today(),
    );
    let text = Outline::admit(&text).to_string();
    draft.write(Place { dialect: Dialect::Prose, ..place }, format!("{}\n", text.trim_end()));
}
