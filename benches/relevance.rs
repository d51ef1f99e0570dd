//! How often `search` and the prompt hook find the rule that a prompt needs, and how often the
//! hook leaves other prompts alone. `docs/performance.md` describes the labelled files.

#![expect(clippy::expect_used, reason = "a benchmark of a failure would measure nothing")]
#![expect(clippy::print_stdout, reason = "the figures are the result")]

#[expect(dead_code, reason = "each benchmark uses a part")]
mod support;

use std::{
    collections::{BTreeSet, HashMap},
    env, fmt, fs,
    path::{self, Path},
};

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::json;
use support::process::Scratch;

#[derive(Deserialize)]
struct Rule {
    store: String,
    id: String,
    text: String,
}

#[derive(Deserialize)]
struct Prompt {
    store: String,
    #[serde(rename = "prompt")]
    text: String,
    /// The ids of the rules that it needs. With none, it is unrelated.
    relevant: Vec<String>,
}

/// What `list` and `search` answer.
#[derive(Deserialize)]
struct Listing {
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    id: String,
    line: usize,
}

fn main() {
    let (Some(instinct), Some(labelled)) =
        (support::process::instinct(), env::var_os("INSTINCT_LABELLED"))
    else {
        return println!("relevance: skipped; set INSTINCT_LABELLED, and use `benches/run`");
    };
    let rules: Vec<Rule> = rows(&Path::new(&labelled).join("rules.jsonl"));
    let prompts: Vec<Prompt> = rows(&Path::new(&labelled).join("recall.jsonl"));
    let model = env::var_os("INSTINCT_MODEL_FILES").map(|at| path::absolute(at).expect("a path"));

    println!("| Ranking | In the top five of `search` | Given by the hook | Hook silent |");
    println!("|---|--:|--:|--:|");
    let row = |name: &str, model: Option<&Path>| {
        let mut tally = Tally::default();
        for store in prompts.iter().map(|prompt| &prompt.store).collect::<BTreeSet<_>>() {
            let rules: Vec<_> = rules.iter().filter(|rule| rule.store == *store).collect();
            let project = Project::new(&instinct, &rules, model);
            let prompts = prompts.iter().filter(|prompt| prompt.store == *store);
            prompts.enumerate().for_each(|(session, prompt)| tally.ask(&project, prompt, session));
        }
        println!("| {name} | {} | {} | {} |", tally.found, tally.given, tally.silent);
    };
    row("Words", None);
    match model {
        Some(model) => row("With the model", Some(&model)),
        None => println!("| With the model | needs `INSTINCT_MODEL_FILES` | | |"),
    }
}

fn rows<T: DeserializeOwned>(file: &Path) -> Vec<T> {
    let text = fs::read_to_string(file).expect("rules.jsonl and recall.jsonl");
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| serde_json::from_str(line).expect("a labelled row")).collect()
}

/// A project with one rule on each line of its `MEMORY.md`.
struct Project<'a> {
    instinct: &'a Path,
    scratch: Scratch,
    /// The label of each entry, by the entry's id.
    labels: HashMap<String, &'a str>,
}

impl<'a> Project<'a> {
    fn new(instinct: &'a Path, rules: &[&'a Rule], model: Option<&Path>) -> Self {
        let mut project = Self { instinct, scratch: Scratch::new(), labels: HashMap::new() };
        let bullets = rules.iter().map(|rule| format!("- {}\n", rule.text.replace('\n', " ")));
        project.scratch.write("MEMORY.md", &bullets.collect::<String>());
        // With a store, vectors are cached as they are in use.
        project.run(&["init"], String::new());
        if let Some(model) = model {
            project.run(&["model", "install", "--from", &model.to_string_lossy()], String::new());
        }
        for entry in project.entries(&["list", "--json"]) {
            project.labels.insert(entry.id, &rules[entry.line - 1].id);
        }
        // A hook has no time to embed every rule, but a search does.
        project.top_five("rule");
        project
    }

    fn run(&self, arguments: &[&str], input: String) -> String {
        self.scratch.process(self.instinct, arguments).input(input).answer()
    }

    fn entries(&self, arguments: &[&str]) -> Vec<Entry> {
        let answer = self.run(arguments, String::new());
        serde_json::from_str::<Listing>(&answer).expect("entries").entries
    }

    fn top_five(&self, query: &str) -> Vec<&'a str> {
        let entries = self.entries(&["search", "--json", "--limit", "5", "--", query]);
        entries.iter().filter_map(|entry| self.labels.get(&entry.id).copied()).collect()
    }

    fn given(&self, prompt: &str, session: usize) -> Vec<&'a str> {
        let event = json!({
            "hook_event_name": "UserPromptSubmit",
            "session_id": format!("s{session}"),
            "cwd": self.scratch.project(),
            "prompt": prompt,
        });
        let answer = self.run(&["hook"], event.to_string());
        let named = self.labels.iter().filter(|(id, _)| answer.contains(&format!("[{id}]")));
        named.map(|(_, label)| *label).collect()
    }
}

#[derive(Default)]
struct Tally {
    found: Share,
    given: Share,
    silent: Share,
}

impl Tally {
    fn ask(&mut self, project: &Project<'_>, prompt: &Prompt, session: usize) {
        let given = project.given(&prompt.text, session);
        if prompt.relevant.is_empty() {
            return self.silent.count(given.is_empty());
        }
        let has_one = |labels: &[&str]| prompt.relevant.iter().any(|id| labels.contains(&&**id));
        self.given.count(has_one(&given));
        self.found.count(has_one(&project.top_five(&prompt.text)));
    }
}

#[derive(Default)]
struct Share {
    right: usize,
    all: usize,
}

impl Share {
    fn count(&mut self, is_right: bool) {
        self.right += usize::from(is_right);
        self.all += 1;
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.right, self.all)
    }
}
