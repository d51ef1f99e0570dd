//! Takes the guards' comments out of a text, and remembers where they were.

use instinct_core::Guard;
use memchr::memmem;

use super::comment::{self, Setting};
use crate::{
    Diagnostic,
    edit::Span,
    inline,
    scan::{self, Kind},
};

const MARGIN: [char; 2] = [' ', '\t'];

pub(super) struct Cut {
    /// Where the comment itself starts in the text.
    pub(super) start: usize,
    /// All that is taken out of the text with it.
    pub(super) span: Span,
    /// Where that was, in the bare text.
    pub(super) at: usize,
    has_own_line: bool,
    pub(super) guard: Result<Guard, Diagnostic>,
}

impl Cut {
    /// Whether it comes before a line that starts at `offset` in the bare text.
    pub(super) fn precedes(&self, offset: usize) -> bool {
        self.at < offset || (self.at == offset && self.has_own_line)
    }
}

pub(super) struct Lifted {
    /// The text without its guards.
    pub(super) bare: String,
    pub(super) cuts: Vec<Cut>,
}

impl Lifted {
    /// `None` if `text` has no guard's comment outside code.
    pub(super) fn from(text: &str) -> Option<Self> {
        if !may_hold_guard(text) {
            return None;
        }
        let mut cuts = Vec::new();
        for block in scan::scan(text) {
            if !matches!(block.kind, Kind::Fence { .. } | Kind::Conflict) {
                find(text, block.span, &mut cuts);
            }
        }
        if cuts.is_empty() {
            return None;
        }
        take_gaps(text, &mut cuts);
        let mut bare = String::with_capacity(text.len());
        let mut copied = 0;
        for cut in &mut cuts {
            bare += text.get(copied..cut.span.start).unwrap_or_default();
            (cut.at, copied) = (bare.len(), cut.span.end);
        }
        bare += &text[copied..];
        Some(Self { bare, cuts })
    }

    /// Where a line's start in the bare text is in the whole one.
    pub(super) fn in_text(&self, offset: usize) -> usize {
        let earlier = &self.cuts[..self.cuts.partition_point(|cut| cut.precedes(offset))];
        earlier.last().map_or(offset, |cut| cut.span.end + (offset - cut.at))
    }
}

/// A quick way out for most files.
fn may_hold_guard(text: &str) -> bool {
    memchr::memchr_iter(b'<', text.as_bytes()).any(|at| {
        let inside = text[at..].strip_prefix("<!--").map(inline::trim_start);
        inside.is_some_and(|inside| inline::strip_prefix_ci(inside, "guard").is_some())
    })
}

/// Adds the comments of the block at `span`.
fn find(text: &str, span: Span, cuts: &mut Vec<Cut>) {
    let block = &text[span.clone()];
    if !may_hold_guard(block) {
        return;
    }
    let code = inline::code_spans(block);
    let is_row = inline::trim_start(block).starts_with('|');
    let setting = if is_row { Setting::Cell } else { Setting::Prose };
    let mut searched = 0;
    for close in memmem::find_iter(block.as_bytes(), "-->") {
        let open = block[searched..close].rfind("<!--").map(|at| searched + at);
        searched = close + "-->".len();
        let Some(open) = open else { continue };
        let Some(attributes) = comment::attributes(&block[open..searched]) else { continue };
        let before = block[..open].trim_end_matches(MARGIN);
        let after = block[searched..].trim_start_matches(MARGIN);
        let starts_line = before.is_empty() || before.ends_with(['\n', '\r']);
        if block[..open].ends_with('\\') || (!starts_line && inline::within(&code, open)) {
            continue;
        }
        let has_own_line = starts_line && (after.is_empty() || after.starts_with(['\n', '\r']));
        let mut end = searched;
        if has_own_line {
            end = scan::line_at(block, searched).map_or(searched, |rest| rest.span.end);
        }
        cuts.push(Cut {
            start: span.start + open,
            span: span.start + before.len()..span.start + end,
            at: 0,
            has_own_line,
            guard: comment::read(attributes, setting),
        });
    }
}

/// Comments that stand apart take the blank lines above them along, so that one gap remains.
fn take_gaps(text: &str, cuts: &mut [Cut]) {
    // Where the next cut starts, if it has a gap below it.
    let mut next_apart = None;
    for cut in cuts.iter_mut().rev().filter(|cut| cut.has_own_line) {
        let below = scan::line_at(text, cut.span.end);
        if next_apart != Some(cut.span.end) && below.is_some_and(|line| !line.content.is_empty()) {
            continue;
        }
        let last_word = inline::trim_end(&text[..cut.span.start]).len();
        if last_word > 0
            && let Some(rest_of_line) = scan::line_at(text, last_word)
        {
            cut.span.start = cut.span.start.min(rest_of_line.span.end);
        }
        next_apart = Some(cut.span.start);
    }
}
