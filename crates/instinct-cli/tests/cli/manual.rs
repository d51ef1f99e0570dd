//! The manual's examples print what it shows, and its links lead somewhere.

use std::{
    env, fs, iter,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use crate::terminal::Terminal;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

/// Types the page's `console` blocks into bash, and compares all that each line prints.
fn follow(page: &str, terminal: &Terminal) {
    let programs = Path::new(env!("CARGO_BIN_EXE_instinct")).parent().unwrap().to_owned();
    let others = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(iter::once(programs).chain(env::split_paths(&others))).unwrap();
    for block in page.split("```console").skip(1) {
        for step in block.split("```").next().unwrap().split("\n$ ").skip(1) {
            let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
            let mut bash = terminal.program("bash");
            let output = bash.env("PATH", &path).args(["-c", line]).output().unwrap();
            assert!(output.status.success(), "{line}: {output:?}");
            let printed = String::from_utf8(output.stdout).unwrap();
            assert_eq!(printed.trim_end(), shown.trim_end(), "{line}");
        }
    }
}

#[test]
fn the_readme_shows_what_its_commands_print_and_what_the_agent_reads() {
    let (terminal, readme) = (Terminal::in_git(), read(&root().join("README.md")));
    follow(&readme, &terminal);

    let call = json!({
        "hook_event_name": "PreToolUse",
        "session_id": "s1",
        "tool_name": "Bash",
        "tool_input": {"command": "cd web && npm i zod"},
    });
    let reply = terminal.run_with_input("hook --host claude", call.to_string()).stdout;
    let reply = &serde_json::from_str::<Value>(&reply).unwrap()["hookSpecificOutput"];
    assert_eq!(reply["permissionDecision"], "deny");
    let reason = reply["permissionDecisionReason"].as_str().unwrap();
    assert!(readme.contains(&format!("```text\n{reason}\n```")), "{reason}");
}

#[test]
fn the_concepts_take_a_guess_to_a_rule() {
    let terminal = Terminal::new();
    follow(&read(&root().join("docs/concepts.md")), &terminal);
    assert!(terminal.read("MEMORY.md").contains("Seal handler classes"));
}

/// The lines outside code fences.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    page.split("\n```").step_by(2).flat_map(str::lines)
}

/// What GitHub calls a heading's anchor.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}

/// The targets of the links outside code.
fn links(page: &str) -> impl Iterator<Item = &str> {
    let text = prose(page).flat_map(|line| line.split('`').step_by(2));
    text.flat_map(|text| text.split("](").skip(1)).filter_map(|rest| rest.split(')').next())
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
    let is_named = |line: &str| line.starts_with('#') && anchor(line) == fragment;
    target.exists() && (fragment.is_empty() || prose(&read(&target)).any(is_named))
}

#[test]
fn every_page_is_in_the_readme_and_every_link_leads_somewhere() {
    let readme = root().join("README.md");
    let files = fs::read_dir(root().join("docs")).unwrap().map(|file| file.unwrap().path());
    let pages: Vec<_> = files.filter(|file| file.extension().is_some_and(|e| e == "md")).collect();
    for page in &pages {
        let link = format!("docs/{}", page.file_name().unwrap().to_str().unwrap());
        assert!(links(&read(&readme)).any(|found| found == link), "the README lacks {link}");
    }

    let mut broken = Vec::new();
    for page in pages.iter().chain([&readme]) {
        for link in links(&read(page)) {
            if !link.starts_with("https://") && !leads_somewhere(page, link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
