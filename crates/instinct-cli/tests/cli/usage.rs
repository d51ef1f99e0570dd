use std::process::Stdio;

use insta::assert_snapshot;

use crate::terminal::Terminal;

#[test]
fn help_groups_the_commands() {
    assert_snapshot!(Terminal::new().transcript("--help\nobserve --help"));
}

#[test]
fn an_empty_project_says_how_to_begin() {
    assert!(Terminal::new().run("").stdout.contains("instinct observe"));
}

#[test]
fn bad_usage_exits_with_2_and_a_refusal_with_1() {
    assert_snapshot!(Terminal::new().transcript(
        "log surprise 'It broke'
         status --now 03/04/2026 --json
         observe 'Pin versions' --confidence 0.8
         observe 'Connect to postgres://app:Zk3pQ9vL2x@db/app'
         -C missing status"
    ));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let terminal = Terminal::new();
    let rules: String = (0..9000).map(|n| format!("- Keep module {n} small\n")).collect();
    terminal.write("MEMORY.md", rules);
    let mut command = terminal.program(env!("CARGO_BIN_EXE_instinct"));
    let mut child = command.arg("list").stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_command_that_only_reads_accepts_the_flags_for_writing_but_does_not_list_them() {
    let terminal = Terminal::new();
    terminal.write("MEMORY.md", "- Use pnpm\n");
    let listed = |command: &str| {
        let help = terminal.run(&format!("{command} --help")).stdout;
        ["--json", "--dry-run", "--session", "--allow-secret"].map(|flag| help.contains(flag))
    };
    for command in [
        "status",
        "list",
        "show pnpm",
        "context",
        "search pnpm",
        "completions bash",
        "proposals list",
        "adapt list",
        "prompts stats",
    ] {
        assert_eq!(listed(command), [true, false, false, false], "{command}");
        let flags = "--dry-run --session s1 --allow-secret";
        assert_eq!(terminal.run(&format!("{command} {flags}")).code, 0, "{command}");
        assert_eq!(terminal.run(&format!("{flags} {command}")).code, 0, "{command}");
    }
    assert_eq!(listed("check"), [true, true, true, false]);
    assert_eq!(listed("proposals add"), [true; 4]);
}

#[test]
fn relative_paths_start_from_the_folder_of_dash_c() {
    let terminal = Terminal::new();
    terminal.write("p/steps.json", r#"[{"op": "observe", "text": "Pin the toolchain"}]"#);
    terminal.write("p/in.md", "- Seal handler classes | confidence: 0.9\n");
    for command in ["debrief steps.json", "import in.md"] {
        assert_eq!(terminal.run(&format!("-C p {command}")).code, 0, "{command}");
    }
    assert_eq!(terminal.json("-C p list")["entries"].as_array().unwrap().len(), 2);
    assert_eq!(terminal.json("-C missing list")["error"]["code"], "no-project");
}

#[test]
fn common_options_may_stand_anywhere_even_with_a_command_s_name_as_their_value() {
    let terminal = Terminal::new();
    for command in ["adapt --json list", "--json adapt list", "--session status adapt list --json"]
    {
        assert_eq!(terminal.run(command).stdout, "{\"adaptations\":[]}\n", "{command}");
    }
    assert_eq!(terminal.run("adapt deploy list").code, 2);
}
