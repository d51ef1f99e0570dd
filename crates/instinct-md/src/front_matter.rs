//! YAML front matter, whatever the format: where each key is, what it says, and edits by span.
//!
//! Most blocks are simple enough to be read here. The YAML parser sees only the others, and a
//! block that it rejects is still read, key by key, as its writer most likely meant it.

mod comment;
mod scalar;
mod value;

use instinct_core::Day;
pub(crate) use scalar::quote;
pub(crate) use value::Value;

use crate::{
    Diagnostic, Severity,
    edit::{Edit, Span, span_of, with_line_feeds},
    grammar,
    inline::{self, is_space},
    scan::{self, Kind, Line, lines_in},
    yaml,
};

const USUAL_KEYS: usize = 10;

/// A top-level key.
pub(crate) struct Key<'a> {
    pub(crate) name: &'a str,
    pub(crate) value: Value,
    /// The number of its first line.
    pub(crate) line: usize,
    /// Its whole lines, without the blank lines and comments below them.
    span: Span,
    /// Where its value starts: just past the colon.
    colon: usize,
}

pub(crate) struct FrontMatter<'a> {
    text: &'a str,
    /// The block, with its fences if it has any.
    pub(crate) span: Span,
    /// Where a new key goes.
    end: usize,
    indent: usize,
    pub(crate) keys: Vec<Key<'a>>,
    /// What is wrong with it. Each has its line, and still needs its path.
    pub(crate) problems: Vec<Diagnostic>,
}

impl<'a> FrontMatter<'a> {
    /// The block whose opening `---` starts at `start`, on line number `line`. `None` if prose
    /// follows it, or if it is never closed.
    pub(crate) fn fenced(text: &'a str, start: usize, line: usize) -> Option<Self> {
        let open = scan::line_at(text, start).filter(|open| open.content == "---")?;
        let is_fence = |l: &Line<'_>| l.indent <= open.indent && matches!(l.content, "---" | "...");
        let mut lines =
            lines_in(text, open.span.end..text.len()).filter(|l| !is_blank_or_comment(l));
        let first = lines.next()?;
        let close = if is_fence(&first) && first.span.start == open.span.end {
            first
        } else {
            split_key(first.content)?;
            lines.find(is_fence)?
        };
        let inside = Self::bare(text, open.span.end..close.span.start, line + 1);
        Some(Self { span: start..close.span.end, ..inside })
    }

    /// The keys in `span`, which has no fences and starts on line number `line`.
    pub(crate) fn bare(text: &'a str, span: Span, line: usize) -> Self {
        let mut lines = lines_in(text, span.clone());
        let indent = lines.find(|line| !is_blank_or_comment(line)).map_or(0, |first| first.indent);
        let keys = Vec::with_capacity(USUAL_KEYS);
        let mut block = Self { text, end: span.end, span, indent, keys, problems: Vec::new() };
        let regular = block.find_keys(line);
        block.read_values(regular, line);
        block
    }

    /// Says whether every line belongs to a key, no key is repeated, and no character is odd.
    fn find_keys(&mut self, first_line: usize) -> bool {
        let is_odd = |c| scalar::needs_escape(c) && c != '\r';
        let mut regular = true;
        for (line, number) in lines_in(self.text, self.span.clone()).zip(first_line..) {
            regular &=
                !inline::unusual(self.text[line.span.clone()].trim_end_matches('\n')).any(is_odd);
            let nested = line.indent > self.indent;
            if !nested && scan::opening(line.content) == Kind::Conflict {
                let help = "merge the two sides, or keep one side and delete the markers";
                let problem = Diagnostic::error("conflict-markers", "git left markers here", help);
                self.problems.push(problem.at("", number));
            }
            let key = if nested { None } else { split_key(line.content) };
            match (key, self.keys.last_mut()) {
                _ if line.content.is_empty() || (!nested && is_blank_or_comment(&line)) => {}
                (Some((name, rest)), _) => {
                    regular &= line.indent == self.indent;
                    let colon = span_of(self.text, rest).start;
                    let value = Value::default();
                    self.keys.push(Key { name, value, line: number, span: line.span, colon });
                }
                (None, Some(key)) => key.span.end = line.span.end,
                (None, None) => regular = false,
            }
        }
        let mut names: Vec<_> = self.keys.iter().map(|key| (key.name.len(), key.name)).collect();
        names.sort_unstable();
        regular && names.windows(2).all(|pair| pair[0] != pair[1])
    }

    fn read_values(&mut self, regular: bool, first_line: usize) {
        let text = self.text;
        let mut uncertain = Vec::new();
        for key in &mut self.keys {
            let reading = value::read(&text[key.colon..key.span.end]);
            self.problems.extend(reading.cuts.iter().map(|below| cut_by_comment(key, *below)));
            key.value = reading.value;
            if !reading.certain {
                uncertain.push(key);
            }
        }
        if regular && uncertain.is_empty() && self.span.len() <= yaml::MAX_BYTES {
            return;
        }
        let source = |span: &Span| with_line_feeds(&text[span.clone()]).replace('\u{a0}', " ");
        let mut whole = yaml::read_mapping(&source(&self.span));
        for key in uncertain {
            let node = match &mut whole {
                Ok(mapping) => mapping.remove(key.name),
                Err(problem) if problem.code == "limit" => None,
                // One bad key should not cost the others their exact reading.
                Err(_) => yaml::read_mapping(&source(&key.span))
                    .ok()
                    .and_then(|mut alone| alone.remove(key.name)),
            };
            if let Some(node) = node {
                key.value = Value::from_node(node, std::mem::take(&mut key.value));
            }
        }
        if let Err(mut problem) = whole {
            if problem.code != "limit" {
                problem.severity = Severity::Warning;
            }
            problem.line += first_line - 1;
            self.problems.push(problem);
        }
    }

