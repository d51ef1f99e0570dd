use insta::assert_snapshot;

use crate::terminal::Terminal;

#[test]
fn matches_come_best_first_with_their_passages() {
    let terminal = Terminal::new();
    terminal.write("MEMORY.md", "- Renew leases early\n- [Queue](notes/queue.md) — how it works\n");
    terminal.write("notes/queue.md", "# The queue\n\nA worker holds a lease for a minute.\n");
    terminal.write(".claude/instincts.md", "## Testing\n- Fake the workers | confidence: 0.5\n");
    assert_snapshot!(terminal.transcript(
        "search worker lease
         search worker lease --limit 1
         search worker --category testing
         search minute --kind rule --json
         search lease --scope global"
    ));
}

#[test]
fn a_blank_query_is_refused() {
    for query in ["''", "' ' ''", "'\t\u{a0}'"] {
        let run = Terminal::new().run(&format!("search {query}"));
        assert_eq!((run.code, run.stderr.lines().next()), (1, Some("error: the query is empty")));
    }
}
