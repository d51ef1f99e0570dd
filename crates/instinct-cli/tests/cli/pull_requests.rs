//! In team mode, branches that real git joins in any way, with no driver, never conflict, and each
//! change counts once.

use std::collections::{BTreeMap, BTreeSet};

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::terminal::{TODAY, Terminal};

const BRANCHES: [&str; 4] = ["main", "ann", "bob", "cy"];
const MAIN: usize = 0;

/// A lesson that every branch starts with. Each of its wordings has `word` in it.
#[derive(Clone, Copy, Debug)]
struct Shared {
    word: &'static str,
    format: &'static str,
    /// The field of `list` that counts its evidence, and where that starts.
    count: (&'static str, u64),
}

const SHARED: [Shared; 4] = [
    Shared { word: "pnpm", format: "pipe", count: ("seen", 1) },
    Shared { word: "rustfmt", format: "coach", count: ("confirmed", 0) },
    Shared { word: "sqlx", format: "frontmatter", count: ("confirmed", 0) },
    Shared { word: "terraform", format: "memory", count: ("corrected", 1) },
];

#[derive(Clone, Copy, Debug)]
enum Work {
    Support(Shared),
    Reword(Shared),
    Add(&'static str),
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Work(usize, Work),
    Merge(usize),
    /// The branch lives on, so its changes come back.
    Squash(usize),
    /// Its latest work alone goes to `main`.
    CherryPick(usize),
    Rebase(usize),
    /// `main` is merged into it.
    Update(usize),
    Fold,
}

fn step() -> impl Strategy<Value = Step> {
    let work = prop_oneof![
        5 => select(&SHARED[..]).prop_map(Work::Support),
        1 => select(&SHARED[..]).prop_map(Work::Reword),
        2 => select(&["pipe", "coach", "frontmatter", "memory", "log"][..]).prop_map(Work::Add),
    ];
    let side = || 1..BRANCHES.len();
    prop_oneof![
        9 => (0..BRANCHES.len(), work).prop_map(|(branch, work)| Step::Work(branch, work)),
        1 => side().prop_map(Step::Merge),
        2 => side().prop_map(Step::Squash),
        1 => side().prop_map(Step::CherryPick),
        1 => side().prop_map(Step::Rebase),
        1 => side().prop_map(Step::Update),
        2 => Just(Step::Fold),
    ]
}

fn capture(text: &str, format: &str) -> String {
    match format {
        "memory" => format!("correct '{text}'"),
        "log" => format!("log pattern-found '{text}'"),
        _ => format!("observe '{text}' --format {format} --when building --because 'it helps'"),
    }
}

/// A repository, and what each of its branches should know.
struct Team {
    terminal: Terminal,
    /// All the work so far, each with its commit.
    done: Vec<(Work, String)>,
    /// For each branch, the positions in `done` of the work that has reached it.
    reached: [BTreeSet<usize>; 4],
}

impl Team {
    fn new() -> Self {
        let team = Self { terminal: Terminal::in_git(), done: vec![], reached: Default::default() };
        for Shared { word, format, .. } in SHARED {
            team.run(&capture(&format!("Use {word}"), format));
        }
        team.terminal.write(".claude/instinct.yaml", "team: true\n");
        team.commit();
        for branch in &BRANCHES[1..] {
            team.terminal.git(&format!("branch {branch}"));
        }
        team
    }

    /// Each piece of work has a session and a minute of its own, so none is a repeat.
    #[track_caller]
    fn run(&self, command: &str) {
        let n = self.done.len() + usize::from(self.terminal.path(".claude/instinct.yaml").exists());
        let run =
            self.terminal.run(&format!("{command} --session s{n} --now {TODAY}T12:{n:02}:00Z"));
        assert_eq!(run.code, 0, "{command}: {}", run.stderr);
    }

    fn commit(&self) {
        self.terminal.git("add --all");
        self.terminal.git("commit --quiet --allow-empty --message Work");
    }

