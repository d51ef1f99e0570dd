//! Keeps text from being read as syntax.
//!
//! A hazard is a character that a reader, ours or a host's, would act on. Writing puts one more
//! backslash before it and reading takes one away, so every text reads back as itself, and
//! Markdown shows it as it was given.

mod markup;

use std::borrow::Cow;

use crate::{
    edit::{self, Edit},
    inline::{self, is_space},
    scan::{self, Kind},
};

#[derive(Clone, Copy)]
pub(crate) struct Hazard {
    /// Tests one character, given the text before its backslashes and the text from it on.
    /// The answer must not change when this same hazard is escaped elsewhere in the text.
    at: fn(&str, &str) -> bool,
    in_code: bool,
}

impl Hazard {
    pub(crate) const fn anywhere(at: fn(&str, &str) -> bool) -> Self {
        Self { at, in_code: true }
    }

    pub(crate) const fn outside_code(at: fn(&str, &str) -> bool) -> Self {
        Self { at, in_code: false }
    }

    pub(crate) fn is_at(self, before: &str, here: &str) -> bool {
        (self.at)(before, here)
    }

    /// The positions of the hazard, each with whether a backslash stands before it.
    fn find(self, text: &str) -> Vec<(usize, bool)> {
        let mut plain_end = 0;
        let mut found = Vec::new();
        for (at, c) in text.char_indices().filter(|(_, c)| *c != '\\') {
            if (self.at)(&text[..plain_end], &text[at..]) {
                found.push((at, plain_end < at));
            }
            plain_end = at + c.len_utf8();
        }
        if !self.in_code && !found.is_empty() {
            let code = inline::code_spans(text);
            found.retain(|(at, _)| !inline::within(&code, *at));
        }
        found
    }

    fn escape(self, text: String) -> String {
        let backslashes = self.find(&text).into_iter().map(|(at, _)| Edit::insert(at, "\\"));
        edit::apply(&text, backslashes.collect())
    }

    fn unescape(self, text: String) -> String {
        let escaped = self.find(&text).into_iter().filter(|(_, is_escaped)| *is_escaped);
        edit::apply(&text, escaped.map(|(at, _)| Edit::delete(at - 1..at)).collect())
    }
}

/// Hazards in every format: comments, and `@path`, which hosts read as an import.
const EVERYWHERE: [Hazard; 3] = [
    Hazard::outside_code(|_, here| here.starts_with("<!--")),
    Hazard::anywhere(|before, here| here == ">" && before.ends_with("--")),
    Hazard::outside_code(|before, here| {
        here.starts_with('@') && !before.ends_with(char::is_alphanumeric)
    }),
];

/// A heading, fence or rule at the start of a line or of a bullet's text.
pub(crate) const BLOCK: Hazard = Hazard::anywhere(|before, here| {
    here.starts_with(['#', '`', '~', '-', '*', '_', '<', '>', '='])
        && before.chars().rev().all(is_space)
        && match scan::opening(here) {
            Kind::Text(text) => text.bytes().all(|b| b == b'=' || b == b'-'),
            Kind::Bullet { content, .. } => content.starts_with("--") || content.starts_with('#'),
            Kind::Comment { .. } => false,
            _ => true,
        }
});

/// `NOTE:`, which would exempt a lesson from promotion and pruning.
pub(crate) const DECISION: Hazard =
    Hazard::anywhere(|before, here| here.starts_with(':') && before.ends_with("NOTE"));

/// One line of text, ready to be written among the syntax that `hazards` describes.
pub(crate) fn write(text: &str, hazards: &[Hazard]) -> String {
    escape(markup::escape(text), hazards)
}

fn escape(text: String, hazards: &[Hazard]) -> String {
    EVERYWHERE.iter().chain(hazards).fold(text, |text, hazard| hazard.escape(text))
}

/// The text that `raw`, which may be wrapped, stands for.
pub(crate) fn read(raw: &str, hazards: &[Hazard]) -> String {
    if !raw.contains('\\') {
        return inline::one_line(raw);
    }
    markup::unescape(unescape(inline::one_line(&markup::unescape_line_starts(raw)), hazards))
}

fn unescape(text: String, hazards: &[Hazard]) -> String {
    if !text.contains('\\') {
        return text;
    }
    EVERYWHERE.iter().chain(hazards).rev().fold(text, |text, hazard| hazard.unescape(text))
}

/// Paragraphs, ready to be written. Code in a closed fence is safe as it is.
pub(crate) fn write_paragraphs(text: &str, hazards: &[Hazard]) -> String {
    outside_fences(text, |line| escape(line.into(), hazards))
}

/// Like [`write_paragraphs`], for an entry's own text. A single paragraph is written as text, not
/// as Markdown.
pub(crate) fn write_advice(text: &str, hazards: &[Hazard]) -> String {
    if is_paragraph(text) {
        return write_paragraphs(&markup::escape(text), hazards);
    }
    write_paragraphs(text, hazards)
}

/// Undoes [`write_advice`].
pub(crate) fn read_advice(raw: &str, hazards: &[Hazard]) -> String {
    let text = read_paragraphs(raw, hazards);
    if text.contains('\\') && is_paragraph(&text) { markup::unescape(text) } else { text }
}

/// Whether it is one line, or lines that open no block whether or not they are escaped.
fn is_paragraph(text: &str) -> bool {
    let is_prose = |line: &str| {
        let line = line.trim_start_matches(|c| is_space(c) || c == '\\');
        !line.is_empty() && !line.starts_with(['`', '~', '*', '-', '+'])
    };
    !text.contains('\n') || text.split('\n').all(is_prose)
}

/// The paragraphs that `raw` stands for.
pub(crate) fn read_paragraphs(raw: &str, hazards: &[Hazard]) -> String {
    let text = inline::paragraphs(raw);
    if !text.contains('\\') {
        return text;
    }
    outside_fences(&text, |line| unescape(line.into(), hazards))
}

/// Markdown that is safe elsewhere, made safe among `hazards` too.
pub(crate) fn guard(markdown: &str, hazards: &[Hazard]) -> String {
    outside_fences(markdown, |line| hazards.iter().fold(line.into(), |line, h| h.escape(line)))
}

/// Undoes [`guard`].
pub(crate) fn unguard(markdown: &str, hazards: &[Hazard]) -> String {
    let unescape = |line: &str| hazards.iter().rev().fold(line.into(), |line, h| h.unescape(line));
    if markdown.contains('\\') { outside_fences(markdown, unescape) } else { markdown.into() }
}

fn outside_fences(text: &str, change: impl Fn(&str) -> String) -> String {
    let lines: Vec<_> = text.split('\n').collect();
    let mut out: Vec<Cow<'_, str>> = Vec::new();
    let mut fences_close = true;
    while let Some((line, later)) = lines.get(out.len()..).and_then(<[_]>::split_first) {
        let opener = inline::trim(line);
        if fences_close && matches!(scan::opening(opener), Kind::Fence { .. }) {
            match later.iter().copied().map(inline::trim).position(scan::closes_fence(opener)) {
                Some(end) => {
                    out.push(Cow::from(*line));
                    out.extend(later[..=end].iter().copied().map(Cow::from));
                    continue;
                }
                None => fences_close = false,
            }
        }
        out.push(change(line).into());
    }
    out.join("\n")
}
