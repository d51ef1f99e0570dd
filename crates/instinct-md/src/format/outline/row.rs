//! A table's row as a lesson. The header says what each cell is to it.

use instinct_core::{Entry, Format};

use super::{
    parts::below_title,
    words::{self, Role},
};
use crate::{
    edit::{Edit, span_of},
    escape,
    inline::{non_empty, trim},
};

/// Later columns are left out, so that a wide header does not slow every row.
const MAX_HEADER_CHARS: usize = 1000;

fn cells(row: &str) -> impl Iterator<Item = &str> {
    let row = trim(row);
    let mut is_escaped = false;
    let is_border = move |c| {
        let is_border = c == '|' && !is_escaped;
        is_escaped = c == '\\';
        is_border
    };
    row.strip_prefix('|').unwrap_or(row).split(is_border).map(trim)
}

fn read(cell: &str) -> String {
    escape::read(cell, &[]).replace("\\|", "|")
}

pub(super) fn entry(header: &str, row: &str) -> Entry {
    let header =
        header.char_indices().nth(MAX_HEADER_CHARS).map_or(header, |(at, _)| &header[..at]);
    let filled = cells(header).zip(cells(row)).filter(|(_, cell)| words::count(cell) > 0);
    let columns: Vec<_> =
        filled.map(|(name, cell)| (words::role(name), name, read(cell))).collect();
    let has_advice = columns.iter().any(|(role, ..)| *role == Role::Advice);
    let has_ban =
        columns.iter().any(|(role, name, _)| *role == Role::Unknown && words::is_ban(name));
    let mut text = String::new();
    let mut reason = String::new();
    let mut story = Vec::new();
    for (role, name, cell) in columns {
        match role {
            Role::Reason => reason = below_title(reason, &cell),
            Role::Record => story.push(format!("{name}: {cell}")),
            Role::Story if has_advice => story.push(format!("{name}: {cell}")),
            // Which cell is the bad practice is known only from its column.
            _ if has_ban => {
                let joint = if text.is_empty() { "" } else { "; " };
                text.extend([joint, name, ": ", &cell]);
            }
            _ => text = below_title(text, &cell),
        }
    }
    let mut entry = Entry::new(Format::Outline, text);
    entry.reason = non_empty(reason);
    if !story.is_empty() {
        entry.details_mut().body = Some(story.join("\n"));
    }
    entry
}

/// Puts the new text in the last cell that the old one came from. The cells before it stay if the
/// new text begins as the old one did.
pub(super) fn reword(row: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
    let write = |cell, text: &str| {
        Edit::replace(span_of(row, cell), escape::write(text, &[]).replace('|', "\\|"))
    };
    let filled: Vec<_> = cells(row).filter(|cell| words::count(cell) > 0).collect();
    let mut edits = Vec::new();
    if let Some(cell) = filled.iter().find(|cell| Some(read(cell)) == old.reason) {
        edits.push(write(cell, new.reason.as_deref().unwrap_or("")));
    }
    let Some(last) = filled.iter().rposition(|cell| old.text.ends_with(&read(cell))) else {
        return edits;
    };
    let start = &old.text[..old.text.len() - read(filled[last]).len()];
    if let Some(rest) = new.text.strip_prefix(start) {
        edits.push(write(filled[last], rest));
        return edits;
    }
    let earlier = filled[..last]
        .iter()
        .filter(|cell| start.contains(below_title(read(cell), " ").trim_end()));
    edits.extend(earlier.map(|cell| write(cell, "")));
    edits.push(write(filled[last], &new.text));
    edits
}
