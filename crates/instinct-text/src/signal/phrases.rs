//! The phrase tables, one a language, and how a phrase matches.
//!
//! A table's line is `role: phrase | phrase`. In a phrase, `^` is the start of a sentence, `$` its
//! end, and `*` any stretch of text, so `prefer*` is a stem. Otherwise phrases match whole words.

use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;
use serde::{
    Deserialize,
    de::value::{Error, StrDeserializer},
};

const LATIN_TABLES: &[&str] = &[
    include_str!("phrases/en.txt"),
    include_str!("phrases/es.txt"),
    include_str!("phrases/de.txt"),
    include_str!("phrases/fr.txt"),
];
/// No phrase of these is in ASCII alone.
const OTHER_TABLES: &[&str] = &[
    include_str!("phrases/ru.txt"),
    include_str!("phrases/zh.txt"),
    include_str!("phrases/ja.txt"),
    include_str!("phrases/ko.txt"),
];

static LATIN: LazyLock<HashMap<Role, Rows>> = LazyLock::new(|| by_role(LATIN_TABLES));
static OTHER: LazyLock<HashMap<Role, Rows>> = LazyLock::new(|| by_role(OTHER_TABLES));

fn by_role(tables: &'static [&str]) -> HashMap<Role, Rows> {
    let mut by_role = HashMap::<_, Rows>::default();
    for (role, list) in rows(tables).filter_map(parse_row) {
        by_role.entry(role).or_default().lists.push(list);
    }
    by_role
}

/// A role's rows are cut into phrases on first use, since a prompt needs few of them.
#[derive(Default)]
struct Rows {
    lists: Vec<&'static str>,
    phrases: OnceLock<Vec<Phrase>>,
}

