//! Reading and creating this room's own files, which hold no lessons.

use instinct_md::Dialect;
use instinct_text::lines::git_line_end;

use crate::{
    model::error::Error,
    project::{Project, draft::Draft, layout::Place},
};

const FOLDER: &str = ".claude/memory/";

/// A file's text, which is empty if there is no such file.
pub(super) fn text(project: &Project, path: &str) -> Result<String, Error> {
    let Some(file) = project.source.read(path, Dialect::Prose) else { return Ok(String::new()) };
    match file.obstacle() {
        Some(obstacle) => Err(obstacle.clone().into()),
        None => Ok(file.text().into()),
    }
}

/// The error for a file in which text that was just added does not read back.
pub(super) fn unclosed(path: &str) -> Error {
    let message = format!("{path} has a fence or a comment that is never closed");
    Error::refused("unclosed", message, "close it, then try again")
}

/// Has git ignore a new file in `.claude/memory/`, since it may quote private conversations.
/// A file that exists is left alone, so a line that the user has removed stays removed.
pub(super) fn ignore_in_git(draft: &mut Draft<'_>, path: &str) {
    let Some(name) = path.strip_prefix(FOLDER) else { return };
    if draft.project.source.read(path, Dialect::Prose).is_some() {
        return;
    }
    let list = Place::project(format!("{FOLDER}.gitignore"), Dialect::Prose);
    let text = draft.text(&list).unwrap_or_default();
    let pattern = literal(name);
    let names_it = |line: &str| line.trim().trim_start_matches(['!', '/']) == pattern;
    if text.lines().any(names_it) {
        return;
    }
    let end = git_line_end(&text);
    let gap = if text.is_empty() || text.ends_with('\n') { "" } else { end };
    draft.write(list, format!("{text}{gap}{pattern}{end}"));
}

/// The pattern that matches just this name.
fn literal(name: &str) -> String {
    let mut pattern = String::new();
    for c in name.chars() {
        if "*?[#!".contains(c) {
            pattern.push('\\');
        }
        pattern.push(c);
    }
    pattern
}
