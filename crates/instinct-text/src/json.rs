//! JSON as people save it, for every reader of a file that they may have typed.

use std::borrow::Cow;

use serde_json::Value;

use crate::surrogates::mend_surrogates;

/// `json` with plain spaces and line ends between its tokens. Strings stay as they are, but for
/// half a surrogate pair.
pub fn plain(json: &str) -> Cow<'_, str> {
    let json = mend_surrogates(json);
    if json.is_ascii() && !json.contains('\r') {
        return json;
    }
    let (mut quoted, mut escaped) = (false, false);
    let plain = |(at, c): (usize, char)| {
        quoted ^= c == '"' && !escaped;
        escaped = quoted && !escaped && c == '\\';
        match c {
            _ if quoted => c,
            '\r' if !json[at + 1..].starts_with('\n') => '\n',
            _ if c == '\u{feff}' || (c.is_whitespace() && !c.is_ascii()) => ' ',
            _ => c,
        }
    };
    json.char_indices().map(plain).collect()
}

/// `value` with the keys of its outer `levels` of objects in lower case. Deeper keys may be data.
pub fn lower_keys(value: Value, levels: usize) -> Value {
    match value {
        Value::Object(fields) if levels > 0 => fields
            .into_iter()
            .map(|(key, value)| (key.to_lowercase(), lower_keys(value, levels - 1)))
            .collect(),
        value => value,
    }
}
