//! Takes out of a text what only makes sense in this project, and leaves a sentence.

use std::ops::Range;

use instinct_md::internal::one_line;
use instinct_text::citation::{self, Cited};

/// Holds a citation's place while the words around it are judged. One-line text has no controls.
const FILE: char = '\u{1}';
const FOLDER: char = '\u{2}';
const URL: char = '\u{3}';
const MARKS: [char; 3] = [FILE, FOLDER, URL];
/// Words that do no more than point at a citation.
const POINTERS: [&str; 5] = ["see also", "see", "e.g.", "cf.", "as in"];
/// Words that may stand around citations in an aside without adding to its meaning.
const FILLERS: [&str; 11] =
    ["see", "also", "e.g", "cf", "as", "in", "at", "from", "like", "and", "or"];
const HOMES: [&str; 3] = ["/home/", "/Users/", ":\\Users\\"];

/// The mark of a citation, and what it cites.
type Citation = (char, String);

/// A citation that is an aside goes. One that the sentence needs becomes a general phrase.
pub(super) fn portable(text: &str) -> String {
    stripped(text).0
}

/// Whether two different places would become one phrase, which would garble the lesson.
pub(super) fn confuses<'a>(clauses: impl Iterator<Item = &'a String>) -> bool {
    let mut needed: Vec<_> = clauses.flat_map(|clause| stripped(clause).1).collect();
    needed.sort_unstable();
    needed.dedup();
    needed.windows(2).any(|pair| pair[0].0 == pair[1].0)
}

/// The portable text, and the citations that its phrases stand for.
fn stripped(text: &str) -> (String, Vec<Citation>) {
    let text = one_line(text);
    let (marked, citations) = marked(&text);
    let marked = without_line_numbers(&marked);
    if marked == text {
        return (text, Vec::new());
    }
    let (bare, mut needed) = without_asides(&marked, citations);
    let bare = without_pointers(&bare);
    needed.truncate(marks_in(&bare));
    let phrases = ["the relevant file", "the relevant folder", "the internal URL"];
    let worded =
        MARKS.into_iter().zip(phrases).fold(bare, |text, (mark, words)| text.replace(mark, words));
    (one_line(&worded.replace(" the the ", " the ")), needed)
}

fn marks_in(text: &str) -> usize {
    text.matches(MARKS).count()
}

fn marked(text: &str) -> (String, Vec<Citation>) {
    let place = |path: &str| if path.ends_with('/') { FOLDER } else { FILE };
    let cited = citation::within(text).into_iter().filter_map(|found| match found.what {
        Cited::Path | Cited::FormerPath => Some((found.span, Some(place(found.text)))),
        Cited::InternalUrl => Some((found.span, Some(URL))),
        Cited::BareCommit => None,
    });
    let others = words(text).filter_map(|span| {
        let word = &text[span.clone()];
        let file = citation::without_line(word);
        if HOMES.iter().any(|home| word.find(home).is_some_and(|at| at <= 1)) {
            return Some((span, Some(place(word))));
        }
        // A file's bare name may be a convention, such as `Cargo.toml`, but its line never is.
        if file != word && is_file_name(file) {
            return Some((span.start + file.len()..span.end, None));
        }
        None
    });
    let mut found: Vec<_> = cited.chain(others).collect();
    found.sort_by_key(|(span, _)| span.start);
    let mut marked = String::new();
    let mut citations = Vec::new();
    let mut done = 0;
    for (span, mark) in found {
        let Some(before) = text.get(done..span.start) else { continue };
        let wrapped = mark.is_some()
            && [('`', '`'), ('<', '>'), ('"', '"')].iter().any(|(open, close)| {
                before.ends_with(*open) && text[span.end..].starts_with(*close)
            });
        marked += &before[..before.len() - usize::from(wrapped)];
        marked.extend(mark);
        let place = citation::without_line(&text[span.clone()]).trim_start_matches("./");
        citations.extend(mark.map(|mark| (mark, place.to_owned())));
        done = span.end + usize::from(wrapped);
    }
    (marked + &text[done..], citations)
}

fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    text.split([' ', '`', '"', '\'', '(', ')', '[', ']', ',', ';']).map(move |word| {
        let start = next;
        next += word.len() + 1;
        start..start + word.trim_end_matches(['.', ':', '!', '?']).len()
    })
}

