//! Whether a section is one lesson, or a topic with lessons in it.

use super::{
    Style,
    lead::Lead,
    parts::labelled,
    title::{is_tagged, without_tags},
    tree::{Node, Shape},
    words::{self, Role},
};
use crate::format::memory::is_proven;

/// A longer list is one of lessons, whatever its heading.
const MAX_POINTS: usize = 7;

fn is_field_role(role: Role) -> bool {
    matches!(role, Role::Title | Role::Advice | Role::Reason | Role::Story)
}

fn role(node: &Node<'_>) -> Role {
    match node.shape {
        Shape::Section { .. } => words::role(node.words),
        Shape::Bullet { .. } | Shape::Paragraph => {
            labelled(node.words).map_or(Role::Plain, |(role, _)| role)
        }
        Shape::Row { .. } | Shape::Code => Role::Plain,
    }
}

pub(super) fn is_one_lesson(section: &Node<'_>, level: usize, style: Style) -> bool {
    let children = &section.children;
    let count = |test: &dyn Fn(&Node<'_>) -> bool| children.iter().filter(|n| test(n)).count();
    let title = without_tags(section.words);
    let is_tagged = is_tagged(section.words);
    let subsections = count(&|node| node.is_section());
    if level == 0
        || children.iter().all(Node::is_filler)
        || (level == 1 && !is_tagged && subsections > 0)
    {
        return false;
    }
    if style == Style::Instructions && count(&|node| node.is_section() && is_proven(node.words)) > 0
    {
        return false;
    }
    let bullets = count(&|node| node.is_bullet());
    let lists =
        count(&|node| node.shape == Shape::Paragraph && node.children.iter().any(Node::is_bullet));
    if style == Style::Memory && bullets + lists + subsections > 0 {
        return false;
    }
    let fields = count(&|node| is_field_role(role(node)));
    if subsections > 0 {
        let named = count(&|node| node.is_section() && role(node) != Role::Unknown);
        let has_record = is_tagged && count(&|node| role(node) == Role::Record) > 1;
        return has_record
            || (named * 2 >= subsections && fields > 1 && (is_tagged || style == Style::Journal));
    }
    if repeats_its_first_label(children) {
        return false;
    }
    let bold_leads = count(&|node| {
        node.is_bullet()
            && node.words.starts_with("**")
            && matches!(role(node), Role::Plain | Role::Unknown)
    });
    let is_list =
        bold_leads > 2 && bold_leads * 2 > bullets + fields || bullets > MAX_POINTS + fields;
    let is_journal = style == Style::Journal || is_tagged;
    if fields > 0
        && fields * 2 >= bullets
        && (fields > 1 || is_journal)
        && (level > 1 || fields > 1)
    {
        return true;
    }
    if title.is_empty()
        || level == 1 && !is_tagged
        || count(&|node| matches!(node.shape, Shape::Row { .. })) > 0 && !is_tagged
    {
        return false;
    }
    if count(&|node| node.shape == Shape::Code) == children.len() {
        return style != Style::Memory;
    }
    let bold_paragraphs = count(&|node| {
        node.shape == Shape::Paragraph && node.words.starts_with("**") && role(node) == Role::Plain
    });
    if is_list || bold_paragraphs > 1 && !is_tagged {
        return false;
    }
    if bullets + lists == 0 {
        return is_journal || words::is_statement(title);
    }
    let opens_with_prose = children[0].shape == Shape::Paragraph && children[0].children.is_empty();
    let is_subheading = level > 2 && words::count(title) > 1 && Lead::new(title).is_none();
    let says_something = words::is_statement(title) && words::count(title) > 4;
    is_journal && (is_tagged || says_something || is_subheading || opens_with_prose && level > 2)
}

/// Whether the first of a dated section's subsections only tells what led to the lessons in the rest.
pub(super) fn opens_with_story(section: &Node<'_>, subsections: &[Node<'_>]) -> bool {
    let [first, _, ..] = subsections else { return false };
    let is_narrative =
        |node: &Node<'_>| node.shape == Shape::Paragraph && !words::is_instruction(node.words);
    is_tagged(section.words)
        && role(first) == Role::Story
        && first.children.iter().all(|node| is_narrative(node) && node.children.is_empty())
}

/// Whether the fields start over, so that there are several lessons with no heading of their own.
fn repeats_its_first_label(children: &[Node<'_>]) -> bool {
    let mut labels = children.iter().filter(|node| is_field_role(role(node))).map(label);
    labels.next().is_some_and(|first| labels.any(|next| next == first))
}

fn label<'a>(node: &Node<'a>) -> &'a str {
    node.words.split([':', '：']).next().unwrap_or(node.words)
}

/// How many of `nodes` belong to the lesson that the first one starts: itself, and the labelled
/// fields that follow it, until one of them comes again.
pub(super) fn run_length(nodes: &[Node<'_>]) -> usize {
    let Some((first, rest)) = nodes.split_first() else { return 0 };
    if first.is_bullet() && role(first) != Role::Story {
        return 1;
    }
    let mut seen = vec![label(first)];
    for node in rest.iter().take(MAX_POINTS) {
        let is_field = is_field_role(role(node)) && !node.is_section();
        if !is_field || seen.contains(&label(node)) {
            break;
        }
        seen.push(label(node));
    }
    seen.len()
}
