//! A file as a tree: sections in sections, lists below their lead-ins, bullets in bullets.

use super::parts::labelled;
use crate::{
    edit::Span,
    format::memory::{LAYOUT, is_placeholder_or_link},
    inline::{self, through},
    reader::Reader,
    scan::{Block, Kind},
};

/// Deeper bullets count as siblings, which bounds the recursion of all that walks the tree.
const MAX_DEPTH: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape<'a> {
    Section { level: usize },
    Bullet { indent: usize },
    Paragraph,
    Row { header: &'a str },
    Code,
}

#[derive(Debug)]
pub(super) struct Node<'a> {
    pub(super) shape: Shape<'a>,
    /// Its own words: a section's title, or a bullet without its marker and children.
    pub(super) words: &'a str,
    /// Its whole lines and those of its children.
    pub(super) span: Span,
    pub(super) line: usize,
    pub(super) children: Vec<Node<'a>>,
}

impl Node<'_> {
    pub(super) fn is_section(&self) -> bool {
        matches!(self.shape, Shape::Section { .. })
    }

    pub(super) fn is_bullet(&self) -> bool {
        matches!(self.shape, Shape::Bullet { .. })
    }

    /// Whether it is a placeholder, or a description in italics.
    pub(super) fn is_filler(&self) -> bool {
        let text = inline::trailing_comments(self.words).0;
        let is_in = |mark: char| text.starts_with(mark) && text.ends_with(mark);
        let is_italic = is_in('_') || (is_in('*') && !text.starts_with("**"));
        let is_caption = self.shape == Shape::Paragraph && is_italic;
        self.children.is_empty()
            && !self.is_section()
            && (is_caption || is_placeholder_or_link(text))
    }

    /// Whether `block` belongs below this node.
    fn holds(&self, block: &Block<'_>) -> bool {
        match (self.shape, block.kind) {
            (Shape::Section { level }, Kind::Heading { level: next, .. }) => next > level,
            (Shape::Section { .. }, _) => true,
            (_, Kind::Heading { .. } | Kind::Rule) => false,
            (Shape::Bullet { indent }, _) => block.indent > indent + 1,
            (Shape::Paragraph, Kind::Fence { .. }) => true,
            (Shape::Paragraph, Kind::Bullet { .. }) => introduces(self.words),
            _ => false,
        }
    }
}

/// Whether `words` end in a colon, or are a bold line that stands in for a heading.
pub(super) fn introduces(words: &str) -> bool {
    let bold = words.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    words.trim_end_matches(['*', '_']).ends_with([':', '：'])
        || bold.is_some_and(|inside| !inside.contains("**") && !inside.ends_with('.'))
}

fn is_table_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: \t".contains(c))
}

/// The nodes that are still open, from the root down.
struct Builder<'a> {
    root: Node<'a>,
    open: Vec<Node<'a>>,
}

impl<'a> Builder<'a> {
    fn close(&mut self) {
        let Some(node) = self.open.pop() else { return };
        let parent = self.open.last_mut().unwrap_or(&mut self.root);
        parent.span.end = parent.span.end.max(node.span.end);
        parent.children.push(node);
    }

    fn close_before(&mut self, block: &Block<'_>) {
        while self.open.len() > MAX_DEPTH || self.open.last().is_some_and(|n| !n.holds(block)) {
            self.close();
        }
    }

    /// Lets `line` continue the paragraph straight above it, or turn it into a heading or a table's
    /// header. Says whether it did.
    fn continues(&mut self, text: &'a str, block: &Block<'_>, line: &'a str) -> bool {
        let Some(last) = self.open.last_mut() else { return false };
        if last.shape != Shape::Paragraph || last.span.end != block.span.start {
            return false;
        }
        if labelled(line).is_some() || line.starts_with('|') {
            return false;
        }
        if !line.bytes().all(|byte| byte == b'=') {
            last.words = through(text, last.words, line);
            last.span.end = block.span.end;
        } else if let Some(title) = self.open.pop() {
            let kind = Kind::Heading { level: 1, title: title.words };
            self.close_before(&Block { kind, ..block.clone() });
            self.open.push(Node { shape: Shape::Section { level: 1 }, ..title });
        }
        true
    }
}

/// Reads the whole text into a section of level 0.
pub(super) fn read<'a>(reader: &mut Reader<'a>) -> Node<'a> {
    let text = reader.text;
    let shape = Shape::Section { level: 0 };
    let root = Node { shape, words: "", span: 0..0, line: 1, children: Vec::new() };
    let mut tree = Builder { root, open: Vec::new() };
    let mut blocks = LAYOUT.scan(text);
    let mut header = None;
    while let Some(block) = reader.next(&mut blocks) {
        let table = header.take();
        let (shape, words) = match (block.kind, table) {
            (Kind::Heading { level, title }, _) => (Shape::Section { level }, title),
            (Kind::Bullet { content, .. }, _) => (Shape::Bullet { indent: block.indent }, content),
            (Kind::Fence { closed: true }, _) => {
                (Shape::Code, inline::trim(&text[block.span.clone()]))
            }
            (Kind::Text(line), Some(above)) if line.contains('|') => {
                header = table;
                (Shape::Row { header: above }, line)
            }
            (Kind::Text(line), _) if is_table_rule(line) => {
                header = tree.open.pop_if(|last| last.shape == Shape::Paragraph).map(|n| n.words);
                continue;
            }
            (Kind::Text(line), _) if tree.continues(text, &block, line) => continue,
            (Kind::Text(line), _) => (Shape::Paragraph, line),
            (Kind::Rule, _) => {
                tree.close_before(&block);
                continue;
            }
            (Kind::Comment { closed: true }, _) => {
                if let Some(last) = tree.open.last_mut()
                    && last.is_bullet()
                    && last.holds(&block)
                {
                    last.span.end = block.span.end;
                }
                continue;
            }
            _ => continue,
        };
        tree.close_before(&block);
        let Block { span, line, .. } = block;
        tree.open.push(Node { shape, words, span, line, children: Vec::new() });
    }
    while !tree.open.is_empty() {
        tree.close();
    }
    tree.root
}
