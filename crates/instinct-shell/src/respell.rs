//! Respells valid shell that the parser misreads, so that a second parse gets it right.

use std::ops::Range;

use tree_sitter::{Node, Tree};

use crate::{
    arguments::is_among,
    syntax::{children, text},
};

type Edit = (Range<usize>, &'static str);

/// `source` in words that mean the same, if `tree` shows that it was misread.
pub(crate) fn respelled(tree: &Tree, source: &str) -> Option<String> {
    let mut edits = Vec::new();
    let mut stack = vec![tree.root_node()];
    while let Some(node) = stack.pop() {
        let parts = children(node);
        if is_among(node.kind(), "command file_redirect declaration_command unset_command") {
            edits.extend(parts.windows(2).filter_map(|pair| missed_end(pair[0], pair[1], source)));
        }
        edits.extend(misread_token(node, source));
        stack.extend(parts);
    }
    if edits.is_empty() {
        return None;
    }
    edits.sort_by_key(|(range, _)| range.start);
    let mut respelled = String::new();
    let mut from = 0;
    for (range, replacement) in edits {
        respelled += source.get(from..range.start)?;
        respelled += replacement;
        from = range.end;
    }
    Some(respelled + source.get(from..)?)
}

/// Puts a `;` between two parts of a command that belong to different commands.
///
/// The parser can miss a line's end after a pipeline of three or before a backslash, and it takes
/// the keyword `time` for a program.
fn missed_end(first: Node<'_>, second: Node<'_>, source: &str) -> Option<Edit> {
    let end = first.end_byte();
    let after = source.get(end..)?.trim_start_matches([' ', '\t']);
    let ends_line = after.starts_with('\n') || second.kind() == "comment";
    let times_compound =
        text(first, source) == "time" && is_among(text(second, source), "{ for while until if");
    let is_program = first.kind() == "command_name";
    if first.kind() != "comment" && (ends_line || (is_program && times_compound)) {
        return Some((end..end, ";"));
    }
    None
}

fn misread_token(node: Node<'_>, source: &str) -> Option<Edit> {
    let spelling = text(node, source);
    match node.kind() {
        // In `cat <<E; next`, the `;` is taken for a part of the delimiter.
        "heredoc_start" if spelling.ends_with(';') => {
            Some((node.end_byte() - 1..node.end_byte(), " &&"))
        }
        "heredoc_start" if source.get(node.end_byte()..)?.starts_with(';') => {
            Some((node.end_byte()..node.end_byte() + 1, " &&"))
        }
        // The space between two substitutions in backticks is taken for an empty substitution.
        "word" | "``" => {
            let after_space = spelling.strip_prefix('`')?.trim_start();
            let at = node.end_byte() - after_space.len();
            if after_space.starts_with('`') { Some((at..at, "''")) } else { None }
        }
        _ => None,
    }
}
