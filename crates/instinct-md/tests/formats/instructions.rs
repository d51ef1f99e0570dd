//! The proven-instincts section of `CLAUDE.md` and `AGENTS.md`.

use instinct_md::Dialect::Instructions;

use crate::{
    check::{adds, reads, removes, updates},
    samples::rule,
};

const PROVEN: &str = "## Proven Instincts (coach)\n\n";

#[test]
fn only_its_own_section_has_clauses() {
    reads(
        Instructions,
        "- No\n## Proven instincts\n- **When** a → **do** b → **because** c\n## Build\n- No\n",
        &["No", "b; in=Proven instincts; when=a; why=c", "No; in=Build"],
    );
}

#[test]
fn the_section_is_made_once() {
    let first = format!("# App\n\n{PROVEN}- New\n");
    adds(Instructions, "# App\n", rule(), &first);
    adds(Instructions, &first, rule(), &format!("{first}- New\n"));
    adds(Instructions, "## Proven Instincts\n", rule(), "## Proven Instincts\n\n- New\n");
}

#[test]
fn a_trigger_comes_and_goes() {
    let (with, without) =
        (format!("{PROVEN}- **When** a → **do** b\n"), format!("{PROVEN}- **do** b\n"));
    updates(Instructions, &without, |entry| entry.trigger = Some("a".into()), &with);
    updates(Instructions, &with, |entry| entry.trigger = None, &without);
}

#[test]
fn a_removal_leaves_one_gap() {
    removes(Instructions, &format!("{PROVEN}- A\n\n## X\n"), 0, &format!("{PROVEN}## X\n"));
}

#[test]
fn a_trigger_comes_and_goes_after_any_lead() {
    for lead in ["-\t", "-\u{a0}", "- **(DB)** ", "- **(DB)**\u{a0}", "- **(DB)**"] {
        let with = format!("{PROVEN}{lead}**When** a → **do** b\n");
        let without = format!("{PROVEN}{lead}**do** b\n");
        updates(Instructions, &without, |entry| entry.trigger = Some("a".into()), &with);
        updates(Instructions, &with, |entry| entry.trigger = None, &without);
    }
}
