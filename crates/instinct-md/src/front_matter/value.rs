//! What a key holds, and reading it without a YAML parser.

use super::scalar::{self, quote};
use crate::{
    inline::{is_space, non_empty, trim},
    scan::{self, Line},
    yaml::Node,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    /// Any scalar. A null is empty.
    Text(String),
    List(Vec<String>),
    /// Anything deeper, as valid YAML with no aliases.
    Nested(String),
}

impl Default for Value {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

impl Value {
    /// Its text. A list gives its items, between commas.
    pub(crate) fn text(&self) -> String {
        match self {
            Self::Text(text) | Self::Nested(text) => text.clone(),
            Self::List(items) => items.join(", "),
        }
    }

    /// Its items. A text gives what stands between its commas.
    pub(crate) fn items(&self) -> Vec<&str> {
        match self {
            Self::Text(text) => text.split(',').collect(),
            Self::List(items) => items.iter().map(String::as_str).collect(),
            Self::Nested(_) => Vec::new(),
        }
    }

    /// The YAML that follows a colon, for anything but a text. It starts with a line feed.
    pub(crate) fn block(&self) -> Option<String> {
        match self {
            Self::Text(_) => None,
            Self::List(items) if items.is_empty() => Some("\n  []".into()),
            Self::List(items) => Some(block_list(items, "  ")),
            Self::Nested(yaml) => Some(yaml.lines().flat_map(|line| ["\n  ", line]).collect()),
        }
    }

    /// The parser's reading, unless it is a map where the `lenient` one shows that text was meant:
    /// `- Error: no such table`, or `title: {TITLE}`.
    pub(super) fn from_node(node: Node, lenient: Self) -> Self {
        match (node, lenient) {
            (Node::Scalar(text), _) => Self::Text(text),
            (Node::List(items), _) => Self::List(items),
            (Node::Nested(_), Self::Text(text)) if text.starts_with('{') && !text.contains(':') => {
                Self::Text(text)
            }
            (Node::Nested(yaml), Self::List(items)) if yaml.lines().count() == items.len() => {
                Self::List(items)
            }
            (Node::Nested(yaml), _) => Self::Nested(yaml),
        }
    }
}

pub(super) fn block_list(items: &[String], margin: &str) -> String {
    items.iter().map(|item| ["\n", margin, "- ", &quote(item)].concat()).collect()
}

pub(super) struct Reading {
    pub(super) value: Value,
    /// Whether it is valid, and a YAML parser would read the same. If not, it is a best guess.
    pub(super) certain: bool,
    /// The lines that a comment cuts short, counted from the key's own as 0.
    pub(super) cuts: Vec<usize>,
}

/// Reads all that follows a key's colon.
pub(super) fn read(raw: &str) -> Reading {
    let mut reading = match memchr::memchr2(b'\n', b'\r', raw.trim_ascii_end().as_bytes()) {
        None => one_line(trim(raw)),
        Some(_) => several_lines(raw),
    };
    reading.certain &= raw.is_empty() || raw.starts_with(is_space);
    reading
}

fn several_lines(raw: &str) -> Reading {
    let mut lines = scan::lines(raw);
    let first = lines.next().map_or("", |line| line.content);
    let below: Vec<_> = (1..).zip(lines).filter(|(_, line)| !line.content.is_empty()).collect();
    let bare = first.is_empty() || first.starts_with('#');
    match below.first() {
        None => one_line(first),
        Some((_, top)) if bare && item(top).is_some() => list(&below, top.indent),
        Some(_) => wrapped(first, &below),
    }
}

fn one_line(line: &str) -> Reading {
    if let Some(reading) = line.strip_prefix('[').and_then(flow) {
        return reading;
    }
    let scalar::Scalar { text, certain, cut } = scalar::read(line);
    Reading { value: Value::Text(text), certain, cuts: if cut { vec![0] } else { Vec::new() } }
}

/// The items after a `[`. `None` if text follows the `]`, as in `[CI] Builds hang`.
fn flow(mut rest: &str) -> Option<Reading> {
    let mut items = Vec::new();
    let mut certain = true;
    loop {
        rest = trim(rest);
        let (item, after) = scalar::quoted(rest).unwrap_or_else(|| {
            let (item, after) = rest.split_at(rest.find([',', ']']).unwrap_or(rest.len()));
            certain &= scalar::is_plain(item) && !item.contains(['[', '{', '}', '#', ':', '?']);
            certain &= !item.is_empty() || after.starts_with(']');
            (trim(item).into(), after)
        });
        items.extend(non_empty(item));
        let after = after.trim_start_matches(is_space);
        match after.strip_prefix(',') {
            Some(more) => rest = more,
            None if after.is_empty()
                || after.strip_prefix(']').is_some_and(scalar::is_only_comment) =>
            {
                let certain = certain && !after.is_empty();
                return Some(Reading { value: Value::List(items), certain, cuts: Vec::new() });
            }
            None => return None,
        }
    }
}

fn item<'a>(line: &Line<'a>) -> Option<&'a str> {
    let rest = line.content.strip_prefix(['-', '*', '+'])?;
    if rest.is_empty() || rest.starts_with(is_space) { Some(rest) } else { None }
}

fn list(lines: &[(usize, Line<'_>)], indent: usize) -> Reading {
    let mut items = Vec::<String>::new();
    let mut certain = true;
    let mut cuts = Vec::new();
    for (number, line) in lines.iter().filter(|(_, line)| !line.content.starts_with('#')) {
        certain &= line.indent == indent && line.content.starts_with("- ");
        match (item(line), items.last_mut()) {
            (Some(item), _) => {
                let scalar = scalar::read(item);
                certain &= scalar.certain;
                if scalar.cut {
                    cuts.push(*number);
                }
                items.push(scalar.text);
            }
            (None, Some(last)) => last.extend([" ", line.content]),
            (None, None) => {}
        }
    }
    Reading { value: Value::List(items), certain, cuts }
}

/// A value over several lines, which only the parser can be sure of.
fn wrapped(first: &str, below: &[(usize, Line<'_>)]) -> Reading {
    let rest = below.iter().map(|(_, line)| line.content);
    if first.starts_with(['|', '>']) && first.len() <= 3 {
        let joint = if first.starts_with('|') { "\n" } else { " " };
        let value = Value::Text(rest.collect::<Vec<_>>().join(joint));
        return Reading { value, certain: false, cuts: Vec::new() };
    }
    let lines = std::iter::once(first).chain(rest).filter(|line| !line.starts_with('#'));
    let mut reading = one_line(trim(&lines.collect::<Vec<_>>().join(" ")));
    if first.is_empty() || !scalar::is_plain(first) {
        reading.cuts.clear();
    }
    Reading { certain: false, ..reading }
}
