//! Walks a syntax tree in the order of execution, with a stack of its own instead of recursion.

use tree_sitter::Node;

use crate::{
    WriteKind,
    run::{Folder, Shell, Target},
    syntax::{self, children, field, text},
    word::{UNKNOWN, inside, unescape, words},
};

enum Step<'t> {
    /// A node, and the redirections that follow it.
    Visit(Node<'t>, Vec<Node<'t>>),
    /// A simple command whose substitutions have been visited, and its redirections.
    Run(Option<Node<'t>>, Vec<Node<'t>>),
    /// The end of a subshell, and the folder to go back to.
    Leave(Folder),
}

fn visit(node: Node<'_>) -> Step<'_> {
    Step::Visit(node, Vec::new())
}

/// Tells `shell` of everything that `source` would run.
pub(crate) fn walk(shell: &mut Shell, source: &str) {
    let Some((tree, source)) = syntax::parse(source) else { return };
    let source = source.as_str();
    let mut stack = vec![visit(tree.root_node())];
    while let Some(step) = stack.pop() {
        match step {
            Step::Visit(node, redirects) => {
                stack.extend(steps_of(shell, node, redirects, source).into_iter().rev());
            }
            Step::Run(command, redirects) => run(shell, command, &redirects, source),
            Step::Leave(folder) => shell.folder = folder,
        }
    }
}

fn steps_of<'t>(
    shell: &mut Shell,
    node: Node<'t>,
    mut redirects: Vec<Node<'t>>,
    source: &str,
) -> Vec<Step<'t>> {
    let mut parts = children(node);
    let mut steps = Vec::new();
    match node.kind() {
        "command" => {
            redirects.extend(parts.iter().filter(|part| is_redirect(part)));
            steps.extend(parts.into_iter().map(visit));
            steps.push(Step::Run(Some(node), with_nested(redirects)));
        }
        "redirected_statement" => {
            let own: Vec<_> = parts.into_iter().filter(is_redirect).collect();
            redirects.extend(&own);
            steps.push(match node.child_by_field_name("body") {
                Some(body) => Step::Visit(body, redirects),
                None => Step::Run(None, redirects),
            });
            // The rest of a here-document's first line lies inside its node.
            steps.extend(own.into_iter().map(visit));
        }
        // The parser hangs a redirection on the whole list, where bash gives it to the last command.
        "list" | "pipeline" | "negated_command" => {
            let last = parts.pop();
            steps.extend(parts.into_iter().map(visit));
            steps.extend(last.map(|last| Step::Visit(last, redirects)));
        }
        "|" | "|&" => shell.input = shell.output.take(),
        "function_definition" => {
            if let ([name], [body]) = (&field(node, "name")[..], &field(node, "body")[..]) {
                shell.define(text(*name, source), text(*body, source));
            }
        }
        "heredoc_redirect" => {
            if is_expanded(node, source) {
                for substitution in here_document_parts(node, source).1 {
                    shell.read_in_subshell(&substitution);
                }
            }
            parts.retain(|part| part.kind() != "heredoc_body");
            steps.extend(parts.into_iter().map(visit));
        }
        // Inside backticks, escapes are resolved before the text is parsed.
        "command_substitution" if has_escapes_in_backticks(text(node, source)) => {
            let script = inside(text(node, source).trim_start(), 1);
            shell.read_in_subshell(&unescape(script, is_escaped_in_expansion));
        }
        kind => {
            if kind == "variable_assignment" {
                shell.assign(text(node, source));
            }
            if !redirects.is_empty() {
                steps.push(Step::Run(None, with_nested(redirects)));
            }
            steps.extend(parts.into_iter().map(visit));
            if matches!(kind, "subshell" | "command_substitution" | "process_substitution") {
                steps.push(Step::Leave(shell.folder.clone()));
            }
        }
    }
    steps
}

fn is_redirect(node: &Node<'_>) -> bool {
    node.kind().ends_with("_redirect")
}

fn is_escaped_in_expansion(c: char) -> bool {
    "$`\\".contains(c)
}

fn has_escapes_in_backticks(substitution: &str) -> bool {
    substitution.ends_with('`') && substitution.contains('\\')
}

