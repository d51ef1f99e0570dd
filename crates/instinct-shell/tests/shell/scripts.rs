use instinct_shell::{Script, WriteKind};

use crate::check;

#[test]
fn wrappers_are_seen_through() {
    let wrapped = [
        "sudo -Eu ci -- npm i",
        "sudo A=1 npm i",
        "env -S 'npm i'",
        "ls | xargs -n 1 npm i",
        "find . -name a -exec npm i {} +",
        "bash -euo pipefail -c 'npm i'",
        "npx -y npm i",
        "flock a.lock npm i",
        "exec npm i",
        "trap 'npm i' EXIT",
    ];
    check(
        "npm i",
        &wrapped,
        &["sudo -u npm i", "command -v npm i", "bash a.sh npm i", "uv run npm i"],
    );
}

#[test]
fn valid_lines_that_are_easy_to_misread() {
    let lines = [
        "cat <<E; npm i\na\nE",
        "cat <<E && npm i\na\nE",
        "cat > a <<'E'\n)\nE\nnpm i",
        "git commit -m \"$(cat <<'E'\nit's (a\nE\n)\" && npm i",
        "np\\\nm i",
        "npm 2>&1 i",
        ">log npm i",
        "time { npm i; }",
        "time (npm i)",
        "echo ${a:-$(npm i)}",
        "echo `a` `npm i`",
        "echo \"`npm i`\"",
        "echo a#b; npm i",
        "echo $(( 1 + $(npm i) ))",
        "[ -f a ] || npm i",
        "A=1 B=2\nnpm i",
        "a | b | c\nnpm i",
        "a | b | c\nnpm i > d",
        "echo\n\\npm i",
        "npm i a==1 $ {} [a]",
        "grep a$ b; npm i",
        "cat <<E\na\nE\n\nnpm i",
    ];
    check("npm i", &lines, &[]);
}

#[test]
fn a_line_that_cannot_be_parsed_yields_nothing() {
    for line in ["npm i 'a", "if npm i", "npm i > a )", &"$(".repeat(50_000)] {
        assert_eq!(Script::parse(line), Script::default());
    }
}

#[test]
fn depth_does_not_exhaust_the_stack() {
    let nested = format!("{}npm i{}", "( ".repeat(5_000), " )".repeat(5_000));
    let chained = "a && ".repeat(5_000) + "npm i";
    let too_deep = "sudo ".repeat(5_000) + "npm i";
    check("npm i", &[&nested, &chained, "f() { f; npm i; }; f"], &[&too_deep]);
}

#[track_caller]
fn check_writes(line: &str, expected: &[&str]) {
    let script = Script::parse(line);
    let shown = script.written_paths().iter().map(|written| match &written.text {
        _ if matches!(written.kind, WriteKind::DeleteFile | WriteKind::DeleteTree) => {
            format!("-{}", written.path)
        }
        Some(text) => format!("{}={text}", written.path),
        None => written.path.clone(),
    });
    assert_eq!(shown.collect::<Vec<_>>(), expected);
}

#[test]
fn redirections_write_what_the_line_spells_out() {
    check_writes("a && echo 'x y' >> f 2> g", &["f=x y\n", "g"]);
    check_writes("a < f 2>&1 >/dev/null >&2", &[]);
    check_writes("cat > f <<'E'\n$x\nE", &["f=$x\n"]);
    check_writes("cat <<E > f\n  x\nE", &["f=  x\n"]);
    check_writes("printf '%s\\n' x y | sudo tee -a f", &["f=x\ny\n"]);
    check_writes("{ echo x; echo y; } > f", &["f"]);
    check_writes("echo x > $f", &[]);
}

#[test]
fn programs_write_and_delete() {
    check_writes("rm -rf a -- -b; touch -d now c", &["-a", "--b", "c"]);
    check_writes("mv a b; cp c d e; git rm f", &["-a", "b", "e/c", "e/d", "-f"]);
    check_writes("sed -i.bak s/a/b/ f; sed -e p -i g; sed p h", &["f", "g"]);
}

#[test]
fn a_program_loses_its_windows_ending_but_a_copy_keeps_it() {
    check("npm i", &["npm.cmd i", "bin/npm.bat i", "npm.ps1 i", "npm.exe i"], &["npm.sh i"]);
    check_writes("cp a.bat b.exe c/", &["c/a.bat", "c/b.exe"]);
}

#[test]
fn cd_moves_later_paths() {
    check_writes("cd a && touch f; (cd b; touch g); touch h /i", &["a/f", "a/b/g", "a/h", "/i"]);
    check_writes("bash -c 'cd a'; cd b; cd -; touch f; cd $x; touch g", &["f"]);
}
