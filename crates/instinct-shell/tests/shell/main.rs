//! Command lines in; commands, matches and written paths out.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

#[cfg(unix)]
mod bash;
mod patterns;
mod scripts;

use instinct_shell::{CommandPattern, Script};

fn fires(pattern: &str, line: &str) -> bool {
    let pattern = CommandPattern::parse(pattern).unwrap();
    let fires = Script::parse(line).commands().iter().any(|command| pattern.matches(command));
    assert!(!fires || pattern.may_match(line), "the pre-check would have skipped {line:?}");
    fires
}

#[track_caller]
fn check(pattern: &str, matching: &[&str], others: &[&str]) {
    let missed: Vec<_> = matching.iter().filter(|line| !fires(pattern, line)).collect();
    let mistaken: Vec<_> = others.iter().filter(|line| fires(pattern, line)).collect();
    assert!(missed.is_empty() && mistaken.is_empty(), "missed {missed:#?}, mistook {mistaken:#?}");
}
