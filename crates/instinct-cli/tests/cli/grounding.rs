use insta::assert_snapshot;

use crate::terminal::Terminal;

#[test]
fn citations_are_checked_on_capture_and_later_and_never_fail_a_build() {
    let terminal = Terminal::new();
    terminal.write("src/queue.rs", "");
    assert_snapshot!(terminal.transcript(
        "log gotcha 'Leases expire' --file src/queue.rs:15 --file src/lease.rs --body 'Broke in 9fceb02.'
         correct 'Follow https://wiki.corp/deploy' --because 'scripts/deploy.sh was removed'
         check"
    ));
}

#[test]
fn fix_mends_the_means_and_nothing_else() {
    let terminal = Terminal::new();
    let entry = "- Pin the toolchain | confidence: 0.50 | seen: 2\n";
    terminal.write(".claude/instincts.md", format!("## Tooling [0.9]\n{entry}"));
    assert_snapshot!(terminal.transcript("check\ncheck --fix --dry-run\ncheck --fix\ncheck --fix"));
    assert_eq!(terminal.read(".claude/instincts.md"), format!("## Tooling [0.5]\n{entry}"));
}
