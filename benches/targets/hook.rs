//! A whole `instinct hook` process on a prompt, beside the time that Node.js needs to start.

use std::path::Path;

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
        // Two sessions, since one is told nothing twice.
        [hook("first"), hook("later"), scratch.process(&node, &["-e", "0"]).time("")]
    });
    let work = format!("prompt hook, {LESSONS} lessons and {DOCS} docs, over `node -e 0`");
    table::times(&work, later, node, Target::Below(0.2));
    table::times("the same, when it must first fill its cache", first, node, Target::None);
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
