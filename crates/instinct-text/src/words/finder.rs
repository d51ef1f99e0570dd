//! Finds a few terms in a lot of text, without splitting or stemming the rest of it.

use std::borrow::Cow;

use foldhash::HashMap;

use super::{
    query::{self, MAX_WORD, Term},
    reader::{is_cjk, normalized},
    starts::starts,
    terms::{Shape, fold, fold_char, is_hump, is_letter, is_stop_word, parts, root, stem},
};

/// The low five bits of three bytes in a row, which are the same in either ASCII case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Probe(u16);

impl Probe {
    const BYTES: usize = 3;
    const COUNT: usize = 1 << 15;

    /// Zeros stand in for what lies past the end.
    fn of(bytes: &[u8]) -> Self {
        let bits = |at: usize| u16::from(bytes.get(at).map_or(0, |byte| byte & 31));
        Self(bits(0) << 10 | bits(1) << 5 | bits(2))
    }

    /// Its word and its bit in a set of probes.
    fn place(self) -> (usize, u64) {
        (usize::from(self.0) % Self::COUNT / 64, 1 << (self.0 % 64))
    }

    /// Every probe that a text which starts with `start` may give.
    fn all(start: &str) -> impl Iterator<Item = Self> + use<> {
        let (known, free) = (Self::of(start.as_bytes()), Self::BYTES.saturating_sub(start.len()));
        (known.0..known.0 + (1 << (5 * free))).map(Self)
    }
}

/// A term of the query, in a text.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// Its position among the query's terms.
    pub term: usize,
    /// The byte that it starts at, which is approximate in a text that is not in NFC.
    pub at: usize,
}

/// A query, ready to be looked for.
#[derive(Debug)]
pub struct Finder {
    terms: Vec<Term>,
    sequence: Vec<usize>,
    /// The terms, other than stems, that may start where a probe is seen.
    literals: HashMap<Probe, Vec<usize>>,
    /// A bit for each probe at which any term may start, which rules most places out at once.
    probes: Box<[u64; Probe::COUNT / 64]>,
    /// The term that each word met so far is a form of, by the word as it was written.
    forms: HashMap<Box<str>, Option<usize>>,
    is_ascii: bool,
}

impl Finder {
    /// Reads a query. Of a very long one, only the start and the end count.
    pub fn new(query: &str) -> Self {
        let (terms, sequence) = query::read(query);
        let mut probes = Box::new([0; Probe::COUNT / 64]);
        let mut literals = HashMap::<_, Vec<_>>::default();
        for (index, term) in terms.iter().enumerate() {
            for probe in spellings(root(&term.text)).iter().flat_map(|start| Probe::all(start)) {
                let (word, bit) = probe.place();
                probes[word] |= bit;
                if !term.is_stem() {
                    literals.entry(probe).or_default().push(index);
                }
            }
        }
        for terms in literals.values_mut() {
            terms.dedup();
        }
        let is_ascii = terms.iter().all(|term| term.text.is_ascii());
        Self { terms, sequence, literals, probes, forms: HashMap::default(), is_ascii }
    }

    /// The query's distinct terms.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The query as it was written, as positions in [`Self::terms`].
    pub fn sequence(&self) -> &[usize] {
        &self.sequence
    }

    /// Each term in `text`, in order.
    pub fn find(&mut self, text: &str) -> Vec<Found> {
        let mut found = Vec::new();
        self.each_in(text, |one| found.push(one));
        found
    }

    /// Calls back with what [`Self::find`] would give.
    pub fn each_in(&mut self, text: &str, mut each: impl FnMut(Found)) {
        let text = self.as_searched(text);
        for at in starts(text.as_bytes()) {
            let probe = Probe::of(&text.as_bytes()[at..]);
            let (word, bit) = probe.place();
            if self.probes[word] & bit != 0 {
                self.try_at(&text, at, probe, &mut each);
            }
        }
    }

    /// Calls back with each term in a list of words that single spaces part, and with the position
    /// of its word.
    pub fn each_in_list(&mut self, words: &str, mut each: impl FnMut(usize, usize)) {
        let words = self.as_searched(words);
        let (mut position, mut counted) = (0, 0);
        self.each_in(&words, |Found { term, at }| {
            let passed = words.as_bytes().get(counted..at).unwrap_or_default();
            position += memchr::memchr_iter(b' ', passed).count();
            counted = at;
            each(term, position);
        });
    }

