//! How far an item of a daily note reaches. It need be no instruction, since a fact can last too.

use super::{Reach, phrases::Role};

/// What precedes a number in the names of standards, which look like tickets.
const STANDARDS: [&str; 10] =
    ["UTF", "SHA", "ISO", "RFC", "AES", "RSA", "PEP", "IEEE", "GPT", "TLS"];

pub(super) fn reach(said: &str, folded: &str) -> Reach {
    let mut words =
        folded.split(|c: char| !c.is_alphanumeric() && c != '\'').filter(|w| !w.is_empty());
    let work = ["i ", "we "].iter().find_map(|who| folded.strip_prefix(who)).unwrap_or(folded);
    let (is_report, has_ticket) = (Role::Report.is_in(work), said.split(' ').any(is_ticket));
    let is_passing = is_report || has_ticket || Role::Momentary.is_in(folded);
    if Role::Generic.is_in(folded) || words.all(|word| Role::Commonplace.is(word)) {
        Reach::Generic
    } else if is_report && has_ticket || is_passing && !Role::Reason.is_in(folded) {
        Reach::OneOff
    } else {
        Reach::Lasting
    }
}

/// `ABC-123` or `#123`. One in brackets is only the source of what the item says.
fn is_ticket(word: &str) -> bool {
    let word = word.trim_end_matches(['.', ',', ':', ';']);
    let prefix = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_project = |key: &str| {
        key.len() > 1 && key.chars().all(|c| c.is_ascii_uppercase()) && !STANDARDS.contains(&key)
    };
    prefix.len() < word.len() && (prefix == "#" || prefix.strip_suffix('-').is_some_and(is_project))
}
