//! Tells a real value from what people write in its place.

use super::{
    REDACTED,
    scan::{is_identifier, leading, strip_prefix, words},
};

/// Words that mark the value around them as made up.
const MADE_UP: &str = "your example placeholder redacted changeme dummy fake sample todo";

/// Words that describe a credential or its absence. A value made only of these is not one.
const DESCRIPTIVE: &str = "access admin api auth bar change db empty false foo goes here hidden \
    key me my new nil no none null old optional pass passwd password pw pwd required secret str \
    string test the token true undefined user value yes";

/// Types and algorithms, whose digits would otherwise pass for a password's.
const TECHNICAL: &str = "aes argon2 base64 ed25519 hs256 int32 int64 oauth pbkdf2 rs256 sha1 \
    sha256 sha512 uint8 uint64 utf8 uuid";

/// Whether `value` is a placeholder, a variable or code that fetches the real thing.
pub(super) fn is_stand_in(value: &str) -> bool {
    value.contains(REDACTED)
        || is_masked(value)
        || is_template(value)
        || is_location(value)
        || is_code(value)
        || words(value).any(|word| is_listed(MADE_UP, word))
        || words(value).all(|word| is_listed(DESCRIPTIVE, word))
}

/// Whether the value, or part of it, was blanked out.
pub(super) fn is_masked(value: &str) -> bool {
    ["xxxxx", "XXXXX", "***", "...", "…"].iter().any(|mask| value.contains(mask))
        || value.chars().all(|c| matches!(c, 'x' | 'X' | '0' | '-' | '_'))
}

/// Whether some stretch of `value` is no word: too long, or a jumble of cases and digits.
pub(super) fn looks_generated(value: &str) -> bool {
    let class = |b: u8| (b.is_ascii_digit(), b.is_ascii_uppercase());
    words(value).any(|word| {
        let changes = word.as_bytes().windows(2).filter(|w| class(w[0]) != class(w[1])).count();
        word.len() >= 16 || changes >= 3
    })
}

/// Whether `value` can hardly be a name, a hash or a version: it has both cases, and digits in
/// several places.
pub(super) fn is_random(value: &str) -> bool {
    let numbers = value.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    let has_both_cases = value.contains(char::is_uppercase) && value.contains(char::is_lowercase);
    value.len() >= 10 && has_both_cases && numbers.count() >= 2 && looks_generated(value)
}

/// Whether `value` could be prose or a name in code: `required`, `user-supplied`, `SecretStr`.
pub(super) fn is_wordlike(value: &str) -> bool {
    let is_word = |part: &str| {
        part.chars().all(|c| !c.is_ascii() || c.is_ascii_alphabetic() || "'*".contains(c))
    };
    let is_quantity = |part: &str| part.len() <= 4 && part.bytes().all(|b| b.is_ascii_digit());
    // `v2`, `s3`, `k8s`.
    let is_tag = |part: &str| part.len() <= 3 && part.chars().all(is_identifier);
    value.trim_end_matches(['!', '?']).split(['-', '_', '/', '|']).all(|part| {
        is_word(part)
            || is_quantity(part)
            || is_tag(part)
            || TECHNICAL.split(' ').any(|name| {
                strip_prefix(part, name).is_some_and(|rest| rest.len() <= 3 || is_word(rest))
            })
    })
}

pub(super) fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

fn is_template(value: &str) -> bool {
    let is_variable = |name: &str| {
        let one_case = !name.contains(char::is_lowercase) || !name.contains(char::is_numeric);
        !name.starts_with(char::is_numeric)
            && name.chars().all(|c| is_identifier(c) || ":%".contains(c))
            && one_case
    };
    value.starts_with(['<', '{', '[', '(', '&'])
        || ["${", "$(", "{{", "#{", "%("].iter().any(|opening| value.contains(opening))
        || value.strip_prefix(['$', '%']).is_some_and(is_variable)
}

/// A path or URL says where the secret is kept.
fn is_location(value: &str) -> bool {
    let is_path = |path: &str| !words(path).any(|word| word.len() >= 16);
    value.contains("://")
        || ["/", "./", "../", "~/"].iter().any(|root| value.strip_prefix(root).is_some_and(is_path))
}

/// A call, an index, a generic type or a field: `read()`, `env[`, `Vec<u8>`, `process.env.X`.
fn is_code(value: &str) -> bool {
    let path = leading(value, |c| is_identifier(c) || ".:?".contains(c));
    let rest = &value[path.len()..];
    let is_names = words(path).all(|name| {
        name.starts_with(char::is_alphabetic)
            && (!name.contains(char::is_numeric) || !looks_generated(name))
    });
    let is_field = matches!(rest, "" | "!") && (path.contains('.') || path.contains("::"));
    is_names && (is_field || ["(", "!(", "[", "<"].iter().any(|open| rest.starts_with(open)))
}
