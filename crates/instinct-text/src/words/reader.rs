//! Cuts a text into hashed words, telling prose punctuation from symbols that mean something.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{
    hash, inflection,
    lexicon::{self, Entry, Family, Role},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    /// Exactly as written.
    pub(super) spelling: u64,
    /// Without case and inflection where it is prose; the spelling where it is not.
    pub(super) base: u64,
    /// Looser still: never case-sensitive, and shared by synonyms.
    pub(super) sense: u64,
    pub(super) role: Role,
    pub(super) family: Option<Family>,
    pub(super) inflected: bool,
    /// Stood between backticks or quotation marks.
    pub(super) code: bool,
}

impl Word {
    fn new(spelling: u64, Entry { base, sense, role, family, .. }: Entry) -> Self {
        Self { spelling, base, sense, role, family, inflected: false, code: false }
    }

    fn mark(role: Role) -> Self {
        Self::new(0, Entry::plain(0, role))
    }

    pub(super) fn is_mark(&self) -> bool {
        matches!(self.role, Role::Pause | Role::Stop)
    }
}

pub(super) fn normalized(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) {
        text.into()
    } else {
        text.nfc().collect::<String>().into()
    }
}

/// Han, kana and Hangul, in which spaces do not delimit words.
pub fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}' | '\u{20000}'..='\u{323af}')
}

pub(super) fn read(text: &str) -> Vec<Word> {
    let text = normalized(text);
    let words = Vec::with_capacity(text.len() / 4 + 2);
    let mut reader = Reader { words, folded: String::with_capacity(32), ..Reader::default() };
    let mut rest = text.trim();
    while let Some((prose, after)) = rest.split_once('`')
        && let Some((code, after)) = after.split_once('`')
    {
        reader.prose(prose);
        reader.code(code);
        // The full stop after a code span is prose, though it stands alone.
        rest = after.trim_start_matches(CLOSERS);
        reader.marks(&after[..after.len() - rest.len()]);
    }
    reader.prose(rest);
    reader.words
}

/// What stands between spaces. ASCII need not be decoded for that.
fn chunks(text: &str) -> impl Iterator<Item = &str> {
    let (ascii, other) = if text.is_ascii() { (text, "") } else { ("", text) };
    ascii.split_ascii_whitespace().chain(other.split_whitespace())
}

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
const OPENERS: [char; 8] = ['(', '"', '\'', '“', '‘', '«', '¿', '¡'];
const CLOSERS: [char; 13] = ['.', ',', ';', ':', '!', '?', ')', '"', '\'', '”', '’', '»', '…'];

#[derive(Default)]
struct Reader {
    words: Vec<Word>,
    /// Reused for each word's lower case.
    folded: String,
    in_quotes: bool,
    /// The text is not in title case, so a capital within a sentence marks a name.
    has_lower_case: bool,
}

impl Reader {
    fn code(&mut self, code: &str) {
        for chunk in code.split_whitespace() {
            let mut word = if chunk.chars().all(char::is_alphabetic) {
                self.word(chunk)
            } else {
                self.literal(chunk)
            };
            if !matches!(word.role, Role::Number | Role::Measure) {
                word.role = Role::Content;
            }
            self.words.push(Word { code: true, ..word });
        }
    }

