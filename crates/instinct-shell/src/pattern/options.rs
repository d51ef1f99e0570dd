//! Tells options from their values and from operands, for any program.
//!
//! Only a program knows whether `-x y` is an option with a value. The common cases are listed here,
//! and the others are read both ways.

use super::wildcard_matches;
use crate::arguments::is_among;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role<'a> {
    Option,
    ValueOf(&'a str),
    /// A plain word after an option that is not known.
    ValueOrOperand,
    Operand,
    EndOfOptions,
}

pub(super) struct Argument<'a> {
    pub(super) text: &'a str,
    pub(super) role: Role<'a>,
}

pub(super) fn is_option(word: &str) -> bool {
    let name = word.split('=').next().unwrap_or(word);
    word.len() > 1 && word.starts_with('-') && !name.contains(char::is_whitespace)
}

/// Whether `option` takes a value, if that is known.
fn takes_value(program: &str, option: &str) -> Option<bool> {
    const SWITCHES: &str = "--silent --quiet --verbose --global --yes --force --offline --locked \
                            --frozen --recursive --dry-run --json --help --version";
    let (valued, switches) = match program {
        "git" => ("-C -c -m -am --message --git-dir --work-tree --grep", "-p -P --paginate --bare"),
        "npm" => {
            ("-C -w --prefix --workspace --registry --loglevel", "-g -s -q -y -D --workspaces")
        }
        "pnpm" => ("-C -F --dir --filter", "-g -r -s -w -D"),
        "yarn" | "bun" => ("--cwd", "-s"),
        "cargo" => ("-C -Z --config --color --manifest-path", "-q -v -vv"),
        "docker" | "podman" => ("-H --host --context --config", "-D --debug"),
        "kubectl" | "helm" => ("-n --namespace --context --kubeconfig", ""),
        "uv" | "pip" | "pip3" => ("--directory --project --python", "-q -v"),
        "make" => ("-C -f --directory --file", "-s -k -B"),
        // The module is to Python what a subcommand is to others.
        "python" | "python3" => ("-c -W -X", "-m -u"),
        "grep" | "rg" => ("-e --regexp", ""),
        _ => ("", ""),
    };
    if is_among(option, valued) {
        return Some(true);
    }
    if is_among(option, switches) || is_among(option, SWITCHES) || option.starts_with("--no-") {
        return Some(false);
    }
    None
}

pub(super) fn classify<'a>(program: &str, words: &'a [String]) -> Vec<Argument<'a>> {
    let mut arguments = Vec::new();
    let mut next = Role::Operand;
    let mut words = words.iter().map(String::as_str);
    while let Some(text) = words.next() {
        let role = std::mem::replace(&mut next, Role::Operand);
        if text == "--" {
            arguments.push(Argument { text, role: Role::EndOfOptions });
            arguments.extend(words.by_ref().map(|text| Argument { text, role: Role::Operand }));
        } else if text.starts_with('+') && arguments.is_empty() {
            // A toolchain, as in `cargo +nightly build`.
            arguments.push(Argument { text, role: Role::ValueOrOperand });
        } else if matches!(role, Role::ValueOf(_)) || !is_option(text) {
            arguments.push(Argument { text, role });
        } else if let Some((name, value)) = text.split_once('=') {
            arguments.push(Argument { text: name, role: Role::Option });
            arguments.push(Argument { text: value, role: Role::ValueOf(name) });
        } else {
            arguments.push(Argument { text, role: Role::Option });
            next = match takes_value(program, text) {
                Some(true) => Role::ValueOf(text),
                Some(false) => Role::Operand,
                None => Role::ValueOrOperand,
            };
        }
    }
    arguments
}

pub(super) fn has_flag(program: &str, arguments: &[Argument<'_>], flag: &str) -> bool {
    if let Some((name, value)) = flag.split_once('=') {
        return arguments.windows(2).any(|pair| {
            has_flag(program, &pair[..1], name) && wildcard_matches(value, pair[1].text)
        });
    }
    let options = || arguments.iter().filter(|argument| argument.role == Role::Option);
    if options().any(|option| wildcard_matches(flag, option.text)) {
        return true;
    }
    let letters = bundled_letters(program, flag);
    let is_given = |letter| options().any(|it| bundled_letters(program, it.text).contains(letter));
    !letters.is_empty() && letters.len() + 1 == flag.len() && letters.chars().all(is_given)
}

/// The short options in `option`: `rf` for `-rf`, and none for `--force`.
fn bundled_letters<'a>(program: &str, option: &'a str) -> &'a str {
    const LONG_WITH_ONE_DASH: &str =
        "find go java javac terraform tofu ffmpeg xcodebuild gcc g++ clang openssl";
    if is_among(program, LONG_WITH_ONE_DASH) {
        return "";
    }
    let letters = option.strip_prefix('-').unwrap_or_default();
    for (at, letter) in letters.char_indices() {
        if !letter.is_ascii_alphanumeric() {
            return &letters[..at];
        }
        if takes_value(program, &format!("-{letter}")) == Some(true) {
            return &letters[..=at];
        }
    }
    letters
}
