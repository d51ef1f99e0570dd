//! Splits a category by what its lessons are about, and finds the words for each part.

use foldhash::{HashMap, HashSet};
use instinct_core::Category;
use instinct_text::{is_cjk, is_stop_word, stem_by_script, terms};

use super::{MIN_GROUP, cluster};
use crate::project::{lesson::Lesson, rank::meaning::Meaning};

/// A lesson names its subject early.
const MAX_WORDS: usize = 96;
/// Words that agree this far are taken for one, which stands in for a stemmer in most languages.
const STEM_CHARS: usize = 6;
const LABEL_WORDS: usize = 2;
const LABEL_CHARS: usize = 40;

/// Stems that matter to what a lesson says, but not to what it is about.
const GENERAL: &[&str] = &[
    "add",
    "make",
    "keep",
    "run",
    "write",
    "new",
    "set",
    "put",
    "get",
    "give",
    "first",
    "one",
    "для",
    "перед",
    "посл",
    "при",
    "через",
    "без",
    "кажд",
    "все",
    "всех",
    "что",
    "чтоб",
    "как",
    "это",
    "или",
    "тольк",
    "нужн",
    "должн",
    "долж",
    "испол",
    "использ",
    "之前",
    "之后",
    "每个",
    "所有",
    "进行",
    "需要",
    "应该",
    "可以",
    "一个",
    "时候",
    "必要",
    "場合",
];

struct Word {
    stem: String,
    spelling: String,
}

/// The parts of a category, each with its subject. What fits no subject is the last part.
pub(super) fn split<'a>(
    category: &Category,
    lessons: Vec<Lesson<'a>>,
    meaning: &Meaning,
) -> Vec<(Option<String>, Vec<Lesson<'a>>)> {
    if lessons.len() < 2 * MIN_GROUP {
        return vec![(None, lessons)];
    }
    let given: HashSet<_> = words(category.as_str()).map(|word| word.stem).collect();
    let read = |Lesson { entry, .. }: &Lesson<'_>| -> Vec<Word> {
        let all = entry.trigger.iter().chain([&entry.text]).flat_map(|text| words(text));
        all.filter(|word| !given.contains(&word.stem)).take(MAX_WORDS).collect()
    };
    let texts: Vec<_> = lessons.iter().map(read).collect();
    let stems: Vec<Vec<_>> =
        texts.iter().map(|text| text.iter().map(|word| word.stem.as_str()).collect()).collect();

    let senses = meaning.vectors(&lessons.iter().map(|lesson| lesson.entry).collect::<Vec<_>>());

    let (mut parts, mut rest) = (Vec::new(), Vec::new());
    for members in cluster::clusters(&stems, &senses) {
        let own = members.iter().map(|at| lessons[*at]);
        if members.len() < MIN_GROUP {
            rest.extend(own);
        } else {
            let texts: Vec<_> = members.iter().map(|at| texts[*at].as_slice()).collect();
            parts.push((label(&texts), own.collect()));
        }
    }
    rest.sort_by_key(|lesson| lesson.key);
    parts.push((None, rest));
    parts
}

fn words(text: &str) -> impl Iterator<Item = Word> {
    text.split_whitespace().flat_map(|written| {
        let mut found = Vec::new();
        let whole = written.trim_matches(|c: char| !c.is_alphanumeric());
        let is_plain = whole.chars().all(|c| c.is_alphabetic() && !is_cjk(c));
        terms(written, |term| {
            let spelling = if is_plain { whole.to_lowercase() } else { term.into() };
            found.extend(stem(term).map(|stem| Word { stem, spelling }));
        });
        found
    })
}

/// `None` for a term that tells nothing of the subject.
fn stem(term: &str) -> Option<String> {
    let is_hiragana = |c| matches!(c, '\u{3040}'..='\u{309f}');
    let is_short = !term.is_ascii() && !term.contains(is_cjk) && term.chars().count() < 3;
    let is_grammar = is_stop_word(term) || is_short || term.chars().all(is_hiragana);
    if is_grammar || !term.contains(char::is_alphabetic) {
        return None;
    }
    if !term.chars().all(char::is_alphabetic) {
        return Some(term.into());
    }
    let stem = stem_by_script(term);
    (!GENERAL.contains(&&*stem)).then(|| stem.chars().take(STEM_CHARS).collect())
}

/// The words that most of the texts share, as the first text to have them spells them.
fn label(texts: &[&[Word]]) -> Option<String> {
    let mut holders: HashMap<&str, usize> = HashMap::default();
    for text in texts {
        let stems: HashSet<_> = text.iter().map(|word| word.stem.as_str()).collect();
        for stem in stems {
            *holders.entry(stem).or_default() += 1;
        }
    }
    let most = holders.values().copied().max().filter(|most| *most > 1)?;
    let is_common = |word: &&Word| holders[word.stem.as_str()] == most;
    let text = texts.iter().find(|text| text.iter().any(|word| is_common(&word)))?;

    let (mut label, mut seen) = (Vec::<String>::new(), HashSet::default());
    for Word { spelling, .. } in text.iter().filter(is_common).filter(|w| seen.insert(&w.stem)) {
        let mut chars = spelling.chars();
        let overlap = chars.next().filter(|c| is_cjk(*c));
        match label.last_mut() {
            // Bigrams that overlap are pieces of one word.
            Some(last) if overlap.is_some_and(|c| last.ends_with(c)) => last.extend(chars),
            Some(last) if last.contains(spelling) => {}
            _ => label.push(spelling.clone()),
        }
    }
    label.truncate(LABEL_WORDS);
    Some(label.join(" ").chars().take(LABEL_CHARS).collect())
}
