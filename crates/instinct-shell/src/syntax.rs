//! The parser, held to linear time.

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use crate::respell::respelled;

/// The parser is fed this many bytes at a time, so that reading the same text again is noticed.
const CHUNK: usize = 256;
/// How many times the parser may read a text, on average, before it is given up on.
const MAX_PASSES: usize = 64;
const MAX_TURNS_IN_ERROR: usize = 16;

/// One misreading can hide another.
const MAX_RESPELLINGS: usize = 3;

/// The syntax tree of `source` and the text that it points into, unless it has an error.
pub(crate) fn parse(source: &str) -> Option<(Tree, String)> {
    let mut source = source.to_owned();
    let mut tree = parse_once(&source)?;
    for _ in 0..MAX_RESPELLINGS {
        let Some(respelled) = respelled(&tree, &source) else { break };
        source = respelled;
        tree = parse_once(&source)?;
    }
    if tree.root_node().has_error() { None } else { Some((tree, source)) }
}

fn parse_once(source: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).ok()?;

    let mut chunks_left = MAX_PASSES * (source.len() / CHUNK + 16);
    let mut read = |offset: usize, _| {
        chunks_left = chunks_left.saturating_sub(1);
        if chunks_left == 0 {
            return &[][..];
        }
        let rest = source.as_bytes().get(offset..).unwrap_or_default();
        &rest[..rest.len().min(CHUNK)]
    };
    // Recovering from errors is the parser's slow path, so it gets only a few turns.
    let mut turns_in_error = 0;
    let mut should_stop = |state: &ParseState| {
        turns_in_error += usize::from(state.has_error());
        turns_in_error > MAX_TURNS_IN_ERROR
    };
    let options = ParseOptions::new().progress_callback(&mut should_stop);
    let tree = parser.parse_with_options(&mut read, None, Some(options))?;
    if chunks_left == 0 {
        return None;
    }
    Some(tree)
}

pub(crate) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).collect()
}

pub(crate) fn field<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}

pub(crate) fn text<'s>(node: Node<'_>, source: &'s str) -> &'s str {
    source.get(node.byte_range()).unwrap_or_default()
}
