use super::*;

const MISSING: &str = "Exit code 127\n/bin/bash: line 1: python: command not found";
const BROKEN: &str = "error: it would not go";

/// A session of commands. `!` marks one that fails with `error`, though a last `| tail` hides
/// its exit code. `EDIT` is an edit.
fn session(lines: &[&str], error: &str) -> Session {
    let mut session = Session::default();
    for line in lines {
        match line.strip_prefix('!') {
            _ if *line == "EDIT" => session.edited(),
            Some(line) if line.ends_with("| tail") => {
                let outcome = Ended::Doubtful { output: error.into() };
                session.ran(Attempt { command: line.into(), outcome });
            }
            Some(line) => {
                let outcome = Ended::Failed { error: error.into() };
                session.ran(Attempt { command: line.into(), outcome });
            }
            None => session.ran(Attempt { command: (*line).into(), outcome: Ended::Worked }),
        }
    }
    session
}

fn book(times: usize, lines: &[&str], error: &str) -> Book {
    let sessions: Vec<_> = (0..times).map(|n| (n.to_string(), session(lines, error))).collect();
    let today = Day::new(2026, 1, 1).unwrap();
    count(&count(&Book::default(), &sessions, today), &sessions, today)
}

fn advice(lines: &[&str], error: &str) -> String {
    book(3, lines, error).due().into_iter().map(|known| known.fix.advice).collect()
}

#[test]
fn each_kind_of_change_is_a_fix() {
    let cases = [
        ("!npm install x", "pnpm install x", "Run `pnpm install` instead of `npm install`"),
        ("!pytest a.py", "uv run pytest a.py", "Run `uv run pytest` instead of `pytest`"),
        ("!pytest a.py", ".venv/bin/pytest a.py", "Run `.venv/bin/pytest` instead of `pytest`"),
        ("!npm ci", "npm ci --force | tail", "Run `npm ci` with `--force`"),
        ("!cargo build --frozen", "cargo build", "Run `cargo build` without `--frozen`"),
        ("!npm build", "npm run build", "Run `npm run build` instead of `npm build`"),
        ("!npm test", "CI=1 npm test", "Set `CI=1` when running `npm test`"),
        ("!npm test", "export CI=1 && npm test", "Set `CI=1` when running `npm test`"),
        ("!CI=0 npm test", "CI=1 npm test", "Set `CI=1` when running `npm test`"),
        ("!npm test", "cd web && npm test", "Run `npm test` in the folder `web`"),
    ];
    for (failed, worked, expected) in cases {
        assert_eq!(advice(&[failed, "ls", worked], BROKEN), expected);
    }
    let lines = ["!cd x && python a.py | head", "cd x && cat a.py", "EDIT", "python3 b.py"];
    assert_eq!(advice(&lines, MISSING), "Run `python3` instead of `python`");
}

#[test]
fn what_something_else_mended_is_no_fix() {
    let cases: [&[&str]; 11] = [
        &["!cargo test", "cargo test --lib"],
        &["!npm test", "!npm test --runInBand | tail"],
        &["!git push", "git push --force"],
        &["!git commit -m x", "git commit -m x --no-verify"],
        &["!cargo test", "EDIT", "cargo test --lib"],
        &["!cargo test", "sed -i s/a/b/ a.rs && cargo test --lib"],
        &["!pytest", "pip install x", "pytest --ff"],
        &["!pytest a.py", "pytest b.py"],
        &["!pytest", "pytest -v"],
        &["!grep x a", "grep -i x a"],
        &["make", "make", "!make", "make -B"],
    ];
    for lines in cases {
        assert_eq!(advice(lines, BROKEN), "", "{lines:?}");
    }
}

#[test]
fn a_session_counts_once_however_often_it_is_read() {
    let lines = ["!python a", "python3 a", "!python b", "python3 b"];
    let mut twice = book(2, &lines, MISSING);
    twice.merge(book(2, &lines, MISSING));
    assert!(twice.due().is_empty());
    twice.merge(book(3, &lines, MISSING));
    assert_eq!((twice.due()[0].sessions_fixed(), twice.due()[0].failed()), (3, 6));
}

#[test]
fn the_book_stops_growing() {
    let size = |times| {
        serde_json::to_vec(&book(times, &["!python a", "python3 a"], MISSING)).unwrap().len()
    };
    assert_eq!(size(100), size(300));
}

#[test]
fn a_variable_that_holds_a_password_is_named_without_it() {
    let lines = ["!psql app", "PGPASSWORD=hunter2x9 psql app"];
    assert_eq!(advice(&lines, BROKEN), "Set `PGPASSWORD` when running `psql app`");
}

#[test]
fn a_missing_program_is_put_down_only_to_what_stands_in_for_it() {
    let cases = [
        ("!python a.py 2>&1 | tail", "python3 -c 'print(1)'", "Run `python3` instead of `python`"),
        ("!python a.py", "uv run python b.py", "Run `uv run python` instead of `python`"),
        ("!python --version", "node --version", ""),
        ("!python a.py", "sudo python3 a.py", ""),
        ("!python a.py", "git add a.py", ""),
        ("!cat log | tail", "python3 a.py", ""),
    ];
    for (failed, worked, expected) in cases {
        let lines = [&[failed][..], &["ls"; 10], &[worked]].concat();
        assert_eq!(advice(&lines, MISSING), expected, "{failed}");
    }
}

#[test]
fn calls_behind_a_pipe_count_both_ways() {
    let mut lines = vec!["!npm ci | tail", "npm ci --force | tail"];
    assert_eq!(advice(&lines, BROKEN), "Run `npm ci` with `--force`");
    lines.push("npm ci | tail");
    assert_eq!(advice(&lines, BROKEN), "");
}

#[test]
fn a_copy_run_by_its_path_does_not_count_against_a_missing_program() {
    let lines = [&["!python a.py", "python3 a.py"][..], &[".venv/bin/python a.py"; 3]].concat();
    assert_eq!(advice(&lines, MISSING), "Run `python3` instead of `python`");
}
