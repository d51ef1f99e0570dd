//! Plans that are applied in memory.

use instinct_lifecycle::{Command, Correct, Format, Observe, Snapshot};

use crate::project::*;

#[test]
fn a_stale_plan_is_refused() {
    let holding = |confidence| Snapshot::from_files([(PIPE, line("Use pnpm", confidence, 2))]);
    let mut snapshot = holding("0.5");
    let [first, second] = [Correct::new("Seal handlers").into(), confirm("pnpm")]
        .map(|command| snapshot.plan([command], &today()).unwrap());
    snapshot.apply(first.clone()).unwrap();
    for plan in [first, second.clone()] {
        assert_eq!(snapshot.apply(plan).unwrap_err().code(), "stale");
    }
    assert_eq!(snapshot.file(PIPE), holding("0.5").file(PIPE));
    assert_eq!(holding("0.3").apply(second).unwrap_err().code(), "stale");
}

#[test]
fn a_deleted_file_is_gone_for_the_next_plan() {
    let path = ".claude/instincts/pin.md";
    let text = "---\nid: pin\nconfidence: 0.5\n---\n\n## Action\nPin node\n";
    let mut snapshot = Snapshot::from_files([(path, text)]);
    let again = Observe::new("Pin rust").format(Format::Frontmatter).id("pin");
    for command in [Command::Forget("pin".into()), again.into()] {
        let plan = snapshot.plan([command], &today()).unwrap();
        assert_eq!(snapshot.apply(plan).unwrap().changed, [path]);
    }
    assert_eq!(snapshot.show(&"pin".into(), &today()).unwrap().entry.text, "Pin rust");
}
