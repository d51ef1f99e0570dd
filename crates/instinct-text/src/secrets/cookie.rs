//! The values of cookies, in a header or among a command's arguments.

use super::{
    Secret,
    scan::{leading, spaced_words, strip_prefix},
    value::{is_listed, is_stand_in, is_wordlike},
};

const LEADS: [&str; 5] = ["cookie:", "set-cookie:", "cookie\":", "cookie':", "--cookie="];
const ATTRIBUTES: &str = "domain expires max-age path samesite";
const MIN_LENGTH: usize = 8;

pub(super) fn find(text: &str) -> Vec<Secret> {
    let mut found = Vec::new();
    let mut follows_lead = false;
    for (at, word) in spaced_words(text) {
        let bare = word.trim_start_matches(['`', '"', '\'', '\\', '{']);
        let led = LEADS.iter().find_map(|lead| strip_prefix(bare, lead));
        if let Some(pairs) = led.or(follows_lead.then_some(bare)) {
            found.extend(values(pairs, at + word.len() - pairs.len()));
        }
        let has_more = (follows_lead || led.is_some()) && word.ends_with(';');
        follows_lead = has_more || led == Some("") || matches!(bare, "-b" | "--cookie");
    }
    found
}

/// The secret values in `a=1;b=2`, which starts at the byte `at`.
fn values(pairs: &str, mut at: usize) -> impl Iterator<Item = Secret> {
    pairs.split(';').filter_map(move |pair| {
        let end = at + pair.len();
        at = end + 1;
        let (name, rest) = pair.split_once('=')?;
        let rest = rest.trim_start_matches(['"', '\\']);
        let value = leading(rest, |c| !"\"'`\\,".contains(c)).trim_end_matches(['.', ')']);
        let is_setting = is_listed(ATTRIBUTES, name) || is_wordlike(value) || is_stand_in(value);
        let start = end - rest.len();
        (value.len() >= MIN_LENGTH && !is_setting)
            .then(|| Secret { kind: "a cookie", span: start..start + value.len() })
    })
}
