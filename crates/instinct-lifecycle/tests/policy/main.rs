//! What each threshold of a policy changes, and the laws that no policy can break.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod examples;
mod generate;
mod laws;
#[allow(dead_code, reason = "the lifecycle tests use the rest")]
#[path = "../lifecycle/project.rs"]
mod project;
mod settings;

const SETTINGS: &str = ".claude/instinct.yaml";
const COACH: &str = ".claude/coach-lessons.md";
const FRONT_MATTER: &str = ".claude/instincts/team.yaml";
