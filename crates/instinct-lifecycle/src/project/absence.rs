//! Paths that a lesson names without meaning that they exist: examples, files that a build or each
//! developer makes, and files that must not be made. Their absence is no reason for doubt.

use std::ops::Range;

const MADE_FOLDERS: [&str; 10] = [
    ".next",
    ".venv",
    "build",
    "coverage",
    "dist",
    "generated",
    "node_modules",
    "out",
    "target",
    "tmp",
];
/// Parts of the name of a file that is never committed.
const PRIVATE_PARTS: [&str; 2] = [".env", ".local."];
const PLACEHOLDERS: [&str; 9] =
    ["foo", "baz", "my", "your", "some", "specific", "xxx", "yyyy", "nnnn"];
/// Words that bring in an example, or a file that is yet to be made or is kept out of git.
const BEFORE: [&str; 12] = [
    "e g",
    "example",
    "like",
    "such as",
    "create",
    "creates",
    "generate",
    "generates",
    "writes",
    "never commit",
    "not commit",
    "t commit",
];
/// How many words before a path may bring it in.
const REACH: usize = 4;
/// Words that say so from anywhere in the path's sentence.
const AROUND: [&str; 5] = ["generated", "gitignored", "git ignored", "if it exists", "if present"];

/// Whether the path at `span` of `text` may well be missing from a healthy checkout.
pub(super) fn is_expected(text: &str, span: Range<usize>) -> bool {
    let (Some(before), Some(path), Some(after)) =
        (text.get(..span.start), text.get(span.clone()), text.get(span.end..))
    else {
        return false;
    };
    let before = before.rsplit(['\n', ';']).next().unwrap_or_default().replace("e.g.", "e g");
    let before = words(before.rsplit(". ").next().unwrap_or_default());
    let after = after.split(['\n', ';']).next().unwrap_or_default();
    let after = words(after.split(". ").next().unwrap_or_default());
    is_made_or_made_up(path)
        || says(&before[before.len().saturating_sub(REACH)..], &BEFORE)
        || says(&before, &AROUND)
        || says(&after, &AROUND)
}

fn is_made_or_made_up(path: &str) -> bool {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    folders.split('/').any(|folder| MADE_FOLDERS.contains(&folder))
        || PRIVATE_PARTS.iter().any(|part| name.contains(part))
        || name.ends_with(".log")
        || path.contains("path/to/")
        || says(&words(path), &PLACEHOLDERS)
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

fn says(words: &[String], phrases: &[&str]) -> bool {
    let opens = |rest: &[String], phrase: &str| {
        let mut words = rest.iter();
        phrase.starts_with(&rest[0])
            && phrase.split(' ').all(|w| words.next().is_some_and(|n| n == w))
    };
    (0..words.len()).any(|at| phrases.iter().any(|phrase| opens(&words[at..], phrase)))
}
