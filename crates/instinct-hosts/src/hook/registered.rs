//! Tells whether a host's settings run our hook.

use crate::{Host, PROGRAM};

/// The project's files in which one host or another lists its hooks.
pub fn settings_files() -> impl Iterator<Item = &'static str> {
    Host::ALL.iter().flat_map(|host| host.profile().hook_files).copied()
}

/// Whether the text of such a file names our hook. This needs no parser, so the file may be broken.
pub fn is_registered_in(settings: &str) -> bool {
    let is_comment =
        |line: &str| ["//", "#"].iter().any(|mark| line.trim_start().starts_with(mark));
    let uncommented = settings.lines().filter(|line| !is_comment(line));
    // Each piece is at most one JSON value, even in a file of one line.
    uncommented.flat_map(|line| line.split([',', '{'])).any(runs_our_hook)
}

/// Whether a command line runs our hook, wherever the program is and whatever its flags.
pub(crate) fn runs_our_hook(command: &str) -> bool {
    let is_program = |word: &str| word.strip_suffix(".exe").unwrap_or(word) == PROGRAM;
    let words = command.split(|c: char| c.is_whitespace() || "\"'\\/;".contains(c));
    words.skip_while(|word| !is_program(word)).any(|word| word == "hook")
}