fn rows(tables: &'static [&str]) -> impl Iterator<Item = &'static str> {
    let lines = tables.iter().flat_map(|table| pieces(table, b'\n')).map(str::trim_ascii_end);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// As `split`, which takes several times as long.
fn pieces(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(separator, text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

fn parse_row(row: &str) -> Option<(Role, &str)> {
    let (role, list) = row.split_once(':')?;
    Some((Role::deserialize(StrDeserializer::<Error>::new(role)).ok()?, list))
}

/// What a phrase says about its sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Role {
    /// An opener that means nothing: "ok", "please".
    Filler,
    /// An opener, set off by punctuation, that corrects if a directive follows: "no".
    Rebuff,
    /// Starts a new clause after a rebuff even without a comma: "no use the replica".
    Resumption,
    /// An opener that corrects by itself: "I told you".
    Reproach,
    /// An opener that approves, if it stands alone: "perfect".
    Praise,
    /// Any other opener that advice can do without: "from now on".
    LeadIn,
    /// Says what to do: "use", "should".
    Directive,
    /// Corrects, unless it is part of a task's description: "never".
    Ban,
    /// Opens a task's description: "implement".
    Task,
    /// Sounds like a correction and is none: "don't worry".
    Harmless,
    /// Someone else's words or a supposition: "the docs say".
    Hearsay,
    Question,
    Correction,
    Success,
    EdgeCase,
    Preference,
    Lasting,
    OneOff,
    Generic,
    /// Says outright that an instruction holds from now on: "always".
    Standing,
    /// Is about how the agent works, as opposed to what it builds: "always run".
    Conduct,
    /// Opens or marks an instruction that could hold again: "we use".
    Instruction,
    /// Means nothing without the sentence before it: "don't do that".
    Elliptical,
    /// Limits or completes the sentence before it: "unless".
    Sequel,
    /// No sentence ends so: "and".
    Unfinished,
    /// Limits anything to the moment: "for now".
    Momentary,
    /// Tells of work done: "fixed".
    Report,
    /// Draws a lesson from it: "because".
    Reason,
    /// A word of advice that fits every project: "tests".
    Commonplace,
    /// May be a correction: "why did you".
    Complaint,
    /// Makes a clause no complaint: "why don't you".
    Aside,
    /// An irregular past form: "broke".
    Deed,
    /// Stands between "you" and its verb: "just".
    Hedge,
    /// Precedes a "you" that is a statement's subject: "looks like".
    Blamer,
}

impl Role {
    /// The phrases that may be in `text`, by its script.
    fn phrases(self, text: &str) -> impl Iterator<Item = &'static Phrase> {
        let others = if text.is_ascii() { &[] } else { self.phrases_of(&OTHER) };
        self.phrases_of(&LATIN).iter().chain(others)
    }

    fn phrases_of(self, tables: &'static HashMap<Role, Rows>) -> &'static [Phrase] {
        let Some(Rows { lists, phrases }) = tables.get(&self) else { return &[] };
        phrases.get_or_init(|| {
            let count = |list: &&str| memchr::memchr_iter(b'|', list.as_bytes()).count() + 1;
            let mut all = Vec::with_capacity(lists.iter().map(count).sum());
            for list in lists {
                all.extend(pieces(list, b'|').map(Phrase::new));
            }
            all
        })
    }

    /// Whether a phrase of this role is in `text`, which is [`fold`]ed.
    pub(super) fn is_in(self, text: &str) -> bool {
        let pairs = Pairs::of(text);
        self.phrases(text).any(|phrase| pairs.admit(phrase.body) && phrase.is_in(text))
    }

    /// Whether `word` is one of this role's phrases.
    pub(super) fn is(self, word: &str) -> bool {
        self.phrases(word).any(|phrase| phrase.body == word)
    }

    /// What follows the longest phrase of this role that opens `text`, in any case.
    pub(super) fn after(self, text: &str) -> Option<&str> {
        let first = text.chars().next().map(fold);
        let likely = self.phrases(text).filter(|phrase| phrase.body.chars().next() == first);
        let rests = likely.filter_map(|phrase| strip(text, phrase.body));
        rests.min_by_key(|rest| rest.len())
    }
}

/// The neighbouring bytes of a text, by their low five bits. They rule most phrases out at once.
struct Pairs([u32; 32]);

impl Pairs {
    fn of(text: &str) -> Self {
        let mut followers = [0; 32];
        for pair in text.as_bytes().windows(2) {
            followers[usize::from(pair[0] & 31)] |= 1 << (pair[1] & 31);
        }
        Self(followers)
    }

    fn admit(&self, phrase: &str) -> bool {
        phrase.as_bytes().windows(2).all(|pair| {
            let is_there = self.0[usize::from(pair[0] & 31)] & 1 << (pair[1] & 31) != 0;
            is_there || pair[0] == b'*' || pair[1] == b'*'
        })
    }
}

struct Phrase {
    body: &'static str,
    at_start: bool,
    at_end: bool,
}

impl Phrase {
    fn new(written: &'static str) -> Self {
        let written = written.trim_ascii();
        let bytes = written.as_bytes();
        let (at_start, at_end) = (bytes.first() == Some(&b'^'), bytes.last() == Some(&b'$'));
        let body = &written[usize::from(at_start)..written.len() - usize::from(at_end)];
        Self { body, at_start, at_end }
    }

    fn is_in(&self, text: &str) -> bool {
        let mut from = 0;
        let mut pieces = self.body.split('*').enumerate().peekable();
        while let Some((index, piece)) = pieces.next() {
            let (first, last) = (index == 0, pieces.peek().is_none());
            let fits = |&at: &usize| {
                let (before, after) = (&text[..at], &text[at + piece.len()..]);
                !(first && joins(before, piece) || last && joins(piece, after))
                    && !(last && self.at_end && after.contains(char::is_alphanumeric))
            };
            let rest = &text[from..];
            let found = if first && self.at_start {
                rest.starts_with(piece).then_some(0).filter(fits)
            } else if rest.contains(piece) {
                rest.match_indices(piece).map(|(at, _)| from + at).find(fits)
            } else {
                None
            };
            let Some(at) = found else { return false };
            from = at + piece.len();
        }
        true
    }
}

fn strip<'a>(text: &'a str, opener: &str) -> Option<&'a str> {
    let mut chars = text.chars();
    let opens = opener.chars().all(|wanted| chars.next().map(fold) == Some(wanted));
    Some(chars.as_str()).filter(|rest| opens && !joins(opener, rest))
}

/// Whether one word runs from `left` into `right`.
fn joins(left: &str, right: &str) -> bool {
    let in_word = |c: char| is_spaced_letter(c) || matches!(c, '_' | '-' | '\'');
    left.ends_with(in_word) && right.starts_with(in_word)
}

/// Chinese and Japanese have no spaces, and Korean glues its endings on: they match anywhere.
pub(super) fn is_spaced_letter(c: char) -> bool {
    c.is_alphanumeric() && c < '\u{1100}'
}

/// A text as the tables spell it, without the stars of emphasis.
pub(super) fn folded(text: &str) -> String {
    text.chars().filter(|c| *c != '*').map(fold).collect()
}

/// A character as the tables spell it.
pub(super) fn fold(c: char) -> char {
    match c {
        '’' => '\'',
        '，' | '、' => ',',
        '？' => '?',
        'ё' | 'Ё' => 'е',
        '\t' | '\u{a0}' | '\u{202f}' | '\u{3000}' => ' ',
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_has_a_role_and_phrases_that_can_match() {
        for row in rows(LATIN_TABLES).chain(rows(OTHER_TABLES)) {
            assert!(parse_row(row).is_some(), "{row}");
            assert!(row.chars().all(|c| fold(c) == c) && row.trim() == row, "{row}");
        }
        for (_, list) in rows(OTHER_TABLES).filter_map(parse_row) {
            assert!(!list.split('|').any(str::is_ascii), "{list}");
        }
    }
}
