//! The Markdown and HTML that a renderer does not draw.

use super::{Hidden, characters};
use crate::{
    edit::{Span, span_of},
    inline,
    scan::{self, Kind},
};

/// A tag of up to so many words is taken for a placeholder, such as `<path to file>`.
const PLACEHOLDER_WORDS: usize = 3;

/// In order, and without overlap.
pub(super) fn find(text: &str) -> Vec<(Span, Hidden)> {
    let (mut found, mut done, mut code_spans) = (Vec::new(), 0, None);
    // A search that finds no end is not made again, which keeps the whole linear.
    let mut ends = Ends { text, missing: Vec::new() };
    for at in memchr::memchr3_iter(b'<', b']', b'&', text.as_bytes()) {
        let here = &text[at..];
        if at < done || here.starts_with("] ") || is_escaped(text, at) {
            continue;
        }
        if inline::within(code_spans.get_or_insert_with(|| code(text)), at) {
            continue;
        }
        let hidden = match here.as_bytes() {
            [b'<', b'!', b'-', b'-', ..] => Some((at..comment_end(text, at), Hidden::Comment)),
            [b'<', ..] => html(&mut ends, at).map(|span| (span, Hidden::Html)),
            [b']', ..] => link(text, done, at).map(|span| (span, Hidden::Link)),
            _ => entity(here).map(|(length, c)| (at..at + length, Hidden::Characters(c))),
        };
        if let Some((span, kind)) = hidden {
            done = span.end;
            found.push((span, kind));
        }
    }
    found
}

/// The closed fences and the code spans, in order. A span never leaves its line here, so that a
/// stray backtick cannot shelter the next block.
pub(super) fn code(text: &str) -> Vec<Span> {
    let mut code = Vec::new();
    if !text.contains('`') && !text.contains("~~~") {
        return code;
    }
    let mut lines = text.split('\n');
    let mut fences_close = true;
    while let Some(line) = lines.next() {
        let (start, opener) = (span_of(text, line).start, inline::trim(line));
        if fences_close && matches!(scan::opening(opener), Kind::Fence { .. }) {
            let (mut later, closes) = (lines.clone(), scan::closes_fence(opener));
            if let Some(last) = later.by_ref().map(inline::trim).find(|line| closes(line)) {
                code.push(start..span_of(text, last).end);
                lines = later;
                continue;
            }
            fences_close = false;
        }
        let spans = inline::code_spans(line).into_iter().filter(|s| !is_escaped(line, s.start));
        code.extend(spans.map(|span| start + span.start..start + span.end));
    }
    code
}

pub(super) fn is_escaped(text: &str, at: usize) -> bool {
    text[..at].bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1
}

struct Ends<'a> {
    text: &'a str,
    missing: Vec<String>,
}

impl Ends<'_> {
    /// Where the next `mark` ends, whatever its case.
    fn after(&mut self, from: usize, mark: &str) -> Option<usize> {
        if self.missing.len() > 32 || self.missing.iter().any(|missing| missing == mark) {
            return None;
        }
        let mut windows = self.text.as_bytes()[from..].windows(mark.len());
        let found = windows.position(|window| window.eq_ignore_ascii_case(mark.as_bytes()));
        if found.is_none() {
            self.missing.push(mark.into());
        }
        Some(from + found? + mark.len())
    }
}

/// A comment with no end may have lost it when the text was cut, so it takes the rest.
fn comment_end(text: &str, at: usize) -> usize {
    let rest = &text[at + "<!".len()..];
    rest.find("-->").map_or(text.len(), |close| at + "<!".len() + close + "-->".len())
}

