//! Takes a guess from first sighting to permanent rule, in a temporary folder.
//!
//! Run it with `cargo run -p instinct-lifecycle --example embed`.

#![expect(clippy::print_stdout, reason = "the library never prints, so its embedder does")]

use std::{error::Error, fs};

use instinct_lifecycle::{At, Command, Evidence, Kinds, Observe, Outcome, Promote, Store};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let store = Store::open(folder.path())?;

    // The library reads no clock: the caller says when, and in which session.
    let at = At::new("2026-06-08".parse()?).session("monday");
    let guess = Observe::new("Seal handler classes").category("Code Style");
    report("observe", &store.run([guess.into()], &at)?);

    // Saying it again in the same session is no new evidence.
    let confirm = || [Command::Confirm(Evidence::new("handler"))];
    report("repeat", &store.run(confirm(), &at)?);

    for day in ["2026-06-09", "2026-06-10", "2026-06-11", "2026-06-12"] {
        let at = At::new(day.parse()?).session(day);
        report("confirm", &store.run(confirm(), &at)?);
    }

    let at = At::new("2026-06-12".parse()?);
    let health = store.read(Kinds::ALL)?.status(&at).health;
    println!("status   {} of {} ready to become a rule", health.candidates, health.count);

    let promoted = store.run([Promote::new("handler").into()], &at)?;
    report("promote", &promoted);
    for rule in &promoted.entries {
        print!("\n{}:\n{}", rule.path, fs::read_to_string(store.root().join(&rule.path))?);
    }
    Ok(())
}

fn report(step: &str, outcome: &Outcome) {
    for entry in &outcome.entries {
        let score = entry.confidence.map(|score| format!(" at {score}")).unwrap_or_default();
        println!("{step:8} {}: {}{score}", entry.text, entry.kind);
    }
    for notice in &outcome.notices {
        println!("{:8} {}", "", notice.message);
    }
}
