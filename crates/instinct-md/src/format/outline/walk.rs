//! Finds the lessons in a file's tree.

use instinct_core::{Category, Entry};

use super::{
    Style,
    lead::Lead,
    parts::{Frame, Parts, labelled},
    row, section,
    title::{without_brackets, without_tags},
    tree::{self, Node, Shape},
    words::{self, Role},
};
use crate::{
    edit::{Span, span_of},
    escape,
    format::memory::{self, is_placeholder_or_link},
    inline,
    instructions::MarkedBlock,
    reader::Reader,
};

/// A longer heading is no category. Each entry holds a copy of its own.
const MAX_CATEGORY_BYTES: usize = 1000;

/// What the headings and lead-ins above a node say about it.
#[derive(Clone, Default)]
struct Above {
    category: Option<Category>,
    lead: Option<Lead>,
    /// It is among file maps, logs and the like.
    in_record: bool,
    /// It is above the file's first section or list.
    in_preamble: bool,
}

struct Walk<'r, 'a> {
    reader: &'r mut Reader<'a>,
    style: Style,
    /// The instructions that a set-up wrote, which are no lesson. Empty if there are none.
    own_block: Span,
}

pub(crate) fn read(reader: &mut Reader<'_>, style: Style) {
    let root = tree::read(reader);
    let own_block = MarkedBlock::find(reader.text).ok().flatten().map_or(0..0, |own| own.span());
    Walk { reader, style, own_block }.section(&root, 0, &Above::default());
}

/// The parts of the lesson that starts with `first` and ends at the byte `end`.
pub(super) fn parts<'a>(text: &'a str, first: &Node<'a>, end: usize) -> Parts<'a> {
    if first.is_section() {
        let body = first.children.first().map_or(end, |child| child.span.start);
        return Parts::new(Frame::Section, Some(first.words), &text[body..end]);
    }
    let start = span_of(text, without_brackets(first.words)).start;
    Parts::new(Frame::Passage, None, text.get(start..end).unwrap_or_default())
}

