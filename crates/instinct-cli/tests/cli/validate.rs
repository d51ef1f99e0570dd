use crate::terminal::Terminal;

const TRAIL: &str = "continuous-learning-results.tsv";
const PASS: &str = r#"echo '{"pass": true, "score": 80}'"#;

fn project() -> Terminal {
    let terminal = Terminal::in_git().with("AUTORESEARCH_PROTOCOL", "1");
    terminal.run("observe 'Handlers are sealed' --format frontmatter --confidence 0.5");
    terminal
}

fn column(terminal: &Terminal, index: usize) -> Vec<String> {
    let cell = |row: &str| {
        assert_eq!(row.split('\t').count(), 8, "{row}");
        row.split('\t').nth(index).unwrap().into()
    };
    terminal.read(TRAIL).lines().skip(1).map(cell).collect()
}

fn confidence(terminal: &Terminal) -> f64 {
    terminal.json("list")["entries"][0]["confidence"].as_f64().unwrap()
}

/// Runs a loop whose step logs its hints beside the project, and gives them.
fn rounds(terminal: &Terminal, limit: &str, step: &str, evaluator: &str) -> String {
    terminal.write("../step", format!("printf %s, \"$INSTINCT_HINT\" >> ~/hints\n{step}"));
    let run = terminal
        .run(&format!("validate sealed --iterations {limit} --step 'sh ~/step' -- {evaluator}"));
    assert_eq!(run.stderr, "");
    terminal.read("../hints")
}

#[test]
fn nothing_runs_when_off_rehearsed_or_refused() {
    assert_eq!(Terminal::new().json("validate a -- true")["error"]["code"], "disabled");
    let terminal = project();
    assert_eq!(terminal.run("validate sealed --dry-run -- touch ran").code, 0);
    for line in [
        "-- echo rm -rf x",
        "-- echo git push -f",
        "--step 'echo rm -f -R x' -- true",
        "-- echo git push a +b",
    ] {
        assert_eq!(
            terminal.json(&format!("validate sealed {line}"))["error"]["code"],
            "unsafe-command"
        );
    }
    assert_eq!(terminal.run("validate sealed --step true --iterations 101 -- true").code, 2);
    assert!(!terminal.path("ran").exists() && !terminal.path(TRAIL).exists());
}

#[test]
fn only_a_verdict_moves_the_score() {
    let terminal = project();
    let token = format!("ghp_{}", "aB3dE6gH9".repeat(4));
    let nonsense = format!(r"-- printf '=1\t{token}\nx'");
    for line in [
        &nonsense,
        "--timeout 0.2 -- sh -c 'sleep 60 & wait'",
        r#"-- echo '{"pass":true,"score":101}'"#,
    ] {
        assert_eq!(terminal.json(&format!("validate sealed {line}"))["error"]["code"], "crash");
    }
    assert_eq!(confidence(&terminal), 0.5);
    terminal.write("loud", format!("seq 100000; {PASS}"));
    terminal.run("validate sealed -- sh loud");
    assert_eq!(confidence(&terminal), 0.8);
    assert_eq!(column(&terminal, 4), ["crash", "crash", "crash", "keep"]);
    assert_eq!(column(&terminal, 7)[0], "'=1 [REDACTED] x");
    assert!(terminal.read(TRAIL).len() < 2000);
}

#[test]
fn a_loop_keeps_passes_on_its_own_branch_and_leaves_the_users_tree() {
    let terminal = project();
    terminal.write("work", "staged");
    terminal.git("add work");
    terminal.write("work", "unstaged");
    terminal.write(".git/info/exclude", format!("{TRAIL}\n.env\n"));
    let state =
        || ["status --porcelain=2 --branch", "worktree list", "diff"].map(|c| terminal.git(c));
    let before = state();
    terminal.write(
        "../judge",
        format!(r#"test -f 1 -a ! -f 2 -a ! -f 4 && {PASS} || echo '{{"pass":false,"score":10}}'"#),
    );
    let step = "touch $INSTINCT_ITERATION work; case $INSTINCT_ITERATION in 5) touch .env;; esac";
    let hints = rounds(&terminal, "7", step, "sh -c 'sh ~/judge'");
    assert_eq!(hints, ",,,,pivot,pivot,change-approach,");
    assert_eq!(
        column(&terminal, 4),
        ["keep", "discard", "keep", "discard", "discard", "keep", "keep"]
    );
    let branch = terminal.git("branch --list instinct/* --format %(refname)");
    assert_eq!(terminal.git(&format!("ls-tree --name-only {branch}")), "1\n3\n6\n7\nwork");
    assert_eq!((state(), confidence(&terminal)), (before, 0.8));
}

#[test]
fn a_step_that_goes_wrong_is_tried_again_within_its_round() {
    let terminal = project();
    let step = "case $INSTINCT_ITERATION$INSTINCT_HINT in
        1) echo SyntaxError; exit 1;; 1fix-syntax) exit 137;; 2) exit 3;; esac";
    assert_eq!(rounds(&terminal, "2", step, PASS), ",fix-syntax,smaller,,,,,");
    assert_eq!(column(&terminal, 0), ["1", "1", "1", "2", "2", "2", "2"]);
}

#[test]
fn a_time_out_kills_what_the_step_started() {
    let terminal = project();
    // A survivor of the first round would still be there to answer the second.
    let step = "case $INSTINCT_ITERATION in
        1) mkfifo ~/pipe; (cat ~/pipe; touch ~/survived) & wait;;
        2) echo > ~/pipe;; 3) ;; esac";
    terminal.write("../step", step);
    terminal
        .run(&format!("validate sealed --timeout 1 --iterations 3 --step 'sh ~/step' -- {PASS}"));
    assert_eq!(column(&terminal, 4), ["crash", "crash", "keep"]);
    assert!(!terminal.path("../survived").exists());
}

#[test]
fn the_tree_of_a_killed_run_is_cleared_and_that_of_a_live_one_is_not() {
    let (terminal, instinct) = (project(), env!("CARGO_BIN_EXE_instinct"));
    terminal.git("worktree add --quiet --detach ../mine");
    terminal.write("../judge", PASS);
    let trees = || terminal.git("worktree list").lines().count();
    let branches = || terminal.git("branch --list instinct/*").lines().count();
    for (round, kept) in [(1, 0), (2, 1)] {
        // The step's parent is the `instinct` that this test starts.
        let step = format!("test $INSTINCT_ITERATION != {round} || kill -9 $PPID");
        let words = ["validate", "sealed", "--step", &step, "--", "sh", "-c", PASS];
        assert_eq!(terminal.program(instinct).args(words).output().unwrap().status.code(), None);
        let listed = terminal.git("worktree list --porcelain");
        let tree = listed.lines().filter_map(|line| line.strip_prefix("worktree "));
        let tree: Vec<_> = tree.filter(|path| path.contains("/validate-")).collect();
        assert_eq!((tree.len(), trees(), branches()), (1, 3, 1));
        let outcome = terminal.json(&format!("validate sealed -- {PASS}"));
        assert!(outcome["notices"].as_array().unwrap().iter().any(|n| n["code"] == "cleared"));
        assert_eq!((trees(), branches()), (2, kept));
        assert!(!std::path::Path::new(tree[0]).exists());
    }
    let nested = format!("'{instinct}' -C ~/project validate sealed -- sh ~/judge > ~/nested");
    rounds(&terminal, "1", &nested, PASS);
    let nested = terminal.read("../nested");
    assert!(nested.contains("passed") && !nested.contains("Removed"), "{nested}");
}
