//! Finds where an instinct starts and ends.
//!
//! `---` opens a block only if an instinct's keys follow. Any other is a rule within a body.

use std::borrow::Cow;

use super::wrapper;
use crate::{
    edit::{Span, span_of},
    front_matter::is_blank_or_comment,
    grammar,
    inline::{self, is_space},
    scan::{self, Kind, Line},
};

/// The keys that show YAML to be an instinct's.
pub(super) const INSTINCT_KEYS: [&str; 5] = ["id", "confidence", "trigger", "domain", "action"];

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    /// Front matter, with Markdown from `body` on.
    Fenced { body: usize },
    /// A YAML document of its own.
    Plain,
    /// An item of a YAML list, whose dash is `dash` bytes into its first line.
    Listed { dash: usize },
}

/// What may be one instinct.
pub(super) struct Part {
    pub(super) shape: Shape,
    /// Its whole lines. A body runs up to whatever is next.
    pub(super) span: Span,
    pub(super) line: usize,
    keys: Span,
    pub(super) keys_line: usize,
}

impl Part {
    /// A text with the keys, and where they are in it. An item's dash is blanked, so that its keys
    /// line up; in a `text` that starts with the item, every offset still holds.
    pub(super) fn yaml<'a>(&self, text: &'a str) -> (Cow<'a, str>, Span) {
        match self.shape {
            Shape::Listed { .. } => {
                (text[self.keys.clone()].replacen('-', " ", 1).into(), 0..self.keys.len())
            }
            _ => (text.into(), self.keys.clone()),
        }
    }

    /// Whether it has neither an `action` key nor a body.
    pub(super) fn lacks_advice(&self, text: &str) -> bool {
        let [.., has_action] = Lookahead::new(&text[..self.keys.end], self.keys.start).has_key;
        match self.shape {
            Shape::Fenced { body } => !has_action && text[body..self.span.end].trim().is_empty(),
            Shape::Plain => !has_action,
            Shape::Listed { .. } => false,
        }
    }
}

/// Which of [`INSTINCT_KEYS`] the text before a colon is.
pub(super) fn instinct_key(name: &str) -> Option<usize> {
    if name.len() > 32 {
        return None;
    }
    let name = inline::trim(name).trim_matches(['"', '\'']);
    INSTINCT_KEYS.iter().position(|known| known.eq_ignore_ascii_case(name))
}

fn instinct_key_of(line: &str) -> Option<usize> {
    instinct_key(inline::split_at_colon(line)?.0)
}

fn is_item(line: &Line<'_>) -> bool {
    line.content.strip_prefix('-').is_some_and(|rest| rest.is_empty() || rest.starts_with(is_space))
}

/// The lines up to the next `---`, seen as if they were YAML.
#[derive(Default)]
struct Lookahead {
    /// From its start to the end of its last line that is neither blank nor a comment.
    span: Span,
    closer: Option<Span>,
    has_key: [bool; INSTINCT_KEYS.len()],
    starts_with_key: bool,
    /// Whether a line is neither a key nor a part of one.
    has_prose: bool,
    /// Where the items under `instincts:` start.
    list: Option<usize>,
}

impl Lookahead {
    fn new(text: &str, start: usize) -> Self {
        let mut ahead = Self { span: start..start, ..Self::default() };
        let mut margin = None;
        for line in scan::lines_in(text, start..text.len()) {
            if line.indent == 0 && matches!(line.content, "---" | "...") {
                ahead.closer = Some(line.span);
                break;
            }
            if is_blank_or_comment(&line) && margin.is_none_or(|margin| line.indent <= margin) {
                continue;
            }
            let is_first = margin.is_none();
            if line.indent <= *margin.get_or_insert(line.indent) {
                if matches!(scan::opening(line.content), Kind::Fence { .. } | Kind::Comment { .. })
                {
                    break;
                }
                ahead.note(&line, is_first);
            }
            if !line.content.is_empty() {
                ahead.span.end = line.span.end;
            }
        }
        ahead
    }

    fn note(&mut self, line: &Line<'_>, is_first: bool) {
        let known = instinct_key_of(line.content);
        let key = grammar::key(line.content);
        let is_key = known.is_some() || key.is_ok();
        self.starts_with_key |= is_first && is_key;
        self.has_prose |= !is_key && !is_item(line);
        if let Some(known) = known {
            self.has_key[known] = true;
        }
        if key.is_ok_and(|(_, name)| name.eq_ignore_ascii_case("instincts")) {
            self.list.get_or_insert(line.span.end);
        }
    }