impl<'a> Walk<'_, 'a> {
    fn section(&mut self, node: &Node<'a>, level: usize, outer: &Above) {
        let title = without_tags(node.words);
        let is_proven = self.style == Style::Instructions && memory::is_proven(title);
        let is_legend =
            words::is_legend(title) || (self.style == Style::Journal && title == "Format");
        if (title.starts_with("~~") || is_legend) && self.style != Style::Memory {
            return;
        }
        let mut above = outer.clone();
        above.lead.take_if(|lead| lead.ends_at(title));
        if level > 1 && words::is_record(title) {
            above.in_record = true;
        } else if words::role(title) == Role::Advice {
            above.in_record = false;
        }
        if !is_proven && section::is_one_lesson(node, level, self.style) {
            let entry = parts(self.reader.text, node, node.span.end).entry();
            return self.keep(node, node.span.clone(), entry, &above);
        }
        if level > 1 && !node.words.is_empty() && node.words.len() <= MAX_CATEGORY_BYTES {
            above.category = Some(Category::new(&escape::read(node.words, &[])));
        }
        if level > 1 || words::is_negated(title) {
            above.lead = Lead::nest(above.lead.as_ref(), &escape::read(node.words, &[]));
        }
        let own = node.children.iter().take_while(|child| !child.is_section()).count();
        let (own, subsections) = node.children.split_at(own);
        if !is_proven {
            let (preamble, rest) = own.split_at(self.preamble_length(level, own, subsections));
            self.blocks(preamble, &Above { in_preamble: true, ..above.clone() });
            self.blocks(rest, &above);
        }
        // A title speaks only for the list straight below it.
        if level <= 1 {
            above.lead = None;
        }
        let story = usize::from(section::opens_with_story(node, subsections));
        for child in &subsections[story..] {
            if let Shape::Section { level } = child.shape {
                self.section(child, level, &above);
            }
        }
    }

    /// How many of the nodes below a title may only introduce the file.
    fn preamble_length(&self, level: usize, own: &[Node<'_>], subsections: &[Node<'_>]) -> usize {
        if level > 1 {
            return 0;
        }
        // A new rule adds such a section, which must not turn the prose above into a preamble.
        let is_ours = |section: &Node<'_>| match self.style {
            Style::Memory => section.children.iter().all(Node::is_bullet),
            Style::Instructions => memory::is_proven(without_tags(section.words)),
            Style::Journal | Style::Guide => false,
        };
        if !subsections.iter().all(is_ours) {
            return own.len();
        }
        let is_prose = own.iter().all(|node| node.shape == Shape::Paragraph);
        let is_guide = matches!(self.style, Style::Guide | Style::Instructions);
        if is_prose && (is_guide || level == 0) { 0 } else { section::run_length(own) }
    }

    fn blocks(&mut self, mut nodes: &[Node<'a>], above: &Above) {
        while let Some(node) = nodes.first() {
            let is_rule = self.style == Style::Memory && node.is_bullet();
            let length = if is_rule { 1 } else { section::run_length(nodes) };
            let (run, rest) = nodes.split_at(length);
            let span = node.span.start..run.last().unwrap_or(node).span.end;
            nodes = rest;
            match node.shape {
                Shape::Bullet { .. } if is_placeholder_or_link(node.words) => {
                    self.blocks(&node.children, above);
                }
                Shape::Bullet { .. } if is_rule => {
                    if let Some(entry) = memory::rule(&self.reader.text[span.clone()]) {
                        self.keep(node, span, entry, above);
                    }
                }
                Shape::Paragraph if length == 1 && node.children.iter().any(Node::is_bullet) => {
                    self.list(node, above);
                }
                Shape::Paragraph if !is_advice(node, above) => {}
                Shape::Bullet { .. } | Shape::Paragraph => self.passage(node, span, above),
                Shape::Row { header } => {
                    let entry = row::entry(header, node.words);
                    if words::count(&entry.text) > 2 {
                        self.keep(node, node.span.clone(), entry, above);
                    }
                }
                Shape::Code | Shape::Section { .. } => {}
            }
        }
    }

    /// A lead-in and its bullets. Bullets that only finish its sentence make one lesson with it.
    fn list(&mut self, lead_in: &Node<'a>, outer: &Above) {
        let opening = escape::read(lead_in.words, &[]);
        let lead = Lead::new(&opening);
        let is_aside = self.style != Style::Memory && lead.is_none() && words::is_aside(&opening);
        if self.style != Style::Memory {
            if outer.in_preamble && words::is_about_the_file(lead_in.words) && lead.is_none() {
                return;
            }
            let are_fragments = lead_in.children.iter().all(|child| words::count(child.words) < 4);
            if lead.is_none() && are_fragments {
                return self.passage(lead_in, lead_in.span.clone(), outer);
            }
        }
        if lead.is_none() && words::count(lead_in.words) > 8 && words::is_instruction(lead_in.words)
        {
            if words::is_ban(lead_in.words) && self.style != Style::Memory {
                return self.passage(lead_in, lead_in.span.clone(), outer);
            }
            let end = lead_in.children.first().map_or(lead_in.span.end, |first| first.span.start);
            self.passage(lead_in, lead_in.span.start..end, outer);
        }
        let lead = Lead::nest(outer.lead.as_ref(), &opening);
        let in_record = outer.in_record || (is_aside && lead.is_none());
        self.blocks(&lead_in.children, &Above { lead, in_record, ..outer.clone() });
    }

    fn passage(&mut self, first: &Node<'a>, span: Span, above: &Above) {
        let entry = parts(self.reader.text, first, span.end).entry();
        self.keep(first, span, entry, above);
    }

    fn keep(&mut self, first: &Node<'a>, span: Span, mut entry: Entry, above: &Above) {
        let is_placeholder = !first.is_bullet() && is_placeholder_or_link(&entry.text);
        let is_record = above.in_record && !words::is_instruction(&entry.text);
        let says_nothing =
            self.style != Style::Memory && above.lead.is_none() && is_name(first, &entry.text);
        if entry.text.is_empty()
            || says_nothing
            || is_placeholder
            || is_record
            || self.own_block.contains(&span.start)
        {
            return;
        }
        if let Some(lead) = &above.lead {
            entry.text = lead.carry(&entry.text);
            self.reader.page.leads.insert(span.start, lead.clone());
        }
        entry.category.clone_from(&above.category);
        self.reader.push(first.line, span, Ok(entry));
    }
}

/// Whether `text`, the words of `node`, is a lone path, or the caption of a long piece of code.
fn is_name(node: &Node<'_>, text: &str) -> bool {
    if node.children.is_empty() {
        return text.is_ascii() && text.contains('/') && !text.contains(' ');
    }
    let is_listing = node.children.iter().all(|child| child.shape == Shape::Code);
    is_listing && !node.is_bullet() && !text.contains('`') && !words::is_statement(text)
}

/// Whether a paragraph is a lesson, and not a preamble, a caption, an import or mark-up.
fn is_advice(paragraph: &Node<'_>, above: &Above) -> bool {
    let text = inline::trailing_comments(paragraph.words).0;
    let is_markup =
        text.starts_with(['<', '@', '|']) || text.starts_with("![") || text.starts_with("[![");
    let is_record = labelled(text).is_some_and(|(role, _)| role == Role::Record);
    let has_code = !paragraph.children.is_empty();
    let is_bare = !has_code && (words::count(text) < 3 || text.ends_with([':', '：']));
    if paragraph.is_filler() || is_markup || is_record || is_bare {
        return false;
    }
    if !above.in_preamble {
        return true;
    }
    let is_marked = text.starts_with("**") && !tree::introduces(text);
    (is_marked || words::is_instruction(text))
        && !text.starts_with('>')
        && !words::is_about_the_file(text)
}
