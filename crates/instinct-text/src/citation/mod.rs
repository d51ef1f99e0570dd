//! What a lesson points at: files, commits and hosts.

mod host;
mod path;

use std::ops::Range;

pub use path::without_line;

/// How far from a citation, in bytes, a word still speaks of it.
const NEARBY: usize = 80;
const HISTORICAL: [&str; 10] = [
    "removed",
    "deleted",
    "renamed",
    "formerly",
    "historical",
    "no longer",
    "used to",
    "moved",
    "pre-#",
    "before #",
];

/// What a citation points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cited {
    /// A file or folder that should exist.
    Path,
    /// One that the text says is gone.
    FormerPath,
    /// A commit hash with no pull request or issue beside it.
    BareCommit,
    /// A URL that works only inside one network.
    InternalUrl,
}

/// A path, commit or URL in a text.
#[derive(Clone, Debug)]
pub struct Citation<'a> {
    /// What it points at.
    pub what: Cited,
    /// The path, hash or URL as written.
    pub text: &'a str,
    /// Where it stands in the text, in bytes.
    pub span: Range<usize>,
}

/// A file that was named as one, whatever it looks like. A remark may follow it.
pub fn of_file(file: &str) -> Option<Citation<'_>> {
    let text = file.split(" (").next().unwrap_or(file).trim();
    let what = match host::of(text) {
        Some(host) if host::is_internal(host) => Cited::InternalUrl,
        Some(_) => return None,
        None if is_historical(file.strip_prefix(text).unwrap_or_default()) => Cited::FormerPath,
        None if path::is_concrete(text) => Cited::Path,
        None => return None,
    };
    Some(Citation { what, text, span: 0..file.len() })
}

/// The citations in a text, outside its code fences.
pub fn within(text: &str) -> Vec<Citation<'_>> {
    let (mut found, mut fenced) = (Vec::new(), false);
    for line in text.split(['\n', '\r']) {
        fenced ^= ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
        if fenced {
            continue;
        }
        for word in words(line).filter(|word| word.len() > 2) {
            let word = word.trim_end_matches(['.', ':', '!', '?']);
            let word = word.strip_prefix('<').and_then(|url| url.strip_suffix('>')).unwrap_or(word);
            let Some(what) = classify(word, line) else { continue };
            let start = offset(text, word);
            found.push(Citation { what, text: word, span: start..start + word.len() });
        }
    }
    found
}

/// Brackets separate words, except those around a URL's IPv6 address.
fn words(mut line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| {
        !c.is_ascii_alphanumeric() && (c.is_whitespace() || "`\"'()[],;|（）、，。".contains(c))
    };
    std::iter::from_fn(move || {
        line = line.trim_start_matches(is_separator);
        let end_from = |at: usize| line[at..].find(is_separator).map_or(line.len(), |end| at + end);
        let mut end = end_from(0);
        if line[..end].ends_with(['/', '@'])
            && line[..end].contains("://")
            && let Some(address) = host::ipv6_literal(&line[end..])
        {
            end = end_from(end + address.len());
        }
        let word;
        (word, line) = line.split_at(end);
        Some(word).filter(|word| !word.is_empty())
    })
}

fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

fn classify(word: &str, line: &str) -> Option<Cited> {
    if let Some(host) = host::of(word) {
        return host::is_internal(host).then_some(Cited::InternalUrl);
    }
    let (before, rest) = line.split_at(offset(line, word));
    let around = || {
        let before = (0..4).find_map(|n| before.get(before.len().saturating_sub(NEARBY) + n..));
        let after = &rest[word.len()..];
        let after = (0..4).find_map(|n| after.get(..after.len().min(NEARBY + n)));
        [before.unwrap_or_default(), after.unwrap_or_default()]
    };
    if path::looks_like_one(word, before.ends_with('`')) {
        return Some(if around().into_iter().any(is_historical) {
            Cited::FormerPath
        } else {
            Cited::Path
        });
    }
    (is_commit(word) && !around().into_iter().any(names_an_issue)).then_some(Cited::BareCommit)
}

fn is_historical(words: &str) -> bool {
    let words = words.to_lowercase();
    // "Refused to" is not "used to".
    let starts_a_word = |(at, _)| !words[..at].ends_with(|c: char| c.is_ascii_alphabetic());
    // `contains` is much the quicker search, and mostly the only one needed.
    HISTORICAL
        .iter()
        .any(|mark| words.contains(mark) && words.match_indices(mark).any(starts_a_word))
}

fn is_commit(word: &str) -> bool {
    matches!(word.len(), 7..=12 | 40)
        && word.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'))
        && word.bytes().any(|b| b.is_ascii_alphabetic())
        && word.bytes().any(|b| b.is_ascii_digit())
        && word != "ed25519"
}

fn names_an_issue(words: &str) -> bool {
    let number_follows = |(at, mark): (usize, &str)| {
        words[at + mark.len()..].starts_with(|c: char| c.is_ascii_digit())
    };
    ["#", "PR ", "/pull/", "/issues/"]
        .iter()
        .any(|mark| words.match_indices(mark).any(number_follows))
}

#[cfg(test)]
mod tests {
    use super::{Cited::*, *};

    #[test]
    fn citations_are_told_from_what_only_resembles_them() {
        let cases: &[(&str, &[(Cited, &str)])] = &[
            ("See `src/queue.rs:15-30`.", &[(Path, "src/queue.rs:15-30")]),
            ("in src/a.rs, under `db/`", &[(Path, "src/a.rs"), (Path, "db/")]),
            ("`src/old.rs` (removed in #12)", &[(FormerPath, "src/old.rs")]),
            ("pre-#12 it was lib/x.py", &[(FormerPath, "lib/x.py")]),
            ("src/a.rs refused to build", &[(Path, "src/a.rs")]),
            ("an undeleted row in src/a.rs", &[(Path, "src/a.rs")]),
            ("Fixed in 9fceb02.", &[(BareCommit, "9fceb02")]),
            ("Fixed in 9fceb02 (#41)", &[]),
            ("<https://wiki.corp/x>", &[(InternalUrl, "https://wiki.corp/x")]),
            ("http://10.1.2.3:8080/a", &[(InternalUrl, "http://10.1.2.3:8080/a")]),
            ("At http://[::1]:8080/a.", &[(InternalUrl, "http://[::1]:8080/a")]),
            ("[it](https://me@[FD12::7]/a/b.md)", &[(InternalUrl, "https://me@[FD12::7]/a/b.md")]),
            ("<ssh://[fe80::1%25eth0]>", &[(InternalUrl, "ssh://[fe80::1%25eth0]")]),
            ("[http://[::ffff:10.1.2.3]]", &[(InternalUrl, "http://[::ffff:10.1.2.3]")]),
            ("http://[2001:db8::1]/a/b.html, http://[host] and items[::1]", &[]),
            ("https://docs.rs/a/b.html and github.com/a/b.git", &[]),
            ("and/or, CI/CD, Node.js/Next.js, 1/2.5, defaced, 1234567, #a1b2c3d4", &[]),
            ("`src/*.rs`, `<dir>/a.md`, `/etc/a.conf`, `~/a/b.md`, `@scope/a.js`", &[]),
            ("```\nsrc/example.rs\n```", &[]),
        ];
        for (text, expected) in cases {
            let found: Vec<_> = within(text).iter().map(|found| (found.what, found.text)).collect();
            assert_eq!(found, *expected, "{text}");
        }
    }
}
