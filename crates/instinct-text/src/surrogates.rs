//! A JavaScript host that cuts a long text inside an emoji sends half of a surrogate pair, which
//! strict JSON readers refuse.

use std::borrow::Cow;

const ESCAPE: usize = r"\u0000".len();

/// `json` with the replacement character for each escaped surrogate that has no partner. Apply it to
/// what a JavaScript host sends, before a strict reader sees it.
///
/// ```
/// assert_eq!(instinct_text::surrogates::mend_surrogates(r#""cut \ud83d""#), "\"cut \u{fffd}\"");
/// ```
pub fn mend_surrogates(json: &str) -> Cow<'_, str> {
    if !json.contains(r"\u") {
        return json.into();
    }
    let mut rest = json;
    let mut whole = String::with_capacity(rest.len());
    while let Some(start) = rest.find('\\') {
        whole += &rest[..start];
        rest = &rest[start..];
        let (length, replacement) = match (code_unit(rest), rest.get(ESCAPE..).and_then(code_unit))
        {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (2 * ESCAPE, None),
            (Some(0xD800..=0xDFFF), _) => (ESCAPE, Some("\u{FFFD}")),
            _ if rest.starts_with(r"\\") => (2, None),
            _ => (1, None),
        };
        whole += replacement.unwrap_or(&rest[..length]);
        rest = &rest[length..];
    }
    (whole + rest).into()
}

fn code_unit(text: &str) -> Option<u16> {
    u16::from_str_radix(text.strip_prefix(r"\u")?.get(..4)?, 16).ok()
}
