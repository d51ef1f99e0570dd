//! Reads the patches of `apply_patch`, a tool that Codex, Copilot and OpenCode share.

use super::Action;

/// What a patch does to each file. An update's texts are its removed and its added lines, and a
/// move deletes one file and writes another.
pub(super) fn actions(patch: &str) -> Vec<Action> {
    let mut actions = Vec::new();
    let mut is_updating = false;
    for line in patch.lines() {
        // Headers may be indented, except where a space starts an update's unchanged lines.
        let header = if is_updating { line } else { line.trim_start() };
        let named = |start: &str| Some(header.strip_prefix(start)?.trim().into());
        if let Some(path) = named("*** Add File:") {
            is_updating = false;
            actions.push(Action::Write { path, before: None, after: String::new() });
        } else if let Some(path) = named("*** Update File:") {
            is_updating = true;
            actions.push(Action::Write { path, before: Some(String::new()), after: String::new() });
        } else if let Some(path) = named("*** Delete File:") {
            is_updating = false;
            actions.push(Action::Delete { path });
        } else if let Some(Action::Write { path, before, after }) = actions.last_mut() {
            if let Some(destination) = named("*** Move to:") {
                let source = std::mem::replace(path, destination);
                actions.insert(actions.len() - 1, Action::Delete { path: source });
            } else if let Some(added) = line.strip_prefix('+') {
                after.extend([added, "\n"]);
            } else if let (Some(removed), Some(before)) = (line.strip_prefix('-'), before) {
                before.extend([removed, "\n"]);
            }
        }
    }
    actions
}
