//! Tells a ban that always holds from one that its clause limits.
//!
//! A limit can be worded in endless ways, so any wording that is not known counts as one.

use super::tokens::{Token, is_at};

/// Wordings that leave a ban as wide as it was. Each slot lists the words that can fill it.
const NEUTRAL: &[&[&str]] = &[
    &["directly ever manually yourself automatically here anywhere either etc whatsoever"],
    &["unprompted unasked proactively autonomously unilaterally locally again anymore"],
    &["command commands flag flags option options"],
    &["by", "default yourself"],
    &["on", "your", "own", "initiative"],
    &["as", "an the", "agent assistant"],
    &["in", "commands scripts docs documentation", ","],
    &["in inside within for on from", "this our", THIS_PROJECT],
    &["in inside within for on", "the", "repo repository project codebase workspace monorepo"],
    &["at", "all"],
    &["by", "hand"],
    &["on", "your", "own"],
    &["under for at", "any", "circumstances circumstance reason time point"],
    &["for", "anything everything"],
];
/// Names for the place where the rule's own file applies.
const THIS_PROJECT: &str = "repo repository project codebase workspace monorepo checkout worktree \
    tree directory folder package app environment machine";
/// Words and marks that end the clause, or start a reason or an alternative.
const ENDS: &str = ". : ) because since so which instead even use prefer always regardless \
    especially";
/// Verbs that start an alternative after a comma.
const ALTERNATIVES: &str = "list stage add specify name pick let leave ask tell keep go call try \
    write edit create make rely stick assume";
/// Words that start a statement of its own after a comma or "as".
const STATEMENTS: &str = "it it's its they this that the you we run never not do don't";
/// Words that tie a place, a time, a purpose or a condition to what precedes them.
const LINKS: &str = "in inside outside on at to for from with without against during before after \
    while when where until if unless except as that";
/// Words with which an exception is left to a person, so that the ban is the normal case.
const CONSENT: &str = "ask asks asking asked permission approval approved confirmation consent \
    explicit explicitly user user's request requested instructed told directed human \
    confirming authorization authorized";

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
    if first.is(",") && is_at(rest, 0, ALTERNATIVES) {
        return true;
    }
    // In "`x` or any test suite during review", the limit follows the last item.
    let (items, after_items) = split_at_link(rest);
    let list_goes_on = first.is(",") && items.iter().any(|token| token.is("or and nor"));
    if first.is("or and nor") || list_goes_on {
        // In "or any command that deploys", "that deploys" only describes the last item.
        return match after_items.split_first() {
            Some((link, description)) if link.is("that") => {
                holds_always(split_at_link(description).1)
            }
            _ => holds_always(after_items),
        };
    }
    first.is(ENDS) || (first.is(",") && holds_always(rest))
}

/// Splits `tokens` before the first one that ends the clause or ties something to it.
fn split_at_link<'t, 'a>(tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], &'t [Token<'a>]) {
    let link = tokens.iter().position(|token| token.is(LINKS) || token.is(ENDS));
    tokens.split_at(link.unwrap_or(tokens.len()))
}

fn starts_with(tokens: &[Token<'_>], wording: &[&str]) -> bool {
    tokens.len() >= wording.len() && tokens.iter().zip(wording).all(|(token, slot)| token.is(slot))
}
