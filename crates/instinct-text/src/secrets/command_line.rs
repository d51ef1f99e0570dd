//! Passwords among a command's arguments. The command may stand in the middle of a sentence.
//!
//! `-p` is a password to `mysql`, a port to `docker` and a switch to `mkdir`, so a flag is read by
//! the program that was named last. Under any other program, only a random value counts.

mod programs;

use std::ops::Range;

use self::programs::{Flag, Program};
use super::{
    Secret,
    assignment::argument,
    scan::spaced_words,
    value::{is_listed, is_random, is_stand_in, is_wordlike},
};

const MIN_LENGTH: usize = 4;

/// What follows a flag in a sentence about it: "avoid `sshpass -p` because…".
const PROSE: &str = "also anywhere argument because before directly ever flag from here instead \
    leaks only option prints prompts puts shows since takes than that then there this unless warns \
    when where which will with without";

pub(super) fn find(text: &str) -> Vec<Secret> {
    let mut found = Vec::new();
    let mut program = Program::Unknown;
    let mut previous = "";
    let mut user = "";
    let mut read_to = 0;
    for (at, word) in spaced_words(text) {
        if at < read_to {
            continue;
        }
        if ends_command(previous, &text[read_to..at]) {
            program = Program::Unknown;
        }
        read_to = at + word.len();
        let bare = word.trim_start_matches(['`', '"', '\'', '(']);
        let onwards = &text[read_to - bare.len()..];
        // `-u app -papp` is a published default, as it is in a URL.
        let span = password(program, bare, onwards).filter(|span| &onwards[span.clone()] != user);
        if let Some(span) = span {
            let start = text.len() - onwards.len();
            read_to = read_to.max(start + span.end);
            previous = "";
            found.push(Secret { kind: "a password", span: start + span.start..start + span.end });
            continue;
        }
        // In `redis-cli -h mysql`, the second name is a flag's value.
        if !(program.takes_password() && awaits_value(previous)) {
            program = program.then(word);
        }
        let named = ["-u", "--user="].iter().find_map(|flag| word.strip_prefix(flag));
        user = if matches!(previous, "-u" | "--user") { word } else { named.unwrap_or(user) };
        previous = word;
    }
    found
}

/// `-e` is left out, because a whole command follows it in `sshpass -e ssh`.
fn awaits_value(word: &str) -> bool {
    let is_short = word.len() == 2 && word.starts_with('-') && word != "-e";
    is_short || word.starts_with("--") && !word.contains('=')
}

fn ends_command(word: &str, gap: &str) -> bool {
    let is_continued = word.ends_with('\\');
    matches!(word, "|" | "||" | "&&")
        || word.ends_with(';')
        || gap.contains(';')
        || gap.contains('\n') && !is_continued
}

/// Where the password is in `onwards`, if its first `word` gives one.
fn password(program: Program, word: &str, onwards: &str) -> Option<Range<usize>> {
    program.flags().iter().find_map(|&flag| {
        let rest = word.strip_prefix(flag.name())?;
        let is_spaced = rest.is_empty();
        let is_long = flag.name().len() > 2 && flag.name().starts_with('-');
        let fits = match flag {
            Flag::Glued(_) => !is_spaced,
            Flag::Plain(_) | Flag::Login(..) => is_spaced || !is_long || rest.starts_with('='),
        };
        if !fits {
            return None;
        }
        let after = &onwards[flag.name().len()..];
        let (mut value, from_value) = argument(after.strip_prefix('=').unwrap_or(after));
        let end = onwards.len() - from_value.len() + value.len();
        if let Flag::Login(_, separator) = flag {
            let (user, password) = value.split_once(separator)?;
            // `-u 1000:1000` and `-u node:node` name a user and a group.
            let is_group = user == password || [user, password].into_iter().all(is_number);
            if is_group || password.starts_with("//") {
                return None;
            }
            value = password;
        }
        is_password(program, flag, value).then(|| end - value.len()..end)
    })
}

fn is_password(program: Program, flag: Flag, value: &str) -> bool {
    let is_ports = value.contains(':') && value.split([':', '.', '-', '/']).take(2).all(is_number);
    let is_plausible = match flag {
        _ if program.takes_password() => !is_listed(PROSE, value),
        Flag::Login(..) => !is_wordlike(value) && value.contains(char::is_alphabetic),
        Flag::Glued(_) | Flag::Plain(_) => is_random(value),
    };
    let is_other = value.starts_with('-') || is_ports || is_stand_in(value);
    value.len() >= MIN_LENGTH && is_plausible && !is_other
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