    fn as_searched<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.is_ascii { text.into() } else { normalized(text) }
    }

    // Kept out of the loop over words, which seldom gets here.
    #[inline(never)]
    fn try_at(&mut self, text: &str, at: usize, probe: Probe, each: &mut dyn FnMut(Found)) {
        let Some((before, rest)) = text.split_at_checked(at) else { return };
        let previous = before.chars().next_back().filter(|&c| is_in_word(c));
        if previous.is_some_and(|previous| !rest.starts_with(is_cjk) && !is_hump(previous, rest)) {
            return;
        }
        let Self { terms, forms, .. } = self;
        for word in words(rest).filter(|word| !word.is_empty()) {
            let form = forms.get(word).copied();
            let form =
                form.unwrap_or_else(|| *forms.entry(word.into()).or_insert(form_of(word, terms)));
            if let Some(term) = form {
                each(Found { term, at });
            }
        }
        for &term in self.literals.get(&probe).into_iter().flatten() {
            let is_here = match &self.terms[term] {
                Term { text, shape: Shape::Bigram } => rest.starts_with(text),
                Term { text, .. } => {
                    after(rest, text).is_some_and(|end| !end.starts_with(is_in_word))
                }
            };
            if is_here {
                each(Found { term, at });
            }
        }
    }
}

/// The position of the term that is the stem of `word`.
fn form_of(word: &str, terms: &[Term]) -> Option<usize> {
    let mut folded = String::new();
    fold(word, &mut folded);
    let could_match = |term: &Term| term.is_stem() && folded.starts_with(root(&term.text));
    // Stemming is slow, and most words begin like no term.
    if !terms.iter().any(could_match) || is_stop_word(&folded) {
        return None;
    }
    let stem = stem(&folded);
    terms.iter().position(|term| could_match(term) && term.text == stem)
}

/// The ways in which a lower-case word may be written that a probe tells apart.
fn spellings(word: &str) -> Vec<String> {
    let mut chars = word.chars();
    let mut spellings = vec![word.to_owned()];
    if !word.is_ascii()
        && let Some(first) = chars.next()
    {
        spellings.extend([word.to_uppercase(), first.to_uppercase().chain(chars).collect()]);
    }
    // Turkish keeps the dot on a capital.
    let dotted = spellings.iter().filter(|spelling| spelling.contains(['i', 'I']));
    let dotted: Vec<_> = dotted.map(|spelling| spelling.replacen(['i', 'I'], "İ", 1)).collect();
    spellings.extend(dotted);
    spellings
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || !c.is_ascii() && is_letter(c) && !is_cjk(c)
}

/// What follows the lower-case `start` in `text`, if it starts so in any case.
fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let is_same = |(ours, theirs): (u8, u8)| ours == theirs.to_ascii_lowercase();
    match start.bytes().zip(text.bytes()).position(|pair| !is_same(pair)) {
        None => return text.get(start.len()..),
        Some(at) if text.as_bytes()[at].is_ascii() => return None,
        Some(_) => {}
    }
    let (mut chars, mut wanted) = (text.chars(), start.chars());
    while !wanted.as_str().is_empty() {
        if !fold_char(chars.next()?).all(|c| wanted.next() == Some(c)) {
            return None;
        }
    }
    Some(chars.as_str())
}

/// The words that `text` starts with: `GitHub` starts with `Git`, and with itself.
fn words(text: &str) -> impl Iterator<Item = &str> {
    // Most are small letters after the first, up to a space or a sign.
    let letters = text.bytes().take(MAX_WORD).skip(1).take_while(u8::is_ascii_lowercase).count();
    let is_end = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && *byte != b'\'';
    if let Some((word, rest)) = text.split_at_checked(1 + letters)
        && rest.as_bytes().first().is_none_or(is_end)
    {
        return None.into_iter().chain([word]);
    }
    let ends = |&(at, c): &(usize, char)| at > MAX_WORD || !is_in_word(c) && !"'’".contains(c);
    let end = text.char_indices().find(ends).map_or(text.len(), |(at, _)| at);
    let whole = text[..end].trim_end_matches(['\'', '’']);
    parts(whole).next().filter(|part| *part != whole).into_iter().chain([whole])
}
