//! Finds a few terms in a lot of text, without splitting or stemming the rest of it.

use foldhash::HashMap;

use super::{
    terms::{Shape, fold, is_letter, is_stop_word, parts, root, shaped_terms, stem},
    words::{is_cjk, normalized},
};

/// Bounds the work per byte searched. A longer query keeps its start and its end, where a prompt
/// has its request and a tool its error.
const MAX_TERMS: usize = 256;
/// How many bytes of each end of a query are read.
const MAX_END: usize = 8 << 10;
/// Anything longer is data, not a word.
const MAX_WORD: usize = 128;

/// One of the distinct terms of a query.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub(crate) text: String,
    pub(crate) shape: Shape,
}

/// The low five bits of three bytes in a row, which are the same in either ASCII case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Probe(u16);

impl Probe {
    const BYTES: usize = 3;
    const COUNT: usize = 1 << 15;

    fn then(self, byte: u8) -> Self {
        Self((self.0 << 5 | u16::from(byte & 31)) & 0x7fff)
    }

    /// Every probe that a text which starts with `start` may give.
    fn all(start: &str) -> impl Iterator<Item = Self> + use<> {
        let known = start.bytes().take(Self::BYTES).fold(Self::default(), Self::then);
        let free = 5 * Self::BYTES.saturating_sub(start.len());
        (known.0 << free..(known.0 + 1) << free).map(Self)
    }
}

/// A query, ready to be looked for.
#[derive(Debug)]
pub(crate) struct Finder {
    terms: Vec<Term>,
    /// The query as it was written, as positions in `terms`.
    sequence: Vec<usize>,
    /// For each probe, its position in `groups` plus one. Zero rules a place out.
    probes: Box<[u16; Probe::COUNT]>,
    /// The terms that may start where a probe is seen.
    groups: Vec<Vec<usize>>,
    /// The stem of each word met so far; `None` for a stop word.
    stems: HashMap<String, Option<String>>,
    folded: String,
    is_ascii: bool,
}

impl Finder {
    pub(crate) fn new(query: &str) -> Self {
        let (terms, sequence) = read(query);
        let (mut probes, mut groups) = (Box::new([0; Probe::COUNT]), Vec::<Vec<usize>>::new());
        for (index, term) in terms.iter().enumerate() {
            for probe in spellings(root(&term.text)).iter().flat_map(|start| Probe::all(start)) {
                let group = &mut probes[usize::from(probe.0)];
                if *group == 0 {
                    groups.push(Vec::new());
                    *group = groups.len() as u16;
                }
                let group = &mut groups[usize::from(*group) - 1];
                if group.last() != Some(&index) {
                    group.push(index);
                }
            }
        }
        let is_ascii = terms.iter().all(|term| term.text.is_ascii());
        let (stems, folded) = Default::default();
        Self { terms, sequence, probes, groups, stems, folded, is_ascii }
    }

    pub(crate) fn terms(&self) -> &[Term] {
        &self.terms
    }

    pub(crate) fn sequence(&self) -> &[usize] {
        &self.sequence
    }

    /// Calls back, in order, with the number of each term in `text` and the byte that it starts
    /// at. The byte is approximate in a text that is not in NFC.
    pub(crate) fn find(&mut self, text: &str, mut each: impl FnMut(usize, usize)) {
        let text = if self.is_ascii { text.into() } else { normalized(text) };
        let mut probe = Probe::default();
        let mut read = 0;
        // Zeros past the end let a probe start at each of the last bytes.
        for mut bytes in [text.as_bytes(), &[0; Probe::BYTES - 1]] {
            while let Some((taken, group)) = self.next_probe(&mut probe, bytes) {
                (read, bytes) = (read + taken, &bytes[taken..]);
                if let Some(at) = read.checked_sub(Probe::BYTES) {
                    self.try_at(&text, at, group, &mut each);
                }
            }
            read += bytes.len();
        }
    }

    /// Reads on to a place at which a term may start: how many bytes that took, and the group.
    fn next_probe(&self, probe: &mut Probe, bytes: &[u8]) -> Option<(usize, usize)> {
        let (probes, mut seen) = (&*self.probes, *probe);
        let found = bytes.iter().position(|byte| {
            seen = seen.then(*byte);
            probes[usize::from(seen.0)] != 0
        });
        *probe = seen;
        Some((found? + 1, usize::from(probes[usize::from(seen.0)]) - 1))
    }

