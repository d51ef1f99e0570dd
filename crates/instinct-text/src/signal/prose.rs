//! Finds the sentences that a person wrote, among what they pasted or quoted.

use foldhash::HashMap;

use super::phrases::{fold, is_spaced_letter};

/// Nobody types a sentence of more bytes than this.
const MAX_SENTENCE: usize = 2000;
/// Stands for quoted text or code where phrases are matched.
const MASK: char = '\u{fffc}';
const QUOTES: [(char, char); 9] = [
    ('`', '`'),
    ('"', '"'),
    ('\'', '\''),
    ('‘', '’'),
    ('“', '”'),
    ('„', '“'),
    ('«', '»'),
    ('「', '」'),
    ('『', '』'),
];
const PASTED_STARTS: &str = "> $ # // /* -- ++ @@ | { } < error: error[ warning: warn: fatal: \
    hint: note: help: panic: traceback assistant: claude: user: human:";
const LOG_LEVELS: [&str; 6] = ["ERR", "WARN", "INFO", "DEBUG", "FATAL", "FAIL"];

pub(super) struct Sentence<'a> {
    pub(super) text: &'a str,
    /// The text that phrases are matched against: in lower case, with quotations masked.
    pub(super) folded: String,
    pub(super) line: usize,
    /// Whether its line is an item of a list.
    pub(super) is_item: bool,
}

pub(super) fn sentences(typed: &str) -> Vec<Sentence<'_>> {
    let mut sentences = Vec::new();
    for (number, line) in unfenced(typed).filter(|(_, line)| !is_pasted(line)) {
        split(line.trim(), number, &mut sentences);
    }
    sentences
}

/// The numbered lines outside code fences, and outside elements such as `<system-reminder>`.
pub fn unfenced(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let ends = lines
        .clone()
        .flat_map(|(number, line)| end_tags(line.trim()).map(move |tag| (tag, number)));
    let last_line_of: HashMap<_, usize> = ends.collect();
    let mut closer: Option<String> = None;
    lines.filter(move |(number, line)| {
        let line = line.trim();
        if let Some(end) = closer.take() {
            closer = Some(end).filter(|end| !line.starts_with(end) && !line.ends_with(end));
            return false;
        }
        // A fence runs to the end, as in Markdown. A tag that nothing closes is only mentioned.
        let follows =
            |end: &String| last_line_of.get(end.as_str()).is_some_and(|last| last > number);
        closer = fence_closer(line).or_else(|| tag_closer(line).filter(follows));
        closer.is_none()
    })
}

/// The ends of elements and comments that `line` starts or ends with.
fn end_tags(line: &str) -> impl Iterator<Item = &str> {
    let first = line.starts_with("</").then(|| line.split_inclusive('>').next()).flatten();
    let last = line.ends_with('>').then(|| line.rfind("</")).flatten().map(|at| &line[at..]);
    let comment = (line.starts_with("-->") || line.ends_with("-->")).then_some("-->");
    [first, last, comment].into_iter().flatten()
}

/// What ends the fence that `line` leaves open.
fn fence_closer(line: &str) -> Option<String> {
    for mark in ['`', '~', '"'] {
        let rest = line.trim_start_matches(mark);
        let leading = &line[..line.len() - rest.len()];
        let trailing = &rest[rest.trim_end_matches(mark).len()..];
        let fence = if leading.is_empty() { trailing } else { leading };
        if fence.len() >= 3 && line.matches(fence).count() == 1 {
            return Some(fence.into());
        }
    }
    None
}

/// What ends the element or comment that `line` leaves open.
fn tag_closer(line: &str) -> Option<String> {
    if line.starts_with("<!--") {
        return (!line.contains("-->")).then(|| "-->".into());
    }
    let name = line.strip_prefix('<')?.split_once('>')?.0.split(' ').next()?;
    let is_name = name.chars().all(|c| c.is_ascii_alphabetic() || matches!(c, '-' | '_'));
    Some(format!("</{name}>")).filter(|end| is_name && !line.contains(end))
}

