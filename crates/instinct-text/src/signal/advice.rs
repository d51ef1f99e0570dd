//! What a remark advises, and how far that reaches.

use super::{
    note,
    phrases::{Role, folded, is_spaced_letter},
};

/// Advice with fewer letters than this names nothing.
const MIN_LETTERS: usize = 4;
const INTERJECTIONS: [Role; 3] = [Role::Rebuff, Role::Praise, Role::Filler];
const LEAD_INS: [Role; 5] =
    [Role::Reproach, Role::LeadIn, Role::Rebuff, Role::Praise, Role::Filler];

/// How far beyond its moment a remark applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// "Always use the replica", or "from now on, squash".
    Standing,
    /// "Use the replica."
    Lasting,
    /// "Rename that variable", or a remark that does not say what to do.
    OneOff,
    /// "Write good code."
    Generic,
}

impl Reach {
    /// Whether the remark is worth proposing.
    pub fn lasts(self) -> bool {
        matches!(self, Self::Standing | Self::Lasting)
    }
}

/// What a remark advises.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// The person's whole sentences, less an opening such as "no,".
    pub text: String,
    /// Whether it is worth keeping.
    pub reach: Reach,
}

impl Advice {
    /// The advice in a remark from a prompt, which is one line. Only an instruction lasts.
    pub fn new(said: &str) -> Self {
        Self { text: whole_sentences(said), reach: reach(said) }
    }

    /// The advice in an item of a daily note, which is one line.
    pub fn in_note(said: &str) -> Self {
        let reach =
            if names_nothing(said) { Reach::OneOff } else { note::reach(said, &folded(said)) };
        Self { text: whole_sentences(said), reach }
    }
}

/// A lead-in goes only if a sentence is left: "I told you not to amend" stays whole.
fn whole_sentences(said: &str) -> String {
    let bare = after_openers(said, &LEAD_INS);
    let left = folded(bare);
    let is_infinitive = ["to ", "not to ", "never to "].iter().any(|to| left.starts_with(to));
    let stands_alone = !is_infinitive && (Role::Ban.is_in(&left) || Role::Instruction.is_in(&left));
    let rest = if stands_alone { bare } else { after_openers(said, &INTERJECTIONS) };
    let rest = if rest.is_empty() { said } else { rest };
    let rule = rest.trim_end_matches(['.', '!', '。', '！', ' ']);
    // A name such as `snake_case` or `iOS` keeps its spelling.
    let first = rule.split([' ', ',']).next().unwrap_or_default();
    if !first.chars().all(|c| c.is_lowercase() || c == '\'') {
        return rule.to_owned();
    }
    let mut chars = rule.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

fn names_nothing(said: &str) -> bool {
    after_openers(said, &LEAD_INS).chars().filter(|c| c.is_alphanumeric()).count() < MIN_LETTERS
}

fn reach(said: &str) -> Reach {
    let folded = folded(said);
    let whole = after_openers(&folded, &INTERJECTIONS);
    let bare = after_openers(whole, &LEAD_INS);
    let last = after_openers(bare.rsplit(". ").next().unwrap_or(bare), &LEAD_INS);
    let has = |role: Role| [whole, bare, last].iter().any(|text| role.is_in(text));
    // The complaint before an elliptical "don't" says what is meant.
    let is_completed = last.len() < bare.len() && Role::Elliptical.is_in(last);
    let is_fragment = names_nothing(said)
        || Role::Elliptical.is_in(bare)
        || bare.ends_with([':', ',', '?'])
        || Role::Unfinished.is_in(bare) && !bare.ends_with(['.', '!', '`']);
    let is_instruction = [Role::Ban, Role::Instruction, Role::Preference].into_iter().any(has);
    let points_at_the_task = Role::OneOff.is_in(bare) && !bare.starts_with("we ");
    if is_fragment || has(Role::Momentary) {
        Reach::OneOff
    } else if has(Role::Generic) {
        Reach::Generic
    } else if has(Role::Standing) {
        Reach::Standing
    } else if is_completed || is_instruction && (!points_at_the_task || has(Role::Lasting)) {
        Reach::Lasting
    } else {
        Reach::OneOff
    }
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
