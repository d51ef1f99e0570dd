//! What pending changes cost the prompt hook, in team mode.

use std::path::Path;

use crate::support::{
    self, pipe,
    process::Scratch,
    table::{self, Target},
};

const LESSONS: usize = 200;
const CHANGES: usize = 200;
const ROUNDS: usize = 61;

/// One change in four is a new lesson, and the others confirm one. The same project after a fold
/// has the same lessons, and no change pending.
pub(crate) fn with_pending_changes(instinct: &Path) {
    let lessons = support::lessons(LESSONS + CHANGES);
    let (stored, new) = lessons.split_at(LESSONS);
    let [pending, folded] = [(); 2].map(|()| {
        let scratch = Scratch::new();
        scratch.write(pipe::PATH, &pipe::file(stored));
        scratch.write(".claude/instinct.yaml", "team: true\n");
        for (n, (old, new)) in stored.iter().zip(new).enumerate() {
            let (verb, lesson) = if n % 4 == 0 { ("observe", new) } else { ("confirm", old) };
            scratch.process(instinct, &[verb, &lesson.text, "--session", &n.to_string()]).time("");
        }
        scratch
    });
    folded.process(instinct, &["fold"]).time("Folded 200 changes");

    let prompt = format!("Before the release, see whether we still do this: {}", stored[1].text);
    let hook = |scratch: &Scratch, session: usize| {
        let event = format!(
            r#"{{"hook_event_name": "UserPromptSubmit", "session_id": "s{session}", "prompt": {prompt:?}}}"#
        );
        scratch.process(instinct, &["hook"]).input(event).time("additionalContext")
    };
    let [pending, folded] =
        support::medians(ROUNDS, |session| [hook(&pending, session), hook(&folded, session)]);
    let work = format!("prompt hook with {CHANGES} pending changes, over the same with none");
    table::times(&work, pending, folded, Target::AtMost(2.0));
}
