use std::{collections::BTreeMap, fs, path::Path};

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::terminal::Terminal;

const ALL: &str = "init --host claude,codex,cursor,gemini,opencode,copilot --format coach";
const SKILL: &str = ".agents/skills/instinct/SKILL.md";

/// Every file but the local state.
fn files(terminal: &Terminal) -> BTreeMap<String, Vec<u8>> {
    let (root, mut found) = (terminal.path(""), BTreeMap::new());
    let mut folders = vec![root.clone()];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = Path::to_str(path.strip_prefix(&root).unwrap()).unwrap().replace('\\', "/");
            match path.is_dir() {
                true => folders.extend((!name.ends_with(".instinct")).then_some(path)),
                false => _ = found.insert(name, fs::read(path).unwrap()),
            }
        }
    }
    found
}

fn shown(terminal: &Terminal) -> String {
    let others = files(terminal)
        .into_iter()
        .filter(|(path, _)| !path.ends_with("SKILL.md") && !path.ends_with(".js"));
    others
        .map(|(path, bytes)| format!("\n== {path}\n{}", String::from_utf8_lossy(&bytes)))
        .collect()
}

fn codes(answer: &Value, field: &str) -> Vec<String> {
    answer[field].as_array().unwrap().iter().map(|n| n["code"].as_str().unwrap().into()).collect()
}

#[track_caller]
fn assert_round_trip(path: &str, content: impl AsRef<[u8]>) {
    let terminal = Terminal::new();
    terminal.write(path, content);
    let before = files(&terminal);
    let first = terminal.run(ALL);
    assert_eq!(first.code, 0, "{}", first.stderr);
    assert_ne!(files(&terminal)[path], before[path]);
    assert_eq!(terminal.json(ALL)["changed"], json!([]), "{}", shown(&terminal));
    terminal.run("init --remove");
    assert!(files(&terminal) == before, "{before:?}{}", shown(&terminal));
}

#[test]
fn each_host_gets_its_files_and_loses_them_again() {
    let terminal = Terminal::new();
    let set_up =
        terminal.transcript(&format!("init\n{ALL}\ninit\ninit --host vim\ninit --format log"));
    let written = shown(&terminal);
    assert_snapshot!(set_up + &written + &terminal.transcript("init --remove\ninit --remove"));
    assert_eq!(shown(&terminal), "");
    assert!(!terminal.path(".agents").exists());
}

#[test]
fn removal_restores_every_byte() {
    let hook = r#"{"hooks":{"SessionStart":[{"hooks":[{"type":"command","command":"make"}]}]}}"#;
    for json in [
        "",
        "{}",
        "// only a comment",
        "{ \"hooks\": {}, \"mcpServers\": { }, \"mcp\": {} }\n",
        "\u{feff}{\r\n\t// é\r\n\t\"a\": [1,2], /* b */\r\n}",
        "{\n    \"version\": 1 // last\n}\n\n",
        hook,
    ] {
        for path in [".gemini/settings.json", ".cursor/hooks.json", "opencode.jsonc"] {
            assert_round_trip(path, json);
        }
    }
    for toml in [
        "",
        "a.b = 1\nc = 2\na.d = 3 # no line end",
        "[mcp_servers.db]\r\ncommand = 'db'\r\n\r\n# last\r\n",
        "mcp_servers = { db = { command = 'db' } }\r\n",
        "mcp_servers.db.command = 'db'\n[x]\n",
        "[mcp_servers]\n",
    ] {
        assert_round_trip(".codex/config.toml", toml);
    }
    for prose in ["", "# Ours", "# Ours\r\n\r\n", "a\rb\r", "```\n<!-- instinct:begin -->\n```\n"] {
        assert_round_trip("AGENTS.md", prose);
    }
    assert_round_trip("CLAUDE.md", b"\xff\xfeh\0i\0\n\0");
    for yaml in [
        "",
        "budget: 900",
        "# ours\r\ndefault_format: 'pipe' # why\r\n",
        "---\ndecay: false\n...\n",
    ] {
        assert_round_trip(".claude/instinct.yaml", yaml);
    }
}

