//! Runs generated lines in real bash, where `stub` is a script that only logs its first argument.

use std::{
    env, fs,
    os::unix::fs::PermissionsExt,
    process::{Command, Stdio},
};

use fastrand::Rng;

use crate::fires;

const SIMPLE: &[&str] = &[
    "stub go",
    "stub go a",
    "./stub go",
    "'stub' \"go\"",
    "s\\tub g''o",
    "$'\\x73tub' go",
    "stub \\\n go",
    "stub 2>/dev/null go",
    "stub stay go",
    "echo stub go",
];

/// Each takes a simple command.
const WRAPPERS: &[&str] = &[
    "env -u A B=1 @",
    "nice -n 1 @",
    "nohup @",
    "echo a | xargs -n 1 @",
    "find . -maxdepth 0 -exec @ \\;",
    "command @",
    "command -v @",
    "time -p @",
    "(exec @)",
    "A=1 @",
    "@",
];

/// Each takes a script: `@` as it is, `%` in single quotes. `~` is a name of its own.
/// No branch depends on the script's status, since a guard reads every branch.
const CONTEXTS: &[&str] = &[
    "true && { @\n}",
    "false || ( @\n)",
    "true; @",
    "true | cat | cat\n@\ntrue 2>&1",
    "true; time { @\n}",
    "@\ntrue",
    "{ @\n} | cat",
    "if true; then @\nfi",
    "for a in 1; do @\ndone",
    "while true; do @\nbreak; done",
    "case a in a) @\n;; esac",
    "f~() { @\n}; f~",
    "f~() { @\n}",
    "a=$( @\n)",
    "echo \"a $( @\n)\"",
    "cat <( @\n)",
    "bash -c %",
    "eval %",
    "echo %",
    "printf %s % | bash",
    "bash <<< %",
    "true # stub go\n@",
    "cat <<'E~'\n@\nE~",
    "bash <<'E~'\n@\nE~",
    "cat <<E~\nstub go\n  $(eval %)\nE~",
];

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

fn generate(rng: &mut Rng) -> String {
    let mut line = pick(rng, WRAPPERS).replace('@', pick(rng, SIMPLE));
    for level in 0..rng.usize(..4) {
        let context = pick(rng, CONTEXTS).replace('~', &level.to_string());
        line = match context.rsplit_once('%') {
            Some((before, after)) => format!("{before}'{}'{after}", line.replace('\'', r"'\''")),
            None => context.replace('@', &line),
        };
    }
    line
}

#[test]
fn a_pattern_fires_exactly_when_the_stub_ran() {
    let scratch = tempfile::tempdir().unwrap();
    let (stub, log) = (scratch.path().join("stub"), scratch.path().join("log"));
    fs::write(&stub, "#!/bin/sh\necho \"$1\" >> log\n").unwrap();
    fs::set_permissions(&stub, fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", scratch.path().display(), env::var("PATH").unwrap());

    let cases = env::var("SHELL_CASES").map_or(400, |cases| cases.parse().unwrap());
    let mut rng = Rng::with_seed(1);
    let mut runs = 0;
    let mut wrong = Vec::new();
    for _ in 0..cases {
        let line = generate(&mut rng);
        fs::write(&log, "").unwrap();
        let mut bash = Command::new("bash");
        bash.args(["-c", &line]).env_clear().env("PATH", &path).env("HOME", scratch.path());
        bash.current_dir(scratch.path()).stdin(Stdio::null()).output().unwrap();
        let ran = fs::read_to_string(&log).unwrap().contains("go");
        runs += usize::from(ran);
        if fires("stub go", &line) != ran {
            wrong.push((ran, line));
        }
    }
    wrong.sort_by_key(|(_, line)| line.len());
    assert!(wrong.is_empty(), "{} differ: {:?}", wrong.len(), &wrong[..wrong.len().min(20)]);
    assert!(runs > cases / 4 && runs < cases * 3 / 4, "the stub ran {runs} times");
}
