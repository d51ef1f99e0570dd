use instinct_shell::{CommandPattern, PatternError};

use crate::check;

#[test]
fn only_options_and_their_values_precede_the_subcommand() {
    check(
        "npm install|i|add",
        &["npm i", "/usr/bin/npm add x", "npm --prefix web install", "npm --tag next -g i"],
        &["npm", "pnpm i", "npm run install", "npm -s run install", "npm --prefix i test"],
    );
    check("cargo build", &["cargo +nightly build"], &["cargo help build"]);
}

#[test]
fn later_words_come_in_order() {
    check(
        "git push origin main",
        &["git -C x push -u origin dev main"],
        &["git push main origin", "git push origin"],
    );
    check("git checkout .", &["git checkout -- ."], &["git checkout ./a"]);
    check("git checkout -- *", &["git checkout -- a"], &["git checkout a"]);
    check("python -m pip", &["python -m pip list"], &["python -m venv pip"]);
}

#[test]
fn flags_stand_anywhere_before_the_double_dash() {
    check("rm -rf", &["rm -fr a", "rm -r a -f", "rm -vrf a"], &["rm -r a", "rm -r -- -f"]);
    check(
        "git push --force|-f",
        &["git push origin -uf", "git push --force"],
        &["git push --force-with-lease", "git fetch -f"],
    );
    check("git commit -n", &["git commit -anm x"], &["git commit -m -n", "git commit -mnote"]);
    check("cargo --profile=release", &["cargo b --profile release"], &["cargo b --profile=dev"]);
    check("find -delete", &["find . -delete"], &["find . -depth -ls"]);
}

#[test]
fn a_star_is_any_text() {
    check("npm run test:*", &["npm run test:e2e"], &["npm run test"]);
    check("python*", &["python3.12 a"], &["ipython"]);
    check("* --no-verify", &["git push --no-verify"], &["git push"]);
}

#[test]
fn bad_patterns_are_refused() {
    let error = |pattern| CommandPattern::parse(pattern).unwrap_err();
    for everything in ["*", "** *", "npm|*", "*/*"] {
        assert_eq!(error(everything), PatternError::MatchesEverything);
    }
    assert_eq!(error(" "), PatternError::Empty);
    assert_eq!(error("--force"), PatternError::NoProgram("--force".into()));
    assert_eq!(error("curl | sh"), PatternError::EmptyAlternative("|".into()));
    assert_eq!(error("a && b"), PatternError::ShellSyntax("&".into()));
    assert_eq!(error("a 'b"), PatternError::OpenQuote);
}

#[test]
fn the_pre_check_skips_a_line_without_the_program() {
    assert!(!CommandPattern::parse("npm i").unwrap().may_match("cargo test && git status"));
}