    fn prose(&mut self, prose: &str) {
        // An unpaired `**` is code, as in `**kwargs`.
        let bold = prose.contains('*') && prose.matches("**").count().is_multiple_of(2);
        let mut chunks = chunks(prose).peekable();
        while let Some(chunk) = chunks.next() {
            if chunk.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                let word = self.word(chunk);
                self.words.push(Word { code: self.in_quotes, ..word });
                continue;
            }
            let ends_sentence =
                chunks.peek().is_none_or(|next| next.starts_with(char::is_uppercase));
            if chunk == "-" && chunks.peek().is_none() {
                let word = self.literal(chunk);
                self.words.push(word);
            } else if bold && !chunk.contains('/') && chunk.contains(char::is_alphabetic) {
                for part in chunk.split("**") {
                    self.chunk(part, ends_sentence);
                }
            } else if chunk.is_ascii() {
                self.chunk(chunk, ends_sentence);
            } else {
                self.unspaced(chunk);
            }
        }
    }

    /// Splits at characters that need no space around them.
    fn unspaced(&mut self, mut rest: &str) {
        while let Some((at, c)) =
            rest.char_indices().find(|&(_, c)| is_cjk(c) || "。，、；：！？（）「」—".contains(c))
        {
            self.chunk(&rest[..at], true);
            rest = &rest[at..];
            let mut length = c.len_utf8();
            if is_cjk(c) {
                let pair = length + rest[length..].chars().next().map_or(0, char::len_utf8);
                if lexicon::find(hash::of(&rest.as_bytes()[..pair])).is_some() {
                    length = pair;
                }
                let spelling = hash::of(&rest.as_bytes()[..length]);
                // Hiragana mostly spells particles and endings.
                let role = if c < '\u{30a0}' { Role::Grammar } else { Role::Content };
                let entry = lexicon::find(spelling).unwrap_or(Entry::plain(spelling, role));
                self.words.push(Word::new(spelling, entry));
            } else {
                self.marks(&rest[..length]);
            }
            rest = &rest[length..];
        }
        if rest.chars().all(|c| CLOSERS.contains(&c)) {
            self.marks(rest)
        } else {
            self.chunk(rest, true)
        }
    }

    fn chunk(&mut self, chunk: &str, ends_sentence: bool) {
        if matches!(chunk, "" | "(") {
            return;
        }
        if matches!(chunk, "-" | "–") {
            return self.words.push(Word::mark(Role::Pause));
        }
        let opened = chunk.trim_start_matches(OPENERS);
        let body = opened.trim_end_matches(CLOSERS);
        let tail = &opened[body.len()..];
        // The marks belong to `??`, `./...` and, within a sentence, `save!`.
        if body.is_empty()
            || (body.ends_with('/') && tail.starts_with(".."))
            || (tail.starts_with(['!', '?']) && !ends_sentence)
        {
            let word = self.literal(chunk);
            return self.words.push(word);
        }
        let is_prose = |part: &str| {
            part.starts_with(char::is_alphabetic)
                && part.chars().all(|c| c.is_alphabetic() || matches!(c, '\'' | '’'))
        };
        let start = self.words.len();
        if body.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            let word = self.word(body);
            self.words.push(word);
        } else if body.split(['-', ',']).all(is_prose) {
            self.compound(body);
        } else {
            let word = self.literal(body);
            self.words.push(word);
        }
        self.in_quotes |= chunk[..chunk.len() - opened.len()].contains(QUOTES);
        if self.in_quotes {
            for word in &mut self.words[start..] {
                word.code = true;
            }
            self.in_quotes = !tail.contains(QUOTES);
        }
        self.marks(tail);
    }

    fn compound(&mut self, body: &str) {
        // In "no-cache" and "in-memory" the small word is part of a name, as is the "s" of
        // "users-api".
        let hyphenated = body.contains('-');
        for part in body.split(['-', ',']) {
            // French elides its negation onto the verb.
            let elided = ["n'", "N'", "n’", "N’"].into_iter().find_map(|ne| part.strip_prefix(ne));
            if elided.is_some() {
                let ne = self.word("ne");
                self.words.push(ne);
            }
            let mut word = self.word(elided.unwrap_or(part));
            if hyphenated && word.role != Role::Measure {
                word.role = Role::Content;
                if word.inflected {
                    word.base = self.fold(part);
                }
            }
            self.words.push(word);
        }
    }

    fn marks(&mut self, marks: &str) {
        if marks.contains(['.', ';', '!', '?', '—', '。', '；', '！', '？']) {
            self.words.push(Word::mark(Role::Stop));
        } else if marks.contains([',', ':', '，', '、', '：']) {
            self.words.push(Word::mark(Role::Pause));
        }
    }

    fn word(&mut self, text: &str) -> Word {
        let spelling = hash::of(text.as_bytes());
        let is_folded = text.bytes().all(|byte| byte.is_ascii_lowercase());
        let folded = if is_folded { spelling } else { self.fold(text) };
        let listed = lexicon::find(folded);
        let mut word = if let Some(entry) = listed {
            Word::new(spelling, entry)
        } else {
            let letters = if is_folded { text } else { &self.folded };
            let base = inflection::base_hash(letters.as_bytes()).unwrap_or(folded);
            // Small words do not inflect: "ones" is no number, nor "ifs" a trigger.
            let entry = lexicon::find(base).filter(|entry| {
                use Role::{Activity, Choice, Content, Measure, Preference, Reversal};
                matches!(entry.role, Activity | Choice | Content | Measure | Preference | Reversal)
            });
            Word {
                inflected: base != folded,
                ..Word::new(spelling, entry.unwrap_or(Entry::plain(base, Role::Content)))
            }
        };
        if spelling == folded {
            self.has_lower_case = true;
        } else {
            let mid_sentence = self.words.last().is_some_and(|last| !last.is_mark());
            let humped = text
                .as_bytes()
                .windows(2)
                .any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
            // People also write "TypeScript" in lower case, but "userId" only one way.
            if humped && listed.is_none() {
                word.base = spelling;
            } else if mid_sentence && self.has_lower_case && word.inflected {
                word.base = folded;
            } else if mid_sentence && text == "A" {
                word.role = Role::Content;
            }
        }
        word
    }

    /// A number, flag, path, identifier or symbol, of which every character counts.
    fn literal(&mut self, text: &str) -> Word {
        let spelling = hash::of(text.as_bytes());
        let entry = match amount(text) {
            Some((value, unit)) => {
                let role = if unit.is_empty() { Role::Number } else { Role::Measure };
                let value = value
                    .split(',')
                    .fold(hash::of(b""), |sum, digits| hash::extend(sum, digits.as_bytes()));
                let mut entry = Entry::plain(value, role);
                entry.family = Some(Family::NUMBERS);
                entry
            }
            None if text.starts_with('-') => Entry::plain(spelling, Role::Content),
            None => {
                let folded = self.fold(text);
                lexicon::find(folded).unwrap_or(Entry::plain(folded, Role::Content))
            }
        };
        Word { base: spelling, ..Word::new(spelling, entry) }
    }

    fn fold(&mut self, text: &str) -> u64 {
        self.folded.clear();
        if text.is_ascii() {
            self.folded.push_str(text);
            self.folded.make_ascii_lowercase();
        } else {
            self.folded.extend(text.chars().flat_map(char::to_lowercase).map(|c| match c {
                '’' => '\'',
                'ς' => 'σ',
                c => c,
            }));
        }
        hash::of(self.folded.as_bytes())
    }
}

/// The value and unit of "~30ms", so that it is no rival of "30 ms".
fn amount(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(['v', '<', '>', '=', '~']);
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | ','));
    let is_amount = text.starts_with(|c: char| c.is_ascii_digit()) && unit.len() <= 3;
    is_amount.then(|| text.split_at(text.len() - unit.len()))
}
