//! Which command lines a guard meets, and the guards that could meet none.

use crate::terminal::Terminal;

fn project(guard: &str) -> Terminal {
    let terminal = Terminal::in_git();
    terminal.write("MEMORY.md", format!("# Memory\n\n- Take care <!-- guard {guard} -->\n"));
    for path in ["gen/a", "cfg/prod.env", "cfg/dev.env", "src/a.py", "x"] {
        terminal.write(path, "print(1)\n");
    }
    terminal
}

#[track_caller]
fn check(guard: &str, met: &[&str], passed: &[&str]) {
    let terminal = project(guard);
    let meets = |line: &str| {
        let answer = terminal.json(&format!("guard test '{line}'"));
        !answer["hits"].as_array().unwrap().is_empty()
    };
    let missed: Vec<_> = met.iter().filter(|line| !meets(line)).collect();
    let mistaken: Vec<_> = passed.iter().filter(|line| meets(line)).collect();
    assert!(missed.is_empty() && mistaken.is_empty(), "missed {missed:?}, mistook {mistaken:?}");
}

#[test]
fn every_operand_must_fit_an_exemption_that_names_one() {
    check(
        r#"command="rm -rf" except="rm -rf node_modules|dist""#,
        &["rm -rf node_modules src", "rm node_modules -rf src", "rm -rf dist $x"],
        &["rm -rf node_modules", "rm -rf -- dist node_modules"],
    );
    check(
        r#"command="npm i" except="npm i typescript""#,
        &["npm i typescript lodash"],
        &["npm --prefix web i -D typescript"],
    );
}

#[test]
fn an_exemption_of_a_subcommand_or_flags_takes_any_operands() {
    check(r#"command="npm" except="npm run""#, &["npm i"], &["npm run build"]);
    check(r#"command="git stash drop" except="git stash drop -q""#, &[], &["git stash drop -q 1"]);
    check(
        r#"command="kubectl delete" except="kubectl delete -n dev""#,
        &[],
        &["kubectl delete pod a -n dev"],
    );
}

#[test]
fn a_folder_is_guarded_however_it_is_named() {
    check(
        r#"path="gen/""#,
        &[
            "cp x gen",
            "mv x gen",
            "rm -rf .",
            "rm -rf *",
            "cd src && rm -r ..",
            "rm $PWD/gen/a",
            "touch \"${PWD}/gen/b\"",
            "git -C . rm gen/a",
            "git -C gen rm a",
            "git restore gen",
            "git checkout main -- gen/a",
        ],
        &[
            "cp gen/a src",
            "cp -T x gen",
            "rm *",
            "cd src && rm -rf .",
            "rm ${PWD}gen/a",
            "rm $OLD/gen/a",
            "git -C gen status",
            "git restore --staged gen/a",
            "git restore -s gen x",
            "git restore .",
            "git checkout gen",
        ],
    );
}

#[test]
fn a_wildcard_stands_for_the_files_that_are_there() {
    check(
        r#"path="cfg/prod.env""#,
        &[
            "rm cfg/*",
            "rm */pro?.env",
            "sed -i s/a/b/ cfg/*.env",
            "mv cfg/* src",
            "cp prod.env cfg",
        ],
        &["rm cfg/d*", "rm src/*", "cp src/* cfg/", "cp src/* cfg", "cp cfg/* src"],
    );
}

#[test]
fn an_appended_line_is_added_even_if_the_file_has_it() {
    check(
        r#"content="print""#,
        &["echo \"print(1)\" >> src/a.py", "echo \"print(1)\" | tee -a src/a.py"],
        &["echo \"print(1)\" > src/a.py", "echo pass >> src/a.py"],
    );
}

#[test]
fn a_guard_that_could_never_fire_is_refused() {
    let terminal = project(r#"command="yarn""#);
    let before = terminal.read("MEMORY.md");
    let absolute = format!("--path '{}'", terminal.path("gen/**").display());
    for (flags, cause) in [
        ("--command 'npm i' --except 'npm  i'", "exempts all"),
        ("--command 'npm i' --except npm", "exempts all"),
        ("--path gen/ --except gen/", "exempts all"),
        (absolute.as_str(), "`/gen/**`"),
    ] {
        let refusal = terminal.run(&format!("guard add care {flags}"));
        assert!(refusal.stderr.contains(cause), "{flags}: {}", refusal.stderr);
        assert_eq!(terminal.read("MEMORY.md"), before);
    }
    assert_eq!(terminal.run("guard add care --path /gen/a").code, 0);
}

#[test]
fn a_test_says_when_its_line_cannot_be_parsed() {
    let terminal = project(r#"command="npm i""#);
    let run = terminal.run("guard test 'npm i \"'");
    assert_eq!(run.code, 0);
    assert!(run.stderr.contains("could not be parsed"), "{}", run.stderr);
    assert!(!terminal.run("guard test 'npm i'").stderr.contains("parsed"));
}
