//! A whole `instinct hook` process on a prompt, beside the time that Node.js needs to start.

use std::{
    env,
    path::{self, Path},
};

use crate::support::{
    self, Lesson, pipe,
    process::{self, Scratch},
    table::{self, Target},
};

const LESSONS: usize = 200;
const DOCS: usize = 100;
const SENTENCES_PER_DOC: usize = 40;
const ROUNDS: usize = 61;

pub(crate) fn against_node(instinct: &Path) {
    let node = process::interpreter("node", &["-p", "process.execPath"]);
    let scratch = Scratch::new();
    let lessons = support::lessons(LESSONS + DOCS * SENTENCES_PER_DOC);
    let (instincts, prose) = lessons.split_at(LESSONS);
    scratch.write(pipe::PATH, &pipe::file(instincts));
    for (n, sentences) in prose.chunks(SENTENCES_PER_DOC).enumerate() {
        scratch.write(&format!("docs/solutions/{n}.md"), &doc(sentences));
    }
    let prompt = format!("Before the release, see whether we still do this: {}", prose[0].text);
    let state = scratch.project().join(".claude/.instinct");
    let hook = |session: &str| {
        let event = format!(
            r#"{{"hook_event_name": "UserPromptSubmit", "session_id": "{session}", "prompt": {prompt:?}}}"#
        );
        scratch.process(instinct, &["hook"]).input(event).time("docs/solutions/0.md")
    };
    let [first, later, node] = support::medians(ROUNDS, |_| {
        _ = std::fs::remove_dir_all(&state);
        // Each is a session, since one is told nothing twice.
        let first = hook("first");
        // What the first call made is too new to be a premise of the cache that it filled.
        hook("second");
        [first, hook("later"), scratch.process(&node, &["-e", "0"]).time("")]
    });
    let work = format!("prompt hook, {LESSONS} lessons and {DOCS} docs, over `node -e 0`");
    table::times(&work, later, node, Target::Below(0.2));
    table::times("the same, when it must first fill its cache", first, node, Target::None);
}

/// The same with the model, once every lesson has its vector.
pub(crate) fn with_model(instinct: &Path) {
    const LESSONS: usize = 2000;
    const MAX_BYTES: f64 = 64e6;
    let node = process::interpreter("node", &["-p", "process.execPath"]);
    let scratch = Scratch::new();
    let lessons = support::lessons(LESSONS);
    scratch.write(pipe::PATH, &pipe::file(&lessons));
    let files = env::var("INSTINCT_MODEL_FILES").map(|path| path::absolute(path).expect("a path"));
    let from = files.iter().flat_map(|path| ["--from", path.to_str().expect("Unicode")]);
    let install: Vec<_> = ["model", "install"].into_iter().chain(from).collect();
    scratch.process(instinct, &install).time("");
    // No lesson has these words, so only a model that works finds any. It fills the cache too.
    scratch.process(instinct, &["search", "--json", "unittest rdbms"]).time("\"passage\"");

    let prompt = format!("Before the release, see whether we still do this: {}", lessons[0].text);
    let hook = |session: usize| {
        let event = format!(
            r#"{{"hook_event_name": "UserPromptSubmit", "session_id": "{session}", "prompt": {prompt:?}}}"#
        );
        scratch.process(instinct, &["hook"]).input(event)
    };
    let [ours, node] = support::medians(ROUNDS, |session| {
        [hook(session).time("additionalContext"), scratch.process(&node, &["-e", "0"]).time("")]
    });
    let work = "prompt hook with the model, 2,000 lessons, over `node -e 0`";
    table::times(work, ours, node, Target::AtMost(1.2));
    let peak = hook(ROUNDS + 1).peak_bytes();
    table::memory("its peak memory, over 64 MB", peak, Some(MAX_BYTES), Target::Below(1.0));
}

/// Each session starts, and gives an instruction that no other does.
pub(crate) fn after_many_sessions(instinct: &Path) {
    const SESSIONS: [usize; 2] = [20, 2000];
    let lessons = support::lessons(SESSIONS[1] + ROUNDS);
    let session = |scratch: &Scratch, n: usize| {
        let hook = |name: &str, expected: &str| {
            let prompt = format!("From now on, always {}", lessons[n].text);
            let event = format!(
                r#"{{"hook_event_name": "{name}", "session_id": "{n}", "prompt": {prompt:?}}}"#
            );
            scratch.process(instinct, &["hook"]).input(event).time(expected)
        };
        hook("SessionStart", "Keep commits small");
        hook("UserPromptSubmit", "")
    };
    let [young, old] = SESSIONS.map(|sessions| {
        let scratch = Scratch::new();
        scratch.write("MEMORY.md", "- Keep commits small\n");
        for n in 0..sessions {
            session(&scratch, n);
        }
        scratch
    });
    let mut next = SESSIONS[1]..;
    let [young, old] = support::medians(ROUNDS, |_| {
        let n = next.next().unwrap_or(0) % lessons.len();
        [session(&young, n), session(&old, n)]
    });
    let work = "prompt hook on a correction, after 2,000 sessions, over the same after 20";
    table::times(work, old, young, Target::AtMost(1.5));
}

fn doc(sentences: &[Lesson]) -> String {
    let Lesson { text: title, category, last, .. } = &sentences[0];
    let mut doc = format!(
        "---\ntitle: {title:?}\ndate: {last}\ncategory: {category}\nmodule: orders\n\
         tags: [backend, release]\nproblem_type: bug\n---\n\n# {title}\n"
    );
    let headings = ["Problem", "Symptoms", "Solution", "Prevention"];
    for (heading, section) in headings.iter().zip(sentences.chunks(sentences.len() / 4)) {
        doc += &format!("\n## {heading}\n\n");
        doc.extend(section.iter().map(|sentence| format!("{}.\n", sentence.text)));
    }
    doc
}