fn html(ends: &mut Ends<'_>, at: usize) -> Option<Span> {
    let here = &ends.text[at + 1..];
    for (open, close) in [("?", "?>"), ("![CDATA[", "]]>")] {
        if here.starts_with(open) {
            return Some(at..ends.after(at + 2, close)?);
        }
    }
    let named = here.strip_prefix(['/', '!']).unwrap_or(here);
    let rest = named.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
    let name = named[..named.len() - rest.len()].to_ascii_lowercase();
    if !name.starts_with(char::is_alphabetic) || !rest.starts_with([' ', '\t', '\r', '\n', '>']) {
        return None;
    }
    let span = span_of(ends.text, attributes(rest)?);
    let said = ends.text[span.clone()].to_ascii_lowercase();
    let packed: String = said.split_whitespace().collect();
    let is_undrawn = matches!(name.as_str(), "script" | "style" | "template" | "noscript")
        || said.split([' ', '\t', '\n', '=']).any(|word| word == "hidden")
        || ["display:none", "visibility:hidden", "font-size:0"].iter().any(|s| packed.contains(s));
    if is_undrawn && let Some(end) = ends.after(span.end, &format!("</{name}>")) {
        return Some(at..end);
    }
    let has_words = said.split_whitespace().count() >= PLACEHOLDER_WORDS
        || ["title=", "alt="].iter().any(|key| packed.contains(key));
    has_words.then_some(span)
}

/// What stands between a tag's name and its `>`, if HTML would take it for attributes.
fn attributes(rest: &str) -> Option<&str> {
    let (mut quote, mut previous) = (None, ' ');
    for (at, c) in rest.char_indices() {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') if previous == '=' => quote = Some(c),
            (None, '>') => return Some(&rest[..at]),
            _ if c.is_ascii_alphanumeric() || c.is_ascii_whitespace() || "_:.-=/".contains(c) => {}
            _ => return None,
        }
        if !c.is_whitespace() {
            previous = c;
        }
    }
    None
}

/// What the link whose label ends at `at` hides. Its label starts after `earliest`.
fn link(text: &str, earliest: usize, at: usize) -> Option<Span> {
    let after = text[at..].strip_prefix("](").or_else(|| text[at..].strip_prefix("]:"))?;
    let open = earliest + text[earliest..at].rfind(['[', ']'])?;
    let label = text[open..at].strip_prefix('[')?;
    let target = after.trim_start_matches(' ');
    let target = &target[..target.find([' ', '\n', '\r', ')', ']']).unwrap_or(target.len())];
    let target_end = span_of(text, target).end;
    let title_end = title_length(&text[target_end..]).map(|length| target_end + length);
    if text[at..].starts_with("]:") {
        let starts_line =
            text[..open].trim_end_matches(' ').bytes().last().is_none_or(|b| b == b'\n');
        let is_comment = matches!(target, "#" | "<>");
        let end = title_end.or(is_comment.then_some(target_end))?;
        return (is_comment || starts_line && !label.starts_with('^')).then_some(open..end);
    }
    let end = title_end.unwrap_or(target_end);
    if !text[end..].starts_with(')') {
        return None;
    }
    let starts_word = !text[..open].ends_with(|c: char| c.is_alphanumeric() || c == ']');
    if text[..open].ends_with('!') && label.split_whitespace().count() > 1 {
        Some(open + 1..if title_end.is_some() { end + 1 } else { at })
    } else if label.is_empty() && starts_word && !text[..open].ends_with('!') {
        Some(open..end + 1)
    } else {
        title_end.map(|end| target_end..end)
    }
}

/// The bytes of a link's title, with the spaces before it.
fn title_length(text: &str) -> Option<usize> {
    let title = text.strip_prefix(' ')?.trim_start_matches(' ');
    let (open, close) = match title.chars().next()? {
        '(' => ('(', ')'),
        quote @ ('"' | '\'') => (quote, quote),
        _ => return None,
    };
    let mut marks = title.match_indices([open, close]).skip(1);
    let (end, _) = marks.find(|(at, _)| !is_escaped(title, *at))?;
    title[end..].starts_with(close).then_some(text.len() - title.len() + end + 1)
}

/// An invisible character spelt as `&#xE0041;`, and the length of that.
fn entity(here: &str) -> Option<(usize, char)> {
    let number = here.strip_prefix("&#")?;
    let digits = &number[..number.bytes().take(10).position(|byte| byte == b';')?];
    let code = match digits.strip_prefix(['x', 'X']) {
        Some(hex) => u32::from_str_radix(hex, 16),
        None => digits.parse(),
    };
    let c = char::from_u32(code.ok()?).filter(|c| characters::is_invisible(*c))?;
    Some(("&#;".len() + digits.len(), c))
}
