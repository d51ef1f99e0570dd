//! What an agent is sent over MCP from a large store.

use serde_json::{Value, json};

use crate::{mcp::answers, terminal::Terminal};

#[test]
fn long_answers_are_cut_and_counted_unless_all_is_asked_for() {
    let terminal = Terminal::new();
    let rule = |n| format!("- Pin package{n} to the version that its own lock file names\n");
    terminal.write("MEMORY.md", (0..400).map(rule).collect::<String>());
    for (tool, list) in [("context", "entries"), ("status", "rules")] {
        let got = answers(&terminal, "mcp", &[(tool, json!({})), (tool, json!({"all": true}))]);
        let (short, whole) = (&got[0], &got[1]);
        assert_eq!(*whole, terminal.json(tool));
        assert!(whole.to_string().len() > 20_000 && short.to_string().len() <= 10_000, "{tool}");

        let items = |answer: &Value| answer[list].as_array().unwrap().clone();
        assert!(!items(short).is_empty() && items(whole).starts_with(&items(short)));
        assert_eq!(short["left_out"][list], items(whole).len() - items(short).len());
        assert!(short["left_out"]["help"].as_str().unwrap().contains("`all`"));
        for field in ["text", "omitted", "health"] {
            assert_eq!(short[field], whole[field]);
        }
    }
}