/// Adds the redirections that follow a here-document's delimiter.
fn with_nested(mut redirects: Vec<Node<'_>>) -> Vec<Node<'_>> {
    let nested: Vec<_> = redirects.iter().flat_map(|node| field(*node, "redirect")).collect();
    redirects.extend(nested);
    redirects
}

fn run(shell: &mut Shell, command: Option<Node<'_>>, redirects: &[Node<'_>], source: &str) {
    let mut nodes = Vec::new();
    if let Some(command) = command {
        nodes.extend(field(command, "name"));
        nodes.extend(field(command, "argument"));
    }
    let mut command = words(&nodes, source);
    let mut targets = Vec::new();
    for &redirect in redirects {
        let parts = children(redirect);
        match redirect.kind() {
            "heredoc_redirect" => {
                shell.input = Some(here_document_parts(redirect, source).0);
                command.extend(words(&field(redirect, "argument"), source));
            }
            "herestring_redirect" => {
                let word = words(parts.last().copied().as_slice(), source);
                shell.input = Some(word.concat() + "\n");
            }
            _ => {
                // The parser takes every word after the operator for a destination.
                let mut after = words(&field(redirect, "destination"), source).into_iter();
                let operator = parts.iter().find(|part| !part.is_named()).map_or("", Node::kind);
                if !operator.ends_with('-') {
                    let path = after.next().filter(|path| opens_for_writing(operator, path));
                    let is_stdout = parts.first().is_some_and(|first| {
                        first.kind() != "file_descriptor" || text(*first, source) == "1"
                    });
                    let kind = if operator.ends_with(">>") {
                        WriteKind::Append
                    } else {
                        WriteKind::Replace
                    };
                    targets.extend(path.map(|path| Target { path, kind, is_stdout }));
                }
                command.extend(after);
            }
        }
    }
    shell.run_redirected(command, &targets);
}

fn opens_for_writing(operator: &str, target: &str) -> bool {
    let is_descriptor = operator == ">&" && (target == "-" || target.parse::<u32>().is_ok());
    operator.contains('>') && !is_descriptor
}

/// Whether a here-document's delimiter is unquoted, so that its body is expanded.
fn is_expanded(redirect: Node<'_>, source: &str) -> bool {
    let start = children(redirect).into_iter().find(|part| part.kind() == "heredoc_start");
    start.is_some_and(|start| !text(start, source).contains(['\'', '"', '\\']))
}

/// The text that a here-document supplies, and the scripts that are substituted into it.
///
/// The parser misses backticks there, and substitutions that start an indented line.
fn here_document_parts(redirect: Node<'_>, source: &str) -> (String, Vec<String>) {
    let body = children(redirect).into_iter().find(|part| part.kind() == "heredoc_body");
    let mut rest = body.map_or("", |body| {
        // The parser leaves out the first line's indentation.
        let start = source.get(..body.start_byte()).unwrap_or_default().trim_end_matches(' ').len();
        source.get(start..body.end_byte()).unwrap_or_default()
    });
    if !is_expanded(redirect, source) {
        return (rest.to_owned(), Vec::new());
    }
    let mut supplied = String::new();
    let mut scripts = Vec::new();
    while let Some(at) = rest.find(['\\', '`', '$']) {
        supplied.push_str(&rest[..at]);
        rest = &rest[at..];
        let length = if let Some(after) = rest.strip_prefix('`') {
            let script = until_closed(after, '`');
            scripts.push(unescape(script, is_escaped_in_expansion));
            supplied.push_str(UNKNOWN);
            script.len() + 2
        } else if let Some(after) = rest.strip_prefix("$(") {
            let script = until_closed(after, ')');
            scripts.push(format!(": $({script})"));
            supplied.push_str(UNKNOWN);
            script.len() + 3
        } else {
            let count = if rest.starts_with('\\') { 2 } else { 1 };
            let literal: String = rest.chars().take(count).collect();
            supplied.push_str(&unescape(&literal, is_escaped_in_expansion));
            literal.len()
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    (supplied + rest, scripts)
}

/// The text before the first `closer` that is not escaped, quoted or in parentheses.
fn until_closed(text: &str, closer: char) -> &str {
    let mut depth = 0_usize;
    let mut quote = None;
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' if quote != Some('\'') => _ = chars.next(),
            '`' if closer == '`' => return &text[..at],
            _ if quote == Some(c) => quote = None,
            _ if quote.is_some() || closer == '`' => {}
            '\'' | '"' => quote = Some(c),
            '(' => depth += 1,
            ')' if depth == 0 => return &text[..at],
            ')' => depth -= 1,
            _ => {}
        }
    }
    text
}
