//! Tells a ban that always holds from one that its clause limits.
//!
//! A limit can be worded in endless ways, so any wording that is not known counts as one.

use super::tokens::{Token, is_at};

/// Wordings that leave a ban as wide as it was. Each slot lists the words that can fill it.
const NEUTRAL: [&[&str]; 8] = [
    &["directly ever manually yourself automatically here anywhere either etc whatsoever"],
    &["command commands flag flags"],
    &["at", "all"],
    &["by", "hand"],
    &["on", "your", "own"],
    &["under for at", "any", "circumstances circumstance reason time point"],
    &["in for on", "this the", "repo repository project codebase workspace monorepo"],
    &["for", "anything everything"],
];
/// Words and marks that end the clause, or start a reason or an alternative.
const ENDS: &str = ". : ) because since so which instead even use prefer always";
/// Words that start a statement of its own after a comma or "as".
const STATEMENTS: &str = "it it's its they this that the you we run never not do don't";
/// Words that tie a place, a time, a purpose or a condition to what precedes them.
const LINKS: &str = "in inside outside on at to for from with without against during before after \
    while when where until if unless except as that";
/// Words with which an exception is left to a person, so that the ban is the normal case.
const CONSENT: &str = "ask asks asking asked permission approval approved confirmation consent \
    explicit explicitly user user's request requested instructed told directed";

/// Whether the words `after` a banned command are known not to limit the ban.
pub(super) fn holds_always(after: &[Token<'_>]) -> bool {
    if let Some(wording) = NEUTRAL.iter().find(|wording| starts_with(after, wording)) {
        return holds_always(&after[wording.len()..]);
    }
    let Some((first, rest)) = after.split_first() else { return true };
    if first.is("without unless until") {
        let mut condition = rest.iter().take(5).take_while(|token| !token.is("."));
        return condition.any(|token| token.is(CONSENT));
    }
    if first.is("(") {
        let end = rest.iter().position(|token| token.is(")")).unwrap_or(rest.len());
        let is_limit = is_at(rest, 0, LINKS) && !holds_always(&rest[..end]);
        return !is_limit && holds_always(rest.get(end + 1..).unwrap_or_default());
    }
    if first.is(", as") && (is_at(rest, 0, STATEMENTS) || is_at(rest, 1, "is")) {
        return true;
    }
    if first.is("or and nor") {
        // In "`x` or any test suite during review", the limit follows the last item.
        let item = rest.iter().take_while(|token| !token.is(LINKS) && !token.is(ENDS)).count();
        return holds_always(&rest[item..]);
    }
    first.is(ENDS) || (first.is(",") && holds_always(rest))
}

fn starts_with(tokens: &[Token<'_>], wording: &[&str]) -> bool {
    tokens.len() >= wording.len() && tokens.iter().zip(wording).all(|(token, slot)| token.is(slot))
}
