//! Keeps the comments in a key's lines when its value is replaced or removed.

use foldhash::HashMap;

use super::scalar;
use crate::{
    inline::{is_space, trim, trim_end},
    scan,
};

/// A line of a value, split at its comment.
struct SplitLine<'a> {
    yaml: &'a str,
    /// With the space before it.
    comment: &'a str,
}

/// `new` with the comments of `old`. Each is the YAML after the colon of a key, `indent` spaces in.
///
/// A comment stays with the key's line or with its item. One whose item is gone follows the value.
pub(super) fn carry(old: &str, new: &str, indent: usize) -> String {
    let mut old = split_lines(old, indent).into_iter();
    let mut new = new.split('\n');
    let mut out = commented(new.next().unwrap_or_default(), old.next().as_ref());
    let below: Vec<_> = old.collect();
    // Each line of YAML, after the comment lines above it.
    let mut groups: Vec<_> = below.split_inclusive(|line| !line.yaml.is_empty()).collect();
    let items = groups.iter().enumerate().rev();
    let items = items.filter_map(|(at, group)| Some((item(group.last()?.yaml), at)));
    let mut places: HashMap<_, _> = items.filter(|(item, _)| !item.is_empty()).collect();
    for line in new {
        let group = places.remove(&item(line)).map(|at| std::mem::take(&mut groups[at]));
        let (own, above) = group.and_then(<[_]>::split_last).unzip();
        let above = above.into_iter().flatten().filter(|line| !line.comment.is_empty());
        out.extend(above.flat_map(|line| ["\n", line.comment]));
        out.extend(["\n", &commented(line, own)]);
    }
    out.extend(on_own_lines(groups.into_iter().flatten(), indent).map(|line| format!("\n{line}")));
    out
}

/// `line` with the comment of `old`, and with its quotes, which show that a comment is meant.
fn commented(line: &str, old: Option<&SplitLine<'_>>) -> String {
    let Some(old) = old.filter(|old| !old.comment.is_empty()) else { return line.into() };
    let (margin, value) = line.split_at(line.len() - value_of(line).len());
    let is_bare = !value.is_empty() && !value.starts_with(['"', '\'', '[', '{', '|', '>']);
    if is_bare && value_of(old.yaml).starts_with(['"', '\'']) {
        return [margin, &scalar::in_quotes(value), old.comment].concat();
    }
    [line, old.comment].concat()
}

/// A line without its indentation and the dash of an item.
fn value_of(line: &str) -> &str {
    let line = line.trim_start_matches(is_space);
    line.strip_prefix("- ").unwrap_or(line).trim_start_matches(is_space)
}

/// The comments of a key that goes, as whole lines.
pub(super) fn left_by(old: &str, indent: usize) -> String {
    on_own_lines(split_lines(old, indent).iter(), indent).map(|line| line + "\n").collect()
}

fn on_own_lines<'a>(
    lines: impl Iterator<Item = &'a SplitLine<'a>>,
    indent: usize,
) -> impl Iterator<Item = String> {
    let comments = lines.map(|line| trim(line.comment)).filter(|comment| !comment.is_empty());
    comments.map(move |comment| format!("{:indent$}{comment}", ""))
}

/// What a line says, however it is quoted.
fn item(yaml: &str) -> String {
    trim(yaml).strip_prefix("- ").map_or_else(|| trim(yaml).into(), |item| scalar::read(item).text)
}

fn split_lines(value: &str, key_indent: usize) -> Vec<SplitLine<'_>> {
    // Lines that are further in than `literal` are the text of a block scalar.
    let mut quote = None;
    let mut literal = None;
    let part = |(nth, line): (usize, scan::Line<'_>)| {
        let whole = trim_end(value[line.span].trim_end_matches(['\n', '\r']));
        if literal.is_some_and(|indent| whole.is_empty() || line.indent > indent) {
            return SplitLine { yaml: whole, comment: "" };
        }
        let start = comment_start(whole, &mut quote).filter(|at| nth > 0 || *at > 0);
        let yaml = trim_end(&whole[..start.unwrap_or(whole.len())]);
        let indent = if nth == 0 { key_indent } else { line.indent };
        literal = if quote.is_none() && opens_literal(yaml) { Some(indent) } else { None };
        SplitLine { yaml, comment: &whole[yaml.len()..] }
    };
    scan::lines(value).enumerate().map(part).collect()
}

/// `quote` is the mark of a quotation that is open, which it may be from one line to the next.
fn comment_start(line: &str, quote: &mut Option<char>) -> Option<usize> {
    let mut chars = line.char_indices().peekable();
    let mut last = None;
    while let Some((at, c)) = chars.next() {
        match (*quote, c) {
            (Some('"'), '\\') => _ = chars.next(),
            (Some('\''), '\'') if chars.next_if(|(_, next)| *next == c).is_some() => {}
            (Some(mark), _) => *quote = Some(mark).filter(|mark| *mark != c),
            (None, '#') if at == 0 || line[..at].ends_with(is_space) => return Some(at),
            (None, '"' | '\'') if last.is_none_or(|last| "-:,[{".contains(last)) => {
                *quote = Some(c)
            }
            (None, _) => {}
        }
        last = if is_space(c) { last } else { Some(c) };
    }
    None
}

fn opens_literal(yaml: &str) -> bool {
    let bare = yaml.trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-'));
    let before = bare.strip_suffix(['|', '>']).map(trim);
    before.is_some_and(|before| before.is_empty() || before.ends_with(['-', ':']))
}