    fn switch(&self, branch: usize) {
        self.terminal.git(&format!("switch --quiet {}", BRANCHES[branch]));
    }

    fn work(&mut self, branch: usize, work: Work) {
        self.switch(branch);
        let n = self.done.len();
        self.run(&match work {
            Work::Support(Shared { word, format: "memory", .. }) => {
                let entry = &self.terminal.json(&format!("show {word}"))["entries"][0];
                capture(entry["text"].as_str().unwrap(), "memory")
            }
            Work::Support(Shared { word, .. }) => format!("confirm {word}"),
            Work::Reword(Shared { word, .. }) => format!("rewrite {word} 'Use {word} for job{n}'"),
            Work::Add(format) => capture(&format!("Keep part{n} beside item{n}"), format),
        });
        self.commit();
        self.reached[branch].insert(n);
        self.done.push((work, self.terminal.git("rev-parse HEAD")));
    }

    /// A conflict makes git fail, and the test with it.
    fn join(&mut self, verb: &str, from: usize, into: usize) {
        self.switch(into);
        self.terminal.git(&format!("{verb} {}", BRANCHES[from]));
        self.commit();
        self.reached[into].extend(self.reached[from].clone());
        self.assert_counts(into);
    }

    fn cherry_pick(&mut self, branch: usize) {
        let missing = self.reached[branch].difference(&self.reached[MAIN]);
        // Work on a lesson's new wording means nothing without the rewording.
        let stands_alone = missing.clone().all(|n| !matches!(self.done[*n].0, Work::Reword(_)));
        let Some(&n) = missing.max().filter(|_| stands_alone) else { return };
        self.switch(MAIN);
        self.terminal.git(&format!("cherry-pick {}", self.done[n].1));
        self.reached[MAIN].insert(n);
        self.assert_counts(MAIN);
    }

    fn fold(&self) {
        self.switch(MAIN);
        let before = self.terminal.json("list");
        self.run("fold");
        assert_eq!(self.terminal.json("list"), before);
        self.commit();
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Work(branch, work) => self.work(branch, work),
            Step::Merge(branch) => self.join("merge --no-ff --no-edit", branch, MAIN),
            Step::Squash(branch) => self.join("merge --squash", branch, MAIN),
            Step::CherryPick(branch) => self.cherry_pick(branch),
            Step::Rebase(branch) => self.join("rebase", MAIN, branch),
            Step::Update(branch) => self.join("merge --no-edit", MAIN, branch),
            Step::Fold => self.fold(),
        }
    }

    #[track_caller]
    fn assert_counts(&self, branch: usize) {
        let mut supports = BTreeMap::new();
        let mut added = 0;
        for n in &self.reached[branch] {
            match self.done[*n].0 {
                Work::Support(shared) => *supports.entry(shared.word).or_insert(0) += 1,
                Work::Add(_) => added += 1,
                Work::Reword(_) => {}
            }
        }
        let list = self.terminal.json("list");
        let entries = list["entries"].as_array().unwrap();
        assert_eq!(entries.len(), SHARED.len() + added, "{list:#}");
        for Shared { word, count: (field, start), .. } in SHARED {
            let entry = entries.iter().find(|e| e["text"].as_str().unwrap().contains(word));
            let count = entry.unwrap()[field].as_u64().unwrap_or(start);
            assert_eq!(count, start + supports.get(word).unwrap_or(&0), "{word}: {list:#}");
        }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 6,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    })]

    #[test]
    fn any_history_has_no_conflict_and_the_exact_counts(steps in vec(step(), 30..40)) {
        let mut team = Team::new();
        let end = [Step::Merge(1), Step::Fold, Step::Squash(2), Step::Merge(3), Step::Fold];
        for step in steps.into_iter().chain(end) {
            team.take(step);
        }
        prop_assert_eq!(team.reached[MAIN].len(), team.done.len());
        team.assert_counts(MAIN);
    }
}
