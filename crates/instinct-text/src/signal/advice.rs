//! What a remark advises, and how far that reaches.

use super::{
    SignalKind,
    phrases::{Role, fold, is_spaced_letter, reworded},
};

/// Advice with fewer letters than this names nothing.
const MIN_LETTERS: usize = 4;
const LEAD_INS: [Role; 5] =
    [Role::Reproach, Role::LeadIn, Role::Rebuff, Role::Praise, Role::Filler];

/// How far beyond its moment a remark applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// "Use the replica."
    Lasting,
    /// "Rename that variable", or a remark that does not say what it is about.
    OneOff,
    /// "Write good code."
    Generic,
}

/// What a remark advises.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// The remark without its lead-in, worded as a rule where that is mechanical.
    pub text: String,
    /// Whether it is worth keeping.
    pub reach: Reach,
}

impl Advice {
    /// The advice in `said`, which is one line.
    pub fn new(kind: SignalKind, said: &str) -> Self {
        let text = as_rule(said);
        Self { reach: reach(kind, said, &text), text }
    }
}

/// `said` without its lead-in, as a rule; or all of it, if there is nothing else.
fn as_rule(said: &str) -> String {
    let rest = after_openers(said, &LEAD_INS);
    let rest = if rest.is_empty() { said } else { rest };
    let rule = reworded(rest).unwrap_or_else(|| rest.to_owned());
    let rule = rule.trim_end_matches(['.', '!', '。', '！', ' ']);
    // A name such as `snake_case` or `iOS` keeps its spelling.
    let first = rule.split([' ', ',']).next().unwrap_or_default();
    if !first.chars().all(|c| c.is_lowercase() || c == '\'') {
        return rule.to_owned();
    }
    let mut chars = rule.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

fn reach(kind: SignalKind, said: &str, advice: &str) -> Reach {
    let [said, advice] = [said, advice].map(|text| text.chars().map(fold).collect::<String>());
    let letters = advice.chars().filter(|c| c.is_alphanumeric()).count();
    if letters < MIN_LETTERS || after_openers(&said, &LEAD_INS).is_empty() {
        Reach::OneOff
    } else if Role::Generic.is_in(&advice) {
        Reach::Generic
    } else if Role::OneOff.is_in(&advice) && !Role::Lasting.is_in(&said)
        || kind == SignalKind::Success && Role::Success.after(&advice).is_some_and(has_no_words)
    {
        Reach::OneOff
    } else {
        Reach::Lasting
    }
}

fn has_no_words(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
}

/// `text` after every opener that has one of the `roles`.
pub(super) fn after_openers<'a>(text: &'a str, roles: &[Role]) -> &'a str {
    let mut rest = after_pause(text);
    let after = |role: &Role, text| match role {
        Role::Rebuff | Role::Praise => role.after(text).filter(|rest| is_set_off(rest)),
        _ => role.after(text),
    };
    while let Some(next) = roles.iter().find_map(|role| after(role, rest)) {
        rest = after_pause(next);
    }
    rest
}

/// What follows "no," or, where the comma was left out, the "no" of "no use the replica".
pub(super) fn after_rebuff(text: &str) -> Option<&str> {
    let rest = after_openers(text, &[Role::Rebuff]);
    (rest.len() < text.len()).then_some(rest)
}

/// Whether an opener before `rest` stands apart, unlike the "no" of "no tests ran".
fn is_set_off(rest: &str) -> bool {
    let next = rest.trim_start();
    let is_unspaced = next.starts_with(|c: char| c.is_alphabetic() && !is_spaced_letter(c));
    next.is_empty()
        || next.starts_with(is_pause)
        || next.len() < rest.len() && (is_unspaced || Role::Resumption.after(next).is_some())
}

/// Leaves the dot of `.env` and the dashes of `--force`.
fn after_pause(text: &str) -> &str {
    let rest = text.trim_start_matches(is_pause);
    let pause = &text[..text.len() - rest.len()];
    let kept = pause.trim_end_matches(['.', '-']);
    if kept.ends_with(' ') && !rest.is_empty() { &text[kept.len()..] } else { rest }
}

fn is_pause(c: char) -> bool {
    c.is_whitespace() || ",.!:;-–—…¡，、。！：".contains(c)
}
