//! A regular expression for the lines that a call adds.

use std::sync::OnceLock;

use regex::Regex;
use regex_syntax::hir::literal::{ExtractKind, Extractor};
use serde::{Deserialize, Serialize};

use super::matcher::bad_pattern;
use crate::model::error::Error;

/// Lines that have nothing in common.
const ANY_LINES: [&str; 4] = ["x", "Some words, and more.", "}", "7"];
const MAX_CLUES: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ContentPattern {
    source: String,
    /// In lower case, every match holds one of these. Looking for them spares most compiling.
    clues: Option<Vec<Vec<u8>>>,
    #[serde(skip)]
    compiled: OnceLock<Option<Regex>>,
}

impl ContentPattern {
    pub(super) fn parse(source: &str) -> Result<Self, Error> {
        let regex = Regex::new(source).map_err(|error| {
            // The lines before the last draw the pattern with a caret below it.
            let report = error.to_string();
            let cause = report.lines().last().unwrap_or_default().trim_start_matches("error: ");
            let help = r"write a regular expression, with `\` before a literal `(`, `[` or `.`";
            bad_pattern("content", source, &format!("is not valid: {cause}"), help)
        })?;
        if ANY_LINES.iter().all(|line| regex.is_match(line)) {
            let help = "name the text that is forbidden, or guard the path alone";
            return Err(bad_pattern("content", source, "matches every line", help));
        }
        Ok(Self { source: source.into(), clues: clues(source), compiled: Some(regex).into() })
    }

    /// The first of the lines that it matches.
    pub(super) fn find<'a>(&self, lines: &[&'a str]) -> Option<&'a str> {
        if lines.is_empty() || self.is_ruled_out(lines) {
            return None;
        }
        let regex = self.compiled.get_or_init(|| Regex::new(&self.source).ok()).as_ref()?;
        lines.iter().copied().find(|line| regex.is_match(line))
    }

    fn is_ruled_out(&self, lines: &[&str]) -> bool {
        let Some(clues) = &self.clues else { return false };
        if matches!(self.compiled.get(), Some(Some(_))) {
            return false;
        }
        let text = lines.join("\n").to_ascii_lowercase();
        !clues.iter().any(|clue| memchr::memmem::find(text.as_bytes(), clue).is_some())
    }
}

/// The texts that a match may start with, or else those that it may end with, whichever are longer.
fn clues(source: &str) -> Option<Vec<Vec<u8>>> {
    let syntax = regex_syntax::parse(source).ok()?;
    let ends = [ExtractKind::Suffix, ExtractKind::Prefix]
        .map(|end| Extractor::new().kind(end).limit_total(MAX_CLUES).extract(&syntax));
    let best = ends.iter().max_by_key(|texts| texts.min_literal_len())?;
    // An expression that ignores case has dozens of spellings, which would each cost a search.
    let mut clues: Vec<_> =
        best.literals()?.iter().map(|text| text.as_bytes().to_ascii_lowercase()).collect();
    clues.sort_unstable();
    clues.dedup();
    Some(clues)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clues_rule_out_only_what_the_expression_would() {
        let lines = ["console.log(a)", "x: any", "// ToDo", "v.unwrap()", "ſelect *", "", "plain"];
        for source in
            [r"console\.log\(", r":\s*any\b", "(?i)todo|select", r"\w+\.unwrap\(\)", "^$", r"\pL\W"]
        {
            let fresh = ContentPattern::parse(source).unwrap();
            assert!(fresh.find(&lines).is_some(), "{source}");
            for line in lines {
                let cached = ContentPattern { compiled: OnceLock::new(), ..fresh.clone() };
                assert_eq!(cached.find(&[line]), fresh.find(&[line]), "{source} {line}");
            }
        }
    }

    #[test]
    fn lines_without_a_clue_compile_nothing() {
        let fresh = ContentPattern::parse(r"\bdbg!").unwrap();
        let cached = ContentPattern { compiled: OnceLock::new(), ..fresh };
        assert_eq!(cached.find(&["let a = 1;"]), None);
        assert!(cached.compiled.get().is_none());
    }
}
