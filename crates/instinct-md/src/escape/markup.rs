//! Markdown's own escapes, as formatters write them: `test\_\*.py`.
//!
//! People also type backslashes that mean themselves, as in `\d+\.\*` and `\\host\share`. So a text
//! counts as escaped only if a formatter could have written every backslash in it.

use crate::{
    edit::{self, Edit, Span},
    inline::{self, is_space},
};

/// What formatters put a backslash before, besides a backslash.
const MARKS: [char; 6] = ['*', '_', '[', ']', '<', '`'];

/// Escapes the stars and underscores that a formatter would take for emphasis, and respell.
pub(super) fn escape(text: &str) -> String {
    if !text.contains(['*', '_', '\\']) {
        return text.into();
    }
    let code = inline::code_spans(text);
    let loose = loose_runs(text, &code);
    if loose.is_empty() && backslashes(text).is_none() {
        return text.into();
    }
    let needs_backslash = |&(at, c): &(usize, char)| {
        let follows_backslash = MARKS.contains(&c) && text[..at].ends_with('\\');
        !inline::within(&code, at) && (c == '\\' || follows_backslash || inline::within(&loose, at))
    };
    let edits = text.char_indices().filter(needs_backslash).map(|(at, _)| Edit::insert(at, "\\"));
    edit::apply(text, edits.collect())
}

/// Undoes [`escape`], and what a formatter has escaped.
pub(super) fn unescape(text: String) -> String {
    match backslashes(&text) {
        Some(found) => {
            edit::apply(&text, found.into_iter().map(|at| Edit::delete(at..at + 1)).collect())
        }
        None => text,
    }
}

/// Takes out the backslashes that keep a wrapped line from starting a block: `\-` and `1\.`.
pub(super) fn unescape_line_starts(raw: &str) -> String {
    let line_starts = raw.match_indices('\n').map(|(at, _)| &raw[at + 1..]);
    let edits = line_starts.filter_map(|line| {
        let line = line.trim_start_matches([' ', '\t']);
        let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let marks = if after_number.len() < line.len() { ".)" } else { "-+#>=" };
        let after_mark = after_number.strip_prefix('\\')?.strip_prefix(|c| marks.contains(c))?;
        let at = raw.len() - after_number.len();
        let is_marker = !after_mark.starts_with(|c: char| c.is_alphanumeric() || c == '\\');
        if is_marker { Some(Edit::delete(at..at + 1)) } else { None }
    });
    edit::apply(raw, edits.collect())
}

/// Where the escaping backslashes are, or `None` if the text's backslashes mean themselves.
fn backslashes(text: &str) -> Option<Vec<usize>> {
    let code = inline::code_spans(text);
    let mut found = Vec::new();
    let mut escapes_a_mark = false;
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        if c != '\\' || inline::within(&code, at) {
            continue;
        }
        let (next_at, next) = chars.next()?;
        let is_mark = MARKS.contains(&next) && !inline::within(&code, next_at);
        if !is_mark && next != '\\' {
            return None;
        }
        escapes_a_mark |= is_mark;
        found.push(at);
    }
    if escapes_a_mark { Some(found) } else { None }
}

/// The runs of stars or underscores that could open or close emphasis, other than `**bold words**`.
fn loose_runs(text: &str, code: &[Span]) -> Vec<Span> {
    let mut runs: Vec<Span> = Vec::new();
    for (at, mark) in text.match_indices(['*', '_']).filter(|(at, _)| !inline::within(code, *at)) {
        match runs.last_mut() {
            Some(run) if run.end == at && text[..at].ends_with(mark) => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    let mut runs = runs.into_iter().filter(|run| !is_within_word(text, run)).peekable();
    let mut loose = Vec::new();
    while let Some(run) = runs.next() {
        if runs.next_if(|close| is_bold(text, &run, close)).is_none() {
            loose.push(run);
        }
    }
    loose
}

/// As in `snake_case`. Spaces are no such shelter: markdownlint makes `*b*` of `a * b * c`.
fn is_within_word(text: &str, run: &Span) -> bool {
    text[run.start..].starts_with('_')
        && text[..run.start].ends_with(char::is_alphanumeric)
        && text[run.end..].starts_with(char::is_alphanumeric)
}

fn is_bold(text: &str, open: &Span, close: &Span) -> bool {
    let (before, inside) = (&text[..open.start], &text[open.end..close.start]);
    &text[open.clone()] == "**"
        && &text[close.clone()] == "**"
        && !before.ends_with(|c| !is_space(c) && c != '(')
        && inside.starts_with(|c: char| c.is_alphanumeric() || c == '`')
        && !inside.ends_with(|c| is_space(c) || c == '/' || c == '\\')
        && !text[close.end..].starts_with(char::is_alphanumeric)
}
