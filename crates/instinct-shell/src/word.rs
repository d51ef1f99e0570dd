//! Resolves the quotes and escapes of words.

use tree_sitter::Node;

use crate::syntax::{children, text};

/// Stands for an expansion. It is one itself, so it stays unknown when `eval` reads it again.
pub(crate) const UNKNOWN: &str = "${_}";

/// Stands for the working folder, however the line spells it.
pub(crate) const WORKING_FOLDER: &str = "${PWD}";

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A program's name, without its folder or the ending that Windows gives it.
pub(crate) fn base_name(program: &str) -> &str {
    let name = file_name(program);
    match name.rsplit_once('.') {
        Some((stem, "exe" | "cmd" | "bat" | "ps1")) => stem,
        _ => name,
    }
}

fn expansion(spelling: &str) -> &'static str {
    match spelling.trim_start() {
        "$PWD" | "${PWD}" | "$(pwd)" | "`pwd`" => WORKING_FOLDER,
        _ => UNKNOWN,
    }
}

/// The words that `nodes` spell. Nodes with no space between them are one word.
pub(crate) fn words(nodes: &[Node<'_>], source: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut end = 0;
    for &node in nodes {
        let gap = source.get(end..node.start_byte());
        match (words.last_mut(), gap) {
            (Some(last), Some("" | "\\\n")) => last.push_str(&resolve(node, source)),
            _ => words.push(resolve(node, source)),
        }
        end = node.end_byte();
    }
    words
}

fn resolve(node: Node<'_>, source: &str) -> String {
    let spelling = text(node, source);
    match node.kind() {
        "command_name" | "concatenation" | "translated_string" | "variable_assignment" => {
            children(node).into_iter().map(|part| resolve(part, source)).collect()
        }
        "raw_string" => inside(spelling, 1).to_owned(),
        "ansi_c_string" => resolve_c_escapes(inside(spelling, 2)),
        "string" => double_quoted(node, source),
        // The mark of a translated string, `$"…"`.
        "$" if source.as_bytes().get(node.end_byte()) == Some(&b'"') => String::new(),
        "word" | "number" | "variable_name" | "regex" => unescape(spelling.trim_start(), |_| true),
        _ if !node.is_named() => spelling.to_owned(),
        _ => expansion(spelling).to_owned(),
    }
}

/// What lies between an opening quote of `opening` bytes and the closing one.
pub(crate) fn inside(quoted: &str, opening: usize) -> &str {
    quoted.get(opening..quoted.len().saturating_sub(1)).unwrap_or_default()
}

fn double_quoted(node: Node<'_>, source: &str) -> String {
    let literal = |from: usize, to: usize| {
        unescape(source.get(from..to).unwrap_or_default(), |c| "$`\"\\".contains(c))
    };
    let mut word = String::new();
    let mut from = node.start_byte() + 1;
    for part in children(node) {
        if part.is_named() && part.kind() != "string_content" {
            // The parser counts the space before an expansion as part of it.
            let space = text(part, source).len() - text(part, source).trim_start().len();
            word += &literal(from, part.start_byte() + space);
            word += expansion(text(part, source));
            from = part.end_byte();
        }
    }
    word + &literal(from, node.end_byte().saturating_sub(1))
}

/// Joins continued lines, and drops the backslash before each character that `is_special`.
pub(crate) fn unescape(text: &str, is_special: fn(char) -> bool) -> String {
    let mut plain = String::new();
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        if c != '\\' {
            plain.push(c);
            continue;
        }
        match chars.next() {
            Some('\n') => {}
            Some(next) if is_special(next) => plain.push(next),
            Some(next) => plain.extend([c, next]),
            None => plain.push(c),
        }
    }
    plain
}

/// Resolves the escapes of `$'…'`, `printf` and `echo -e`.
pub(crate) fn resolve_c_escapes(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, escape)) = text.split_once('\\') {
        plain.push_str(before);
        let (c, rest) = c_escape(escape).unwrap_or(('\\', escape));
        plain.push(c);
        text = rest;
    }
    plain + text
}

/// The character that the text after a backslash stands for, and the text after that.
fn c_escape(escape: &str) -> Option<(char, &str)> {
    let rest = escape.get(1..)?;
    match escape.chars().next()? {
        'n' => Some(('\n', rest)),
        't' => Some(('\t', rest)),
        'r' => Some(('\r', rest)),
        c @ ('\\' | '\'' | '"') => Some((c, rest)),
        'x' => code_point(rest, 16, 2),
        'u' => code_point(rest, 16, 4),
        'U' => code_point(rest, 16, 8),
        _ => code_point(escape, 8, 3),
    }
}

fn code_point(text: &str, radix: u32, max_digits: usize) -> Option<(char, &str)> {
    let length = text.chars().take(max_digits).take_while(|c| c.is_digit(radix)).count();
    let (digits, rest) = text.split_at(length);
    Some((char::from_u32(u32::from_str_radix(digits, radix).ok()?)?, rest))
}
