//! When a prompt is worth an interruption, and what it then gets.

use std::{error::Error, sync::Arc};

use instinct_lifecycle::{Embedder, Snapshot};

use crate::project::today;

fn rules(rules: impl IntoIterator<Item = impl AsRef<str>>) -> Snapshot {
    let bullets: String = rules.into_iter().map(|rule| format!("- {}\n", rule.as_ref())).collect();
    Snapshot::from_files([("MEMORY.md", bullets)])
}

fn told(snapshot: &Snapshot, prompt: &str) -> Vec<String> {
    snapshot.remind(prompt, &[], &today()).entries.into_iter().map(|entry| entry.text).collect()
}

#[test]
fn no_word_of_grammar_or_chatter_makes_the_hook_speak() {
    for word in "what who where my me because it's that's you're I'll being having yeah".split(' ')
    {
        let snapshot = rules([format!("Say {word} first")]);
        assert_eq!(told(&snapshot, word), [""; 0], "{word}");
    }
}

#[test]
fn the_leader_by_words_is_told_for_a_request_but_not_for_a_question() {
    let all = [
        "Backport pull requests target the maintenance branch and carry a prefix in the title",
        "Do not edit generated files: change the template in the schema crate and rerun codegen",
        "Format with the project's script, which also sorts imports and manifests",
    ];
    let snapshot = rules(all);
    for (prompt, expected) in [
        ("Backport the header fix", Some(all[0])),
        ("How do I backport headers?", Some(all[0])),
        ("Edit the generated types file", Some(all[1])),
        ("Format the code before you finish", Some(all[2])),
        ("Who wrote the header backport?", None),
        ("Make the title blue", None),
    ] {
        assert_eq!(told(&snapshot, prompt), Vec::from_iter(expected), "{prompt}");
    }
}

#[test]
fn a_prompt_gets_three_entries_at_most() {
    let snapshot = rules((0..6).map(|n| format!("Kafka rebalance needs w{n}x")));
    assert_eq!(told(&snapshot, "the kafka rebalance").len(), 3);
}

/// Puts a rule that says "near40" at a cosine of 0.40 from any prompt, and "filler" at none.
#[derive(Debug)]
struct Stated;

impl Embedder for Stated {
    fn name(&self) -> &'static str {
        "stated"
    }

    fn embed(&self, text: &str) -> Result<Vec<f32>, Box<dyn Error + Send + Sync>> {
        let cosine = match text.split_once("near") {
            Some((_, rest)) => rest[..2].parse::<f32>()? / 100.0,
            None if text.contains("filler") => 0.0,
            None => 1.0,
        };
        Ok(vec![cosine, (1.0 - cosine * cosine).sqrt()])
    }
}

#[test]
fn the_bar_for_meaning_rises_with_the_chance_of_a_false_match() {
    let count = |cosines: &[u8], others: usize, prompt: &str| {
        let near = cosines.iter().map(|cosine| format!("Keep near{cosine}"));
        let snapshot = rules(near.chain((0..others).map(|n| format!("Keep filler w{n}x"))));
        told(&snapshot.embedder(Arc::new(Stated)), prompt).len()
    };
    let request = "Stub out Stripe";
    assert_eq!(count(&[40], 0, request), 1);
    assert_eq!(count(&[34], 0, request), 0);
    assert_eq!(count(&[40, 34, 30], 0, request), 2, "the best one vouches for the next");
    for (others, prompt) in [(600, request), (0, "What is Stripe?"), (0, &request.repeat(15))] {
        assert_eq!(count(&[40], others, prompt), 0, "{others} {prompt}");
        assert_eq!(count(&[55], others, prompt), 1, "{others} {prompt}");
    }
}

#[test]
fn a_doc_comes_with_its_fix() {
    let line = |front: &str, body: &str| {
        let doc = format!("---\ntitle: Kafka rebalance stalls\n{front}---\n{body}\n");
        let snapshot = Snapshot::from_files([("docs/solutions/a.md", doc)]);
        let text = snapshot.remind("the kafka rebalance stalls", &[], &today()).text;
        text.split_once("a.md)").unwrap().1.trim().to_owned()
    };
    let tried = "## Problem\nIt hangs.\n\n## Attempted fixes\nA restart.\n\n";
    let fix = "## The Fix\n\n### Wait longer\n```sh\nset poll=9\n```";
    assert_eq!(line("", &format!("{tried}{fix}")), "— Wait longer set poll=9");
    assert_eq!(line("solution: Poll often\n", tried), "— Poll often");
    assert_eq!(line("", "## Context\nA queue.\n\n## Guidance\nPoll."), "— Poll.");
    assert_eq!(line("", "Poll in a thread."), "— Poll in a thread.");
    assert_eq!(line("", ""), "");
    for long in ["word ".repeat(900), "数".repeat(900)] {
        let told = line("", &format!("## Solution\n{long}"));
        assert!(told.ends_with('…') && told.chars().count() <= 403, "{told}");
    }
}