fn is_pasted(line: &str) -> bool {
    let text = line.trim();
    let first = text.split(' ').next().unwrap_or_default();
    let starts = |mark: &str| first.get(..mark.len()).is_some_and(|s| s.eq_ignore_ascii_case(mark));
    let is_stamp = first.contains([':', '-']) && first.matches(char::is_numeric).count() >= 4;
    let is_logged = |word: &str| LOG_LEVELS.iter().any(|level| word.starts_with(level));
    line.starts_with("    ")
        || line.starts_with(['\t', '+'])
        || text.ends_with([';', '{', '}'])
        || PASTED_STARTS.split(' ').any(starts)
        || is_stamp
        || first.ends_with("Error:")
        || first.ends_with("Exception:")
        || first.contains('.') && first.contains(':')
        || first.starts_with('[') && !first.starts_with("[Image")
        || text.strip_prefix("npm ").is_some_and(is_logged)
        || is_logged(first)
}

/// A trimmed line without its list marker, such as `- ` or `1. `.
pub fn without_bullet(line: &str) -> &str {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[&str] = if unnumbered == line { &["- ", "* ", "• "] } else { &[". ", ") "] };
    marks.iter().find_map(|mark| unnumbered.strip_prefix(mark)).map_or(line, str::trim_start)
}

fn split<'a>(line: &'a str, number: usize, sentences: &mut Vec<Sentence<'a>>) {
    let is_item = without_bullet(line).len() < line.len();
    let line = without_bullet(line);
    let mut push = |text: &'a str, folded: &str| {
        if text.len() <= MAX_SENTENCE && folded.contains(char::is_alphabetic) {
            sentences.push(Sentence {
                text: text.trim(),
                folded: folded.replace('*', "").trim().into(),
                line: number,
                is_item,
            });
        }
    };
    let (mut start, mut folded, mut closer) = (0, String::new(), None);
    for (at, c) in line.char_indices() {
        let end = at + c.len_utf8();
        let (before, after) = (&line[..at], &line[end..]);
        let may_be_apostrophe = matches!(c, '\'' | '’');
        if let Some(wanted) = closer {
            if c == wanted && !(may_be_apostrophe && after.starts_with(is_spaced_letter)) {
                closer = None;
            }
        } else if let Some((_, wanted)) = QUOTES.iter().find(|(open, _)| *open == c)
            && !(may_be_apostrophe && before.ends_with(is_spaced_letter))
        {
            closer = Some(*wanted);
            folded.push(MASK);
        } else {
            folded.push(fold(c));
            if ends_sentence(before, c, after) {
                push(&line[start..end], &folded);
                folded.clear();
                start = end;
            }
        }
    }
    push(&line[start..], &folded);
}

fn ends_sentence(before: &str, c: char, after: &str) -> bool {
    let is_abbreviation = || ["e.g", "i.e", " vs", "z.B", "."].iter().any(|a| before.ends_with(a));
    match c {
        '。' | '！' | '？' => true,
        '!' | '?' => after.starts_with(' '),
        '.' => after.starts_with(' ') && !is_abbreviation(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::sentences;

    #[test]
    fn a_tag_hides_text_only_if_it_is_closed() {
        const SAID: &str = "No, use semantic tags for layout";
        for above in [
            "<div> is wrong here.",
            "<!-- is never closed",
            "</div>\n<div> is wrong here.",
            "<div>\nHidden.\n</div>\n<div> is wrong here.",
            "<b> is wrong.\n<system-reminder>\nHidden.</system-reminder>",
            "<!--\nHidden.\n-->",
        ] {
            let typed = format!("{above}\n{SAID}");
            let found: Vec<_> = sentences(&typed).iter().map(|sentence| sentence.text).collect();
            assert_eq!(found, [SAID], "{above}");
        }
    }
}