/// Tells `queue.rs:15` from `example.com:8080` and `node:18`.
fn is_file_name(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| {
        (1..=6).contains(&end.len())
            && end.bytes().all(|b| b.is_ascii_lowercase())
            && !["com", "org", "net", "io", "dev"].contains(&end)
    }) && !name.contains("://")
}

/// Drops "at line 42" and "(lines 3-9)", but not "keep a line 80 wide".
fn without_line_numbers(text: &str) -> String {
    let mut kept: Vec<String> = Vec::new();
    let mut words = text.split(' ').peekable();
    while let Some(word) = words.next() {
        let number = words.peek().filter(|next| next.starts_with(|c: char| c.is_ascii_digit()));
        let tail = number
            .map(|next| next.trim_start_matches(|c: char| c.is_ascii_digit() || "-–".contains(c)))
            .filter(|tail| !tail.contains(char::is_alphanumeric));
        let previous = kept.last().map_or("", String::as_str);
        let placed = matches!(previous, "at" | "on" | "near" | "around") && kept.len() > 1;
        let tail = match (word, tail) {
            ("(line" | "(lines", Some(tail)) => tail.strip_prefix(')'),
            ("line" | "lines", Some(_)) if placed => kept.pop().and(tail),
            ("line" | "lines", _) if previous.contains(MARKS) => tail,
            _ => None,
        };
        match (tail, kept.last_mut()) {
            (Some(tail), Some(previous)) => {
                previous.truncate(previous.trim_end_matches(',').len());
                previous.push_str(tail);
                words.next();
            }
            _ => kept.push(word.into()),
        }
    }
    kept.join(" ")
}

/// Drops each pair of brackets that holds nothing but citations. A link keeps its label.
fn without_asides(text: &str, citations: Vec<Citation>) -> (String, Vec<Citation>) {
    let mut kept = String::new();
    let mut needed = Vec::new();
    let mut citations = citations.into_iter();
    for piece in text.split_inclusive(')') {
        let start = kept.len();
        let aside = piece.strip_suffix(')').and_then(|piece| piece.rsplit_once('('));
        match aside.filter(|(_, inside)| only_points(inside)) {
            None => kept += piece,
            Some((before, _)) => match before.strip_suffix(']').and_then(|b| b.rsplit_once('[')) {
                Some((before, label)) => kept.extend([before, label]),
                None => kept += before.trim_end(),
            },
        }
        let mut own: Vec<_> = citations.by_ref().take(marks_in(piece)).collect();
        own.truncate(marks_in(&kept[start..]));
        needed.extend(own);
    }
    (kept, needed)
}

fn only_points(words: &str) -> bool {
    let bare = |word: &str| word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    words.contains(MARKS)
        && words.split(' ').map(bare).all(|word| word.is_empty() || FILLERS.contains(&&*word))
}

/// Drops a closing ", see …".
fn without_pointers(text: &str) -> String {
    let lower = text.to_ascii_lowercase();
    let starts = POINTERS.iter().filter_map(|pointer| lower.rfind(&format!(" {pointer} ")));
    let end = starts.filter(|start| only_points(&text[*start..])).min();
    end.map_or(text, |end| text[..end].trim_end_matches([' ', ',', ';', ':', '-', '—', '–'])).into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_is_local_goes_and_the_lesson_stays() {
        let cases = [
            ("Seal handlers (see `src/a.rs:15-30`, src/b.rs)", "Seal handlers"),
            ("Seal handlers, see https://wiki.corp/x", "Seal handlers"),
            ("Call http://[fd00::1]:8080/a.rs first", "Call the internal URL first"),
            ("Seal handlers. See also `src/a.rs`.", "Seal handlers."),
            ("Never edit `src/gen/api.rs` by hand", "Never edit the relevant file by hand"),
            ("Keep SQL in `db/` only", "Keep SQL in the relevant folder only"),
            ("Follow [the guide](https://wiki.corp/x) first", "Follow the guide first"),
            ("Pin it in `Cargo.toml:12`", "Pin it in `Cargo.toml`"),
            ("Check src/a.rs, line 42, first", "Check the relevant file, first"),
            ("Lock at line 42 (lines 3-9).", "Lock."),
            ("Source /home/me/app/env.sh", "Source the relevant file"),
        ];
        for (text, expected) in cases {
            assert_eq!(super::portable(text), expected);
        }
        let general = ["Call f() and/or g(in)", "Keep a line 80 wide", "Use node:18 at a.com:80"];
        for text in general.into_iter().chain(["See https://docs.rs/a/b.html"]) {
            assert_eq!(super::portable(text), text);
        }
    }
}
