//! What the hook keeps between calls never outlives the words that it came from.

use std::{
    fs::{self, File},
    path::PathBuf,
    thread,
    time::{Duration, SystemTime},
};

use serde_json::json;

use crate::{
    team::{run, team},
    terminal::Terminal,
};

const LESSONS: usize = 40;

fn write(terminal: &Terminal, n: usize, text: &str) {
    let file = format!("---\nid: lesson-{n}\nconfidence: 0.8\n---\n\n## Action\n{text}\n");
    terminal.write(&format!(".claude/homunculus/instincts/personal/{n}.md"), file);
}

/// What a new session is told at its start, and another on a prompt.
fn told(terminal: &Terminal, session: &str) -> [String; 2] {
    let prompt = "Install the storefront packages with pnpm";
    [("SessionStart", "start"), ("UserPromptSubmit", "prompt")].map(|(name, kind)| {
        let session = format!("{session}-{kind}");
        let event = json!({"hook_event_name": name, "session_id": session, "prompt": prompt});
        terminal.run_with_input("hook", event.to_string()).stdout
    })
}

#[test]
fn a_conflict_comes_and_goes_with_a_hand_edit() {
    let terminal = Terminal::new();
    for n in 0..LESSONS {
        write(&terminal, n, &format!("Keep table{n} beside view{n}"));
    }
    write(&terminal, 0, "Install the storefront packages with pnpm");
    let edits = [
        ("Never install the storefront packages with pnpm", true),
        ("Round the totals of an invoice on every line...", false),
        ("Never install the storefront packages with pnpm", true),
    ];
    for (round, (text, conflicts)) in edits.into_iter().enumerate() {
        write(&terminal, 7, text);
        let first = told(&terminal, &format!("first-{round}"));
        for answer in &first {
            assert!(answer.contains("[lesson-0]"), "{answer}");
            assert_eq!(answer.contains("conflicts with [lesson-7]"), conflicts, "{answer}");
        }
        assert_eq!(told(&terminal, &format!("again-{round}"))[1], first[1]);
    }
    assert!(terminal.path(".claude/.instinct/conflicts").is_file());
}

/// Lessons of every kind, with conflicts, scopes, comments, other scripts and a host's own file.
const LESSONS_OF_EVERY_KIND: &str = "\
correct 'Use pnpm for the storefront' --because 'see web/gone.json'
observe 'Never use pnpm for the storefront'
confirm 'Never use pnpm'
observe 'Call parseHeader before retry_policy in src/http/client.rs' --format coach --when fetching --because 'it is lazy'
observe 'Пиши миграции обратимыми, и 数据库迁移 тоже' --format frontmatter
observe 'Round the café invoice per line' --format frontmatter
correct 'Read reports from the replica' --because 'the primary is busy'
log gotcha 'Kafka rebalance stalls with E0502' --resolution 'raise the session timeout'";
const FILES: [(&str, &str); 5] = [
    ("web/AGENTS.md", "- Always lint the storefront with pnpm\n"),
    ("CLAUDE.md", "- Always sign the release tarball with cosign\n"),
    ("tasks/lessons.md", "- Never squash the vendor branch <!-- and leak the tarball --> twice\n"),
    (
        ".cursor/rules/sql.mdc",
        "---\nglobs: db/*.sql\n---\n- Always name the replica's foreign keys\n",
    ),
    (
        "docs/solutions/socket.md",
        "---\ntitle: Webhook socket hangs up\n---\n## Solution\nKeep the webhook socket alive.\n",
    ),
];
const TEXTS: [&str; 11] = [
    "Add a package to the storefront with pnpm",
    "Move parseHeader and retry_policy out of src/http/client.rs",
    "Сделай миграции обратимыми",
    "数据库迁移",
    "Round the cafe\u{301} invoice",
    "Build the reports on the replica, and name its foreign keys",
    "Kafka rebalance stalls with E0502",
    "Sign the release tarball with cosign",
    "Squash the vendor branch",
    "The webhook socket hangs up",
    "Make the title blue",
];

/// A dry run keeps no cache, and so reads the whole project.
#[test]
fn the_catalog_answers_as_the_whole_project_does() {
    for terminal in [Terminal::in_git(), team("")] {
        run(&terminal, LESSONS_OF_EVERY_KIND);
        for (path, text) in FILES {
            terminal.write(path, text);
        }
        let mut answers = String::new();
        for (round, change) in ["list", "both-hold 'Use pnpm for the storefront' 'Never use pnpm'"]
            .into_iter()
            .enumerate()
        {
            run(&terminal, change);
            for (n, text) in TEXTS.iter().enumerate() {
                for (host, name) in [
                    ("claude", "UserPromptSubmit"),
                    ("codex", "UserPromptSubmit"),
                    ("claude", "PostToolUseFailure"),
                ] {
                    let event = json!({
                        "hook_event_name": name, "session_id": format!("{round}-{n}-{host}"),
                        "prompt": text, "tool_name": "Bash", "error": text,
                    });
                    let [whole, cached] = ["--dry-run", ""].map(|flag| {
                        let command = format!("hook --host {host} {flag}");
                        terminal.run_with_input(&command, event.to_string()).stdout
                    });
                    assert_eq!(cached, whole, "{event}");
                    answers += &cached;
                }
            }
        }
        for told in [
            "conflicts with",
            "no longer exists",
            "parseHeader",
            "обратимыми",
            "café",
            "(only for db/*.sql)",
            "(only for web/**)",
            "session timeout",
            "cosign",
            "vendor branch twice",
            "socket alive",
        ] {
            assert!(answers.contains(told), "{told} in {answers}");
        }
        assert_eq!(catalogs(&terminal).len(), 2);
    }
}

fn catalogs(terminal: &Terminal) -> Vec<PathBuf> {
    let state = fs::read_dir(terminal.path(".claude/.instinct")).unwrap().flatten();
    let named = state.filter(|file| file.file_name().to_string_lossy().starts_with("catalog-"));
    named.map(|file| file.path()).collect()
}

#[test]
fn each_working_folder_has_a_catalog_until_it_is_too_old_to_be_read() {
    let terminal = Terminal::in_git();
    terminal.run("observe 'Keep the views small'");
    terminal.write("web/index.ts", "");
    terminal.write("api/index.ts", "");
    let prompt_in = |folder: &str| {
        let event = json!({"hook_event_name": "UserPromptSubmit", "session_id": folder,
            "prompt": "split this view", "cwd": terminal.path(folder)});
        // Files that have only just changed are no ground for a cache.
        for _ in 0..3 {
            terminal.run_with_input("hook", event.to_string());
            thread::sleep(Duration::from_millis(20));
        }
    };
    [".", "web"].into_iter().for_each(prompt_in);
    let [old, recent] = <[PathBuf; 2]>::try_from(catalogs(&terminal)).unwrap();
    File::open(&old).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();

    prompt_in("api");
    assert!(!old.exists() && recent.exists());
}

#[test]
fn a_change_that_git_brings_to_a_team_shows_at_once() {
    let terminal = team("observe 'Keep the views small'");
    run(&terminal, "correct 'Install the storefront packages with pnpm'");
    terminal.git("add --all");
    for (round, (git, is_told)) in
        [("status", true), ("stash", false), ("stash pop", true)].into_iter().enumerate()
    {
        terminal.git(git);
        for again in ["a", "b"] {
            let [_, on_prompt] = told(&terminal, &format!("{round}{again}"));
            assert_eq!(on_prompt.contains("pnpm"), is_told, "{git}: {on_prompt}");
        }
    }
}