    // Kept out of the loop over bytes, which seldom gets here.
    #[inline(never)]
    fn try_at(&mut self, text: &str, at: usize, group: usize, each: &mut dyn FnMut(usize, usize)) {
        let Some((before, rest)) = text.split_at_checked(at) else { return };
        // Most probes hit in the middle of a word.
        if before.as_bytes().last().is_some_and(u8::is_ascii_alphanumeric)
            && rest.as_bytes().first().is_some_and(u8::is_ascii_lowercase)
        {
            return;
        }
        let Some(first) = rest.chars().next() else { return };
        let previous = before.chars().next_back().filter(|&c| is_in_word(c));
        if !is_cjk(first) && previous.is_some_and(|previous| !is_hump(previous, rest)) {
            return;
        }
        let Self { terms, groups, stems, folded, .. } = self;
        for &index in &groups[group] {
            let Term { text: term, shape } = &terms[index];
            let is_here = match shape {
                Shape::Bigram => rest.starts_with(term),
                _ if after(rest, root(term)).is_none() => false,
                Shape::Compound => {
                    after(rest, term).is_some_and(|end| !end.starts_with(is_in_word))
                }
                Shape::Word | Shape::Part => words(rest).any(|word| {
                    fold(word, folded);
                    if !stems.contains_key(folded) {
                        let stem = (!is_stop_word(folded)).then(|| stem(folded).into_owned());
                        stems.insert(folded.clone(), stem);
                    }
                    stems.get(folded).is_some_and(|stem| stem.as_ref() == Some(term))
                }),
            };
            if is_here {
                each(index, at);
            }
        }
    }
}

/// A query's distinct terms, and the order in which it has them.
fn read(query: &str) -> (Vec<Term>, Vec<usize>) {
    let boundary = |at: usize| (0..=at).rfind(|&at| query.is_char_boundary(at)).unwrap_or(0);
    let ends = match query.len() > 2 * MAX_END {
        true => [&query[..boundary(MAX_END)], &query[boundary(query.len() - MAX_END)..]],
        false => [query, ""],
    };
    let (mut terms, mut sequence) = (Vec::<Term>::new(), Vec::new());
    let mut known = HashMap::<String, usize>::default();
    for end in ends {
        shaped_terms(end, |text, shape| {
            if text.is_empty() || text.len() > MAX_WORD {
                return;
            }
            let index = *known.entry(text.into()).or_insert(terms.len());
            match terms.get_mut(index) {
                Some(term) if shape == Shape::Word => term.shape = shape,
                Some(_) => {}
                None => terms.push(Term { text: text.into(), shape }),
            }
            sequence.push(index);
        });
    }
    if terms.len() > MAX_TERMS { outermost(&terms, &sequence) } else { (terms, sequence) }
}

/// The query with only the [`MAX_TERMS`] terms that are nearest to one of its ends.
fn outermost(terms: &[Term], sequence: &[usize]) -> (Vec<Term>, Vec<usize>) {
    let (mut kept, mut numbers) = (Vec::new(), vec![None; terms.len()]);
    for &term in sequence.iter().zip(sequence.iter().rev()).flat_map(<[_; 2]>::from) {
        if numbers[term].is_none() && kept.len() < MAX_TERMS {
            numbers[term] = Some(kept.len());
            kept.push(terms[term].clone());
        }
    }
    (kept, sequence.iter().filter_map(|&term| numbers[term]).collect())
}

/// The ways in which a lower-case word may be written that a probe tells apart.
fn spellings(word: &str) -> Vec<String> {
    let mut chars = word.chars();
    match chars.next().filter(|_| !word.is_ascii()) {
        Some(first) => {
            vec![word.into(), word.to_uppercase(), first.to_uppercase().chain(chars).collect()]
        }
        None => vec![word.into()],
    }
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || !c.is_ascii() && is_letter(c) && !is_cjk(c)
}

/// Whether `rest` starts a new part of an identifier.
fn is_hump(previous: char, rest: &str) -> bool {
    let starts_word = || rest.chars().skip(1).take(2).filter(|c| c.is_lowercase()).count() == 2;
    rest.starts_with(char::is_uppercase) && (previous.is_lowercase() || starts_word())
}

/// What follows the lower-case `start` in `text`, if it starts so in any case.
fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    if start.is_ascii() {
        let (first, rest) = text.split_at_checked(start.len())?;
        return first.eq_ignore_ascii_case(start).then_some(rest);
    }
    let (mut chars, mut wanted) = (text.chars(), start.chars());
    while !wanted.as_str().is_empty() {
        chars.next()?.to_lowercase().all(|c| wanted.next() == Some(c)).then_some(())?;
    }
    Some(chars.as_str())
}

/// The words that `text` starts with: `GitHub` starts with `Git`, and with itself.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let ends = |&(at, c): &(usize, char)| at > MAX_WORD || !is_in_word(c) && !"'’".contains(c);
    let end = text.char_indices().find(ends).map_or(text.len(), |(at, _)| at);
    let whole = text[..end].trim_end_matches(['\'', '’']);
    parts(whole).next().filter(|part| *part != whole).into_iter().chain([whole])
}
