//! The speed targets that whole processes must meet. `benches/run` sets up what this needs.

#![expect(clippy::expect_used, reason = "a benchmark of a failure would measure nothing")]
#![expect(clippy::print_stdout, reason = "the figures are the result")]

mod growth;
mod hooks;
mod peer;
mod prompt;
mod start;
#[expect(dead_code, reason = "each benchmark uses a part")]
#[path = "../support/mod.rs"]
mod support;
mod team;

use std::env;

fn main() {
    let Some(instinct) = support::process::instinct() else {
        return println!("targets: skipped; set INSTINCT_BINARY, or use `benches/run`");
    };
    support::table::header();
    // First, since the others delete thousands of files, after which ext4 is slow to create one.
    start::against_empty_process(&instinct);
    hooks::against_empty_process(&instinct);
    if env::args().any(|argument| argument == "hooks") {
        return;
    }
    prompt::against_node(&instinct);
    prompt::with_model(&instinct);
    prompt::after_many_sessions(&instinct);
    team::with_pending_changes(&instinct);
    match env::var_os("INSTINCT_ECC") {
        Some(package) => peer::against_ecc(&instinct, package.as_ref()),
        None => println!("| `status` against ECC | needs `INSTINCT_ECC` | | | not measured |"),
    }
    growth::tenfold(&instinct);
}
