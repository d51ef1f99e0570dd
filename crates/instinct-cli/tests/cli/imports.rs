//! Which `@path` imports bring a memory file to an agent.

use crate::terminal::Terminal;

/// Whether `check` reports `code`, given these files and a memory file of over 200 lines.
fn reports(code: &str, files: &[(String, String)]) -> bool {
    let terminal = Terminal::new();
    terminal.write("MEMORY.md", "\n".repeat(200) + "- Use pnpm\n");
    for (path, text) in files {
        terminal.write(path, text);
    }
    terminal.json("check")["diagnostics"].as_array().unwrap().iter().any(|d| d["code"] == code)
}

/// Files that lead from `start` to the memory file in so many imports.
fn chain(start: &str, hops: usize) -> Vec<(String, String)> {
    let mut names = vec![start.to_owned()];
    names.extend((1..hops).map(|hop| format!("hop{hop}.md")));
    names.push("MEMORY.md".into());
    names.windows(2).map(|pair| (pair[0].clone(), format!("@{}\n", pair[1]))).collect()
}

#[test]
fn an_import_counts_as_far_as_its_host_follows_it_and_loads_the_file_whole() {
    for (start, hops, is_loaded) in [
        ("CLAUDE.md", 4, true),
        ("CLAUDE.md", 5, false),
        ("GEMINI.md", 5, true),
        ("GEMINI.md", 6, false),
        ("AGENTS.md", 1, false),
        ("AGENTS.override.md", 1, false),
    ] {
        for code in ["not-loaded", "beyond-limit"] {
            assert_eq!(reports(code, &chain(start, hops)), !is_loaded, "{code}: {start}, {hops}");
        }
    }
}

#[test]
fn an_import_in_agents_md_counts_if_a_host_that_expands_it_gets_there() {
    for (path, text) in [
        ("CLAUDE.md", "@AGENTS.md"),
        (".gemini/settings.json", r#"{"context": {"fileName": ["AGENTS.md"]}}"#),
    ] {
        let mut files = chain("AGENTS.md", 1);
        files.push((path.into(), text.into()));
        assert!(!reports("not-loaded", &files), "{path}");
    }
}