    fn key_count(&self) -> usize {
        self.has_key.iter().filter(|found| **found).count()
    }

    /// Whether it is an instinct's keys, even with no `---` of its own below it.
    fn is_unmistakable(&self) -> bool {
        let [id, confidence, ..] = self.has_key;
        self.starts_with_key && (id || confidence) && self.key_count() >= 2
    }

    /// The `---` that ends it, unless that one opens the next instinct.
    fn own_closer(&self, text: &str) -> Option<Span> {
        self.closer.clone().filter(|closer| {
            let below = scan::line_at(text, closer.end);
            below.is_none_or(|line| is_blank_or_comment(&line))
                || !Self::new(text, closer.end).is_unmistakable()
        })
    }
}

pub(super) enum Found {
    Parts(Vec<Part>),
    Unclosed,
}

/// The instincts that follow `opener`, and where their keys end. `opener` is a `---`, or an empty
/// span at the top of a file that has none.
pub(super) fn find(
    text: &str,
    opener: Span,
    line: usize,
    is_first: bool,
) -> Option<(Found, usize)> {
    let ahead = Lookahead::new(text, opener.end);
    let keys = ahead.span.clone();
    let keys_line = line + usize::from(!opener.is_empty());
    if ahead.key_count() == 0 {
        let start = if opener.is_empty() { ahead.list.unwrap_or(keys.start) } else { ahead.list? };
        let line = keys_line + scan::lines(&text[keys.start..start]).count();
        let items = items(&text[..keys.end], start, line);
        let has_instinct_key = |item: &Part| {
            let mut lines = scan::lines(&text[item.span.clone()]);
            lines.any(|line| instinct_key_of(line.content.trim_start_matches('-')).is_some())
        };
        let is_ours = !ahead.has_prose && items.iter().any(has_instinct_key);
        return if is_ours { Some((Found::Parts(items), keys.end)) } else { None };
    }
    let is_clean = is_first && ahead.starts_with_key && !ahead.has_prose;
    let part = |shape, end| Part { shape, span: opener.start..end, line, keys, keys_line };
    let [has_id, ..] = ahead.has_key;
    match ahead.own_closer(text) {
        _ if opener.is_empty() && !is_clean => None,
        Some(closer) if is_clean || has_id || ahead.key_count() >= 2 => {
            let part = part(Shape::Fenced { body: closer.end }, text.len());
            Some((Found::Parts(vec![part]), closer.end))
        }
        None if is_clean || ahead.is_unmistakable() => Some(if ahead.has_prose {
            (Found::Unclosed, opener.end)
        } else {
            (Found::Parts(vec![part(Shape::Plain, ahead.span.end)]), ahead.span.end)
        }),
        _ => None,
    }
}

/// The items of the list that starts at `start`, on line number `line`.
fn items(text: &str, start: usize, line: usize) -> Vec<Part> {
    let mut items = Vec::<Part>::new();
    let mut margin = None;
    for (found, line) in scan::lines_in(text, start..text.len()).zip(line..) {
        if found.content.is_empty()
            || (is_blank_or_comment(&found) && margin.is_none_or(|m| found.indent <= m))
        {
            continue;
        }
        let margin = *margin.get_or_insert(found.indent);
        match items.last_mut() {
            _ if found.indent <= margin && is_item(&found) => {
                let dash = span_of(text, found.content).start - found.span.start;
                let (shape, keys) = (Shape::Listed { dash }, found.span.clone());
                items.push(Part { shape, span: found.span, line, keys, keys_line: line });
            }
            Some(item) if found.indent > 0 || found.content.starts_with(['<', '=', '>']) => {
                (item.span.end, item.keys.end) = (found.span.end, found.span.end);
            }
            _ => break,
        }
    }
    items
}

/// The instinct whose keys stand below a label such as `Instinct 1:`, and where they end.
pub(super) fn labelled(text: &str, label: Span, line: usize) -> Option<(Found, usize)> {
    let ahead = Lookahead::new(&text[..wrapper::end_of_labelled(text, label.end)], label.end);
    if !ahead.starts_with_key || ahead.has_prose || ahead.key_count() < 2 {
        return None;
    }
    let (span, end) = (label.start..ahead.span.end, ahead.span.end);
    let part = Part { shape: Shape::Plain, span, line, keys: ahead.span, keys_line: line + 1 };
    Some((Found::Parts(vec![part]), end))
}
