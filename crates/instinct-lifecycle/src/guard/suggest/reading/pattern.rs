//! Widens a forbidden command to its other spellings.

use super::tokens::is_among;

/// The start of a command, and words that mean the same in it.
const SYNONYMS: [(&str, &str); 16] = [
    ("pip", "pip|pip3"),
    ("python", "python|python3"),
    ("npm", "install|i|add"),
    ("pnpm", "install|i"),
    ("git push", "--force|-f"),
    ("git add", "-A|--all"),
    ("git add", "-f|--force"),
    ("git add", "-u|--update"),
    ("git commit", "--no-verify|-n"),
    ("git commit", "-a|--all"),
    ("git clean", "-f|--force"),
    ("git rebase", "-i|--interactive"),
    ("cargo build", "--release|-r"),
    ("cargo", "--workspace|--all"),
    ("npm", "-g|--global"),
    ("sed", "-i|--in-place"),
];

/// The harmless forms of commands that rules forbid as a whole.
const HARMLESS: [(&str, &str); 4] = [
    // The runners that replace it cannot run doctests.
    ("cargo test", "cargo test --doc"),
    ("git stash", "git stash list|show"),
    ("git clean", "git clean -n|--dry-run"),
    ("npm publish", "npm publish --dry-run"),
];

/// The patterns for `command`. A lone flag is taken to belong to the program `nearby`.
pub(super) fn patterns(command: &str, nearby: Option<&str>) -> Vec<String> {
    if command.starts_with('-') {
        return with_owner(command, nearby).iter().map(|command| widened(command)).collect();
    }
    let mut patterns = vec![widened(command)];
    match command.split(' ').collect::<Vec<_>>()[..] {
        ["npm" | "pnpm" | "yarn", "test"] => patterns.push(command.replace(" test", " run test")),
        ["npm", "run", "test"] => patterns.push("npm test".to_owned()),
        [manager @ ("pnpm" | "yarn"), "run", script] => {
            patterns.push(format!("{manager} {script}"))
        }
        [manager @ ("pnpm" | "yarn"), script @ ("dev" | "build" | "start" | "lint")] => {
            patterns.push(format!("{manager} run {script}"));
        }
        ["pip"] => patterns.push("python|python3 -m pip".to_owned()),
        ["pip", "install"] => patterns.push("python|python3 -m pip install".to_owned()),
        _ => {}
    }
    patterns
}

fn with_owner(flag: &str, nearby: Option<&str>) -> Option<String> {
    let owner = match (flag, nearby) {
        ("--no-verify" | "--no-gpg-sign" | "--amend" | "--hard" | "--force-with-lease", _) => "git",
        ("--release", None) => "cargo",
        ("--force", None | Some("git")) => "git push",
        (_, Some(program)) if flag.starts_with("--") => program,
        (_, None) if flag.starts_with("--") => "*",
        _ => return None,
    };
    Some(format!("{owner} {flag}"))
}

fn widened(command: &str) -> String {
    let widen = |word| {
        let mut synonyms = SYNONYMS.iter().filter(|(start, _)| command.starts_with(start));
        let found = synonyms.find(|(_, words)| is_among(word, &words.replace('|', " ")));
        found.map_or(word, |(_, words)| words)
    };
    command.split(' ').map(widen).collect::<Vec<_>>().join(" ")
}

pub(super) fn harmless_form(command: &str) -> Option<String> {
    HARMLESS.iter().find(|(whole, _)| *whole == command).map(|(_, form)| (*form).to_owned())
}
