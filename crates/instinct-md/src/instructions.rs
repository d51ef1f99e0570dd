//! What a host makes of an instruction file: its `@` imports, and the block that is ours.

use std::ops::Range;

use crate::{
    Diagnostic, card, edit, inline,
    scan::{self, Kind},
};

/// The paths that a text imports with `@`. None counts in a fence, a code span or a comment.
///
/// ```
/// assert_eq!(instinct_md::internal::imports("See @docs/a.md, not `@b.md` or me@c.md"), ["docs/a.md"]);
/// ```
pub fn imports(text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for block in scan::scan(text) {
        let Some(content) = block.kind.prose() else { continue };
        let content = inline::trailing_comments(content).0;
        let code = inline::code_spans(content);
        let words = content.split_whitespace();
        let live = words.filter(|word| !inline::within(&code, edit::span_of(content, word).start));
        let paths = live.filter_map(|word| word.strip_prefix('@'));
        found.extend(paths.map(|path| path.trim_end_matches(['.', ',', ';', ':', ')'])));
    }
    found
}

/// The part of an instruction file that is ours: a heading and the prose below it, between marks.
///
/// The first mark is on the heading's line, so no entry of the section above can land inside.
#[derive(Clone, Debug)]
pub struct MarkedBlock(Range<usize>);

impl MarkedBlock {
    const BEGIN: &str = "<!-- instinct:begin -->";
    const END: &str = "<!-- instinct:end -->";

    /// Finds the block. Marks in a fence do not count.
    ///
    /// # Errors
    /// If a mark lacks its partner. The diagnostic still needs its path.
    pub fn find(text: &str) -> Result<Option<Self>, Diagnostic> {
        let lone = |mark: &str, line| {
            let help =
                format!("put {} and {} around the block, or delete it", Self::BEGIN, Self::END);
            Diagnostic::error("bad-block", format!("{mark} lacks its partner"), &help).at("", line)
        };
        let mut begin = None;
        for block in scan::scan(text).filter(|block| !matches!(block.kind, Kind::Fence { .. })) {
            let content = text[block.span.clone()].trim_end();
            match (begin, content.ends_with(Self::BEGIN), content.ends_with(Self::END)) {
                (None, true, _) => begin = Some((block.span.start, block.line)),
                (Some(_), true, _) => break,
                (Some((start, _)), _, true) => return Ok(Some(Self(start..block.span.end))),
                (None, _, true) => return Err(lone(Self::END, block.line)),
                _ => {}
            }
        }
        begin.map_or(Ok(None), |(_, line)| Err(lone(Self::BEGIN, line)))
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.0.clone()
    }

    /// `text` with the block: in place of the one that it has, else at its end.
    ///
    /// # Errors
    /// As for [`Self::find`], or if the text ends inside a fence or a comment.
    pub fn put(text: &str, title: &str, body: &str) -> Result<String, Diagnostic> {
        let block = format!("## {title} {}\n\n{}\n\n{}\n", Self::BEGIN, body.trim(), Self::END);
        let block = edit::with_line_feeds(&block);
        if let Some(Self(span)) = Self::find(text)? {
            let is_current =
                edit::with_line_feeds(&text[span.clone()]).trim_end() == block.trim_end();
            let edits =
                if is_current { Vec::new() } else { vec![edit::Edit::replace(span, block)] };
            return Ok(edit::apply(text, edits));
        }
        card::check_end(text, "bad-block")?;
        Ok(edit::apply(text, vec![card::below(text, text.len(), &block)]))
    }

    /// The text in which it was found, without it and the blank line above it.
    pub fn remove_from(&self, text: &str) -> String {
        let above = text.get(..self.0.start).unwrap_or_default();
        let below = text.get(self.0.end..).unwrap_or_default();
        // The blank line stays if two paragraphs would otherwise run together.
        let text_follows = scan::line_at(below, 0).is_some_and(|line| !line.content.is_empty());
        let blank =
            scan::lines(above).last().filter(|line| line.content.is_empty() && !text_follows);
        [&above[..blank.map_or(above.len(), |line| line.span.start)], below].concat()
    }
}
