//! Reads a bullet under a heading such as "Rejected approaches" as the ban that it is.

use std::borrow::Cow;

const BANS: &str = "never don't don'ts not avoid rejected forbidden prohibited banned disallowed \
    abandoned discouraged anti-pattern anti-patterns antipatterns mistakes bad doesn't didn't failed";
/// Words that name nothing in particular. With any other, the lead is a rule of its own, as in
/// "Don't mock: use fakes".
const GENERAL: &str = "do did this these things the following approaches patterns practices that \
    work to what common ideas alternatives options actions commands use";
const DENIALS: [&str; 5] = ["never ", "don't ", "do not ", "avoid ", "no "];
const MAX_LEAD_BYTES: usize = 48;

/// "Never do these: squash" as "Never squash". Any other text stays as it is.
pub(super) fn spelled_out(text: &str) -> Cow<'_, str> {
    let Some(colon) = text.bytes().take(MAX_LEAD_BYTES).position(|byte| byte == b':') else {
        return text.into();
    };
    let Some(rest) = text[colon..].strip_prefix(": ") else { return text.into() };
    let lead = plain(&text[..colon]);
    let words = || lead.split([' ', '*']).filter(|word| word.contains(char::is_alphanumeric));
    let is_in = |table: &str, word: &str| table.split(' ').any(|known| known == word);
    let is_ban = words().any(|word| is_in(BANS, word))
        && words().all(|word| is_in(BANS, word) || is_in(GENERAL, word));
    if !is_ban {
        text.into()
    } else if DENIALS.iter().any(|denial| plain(rest).starts_with(denial)) {
        rest.into()
    } else {
        format!("Never {rest}").into()
    }
}

fn plain(text: &str) -> String {
    text.to_lowercase().replace('’', "'")
}
