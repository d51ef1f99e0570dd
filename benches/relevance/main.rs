//! How well search ranks, beside SQLite FTS5, and how well the prompt hook knows when to speak.

#![expect(clippy::expect_used, reason = "a benchmark of a failure would measure nothing")]
#![expect(clippy::print_stdout, reason = "the figures are the result")]

mod project;

use std::{
    collections::{HashMap, HashSet},
    env,
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

use instinct_lifecycle::{At, Cue, Kinds, Search};
use project::Project;

const DEPTH: usize = 10;

/// A query, and the grade of each file that bears on it.
struct Query {
    text: &'static str,
    grades: HashMap<usize, u32>,
}

fn main() {
    let Some(corpus) = env::var_os("INSTINCT_CORPUS") else {
        return println!("relevance: skipped, since INSTINCT_CORPUS is not set");
    };
    let project = Project::new(Path::new(&corpus));
    let at = At::new("2026-07-20".parse().expect("a date"));
    let (ours, theirs) = ranking(&project, &at);
    let silent = prompts(&project, &at);
    assert!(ours >= theirs, "search must rank at least as well as FTS5");
    assert!(silent >= 0.9, "the hook must leave nine in ten unrelated prompts alone");
}

/// Our nDCG, and the best of FTS5's.
fn ranking(project: &Project, at: &At) -> (f64, f64) {
    let grade = |label: &str| {
        let (grade, piece) = label.split_once(':').expect("a grade and a file");
        (project.labelled(piece), grade.parse().expect("a grade"))
    };
    let queries: Vec<_> = rows(include_str!("queries.tsv"))
        .map(|(text, labels)| Query { text, grades: labels.map(grade).collect() })
        .collect();
    println!("nDCG@{DEPTH} of {} queries over {} files", queries.len(), project.files.len());
    let report = |name: &str, rankings: Vec<Vec<usize>>| {
        let sum: f64 = queries.iter().zip(rankings).map(|(query, files)| query.ndcg(&files)).sum();
        let mean = sum / queries.len() as f64;
        println!("  {mean:.3}  {name}");
        mean
    };
    let snapshot = project.store.read(Kinds::ALL).expect("a snapshot");
    // Labels are for files, so a file ranks where its best entry does.
    let search = |query: &Query| {
        let found = snapshot
            .search(&Search::new(query.text).limit(usize::MAX), at)
            .expect("no query is blank")
            .entries;
        let mut seen = HashSet::new();
        let files = found.iter().map(|found| project.position(&found.entry.path));
        files.filter(|&file| seen.insert(file)).collect()
    };
    let ours = report("instinct", queries.iter().map(search).collect());
    let plain = report("FTS5", fts5(project, &queries, 1));
    (ours, plain.max(report("FTS5, titles weighing 3", fts5(project, &queries, 3))))
}

fn fts5(project: &Project, queries: &[Query], title_weight: u32) -> Vec<Vec<usize>> {
    let mut python = Command::new("python3")
        .args(["-c", include_str!("fts5.py"), &title_weight.to_string()])
        .args(project.files.iter().map(|(source, _)| source))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("python3");
    let lines: Vec<_> = queries.iter().map(|query| query.text).collect();
    python.stdin.take().expect("a pipe").write_all(lines.join("\n").as_bytes()).expect("a write");
    let output = python.wait_with_output().expect("an answer");
    assert!(output.status.success(), "Python's sqlite3 must have FTS5");
    let files =
        |line: &str| line.split_whitespace().map(|n| n.parse().expect("a number")).collect();
    String::from_utf8_lossy(&output.stdout).lines().map(files).collect()
}

/// The share of unrelated prompts that get no answer.
fn prompts(project: &Project, at: &At) -> f64 {
    let recalled = |prompt: &str| -> Vec<usize> {
        let recall = project.store.recall(&Cue::Prompt(prompt.into()), at).expect("an answer");
        recall
            .iter()
            .flat_map(|told| &told.entries)
            .map(|entry| project.position(&entry.path))
            .collect()
    };
    let share = |what: &str, verdicts: Vec<(&str, bool)>| {
        let right = verdicts.iter().filter(|(_, is_right)| *is_right).count();
        println!("{right} of {} {what}", verdicts.len());
        for (prompt, _) in verdicts.iter().filter(|(_, is_right)| !is_right) {
            println!("  but not: {prompt}");
        }
        right as f64 / verdicts.len() as f64
    };
    let related = rows(include_str!("related.tsv")).map(|(prompt, mut labels)| {
        let files = recalled(prompt);
        (prompt, labels.any(|piece| files.contains(&project.labelled(piece))))
    });
    share("related prompts recall a labelled file", related.collect());
    let unrelated = rows(include_str!("unrelated.txt"))
        .map(|(prompt, _)| (prompt, recalled(prompt).is_empty()));
    share("unrelated prompts recall nothing", unrelated.collect())
}

/// Each line's first column, and its others.
fn rows(table: &str) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
    table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
        let mut columns = line.split('\t');
        Some((columns.next()?, columns))
    })
}

impl Query {
    fn ndcg(&self, files: &[usize]) -> f64 {
        let mut ideal: Vec<_> = self.grades.values().copied().collect();
        ideal.sort_unstable_by(|a, b| b.cmp(a));
        let grades = files.iter().map(|file| self.grades.get(file).copied().unwrap_or(0));
        dcg(grades) / dcg(ideal.into_iter())
    }
}

fn dcg(grades: impl Iterator<Item = u32>) -> f64 {
    let gain = |(grade, rank)| f64::from(2_u32.pow(grade) - 1) / f64::from(rank + 1).log2();
    grades.take(DEPTH).zip(1_u32..).map(gain).sum()
}
