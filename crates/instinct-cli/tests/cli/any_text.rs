//! Any text, through any command, into any format, is one entry with its own score.

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use crate::terminal::Terminal;

const FORMATS: &[&str] = &["pipe", "coach", "frontmatter"];

#[rustfmt::skip]
const SYNTAX: &[&str] = &[
    "|", " | confidence: 0.9", " | seen: 9", "\nconfidence: 0.9\n", "`[✓9 ✗0 · 2026-01-01]`",
    "\n", "\r", "\n\n", "\t", " ", "\u{a0}", "\u{feff}", "\u{2028}", "\u{1b}[31m",
    "\n- ", "1. ", "> ", "#", " #", "\n## ", "---", "\n---\n", "```", "\n```\n", "~~~", "`",
    "<!--", "-->", "<!-- corrected 2 -->", "\n<<<<<<< a\n", "\n## Evidence\n", "\n**Files:** ",
    " — ", " → **do** ", " → **because** ", "**When** ", "NOTE: ", "Index", "(none yet)",
    "\\", "\"", "'", ": ", "[", "](a.md)", "*", "_", "&a", "*a", "{", "null", "@a.md", "=1",
    "/", "..", "é", "不", "word",
];

fn text() -> impl Strategy<Value = String> {
    let is_visible = |c: char| !c.is_whitespace() && c != '\u{feff}';
    vec(select(SYNTAX), 1..6)
        .prop_map(|parts| parts.concat())
        .prop_filter("blank text is refused", move |text| text.contains(is_visible))
}

/// Runs `command`, in which each `{}` is the next of `texts`, and gives the only entry there is.
#[track_caller]
fn store(terminal: &Terminal, command: &str, texts: &[&str]) -> Value {
    let mut texts = texts.iter().map(|text| shlex::try_quote(text).unwrap());
    let fill = |part: &str| part.replace("{}", &texts.next().unwrap_or_default());
    let command: String = command.split_inclusive("{}").map(fill).collect();
    let answer = terminal.json(&command);
    assert_eq!(answer["error"], Value::Null, "{command:?}");
    let listed = terminal.json("list");
    assert_eq!(listed["diagnostics"], json!([]), "{command:?}");
    assert_eq!(listed["entries"].as_array().unwrap().len(), 1, "{command:?}: {listed}");
    listed["entries"][0].clone()
}

/// Formats differ in the spaces that they keep, and none keeps a terminal escape.
#[track_caller]
fn says(entry: &Value, text: &str) {
    let marks = |text: &str| text.chars().filter(char::is_ascii_graphic).collect::<String>();

    assert_eq!(marks(entry["text"].as_str().unwrap()), marks(text), "{entry}");
    assert!(!entry["text"].as_str().unwrap().contains('\u{1b}'));
}

fn score(entry: &Value) -> [Value; 5] {
    ["confidence", "seen", "against", "confirmed", "violated"].map(|field| entry[field].clone())
}

/// The score after each step in the life of an instinct, which is worded with `texts`.
fn life(format: &str, to: &str, texts: [&str; 6]) -> Vec<[Value; 5]> {
    let [a, b, c, d, e, f] = texts;
    let terminal = Terminal::in_git();
    let observe = "observe --format={} --when={} --because={} --category={} -- {}";
    let mut entry = store(&terminal, observe, &[format, b, c, d, a]);
    says(&entry, a);
    let mut scores = vec![score(&entry)];
    let steps = [
        ("confirm --note={} -- {}", &[d][..], None),
        ("narrow -- {} {}", &[], Some(e)),
        ("rewrite --when={} --because={} -- {} {}", &[c, d], Some(f)),
        ("convert --to={} -- {}", &[to], None),
    ];
    let mut wording = a;
    for (command, flags, text) in steps {
        let id = entry["id"].as_str().unwrap().to_owned();
        entry = store(&terminal, command, &[flags, &[&id], text.as_slice()].concat());
        wording = text.unwrap_or(wording);
        says(&entry, wording);
        scores.push(score(&entry));
    }
    let file = terminal.path(entry["path"].as_str().unwrap());
    for format in ["pipe", "frontmatter"] {
        let arguments = [format, file.to_str().unwrap()];
        let imported = store(&Terminal::in_git(), "import --format={} {}", &arguments);
        says(&imported, wording);
        scores.push(score(&imported));
    }
    let id = entry["id"].as_str().unwrap();
    let rule = store(&terminal, "promote --force --to=memory --as={} -- {}", &[b, id]);
    assert_eq!(rule["kind"], "rule");
    scores
}

proptest! {
    #![proptest_config(Config {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    })]

    #[test]
    fn an_instinct_scores_as_plain_words_would(
        format in select(FORMATS),
        to in select(FORMATS),
        texts in proptest::array::uniform6(text()),
    ) {
        let plain = ["Backfill", "migrating", "it locks", "Data", "Seal types", "Pin versions"];
        let texts = texts.each_ref().map(String::as_str);
        prop_assert_eq!(life(format, to, texts), life(format, to, plain));
    }

    #[test]
    fn a_rule_a_discovery_or_a_doc_is_one_entry(texts in proptest::array::uniform4(text())) {
        let texts = texts.each_ref().map(String::as_str);
        for (command, count) in [
            // A category that starts with "When" would rightly become a part of the rule.
            ("correct --because={} --category=On{} -- {}", 3),
            ("log --body={} --resolution={} --file={} -- gotcha {}", 4),
            ("doc add solution --category=build-errors --problem={} --solution={} --tags={} -- {}", 4),
            ("doc add learning --category=patterns --context={} --pattern={} --rationale={} -- {}", 4),
        ] {
            says(&store(&Terminal::new(), command, &texts[..count]), texts[count - 1]);
        }
    }
}

#[test]
fn a_title_needs_no_letters() {
    for title in [">", "~~~[", "???", "#", "C #"] {
        let add =
            "doc add learning --category=patterns --context=a --pattern=b --rationale=c -- {}";
        says(&store(&Terminal::new(), add, &[title]), title);
    }
}
