//! Values known to be secret by the name before them: settings, flags and HTTP headers.

mod name;

use self::name::Role;
use super::{
    Secret,
    scan::{is_base64, is_base64_url, is_identifier, leading},
    value::{is_random, is_stand_in, is_wordlike, looks_generated},
};

const BLANKS: [char; 2] = [' ', '\t'];

/// How a value is tied to its name, which decides whether a plain word counts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// In quotes, so a literal.
    Quoted,
    /// `name=value`, as in a shell or a connection string.
    Tight,
    /// `name: value`, `name = value` or `--name value`, which prose and code also use.
    Loose,
    /// `name value` or `name is value`, as in `.netrc`, SQL or a sentence.
    Told,
}

struct Value<'a> {
    text: &'a str,
    /// The input from the value's first byte on.
    onwards: &'a str,
    form: Form,
}

pub(super) fn find(text: &str) -> Vec<Secret> {
    let mut found = Vec::new();
    let mut rest = text;
    while let Some(at) = rest.find(is_base64_url) {
        let name = leading(&rest[at..], is_base64_url);
        rest = &rest[at + name.len()..];
        let Some(role) = Role::of(name) else { continue };
        let Some(value) = value_after(name, role, rest) else { continue };
        let is_secret = is_secret(role, &value);
        if is_secret {
            let start = text.len() - value.onwards.len();
            found.push(Secret { kind: role.kind(), span: start..start + value.text.len() });
        }
        // Quoted text may hold assignments of its own. It stops at the next such quote, so
        // reading it again is cheap; a bare value has no such bound.
        if is_secret || !matches!(value.form, Form::Quoted | Form::Told) {
            rest = &value.onwards[value.text.len()..];
        }
    }
    found
}

fn is_secret(role: Role, &Value { text, form, .. }: &Value<'_>) -> bool {
    let has_digit = text.contains(char::is_numeric);
    let is_plausible = match role {
        Role::Password => match form {
            Form::Quoted => text.len() >= 4 && !is_message(text),
            Form::Tight => text.len() >= 4,
            Form::Loose => text.len() >= 6 && !is_wordlike(text),
            Form::Told => text.len() >= 8 && has_digit && !is_wordlike(text) && !text.contains(' '),
        },
        _ if form == Form::Told => is_random(text),
        Role::AwsSecretKey | Role::ApiKey | Role::Token | Role::Secret => is_token(text, 8),
        Role::Bearer => is_token(text, 12),
        Role::Basic => is_encoded_login(text),
    };
    is_plausible && !is_stand_in(text)
}

fn is_token(text: &str, min_len: usize) -> bool {
    let is_jumble = if is_wordlike(text) {
        // Long names in code are mostly lower case; random letters are half capitals.
        let capitals = text.matches(char::is_uppercase).count();
        text.len() >= 20 && (text.len() / 3..text.len() * 2 / 3).contains(&capitals)
    } else {
        text.contains(char::is_numeric) && text.contains(char::is_alphabetic)
    };
    is_jumble && text.len() >= min_len && text.bytes().all(|b| b.is_ascii_graphic())
}

/// Tells a form's "Must not be empty" from a passphrase, as far as that can be done.
fn is_message(text: &str) -> bool {
    let is_phrase = text.contains(' ') && text.starts_with(char::is_uppercase);
    text.starts_with(BLANKS) || (is_phrase && text.split(' ').all(is_wordlike))
}

/// "Basic" is an everyday word, so what follows must be base64 for text with a colon in it.
fn is_encoded_login(text: &str) -> bool {
    const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let sextets: Vec<usize> = text.chars().map_while(|c| DIGITS.find(c)).collect();
    let mut bytes = sextets
        .windows(2)
        .enumerate()
        .filter(|(i, _)| i % 4 != 3)
        .map(|(i, pair)| ((pair[0] << 6 | pair[1]) >> (4 - i % 4 * 2)) & 0xff);
    looks_generated(text)
        && text.chars().all(is_base64)
        && bytes.clone().all(|byte| (0x20..0x7f).contains(&byte))
        && bytes.any(|byte| byte == usize::from(b':'))
}

/// The value given to `name` by the text after it, if that is an assignment.
fn value_after<'a>(name: &str, role: Role, after: &'a str) -> Option<Value<'a>> {
    // Past the end of `"name"`, `env['name']` or `**name**`.
    let closed = after.trim_start_matches(['"', '\'', '`', '\\', ']', '*']);
    let operator = closed.trim_start_matches(BLANKS);
    let assigned = [":=", "=>", "=", ":"].iter().find_map(|sign| operator.strip_prefix(sign));
    let takes_argument = name.starts_with("--") || role.is_scheme();
    let (rest, form) = match assigned {
        // `==` compares and `::` continues a path.
        Some(rest) if rest.starts_with(['=', ':']) => return None,
        Some(rest) if closed.starts_with('=') && !rest.starts_with(BLANKS) => (rest, Form::Tight),
        Some(rest) => (rest.strip_prefix("** ").unwrap_or(rest), Form::Loose),
        None if takes_argument && after.starts_with(BLANKS) => (after, Form::Loose),
        None if after.starts_with(BLANKS) => {
            let (text, onwards) = argument(after.strip_prefix(" is ").unwrap_or(after));
            // `password DB_URL=…` goes on to another setting.
            let is_setting = text.trim_end_matches('=').contains(['=', ':']);
            return (!is_setting).then_some(Value { text, onwards, form: Form::Told });
        }
        None => return None,
    };
    let rest = rest.trim_start_matches(BLANKS);
    if let Some(value) = quoted(rest) {
        return Some(value);
    }
    // Backticks hold names as often as literals, so they prove nothing.
    let (onwards, form) = rest.strip_prefix('`').map_or((rest, form), |rest| (rest, Form::Loose));
    // In `secret: password=…` the next word is a name, which deserves its own look.
    let word = leading(onwards, is_base64_url);
    let is_name = Role::of(word)
        .is_some_and(|role| role.is_scheme() || onwards[word.len()..].starts_with(['=', ':']));
    (!is_name).then(|| Value { text: bare(onwards), onwards, form })
}

/// The first argument in `text`, without its quotes, and the input from its first byte on.
pub(super) fn argument(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(BLANKS);
    quoted(text).map_or_else(|| (bare(text), text), |value| (value.text, value.onwards))
}

/// A string, up to its closing quote or the end of the line.
fn quoted(text: &str) -> Option<Value<'_>> {
    let quote = ["\"", "'", "\\\""].into_iter().find(|quote| text.starts_with(quote))?;
    let onwards = &text[quote.len()..];
    let mut escaped = false;
    let end = onwards.char_indices().find(|&(at, c)| {
        let closes = !escaped && onwards[at..].starts_with(quote);
        escaped = !escaped && c == '\\';
        closes || matches!(c, '\n' | '\r')
    });
    let text = &onwards[..end.map_or(onwards.len(), |(at, _)| at)];
    Some(Value { text, onwards, form: Form::Quoted })
}

/// An unquoted value, without the punctuation or the next `&name=` that follows it.
fn bare(text: &str) -> &str {
    let starts_pair = |rest: &str| rest[leading(rest, is_identifier).len()..].starts_with('=');
    let end = text.char_indices().find(|&(at, c)| match c {
        '"' | '\'' | '`' | '\\' => true,
        '&' | ';' | ',' => starts_pair(&text[at + 1..]),
        _ => c.is_whitespace(),
    });
    let word = &text[..end.map_or(text.len(), |(at, _)| at)];
    if word.ends_with("...") { word } else { word.trim_end_matches(['.', ',', ';', ':', ')', '}']) }
}