#[test]
fn the_users_settings_and_later_edits_stay() {
    let terminal = Terminal::new();
    let theirs = "{\n\t// Ours\n\t\"model\": \"a\",\n\t\"hooks\": {\n\t\t\"SessionStart\": [\n\t\t\t{ \"hooks\": [{ \"command\": \"make\" }] }\n\t\t]\n\t}\n}\n";
    terminal.write(".claude/settings.json", theirs);
    terminal.write(".codex/config.toml", "model = 'a'\n# above\n");
    terminal.run("init");
    let edit = |path, from, to| terminal.write(path, terminal.read(path).replace(from, to));
    assert!(
        terminal.read(".claude/settings.json").contains("\n\t\t\"SubagentStart\": [\n\t\t\t{\n")
    );
    edit(".claude/settings.json", "\"a\"", "\"b\"");
    edit(".codex/config.toml", "[\"mcp\"]\n", "[\"mcp\"]\n# below\n");
    edit(".mcp.json", "\"mcp\"", "\"mcp\", \"-C\", \"app\"");
    edit(SKILL, "Recall first", "Recall early");
    assert_eq!(terminal.json("init")["changed"], json!([]));
    assert_eq!(codes(&terminal.json("init --remove"), "notices"), ["edited", "edited"]);
    assert_eq!(terminal.read(".claude/settings.json"), theirs.replace("\"a\"", "\"b\""));
    assert_eq!(terminal.read(".codex/config.toml"), "model = 'a'\n# above\n# below\n");
    assert!(terminal.read(".mcp.json").contains("app"));
    assert!(terminal.read(SKILL).contains("Recall early"));
}

#[test]
fn a_shared_skill_stays_for_the_host_that_stays() {
    let terminal = Terminal::new();
    terminal.run("init --host codex --host gemini");
    assert_eq!(terminal.json("init")["changed"], json!([]), "our own .claude/ is no host's");
    terminal.run("init --remove --host codex");
    assert_eq!(Vec::from_iter(files(&terminal).into_keys()), [SKILL, ".gemini/settings.json"]);
    terminal.run("init --remove --host gemini");
    assert!(files(&terminal).is_empty());
}

#[cfg(unix)]
#[test]
fn linked_folders_hold_one_skill() {
    let terminal = Terminal::new();
    terminal.write(".agents/skills/other/SKILL.md", "Theirs");
    fs::create_dir(terminal.path(".claude")).unwrap();
    std::os::unix::fs::symlink("../.agents/skills", terminal.path(".claude/skills")).unwrap();
    assert_eq!(terminal.run("init --host claude --host codex").code, 0);
    terminal.run("init --remove --host codex");
    assert!(terminal.path(".claude/skills/instinct/SKILL.md").exists());
}

#[test]
fn a_dry_run_writes_nothing_and_undo_goes_both_ways() {
    let terminal = Terminal::new();
    terminal.write(".mcp.json", "{}");
    let before = files(&terminal);
    let diff = terminal.run(&format!("{ALL} --dry-run")).stdout;
    assert!(diff.contains("+++ b/.mcp.json") && !diff.contains(".instinct/"));
    assert!(!terminal.path(".claude").exists());
    terminal.run(ALL);
    let after = files(&terminal);
    terminal.transcript("init --remove\nundo");
    assert!(files(&terminal) == after);
    terminal.run("undo");
    assert!(files(&terminal) == before);
}

#[test]
fn a_file_that_cannot_be_parsed_stops_everything() {
    for (path, content, line) in [
        (".gemini/settings.json", "{\n\"a\": 1\n\"b\": 2}", 2),
        (".claude/settings.json", "{\n\"hooks\": []}", 2),
        (".claude/settings.json", "{\"hooks\": {\n\n\"SessionStart\": 1}}", 3),
        (".mcp.json", "{\"mcpServers\": {},\n\"mcpServers\": {}}", 2),
        (".mcp.json", "[]", 1),
        (".codex/config.toml", "a = 1\nb = \n", 2),
        (".codex/config.toml", "\nmcp_servers = 1\n", 2),
        ("AGENTS.md", "a\n\n<!-- instinct:begin -->\nb\n", 3),
        ("AGENTS.md", "a\n```\nb\n", 2),
    ] {
        let terminal = Terminal::new();
        terminal.write(path, content);
        let run = terminal.run(ALL);
        assert!(run.stderr.contains(&format!("{path}:{line}: ")), "{content}: {}", run.stderr);
        assert_eq!((run.code, shown(&terminal)), (1, format!("\n== {path}\n{content}")));
    }
}

