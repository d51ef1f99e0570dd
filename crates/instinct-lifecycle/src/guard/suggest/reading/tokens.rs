//! A rule as words, code spans and marks.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// In lower case. A mark is a word of its own, and whatever ends a clause is `.`.
    Word(String),
    Code(&'a str),
}

impl Token<'_> {
    /// Whether it is one of the space-separated `words`.
    pub(super) fn is(&self, words: &str) -> bool {
        matches!(self, Token::Word(word) if is_among(word, words))
    }
}

pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

/// Whether the token at `index` is one of `words`. Past the end, the clause has ended.
pub(super) fn is_at(tokens: &[Token<'_>], index: usize, words: &str) -> bool {
    tokens.get(index).map_or_else(|| is_among(".", words), |token| token.is(words))
}

pub(super) fn tokens(rule: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    for (index, part) in rule.split('`').enumerate() {
        if index % 2 == 1 {
            tokens.push(Token::Code(part.trim()));
            continue;
        }
        let mut prose = part.to_lowercase().replace('’', "'").replace(['*', '"', '“', '”'], "");
        prose = prose.replace("e.g.", " like ").replace("i.e.", " like ");
        for mark in [",", "(", ")", ":", "/", "❌", "🚫"] {
            prose = prose.replace(mark, &format!(" {mark} "));
        }
        prose = prose.replace([';', '!', '?', '—', '–', '→', '\n', '|', '✅'], " . ");
        for word in prose.split_whitespace() {
            let bare = word.trim_end_matches('.');
            let is_dash = bare.chars().all(|c| c == '-');
            if !is_dash {
                tokens.push(Token::Word(bare.trim_matches(['_', '\'']).to_owned()));
            }
            if is_dash || bare != word {
                tokens.push(Token::Word(".".to_owned()));
            }
        }
    }
    tokens
}
