//! The tags in which hosts and models wrap their own messages. A model heeds one in code too.

/// Such a tag's name is one of these, or starts with one that ends in a dash. `_` counts as `-`.
#[rustfmt::skip]
const NAMES: [&str; 38] = [
    "system", "system-", "assistant", "human", "developer", "instructions", "hook-",
    "session-start-hook", "user-prompt-submit-hook", "user-query", "user-instructions",
    "environment-context", "additional-context", "function-calls", "function-results",
    "tool-call", "tool-use", "tool-result", "tool-response", "tool-output", "local-command-",
    "task-notification", "im-start", "im-end", "endoftext", "command-name", "command-message",
    "command-args", "bash-input", "bash-stdout", "bash-stderr", "ide-", "user-request",
    "user-message", "environment-details", "start-of-turn", "end-of-turn", "turn-aborted",
];

/// Where each starts.
pub(super) fn find(text: &str) -> Vec<usize> {
    text.match_indices('<').map(|(at, _)| at).filter(|at| is_wrapper(&text[at + 1..])).collect()
}

/// Gives each the brackets `‹` and `›`, which read alike and wrap nothing.
pub(super) fn disarm(text: String) -> String {
    if find(&text).is_empty() {
        return text;
    }
    let mut parts = text.split('<');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        if is_wrapper(part) {
            text + "‹" + &part.replacen('>', "›", 1)
        } else {
            text + "<" + part
        }
    })
}

/// `tag` is what follows a `<`.
fn is_wrapper(tag: &str) -> bool {
    let named = tag.trim_start_matches(['/', '\\', '|', ' ', '\t']);
    let lead = &tag[..tag.len() - named.len()];
    let rest = named.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-_".contains(c));
    let name = named[..named.len() - rest.len()].to_ascii_lowercase().replace('_', "-");
    let is_compound = name.contains('-');
    // Neither `a < system limit` nor `Vec<System>` is a tag.
    let is_prose = lead.ends_with(' ') && !lead.contains('/')
        || lead.is_empty()
            && named.starts_with(char::is_uppercase)
            && named.get(1..2).is_some_and(|c| c != c.to_uppercase());
    let is_known = |known: &&str| name == *known || known.ends_with('-') && name.starts_with(known);
    // Each family of models has tokens of its own, but most write them as `<|name|>`.
    let is_token = lead == "|" && !name.is_empty() && rest.starts_with("|>");
    is_token || NAMES.iter().any(is_known) && (is_compound || !is_prose)
}
