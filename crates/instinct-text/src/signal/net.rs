//! The wide net: whether a prompt may be a correction. The agent judges what it catches.

use super::{advice::after_openers, phrases::Role, prose::Sentence};

/// People correct at the start or the end of a prompt. The middle of a long one is its material.
const OPENING_SENTENCES: usize = 5;
const CLOSING_SENTENCES: usize = 2;

pub(super) fn catches(sentences: &[Sentence<'_>]) -> bool {
    let (opening, rest) = sentences.split_at(sentences.len().min(OPENING_SENTENCES));
    let closing = rest.iter().rev().take(CLOSING_SENTENCES);
    opening.iter().chain(closing).any(|sentence| {
        // Many leave their apostrophes out, so nobody's count.
        let plain = sentence.folded.replace('\'', "").replace(" - ", ",");
        plain.split([',', ';', ':', '—', '(']).any(complains)
    })
}

fn complains(clause: &str) -> bool {
    let clause = after_openers(clause, &[Role::Filler]);
    (Role::Complaint.is_in(clause) || tells_of_a_deed(clause)) && !Role::Aside.is_in(clause)
}

/// "You edited the lockfile" or "looks like you're guessing", but not "the plan you described".
fn tells_of_a_deed(clause: &str) -> bool {
    let words: Vec<_> =
        clause.split(|c: char| !c.is_alphabetic()).filter(|w| !w.is_empty()).collect();
    let is_subject = |at: usize| {
        matches!(words[at], "you" | "u" | "youre" | "youve")
            && words[..at].last().is_none_or(|before| Role::Blamer.is(before))
    };
    let is_deed = |verb: &&str| {
        verb.ends_with("ing") || verb.ends_with("ed") && *verb != "need" || Role::Deed.is(verb)
    };
    (0..words.len())
        .filter(|at| is_subject(*at))
        .any(|at| words[at + 1..].iter().find(|word| !Role::Hedge.is(word)).is_some_and(is_deed))
}
