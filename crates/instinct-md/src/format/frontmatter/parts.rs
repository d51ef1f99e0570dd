//! Walks a file and collects its instincts.
//!
//! Nothing in a comment counts. Nor does anything in a code fence, unless the file starts with one
//! and has no instinct outside its fences.

use super::{
    split::{self, Found, Part, Shape},
    wrapper::{self, Wrapper},
};
use crate::{
    Diagnostic,
    inline::is_space,
    reader::Reader,
    scan::{self, Block, Kind, Scanner},
};

/// The parts of the reader's text, in order.
pub(super) fn find(reader: &mut Reader<'_>) -> Vec<Part> {
    walk(reader).parts
}

/// Whether a text keeps its instincts in code fences.
pub(super) fn are_wrapped(text: &str) -> bool {
    let mut reader = Reader::new("", text);
    let walk = walk(&mut reader);
    walk.has_unwrapped && !walk.parts.is_empty()
}

fn walk<'r, 'a>(reader: &'r mut Reader<'a>) -> Walk<'r, 'a> {
    let text = reader.text;
    let mut walk =
        Walk { reader, blocks: scan::scan(text), parts: Vec::new(), has_unwrapped: false };
    walk.read(text, true);
    walk.end_last_at(walk.reader.page.unclosed.unwrap_or(text.len()));
    walk
}

struct Walk<'r, 'a> {
    reader: &'r mut Reader<'a>,
    blocks: Scanner<'a>,
    parts: Vec<Part>,
    /// Whether the parts so far come from wrappers.
    has_unwrapped: bool,
}

impl Walk<'_, '_> {
    /// Reads on to the end of `text`, which is the file up to its own end or a wrapper's.
    fn read(&mut self, text: &str, mut may_unwrap: bool) {
        let parts_before = self.parts.len();
        let mut at_top = true;
        let is_outermost = may_unwrap;
        // Where the label starts that stands right above this block.
        let mut label = None;
        while self.blocks.position() < text.len() {
            let before = self.blocks.clone();
            let Some(block) = self.reader.next(&mut self.blocks) else { break };
            let start = block.span.start;
            let is_first = self.parts.len() == parts_before;
            let is_label = wrapper::is_label(block.kind);
            let found = match block.kind {
                Kind::Fence { closed: true } if may_unwrap && (at_top || self.has_unwrapped) => {
                    match Wrapper::find(text, &block) {
                        Some(wrapper) => {
                            self.end_last_at(label.take().unwrap_or(start));
                            self.blocks = before;
                            self.unwrap(text, &wrapper);
                            self.has_unwrapped = true;
                        }
                        None => may_unwrap = false,
                    }
                    None
                }
                _ if is_label => split::labelled(text, block.span.clone(), block.line),
                Kind::Blank | Kind::Heading { .. } => continue,
                Kind::Rule if text[block.span.clone()].trim_end_matches(is_space) == "---" => {
                    split::find(text, block.span.clone(), block.line, is_first)
                }
                Kind::Text(_) | Kind::Bullet { .. } if at_top => {
                    split::find(text, start..start, block.line, is_first)
                }
                _ => None,
            };
            if is_label && found.is_none() {
                label = Some(start);
                continue;
            }
            at_top = false;
            let start = label.take().unwrap_or(start);
            if let Some((found, end)) = found {
                // Beside an instinct that has no wrapper, what is in a fence is an example.
                may_unwrap = false;
                if is_outermost && std::mem::take(&mut self.has_unwrapped) {
                    self.parts.clear();
                    self.reader.page.diagnostics.retain(|problem| problem.code != "bad-yaml");
                }
                self.end_last_at(start);
                self.skip_to(end);
                self.keep(found, &block);
            }
        }
    }

    fn keep(&mut self, found: Found, block: &Block<'_>) {
        match found {
            Found::Parts(found) => self.parts.extend(found),
            Found::Unclosed => {
                let message = "this front matter is never closed, so its instinct is not read";
                let help = "end its keys with a line of `---`";
                self.reader.report(block.line, Diagnostic::error("bad-yaml", message, help));
            }
        }
    }

    fn unwrap(&mut self, text: &str, wrapper: &Wrapper) {
        let parts_before = self.parts.len();
        self.skip_to(wrapper.opener.end);
        self.read(&text[..wrapper.closer.start], false);
        self.skip_to(wrapper.closer.end);
        // A fence around the keys alone stands for their `---` lines, and the body follows it.
        if let [only] = &mut self.parts[parts_before..]
            && only.lacks_advice(text)
        {
            only.shape = Shape::Fenced { body: wrapper.closer.end };
            only.span = wrapper.opener.start..text.len();
            only.line = wrapper.line;
        }
    }

    fn skip_to(&mut self, at: usize) {
        self.blocks = self.blocks.clone().skip_to(at);
    }

    fn end_last_at(&mut self, end: usize) {
        if let Some(last) = self.parts.last_mut() {
            last.span.end = last.span.end.min(end);
        }
    }
}
