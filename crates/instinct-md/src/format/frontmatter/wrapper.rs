//! What a model puts around the instincts that it writes: a code fence, or a numbered label.

use crate::{
    edit::Span,
    inline,
    scan::{self, Block, Kind},
};

const LANGUAGES: [&str; 5] = ["", "markdown", "md", "yaml", "yml"];

/// The two lines of a code fence that may hold instincts.
pub(super) struct Wrapper {
    pub(super) opener: Span,
    pub(super) closer: Span,
    pub(super) line: usize,
}

impl Wrapper {
    /// Models nest code in a fence of the same length, so the first closing line may be the code's.
    pub(super) fn find(text: &str, fence: &Block<'_>) -> Option<Self> {
        let opener = scan::line_at(text, fence.span.start)?;
        let language = inline::trim(opener.content.trim_start_matches(['`', '~']));
        if !LANGUAGES.iter().any(|known| known.eq_ignore_ascii_case(language)) {
            return None;
        }
        let closes = scan::closes_fence(opener.content);
        let inside = &text[opener.span.end..];
        let closing = scan::scan(inside).find(|block| {
            let first = scan::line_at(inside, block.span.start);
            block.indent <= fence.indent
                && first.is_some_and(|line| closes(line.content))
                && !is_code(inside, block)
        })?;
        let closer = scan::line_at(text, opener.span.end + closing.span.start)?;
        Some(Self { opener: opener.span, closer: closer.span, line: fence.line })
    }
}

/// `text` in a fence that is longer than any of its own.
pub(super) fn wrap(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}markdown\n{}\n{fence}\n", text.trim_end_matches('\n'))
}

/// Whether a fence holds code, as opposed to what lies between one wrapper and the next instinct.
fn is_code(text: &str, fence: &Block<'_>) -> bool {
    let lines = scan::lines_in(text, fence.span.clone()).skip(1);
    let mut kinds: Vec<_> = lines.map(|line| scan::opening(line.content)).collect();
    kinds.pop();
    kinds.retain(|kind| !matches!(kind, Kind::Blank | Kind::Heading { .. }));
    fence.kind == Kind::Fence { closed: true }
        && kinds.first().is_some_and(|first| *first != Kind::Rule)
        && !kinds.iter().any(|kind| matches!(kind, Kind::Fence { .. }))
}

/// Whether a line is `Instinct 1:`, perhaps in bold or as a heading, and perhaps with a title.
pub(super) fn is_label(kind: Kind<'_>) -> bool {
    let (Kind::Text(line) | Kind::Heading { title: line, .. }) = kind else { return false };
    let Some(rest) = inline::strip_prefix_ci(line.trim_start_matches('*'), "instinct") else {
        return false;
    };
    let numbered = inline::trim(rest).trim_start_matches(['#', '_']);
    let after = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = after.len() < numbered.len();
    let after = inline::trim(after.trim_start_matches('*'));
    is_numbered && (after.is_empty() || after.starts_with(':'))
}

/// Where the keys below a label end: at the next label, or at a line that is further left.
pub(super) fn end_of_labelled(text: &str, start: usize) -> usize {
    let mut margin = None;
    let mut lines = scan::lines_in(text, start..text.len()).filter(|line| !line.content.is_empty());
    let next = lines.find(|line| {
        let margin = *margin.get_or_insert(line.indent);
        line.indent < margin || is_label(scan::opening(line.content))
    });
    next.map_or(text.len(), |line| line.span.start)
}
