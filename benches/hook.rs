//! A whole `instinct hook` process on a prompt, beside the time that Node.js needs to start.

#![expect(clippy::expect_used, reason = "a benchmark of a failure would measure nothing")]
#![expect(clippy::print_stdout, reason = "the figures are the result")]

#[expect(dead_code, unused_imports, reason = "processes are timed in turns, without criterion")]
mod support;

use std::{
    env, fs,
    io::Write,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use support::{Lesson, pipe};

const LESSONS: usize = 200;
const DOCS: usize = 100;
const SENTENCES_PER_DOC: usize = 40;
const ROUNDS: usize = 101;

fn main() {
    let bench = env::current_exe().expect("a path");
    let name = format!("instinct{}", env::consts::EXE_SUFFIX);
    let program = bench.ancestors().nth(2).expect("the profile's folder").join(name);
    if !program.exists() {
        return println!("hook: skipped; first run `cargo build --profile bench -p instinct-cli`");
    }
    let (project, home) = (tempfile::tempdir(), tempfile::tempdir());
    let (project, home) = (project.expect("a folder"), home.expect("a folder"));
    let lessons = support::lessons(LESSONS + DOCS * SENTENCES_PER_DOC);
    let bytes = fill(project.path(), &lessons);
    let prompt =
        format!("Before the release, see whether we still do this: {}", lessons[LESSONS].text);

    let (mut hook, mut node) = (Vec::new(), Vec::new());
    // Taking turns gives both the same share of whatever else the machine is doing.
    for round in 0..ROUNDS {
        // A new session each time, since a session is told nothing twice.
        let event = format!(
            r#"{{"hook_event_name": "UserPromptSubmit", "session_id": "s{round}", "prompt": {prompt:?}}}"#
        );
        let mut command = Command::new(&program);
        command.arg("hook").current_dir(&project).env_clear().env("HOME", home.path());
        let (time, answer) = run(command.env("INSTINCT_NOW", "2026-06-29"), &event);
        assert!(answer.contains("docs/solutions/0.md"), "the hook must recall the doc: {answer}");
        hook.push(time);
        // Variables such as `NODE_EXTRA_CA_CERTS` slow its start, which would flatter us.
        let mut command = Command::new("node");
        command.args(["-e", "0"]).env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
        node.push(run(&mut command, "").0);
    }
    let (hook, node) = (median(hook), median(node));
    println!("{LESSONS} lessons and {DOCS} docs, {} KB; medians of {ROUNDS} runs", bytes / 1000);
    println!("  {hook:.2?}  instinct hook\n  {node:.2?}  node -e 0");
    println!("  {:.3} of the time", hook.div_duration_f64(node));
}

/// Writes the instincts and the docs, and counts their bytes.
fn fill(root: &Path, lessons: &[Lesson]) -> usize {
    let (instincts, prose) = lessons.split_at(LESSONS);
    let docs = prose.chunks(SENTENCES_PER_DOC).enumerate();
    let docs = docs.map(|(n, sentences)| (format!("docs/solutions/{n}.md"), doc(sentences)));
    let write = |(path, text): (String, String)| {
        let path = root.join(path);
        fs::create_dir_all(path.parent().expect("a folder")).expect("a new folder");
        fs::write(path, &text).expect("a new file");
        text.len()
    };
    docs.chain([(pipe::PATH.into(), pipe::file(instincts))]).map(write).sum()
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

/// The time from a process's start to its end, and what it printed.
fn run(command: &mut Command, input: &str) -> (Duration, String) {
    let start = Instant::now();
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("a process");
    child.stdin.take().expect("a pipe").write_all(input.as_bytes()).expect("a write");
    let output = child.wait_with_output().expect("an end");
    let time = start.elapsed();
    assert!(output.status.success());
    (time, String::from_utf8_lossy(&output.stdout).into())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}