    /// The key of this name, in any letter case and with `-` for `_`.
    pub(crate) fn get(&self, name: &str) -> Option<&Key<'a>> {
        self.keys.iter().find(|key| key.is(name))
    }

    /// The YAML after a key's colon, as it is written.
    pub(crate) fn yaml_of(&self, key: &Key<'_>) -> &'a str {
        &self.text[key.colon..key.span.end]
    }

    /// Gives a key a value, which is the YAML after its colon, or adds the key at the end.
    /// Comments stay.
    pub(crate) fn set(&self, name: &str, yaml: &str) -> Edit {
        let margin = " ".repeat(self.indent);
        let yaml = yaml.replace('\n', &format!("\n{margin}"));
        match self.get(name) {
            Some(key) => {
                let old = self.text[key.colon..key.span.end].trim_end_matches(['\n', '\r']);
                let new = comment::carry(old, &yaml, self.indent);
                Edit::replace(key.colon..key.colon + old.len(), new)
            }
            None => Edit::insert(self.end, format!("{margin}{}:{yaml}\n", quote(name))),
        }
    }

    /// Like [`Self::set`] for a list, which keeps the file's layout: on one line, or an item a line.
    pub(crate) fn set_list(&self, name: &str, items: &[String]) -> Edit {
        let lines =
            self.get(name).into_iter().flat_map(|key| lines_in(self.text, key.span.clone()));
        match lines.skip(1).find(|line| line.content.starts_with('-')) {
            Some(first) if !items.is_empty() => {
                let margin = " ".repeat(first.indent.saturating_sub(self.indent));
                self.set(name, &value::block_list(items, &margin))
            }
            _ => self.set(name, &flow_list(items)),
        }
    }

    /// Adds to a list that has an item a line. `None` if the key holds anything else.
    pub(crate) fn extend_list(&self, name: &str, items: &[String]) -> Option<Edit> {
        let key = self.get(name).filter(|key| matches!(key.value, Value::List(_)))?;
        let first = lines_in(self.text, key.span.clone())
            .skip(1)
            .find(|line| !is_blank_or_comment(line))?;
        let lines = value::block_list(items, &" ".repeat(first.indent));
        let lines = format!("{}\n", lines.strip_prefix('\n')?);
        if first.content.starts_with('-') { Some(Edit::insert(key.span.end, lines)) } else { None }
    }

    pub(crate) fn remove(&self, name: &str) -> Option<Edit> {
        let key = self.get(name)?;
        let comments = comment::left_by(&self.text[key.colon..key.span.end], self.indent);
        Some(Edit::replace(key.span.clone(), comments))
    }
}

impl Key<'_> {
    pub(crate) fn is(&self, name: &str) -> bool {
        same_key(self.name, name)
    }
}

/// Whether two names are one key: in any letter case, and with `-` for `_`.
pub fn same_key(a: &str, b: &str) -> bool {
    let fold = |b: u8| if b == b'-' { b'_' } else { b.to_ascii_lowercase() };
    a.len() == b.len() && a.bytes().map(fold).eq(b.bytes().map(fold))
}

/// What follows the colon of a key that no rule reads, whose value is text or a [`Value::block`].
pub(crate) fn field_yaml(value: &str) -> String {
    let is_block = || {
        let alone = format!("key:{value}\n");
        let read = FrontMatter::bare(&alone, 0..alone.len(), 1);
        read.problems.is_empty()
            && value.split(['\n', '\r']).all(|line| line.is_empty() || line.starts_with("  "))
    };
    let is_literal = matches!(value, "true" | "false")
        || value.parse::<f64>().is_ok_and(|n| n.abs() < 1e15 && n.to_string() == value)
        || value.parse::<Day>().is_ok_and(|day| day.to_string() == value);
    if value.starts_with('\n') && is_block() {
        return value.into();
    }
    format!(" {}", if is_literal { value.into() } else { quote(value) })
}

/// A list on one line, as the YAML after a colon.
pub(crate) fn flow_list(items: &[String]) -> String {
    format!(" [{}]", items.iter().map(|item| quote(item)).collect::<Vec<_>>().join(", "))
}

pub(crate) fn is_blank_or_comment(line: &Line<'_>) -> bool {
    line.content.is_empty() || line.content.starts_with('#')
}

/// A key's name, and what follows its colon.
fn split_key(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = inline::split_at_colon(line)?;
    // The usual key. This shortcut saves 3% of the instructions of reading an instinct.
    let is_simple = |byte: u8| byte.is_ascii_lowercase() || byte == b'_';
    if !name.is_empty() && name.bytes().all(is_simple) && rest.starts_with(' ') {
        return Some((name, rest));
    }
    let name = inline::trim_end(name);
    let unquoted =
        ['"', '\''].iter().find_map(|mark| name.strip_prefix(*mark)?.strip_suffix(*mark));
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let plain = name.starts_with(is_word) && name.chars().all(|c| is_word(c) || " -./".contains(c));
    // `title:Oops` is a key that lacks its space, but `https://` is not a key.
    let lacks_space = || grammar::key(line).is_ok() && !rest.starts_with("//");
    if !rest.is_empty() && !rest.starts_with(is_space) && !lacks_space() {
        return None;
    }
    match unquoted {
        Some(name) => Some((name, rest)),
        None if plain => Some((name, rest)),
        None => None,
    }
}

fn cut_by_comment(key: &Key<'_>, lines_below: usize) -> Diagnostic {
    let message = format!("` #` starts a comment, which cuts `{:.40}` short", key.name);
    let help = "put the value in quotes, or the comment on a line of its own";
    Diagnostic::warning("yaml-comment", message, help).at("", key.line + lines_below)
}
