//! The terms by which a text is searched and grouped.

use std::borrow::Cow;

use rust_stemmers::{Algorithm, Stemmer};

use super::{
    hash,
    lexicon::{self, Role},
    reader::{is_cjk, normalized},
};

/// No English word is longer, and the stemmer is not linear.
const MAX_STEMMED: usize = 40;
/// The same limit for other scripts, in characters.
const MAX_STEMMED_CHARS: usize = 24;

/// Calls back with each content term: in lower case and NFC, stemmed as English, without stop
/// words. An identifier or a path gives itself and then its parts. CJK gives bigrams.
pub fn terms(text: &str, mut each: impl FnMut(&str)) {
    shaped_terms(text, |term, _| each(term));
}

/// How a term was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A word by itself.
    Word,
    /// A whole identifier or path.
    Compound,
    /// A word inside a compound.
    Part,
    /// One or two characters of CJK.
    Bigram,
}

/// [`terms`], each with its shape.
pub fn shaped_terms(text: &str, mut each: impl FnMut(&str, Shape)) {
    let text = normalized(text);
    let mut folded = String::new();
    for (run, cjk) in runs(&text) {
        if cjk {
            bigrams(run, &mut |bigram| each(bigram, Shape::Bigram));
            continue;
        }
        let run = run
            .trim_start_matches(|c| !is_letter(c))
            .trim_end_matches(|c| !is_letter(c) && !matches!(c, '+' | '#'));
        let mut shape = Shape::Word;
        if parts(run).next() != Some(run) && !run.is_empty() && !run.contains(['\'', '’']) {
            fold(run, &mut folded);
            each(&folded, Shape::Compound);
            shape = Shape::Part;
        }
        for part in parts(run) {
            fold(part, &mut folded);
            if !is_stop_word(&folded) {
                each(&stem(&folded), shape);
            }
        }
    }
}

pub(super) fn stem(folded: &str) -> Cow<'_, str> {
    if folded.len() > MAX_STEMMED || !folded.is_ascii() {
        return folded.into();
    }
    let stem = Stemmer::create(Algorithm::English).stem(folded);
    match folded.as_bytes() {
        // The stemmer undoubles "adding" as it does "running", which would part it from "add".
        [b'a' | b'e' | b'o', b, c, ..] if stem.len() == 2 && b == c => folded[..3].into(),
        _ => stem,
    }
}

/// The stem of a lower-case Greek, Russian or Arabic word. Any other word comes back as it is,
/// since [`terms`] has stemmed English already.
///
/// ```
/// assert_eq!(instinct_text::stem_by_script("миграции"), "миграц");
/// ```
pub fn stem_by_script(word: &str) -> String {
    let start: String = word.chars().take(MAX_STEMMED_CHARS).collect();
    let language = match word.chars().next() {
        Some('\u{370}'..='\u{3ff}') => Algorithm::Greek,
        Some('\u{400}'..='\u{4ff}') => Algorithm::Russian,
        Some('\u{600}'..='\u{6ff}') => Algorithm::Arabic,
        _ => return word.into(),
    };
    Stemmer::create(language).stem(&start).into()
}

/// What every word with this stem begins with. Stemming cuts endings off, but also mends what is
/// left: "try" gives "tri", "using" gives "use" and "possibility" gives "possibl".
pub(super) fn root(stem: &str) -> &str {
    let mended = match stem.as_bytes() {
        [_, b'i', b'e'] | [.., _, b'b', b'l', b'e'] => 2,
        [.., _, b'e' | b'i' | b'y'] | [.., b'b', b'l'] => 1,
        _ => 0,
    };
    &stem[..stem.len() - mended]
}

pub(super) fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c)
}

/// Stretches of CJK (`true`) and of identifier characters (`false`).
fn runs(mut rest: &str) -> impl Iterator<Item = (&str, bool)> {
    let class = |c| (is_letter(c) || "_-./:\\+#'’".contains(c)).then(|| is_cjk(c));
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| class(c).is_none());
        let cjk = class(rest.chars().next()?)?;
        let run;
        (run, rest) = rest.split_at(rest.find(|c| class(c) != Some(cjk)).unwrap_or(rest.len()));
        Some((run, cjk))
    })
}

/// Splits at separators and humps: `parseHTTPHeader` has three parts.
pub(super) fn parts(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| !is_letter(c));
        let mut chars = rest.char_indices();
        let mut previous = chars.next()?.1;
        let end = chars.find(|&(at, c)| {
            let hump = is_hump(previous, &rest[at..]);
            previous = c;
            hump || !(is_letter(c) || matches!(c, '\'' | '’'))
        });
        let part;
        (part, rest) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
        Some(part)
    })
}

/// Whether `rest` starts a new part of an identifier.
pub(super) fn is_hump(previous: char, rest: &str) -> bool {
    // Two lower-case letters tell a new word from the plural in "URLs".
    let starts_word = || rest.chars().skip(1).take(2).filter(|c| c.is_lowercase()).count() == 2;
    rest.starts_with(char::is_uppercase) && (previous.is_lowercase() || starts_word())
}

/// A lone character stands for itself.
fn bigrams(run: &str, each: &mut impl FnMut(&str)) {
    let starts = run.char_indices().map(|(at, _)| at);
    let ends = starts.clone().skip(2).chain([run.len()]);
    for (start, end) in starts.zip(ends) {
        each(&run[start..end]);
    }
}

pub(super) fn fold(text: &str, folded: &mut String) {
    folded.clear();
    if text.is_ascii() {
        folded.push_str(text);
        return folded.make_ascii_lowercase();
    }
    folded.extend(text.chars().flat_map(fold_char));
}

pub(super) fn fold_char(c: char) -> impl Iterator<Item = char> {
    let plain = match c {
        '’' => '\'',
        // Its lower case would be two characters.
        'İ' => 'i',
        c => c,
    };
    plain.to_lowercase()
}

/// Whether a lower-case word is grammar or filler, and so says nothing about a subject.
pub fn is_stop_word(word: &str) -> bool {
    use Role::{Activity, Content, Measure, Number};
    lexicon::find(hash::of(word.as_bytes()))
        .is_some_and(|entry| !matches!(entry.role, Activity | Content | Measure | Number))
}
