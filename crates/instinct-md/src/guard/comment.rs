//! One guard's comment. Its values are quoted as HTML attributes are, so a backslash is plain text.

use instinct_core::Guard;
use nom::{
    Parser,
    branch::alt,
    bytes::complete::{take_till, take_till1},
    character::complete::{alpha1, char, multispace0},
    sequence::{delimited, separated_pair},
};

use crate::{Diagnostic, grammar::Parsed, inline};

const KEYS: [&str; 5] = ["command", "path", "content", "except", "level"];
const NAMED: [(&str, char); 5] =
    [("&quot;", '"'), ("&apos;", '\''), ("&amp;", '&'), ("&lt;", '<'), ("&gt;", '>')];

/// Where a comment stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    /// On a line of its own, or after a lesson's words.
    Prose,
    /// In a table's cell, which a plain bar would end.
    Cell,
}

/// What follows the word `guard`, unless this is some other comment: `<!-- guard against XSS -->`.
pub(super) fn attributes(comment: &str) -> Option<&str> {
    let inside = inline::trim(comment.strip_prefix("<!--")?.strip_suffix("-->")?);
    let rest = inline::strip_prefix_ci(inside, "guard")?;
    if rest.starts_with(|c| !inline::is_space(c) && c != ':') {
        return None;
    }
    let rest = inline::trim(rest.trim_start_matches(':'));
    let name = rest.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_assigned = inline::trim_start(&rest[name.len()..]).starts_with('=');
    if is_assigned || KEYS.contains(&name) { Some(rest) } else { None }
}

fn attribute(input: &str) -> Parsed<'_, (&str, &str)> {
    let quoted = |mark| delimited(char(mark), take_till(move |c| c == mark), char(mark));
    let word = take_till1(|c| inline::is_space(c) || "\"'“”‘’".contains(c));
    let value = alt((quoted('"'), quoted('\''), word));
    separated_pair(alpha1, (multispace0, char('='), multispace0), value).parse(input)
}

fn bad(cause: &str) -> Diagnostic {
    let help = "give it a `command`, `path` or `content` in straight quotes, and if need be \
                `except` and `level`";
    Diagnostic::error("bad-guard", format!("this guard {cause}, so it guards nothing"), help)
}

pub(super) fn read(mut attributes: &str, setting: Setting) -> Result<Guard, Diagnostic> {
    let mut guard = Guard::default();
    while !attributes.is_empty() {
        let Ok((rest, (name, value))) = attribute(attributes) else {
            return Err(bad(&format!("cannot be read from `{attributes:.40}` on")));
        };
        attributes = inline::trim_start(rest);
        let value = match setting {
            Setting::Prose => unescape(value),
            Setting::Cell => unescape(&value.replace("\\|", "|")),
        };
        let is_repeated = match name.to_ascii_lowercase().as_str() {
            "command" => guard.command.replace(value).is_some(),
            "path" => guard.path.replace(value).is_some(),
            "content" => guard.content.replace(value).is_some(),
            "except" => {
                guard.except.push(value);
                false
            }
            "level" => match value.parse() {
                Ok(level) => guard.level.replace(level).is_some(),
                Err(_) => return Err(bad("has a level other than remind, pause or block")),
            },
            _ => return Err(bad(&format!("has the unknown key `{name:.40}`"))),
        };
        if is_repeated {
            return Err(bad(&format!("gives `{name}` twice")));
        }
    }
    checked(guard)
}

/// Refuses a guard that watches for nothing.
pub(crate) fn checked(guard: Guard) -> Result<Guard, Diagnostic> {
    if guard.has_same_target(&Guard::default()) {
        return Err(bad("has no pattern"));
    }
    Ok(guard)
}

pub(super) fn write(guard: &Guard, setting: Setting) -> String {
    let mut comment = String::from("<!-- guard");
    for (name, value) in guard.parts() {
        let mark = if value.contains('"') && !value.contains('\'') { '\'' } else { '"' };
        comment += &format!(" {name}={mark}{}{mark}", escape(value, mark, setting));
    }
    comment + " -->"
}

/// The character that `text` starts with a reference to, such as `&quot;`, and what follows it.
fn reference(text: &str) -> Option<(char, &str)> {
    let Some(number) = text.strip_prefix("&#") else {
        return NAMED.iter().find_map(|(name, c)| Some((*c, text.strip_prefix(name)?)));
    };
    let (digits, rest) = number.split_at(number.find(|c: char| !c.is_ascii_digit())?);
    Some((char::from_u32(digits.parse().ok()?)?, rest.strip_prefix(';')?))
}

fn unescape(mut value: &str) -> String {
    let mut text = String::new();
    while let Some(first) = value.chars().next() {
        let (c, rest) = reference(value).unwrap_or((first, &value[first.len_utf8()..]));
        text.push(c);
        value = rest;
    }
    text
}

fn escape(value: &str, mark: char, setting: Setting) -> String {
    let in_cell = setting == Setting::Cell;
    let mut text = String::new();
    for (at, c) in value.char_indices() {
        let (before, here) = value.split_at(at);
        let is_hazard = match c {
            '&' => reference(here).is_some(),
            '<' => here.starts_with("<!--"),
            '>' => before.ends_with("--") || before.ends_with("--!"),
            // Within a line, Prettier takes a comment that holds `--` for text, and rewrites it.
            '-' => in_cell && before.ends_with('-'),
            '`' => in_cell,
            '|' => in_cell && before.ends_with('\\'),
            ' ' => in_cell && before.ends_with(' '),
            _ => c == mark || c.is_control() || inline::is_space(c),
        };
        match NAMED.iter().find(|(_, named)| *named == c) {
            Some((name, _)) if is_hazard => text += name,
            None if is_hazard => text += &format!("&#{};", u32::from(c)),
            _ if in_cell && c == '|' => text += "\\|",
            _ => text.push(c),
        }
    }
    text
}
