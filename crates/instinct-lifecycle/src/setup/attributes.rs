//! The lines of `.gitattributes` that send the stores to the merge driver.

use instinct_core::{
    Format, Kind,
    spec::{Index, Storage},
};
use instinct_hosts::PROGRAM;
use instinct_md::{Diagnostic, internal::LearningIndex};
use instinct_text::lines::git_line_end;

use super::text::unusable;
use crate::project::layout::{AGENTS, CLAUDE, Layout};

pub(super) const PATH: &str = ".gitattributes";
pub(super) const BEGIN: &str = "# instinct:begin";
const END: &str = "# instinct:end";

/// A pattern for each store, as the project's settings place it.
pub(super) fn patterns(layout: &Layout) -> Vec<String> {
    let mut patterns = Vec::new();
    for &format in Format::ALL {
        let spec = format.spec();
        for path in layout.paths(format).into_iter().map(literal) {
            match spec.storage {
                Storage::List => patterns.push(path),
                // Docs are prose, which git merges by line.
                Storage::FilePerEntry { .. } if spec.kind == Kind::Doc => {
                    if spec.index == Index::File {
                        patterns.push(format!("{path}/{}", LearningIndex::FILE));
                    }
                }
                Storage::FilePerEntry { .. } => patterns.push(format!("{path}/**")),
            }
        }
    }
    patterns.extend([&layout.archive().path, CLAUDE, AGENTS].map(literal));
    patterns
}

fn literal(path: &str) -> String {
    let escaped = |c: char| match c {
        '*' | '?' | '[' | '\\' => format!("\\{c}"),
        c if c.is_whitespace() => "[[:space:]]".into(),
        c => c.into(),
    };
    format!("/{}", path.trim_end_matches('/').chars().map(escaped).collect::<String>())
}

pub(super) fn add(text: &str, patterns: &[String]) -> Result<String, Diagnostic> {
    let end = git_line_end(text);
    let lines: String = patterns.iter().map(|one| format!("{one} merge={PROGRAM}{end}")).collect();
    let (above, below) = around(text)?;
    let joint = if above.is_empty() || above.ends_with('\n') { "" } else { end };
    Ok([above, joint, BEGIN, end, &lines, END, end, below].concat())
}

/// What stands above our lines, and below them.
pub(super) fn around(text: &str) -> Result<(&str, &str), Diagnostic> {
    let Some((above, rest)) = text.split_once(BEGIN) else { return Ok((text, "")) };
    let (_, below) = rest.split_once(END).ok_or_else(|| {
        let help = format!("add `{END}` below the merge driver's lines");
        unusable(&format!("`{BEGIN}` is never closed"), &help, above.matches('\n').count() + 1)
    })?;
    Ok((above, below.split_once('\n').map_or("", |(_, below)| below)))
}
