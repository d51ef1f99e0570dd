//! A SARIF message as plain text.

use serde_json::Value;

use crate::model::request::MAX_REQUEST;

/// Fills in the arguments, and unwraps the links to places in the log. `None` if that is too long.
pub(super) fn plain(template: &str, arguments: &Value) -> Option<String> {
    filled(template, arguments).map(|text| without_links(&text))
}

/// `{0}` is the first argument, and `{{` and `}}` are single braces. Any other brace is itself.
fn filled(template: &str, arguments: &Value) -> Option<String> {
    let mut text = String::new();
    let mut rest = template;
    while let Some(brace) = rest.find(['{', '}']) {
        let (before, from_brace) = rest.split_at(brace);
        let (piece, after) = if from_brace.starts_with("{{") || from_brace.starts_with("}}") {
            (&from_brace[..1], &from_brace[2..])
        } else {
            argument(from_brace, arguments).unwrap_or(from_brace.split_at(1))
        };
        text.extend([before, piece]);
        if text.len() > MAX_REQUEST {
            return None;
        }
        rest = after;
    }
    Some(text + rest)
}

/// The argument whose placeholder opens `text`, and what follows that.
fn argument<'a>(text: &'a str, arguments: &'a Value) -> Option<(&'a str, &'a str)> {
    let (index, after) = number_before(text.strip_prefix('{')?, '}')?;
    Some((arguments.get(index)?.as_str()?, after))
}

/// The number that opens `text` and ends at `close`, and what follows that.
fn number_before(text: &str, close: char) -> Option<(usize, &str)> {
    let (digits, after) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
    Some((digits.parse().ok()?, after.strip_prefix(close)?))
}

/// `[this value](1)` becomes `this value`, since the number means nothing outside the log.
fn without_links(text: &str) -> String {
    let mut plain = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('[') {
        plain.push_str(before);
        // `handlers[0](1)` is code.
        let follows_name = plain.ends_with(|letter: char| letter.is_ascii_alphanumeric());
        rest = match link(after) {
            Some((label, after)) if !follows_name => {
                plain.push_str(&label);
                after
            }
            _ => {
                plain.push('[');
                after
            }
        };
    }
    plain + rest
}

/// The label of the link whose `[` came just before `text`, and what follows the link.
fn link(text: &str) -> Option<(String, &str)> {
    /// Labels are a few words. The limit keeps a run of brackets from taking quadratic time.
    const MAX_LABEL: usize = 500;
    let mut label = String::new();
    let mut letters = text.chars();
    while label.len() < MAX_LABEL {
        match letters.next()? {
            '\\' if letters.as_str().starts_with(['[', ']', '\\']) => label.push(letters.next()?),
            '[' => return None,
            ']' => {
                let (_, after) = number_before(letters.as_str().strip_prefix('(')?, ')')?;
                return Some((label, after));
            }
            letter => label.push(letter),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn braces_arguments_and_links_become_plain_text() {
        for (template, expected) in [
            ("Use {{{0}}}, not {{0}}", "Use {x}, not {0}"),
            ("{1} stays as given", "{{0}} stays as given"),
            ("a { b } {7} {é", "a { b } {7} {é"),
            ("From [a {0} value](1) and [b](22).", "From a x value and b."),
            (r"See [list\[0\]](3)", "See list[0]"),
            (
                "handlers[0](1), [x], [docs](https://a.b)",
                "handlers[0](1), [x], [docs](https://a.b)",
            ),
        ] {
            assert_eq!(plain(template, &json!(["x", "{{0}}"])).unwrap(), expected);
        }
    }
}
