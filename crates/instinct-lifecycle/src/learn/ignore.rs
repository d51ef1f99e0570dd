//! Keeps what was said in private out of git, until the user decides otherwise.

use instinct_md::Dialect;
use instinct_text::lines::git_line_end;

use crate::project::{draft::Draft, layout::Place};

const FOLDER: &str = ".claude/memory/";

/// Ignores by name a file in `.claude/memory/` that the draft creates. A file that exists is left
/// alone, so a line that the user has removed stays removed.
pub(crate) fn ignore_in_git(draft: &mut Draft<'_>, path: &str) {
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
    let escaped = |c| ["*?[#!".contains(c).then_some('\\'), Some(c)];
    name.chars().flat_map(escaped).flatten().collect()
}