#[test]
fn a_debrief_cannot_set_up_a_host() {
    let terminal = Terminal::new();
    assert_eq!(terminal.run_with_input("debrief -", r#"[{"op": "init"}]"#).code, 1);
}

#[test]
fn the_skills_commands_run() {
    let terminal = Terminal::new();
    terminal.run("init --host codex");
    let skill = terminal.read(SKILL);
    let lines: Vec<_> = skill.lines().filter_map(|line| line.strip_prefix("instinct ")).collect();
    assert!(lines.len() >= 10);
    let list = skill.split("JSON").nth(1).unwrap().trim_start_matches('\'');
    let mut id = String::new();
    for line in lines {
        let (command, _) = line.split_once(" <<").unwrap_or((line, ""));
        let input = if command == line { String::new() } else { list.replace("3fa1c2d9", &id) };
        let command = format!("--json {}", command.replace("3fa1c2d9", &id));
        let run = terminal.run_with_input(&command, input);
        assert_eq!(run.code, 0, "{line}: {}{}", run.stdout, run.stderr);
        let entry = &serde_json::from_str::<Value>(&run.stdout).unwrap()["entries"][0];
        if entry["kind"] == "instinct" {
            id = entry["id"].as_str().unwrap().into();
        }
    }
}

#[test]
#[ignore = "needs `agentskills`, from the Python package skills-ref; .ci/run installs it"]
fn the_skill_passes_agentskills_validate() {
    let terminal = Terminal::new();
    terminal.run("init --host codex");
    let folder = SKILL.strip_suffix("/SKILL.md").unwrap();
    let run = terminal.program("agentskills").args(["validate", folder]).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
}

#[test]
fn rules_that_nothing_loads_are_named_until_something_does() {
    let unseen = |terminal: &Terminal| {
        let said = [
            ("correct 'Use pnpm'", "notices"),
            ("status", "diagnostics"),
            ("check", "diagnostics"),
        ]
        .map(|(command, field)| {
            codes(&terminal.json(command), field).contains(&"not-loaded".into())
        });
        assert!(said.iter().all(|one| *one == said[0]), "{said:?}");
        said[0]
    };
    for (path, content, expected) in [
        ("CLAUDE.md", "See MEMORY.md, `@MEMORY.md`\n```\n@MEMORY.md\n```\n@CLAUDE.md", true),
        ("CLAUDE.md", "- Rules: @./MEMORY.md.", false),
        ("CLAUDE.md", "@docs/agents.md", false),
        (".claude/CLAUDE.md", "@MEMORY.md", true),
        (".claude/settings.local.json", r#"{"command": "\"/opt/instinct\" hook"}"#, false),
        (".claude/settings.json", r#"{"a": "instinct", "b": "other hook"}"#, true),
    ] {
        let terminal = Terminal::new();
        terminal.write("docs/agents.md", "@../MEMORY.md");
        terminal.write(path, content);
        assert_eq!(unseen(&terminal), expected, "{content}");
    }
    for host in ["claude", "codex", "cursor", "gemini", "opencode", "copilot"] {
        let terminal = Terminal::new();
        assert!(unseen(&terminal));
        terminal.run(&format!("init --host {host}"));
        assert!(!unseen(&terminal), "{host}");
    }
}

#[test]
fn check_names_the_rules_past_a_hosts_limit() {
    let rules = "- Use pnpm\n- Freeze the clock\n";
    let proven = "\n## Proven Instincts (coach)\n- **When** testing → **do** freeze the clock → **because** it drifts\n";
    for (path, content, expected) in [
        ("MEMORY.md", "\n".repeat(198) + rules, vec![]),
        ("MEMORY.md", "\r\n".repeat(199) + rules, vec![201]),
        ("MEMORY.md", "é".repeat(12_490) + "\n\n" + rules, vec![4]),
        ("AGENTS.md", "\n".repeat(300) + proven, vec![]),
        ("AGENTS.md", "a".repeat(32 << 10) + proven, vec![3]),
    ] {
        let terminal = Terminal::new();
        terminal.write(path, content);
        let answer = terminal.json("check");
        let past = answer["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|d| d["code"] == "beyond-limit");
        assert_eq!(Vec::from_iter(past.map(|d| d["line"].as_u64().unwrap())), expected);
    }
}

#[test]
fn undo_reverses_what_init_did_to_gits_configuration_and_no_more() {
    let terminal = Terminal::in_git();
    let has_driver_after = |command: &str| {
        assert_eq!(terminal.run(command).code, 0, "{command}");
        terminal.read(".git/config").contains("[merge \"instinct\"]")
    };
    let script = [
        ("init --host claude", true),
        ("init --host codex", true),
        ("undo", true),
        ("init --remove", false),
        ("undo", true),
        ("undo --dry-run", true),
        ("undo", false),
        ("init --host claude", true),
    ];
    for (step, (command, expected)) in script.into_iter().enumerate() {
        assert_eq!(has_driver_after(command), expected, "step {step}: {command}");
    }
    // As in a fresh clone, where the setting is all that is missing.
    terminal.git("config --remove-section merge.instinct");
    assert!(has_driver_after("init") && !has_driver_after("undo"));
    assert!(terminal.path(".mcp.json").exists() && has_driver_after("init"));
    terminal.git("config merge.instinct.driver mine");
    assert!(has_driver_after("undo"));
}
