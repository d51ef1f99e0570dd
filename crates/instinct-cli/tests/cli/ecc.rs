//! Instincts that everything-claude-code and its kin keep.

use serde_json::Value;

use crate::terminal::Terminal;

const ECC: &str = "../.local/share/ecc-homunculus";
/// The id of `github.com/acme/widgets`.
const WIDGETS: &str = "f60ecdb16e5e";

fn instinct(text: &str, more: &str) -> String {
    format!("---\ntrigger: when building\nconfidence: 0.8\n{more}\n---\n\n## Action\n{text}\n")
}

fn keep_for(terminal: &Terminal, id: &str, text: &str) {
    terminal.write(&format!("{ECC}/projects/{id}/instincts/personal/{id}.md"), instinct(text, ""));
}

fn id_of(source: &str) -> String {
    instinct_text::digest::hex(source, 6)
}

fn all(terminal: &Terminal, command: &str, list: &str, key: &str) -> Vec<String> {
    let text = |item: &Value| item[key].as_str().unwrap().to_owned();
    let mut all: Vec<_> =
        terminal.json(command)[list].as_array().unwrap().iter().map(text).collect();
    all.sort();
    all
}

fn texts(terminal: &Terminal, command: &str) -> Vec<String> {
    all(terminal, command, "entries", "text")
}

fn codes(terminal: &Terminal, command: &str) -> Vec<String> {
    all(terminal, command, "diagnostics", "code")
}

#[test]
fn the_id_follows_instead_of_and_the_written_url_still_matches() {
    let terminal = Terminal::in_git();
    terminal.git("remote add origin gh:acme/widgets");
    terminal.git("config --global url.https://github.com/.insteadOf gh:");
    keep_for(&terminal, WIDGETS, "Lint first");
    keep_for(&terminal, &id_of("gh/acme/widgets"), "Sort imports");
    assert_eq!(texts(&terminal, "list"), ["Lint first", "Sort imports"]);
    terminal.run("observe 'Pin the toolchain' --id pin --format frontmatter");
    assert!(terminal.read(".claude/instincts/pin.md").contains(WIDGETS));
}

#[test]
fn the_id_follows_included_configuration() {
    let terminal = Terminal::in_git();
    terminal.write(".git/more", "[remote \"origin\"]\nurl = git@github.com:Acme/Widgets.git\n");
    terminal.git("config include.path more");
    keep_for(&terminal, WIDGETS, "Lint first");
    assert_eq!(texts(&terminal, "list"), ["Lint first"]);
}

#[test]
fn an_ssh_alias_keeps_its_colon_and_its_case() {
    let terminal = Terminal::in_git();
    terminal.git("remote add origin work:Acme/Widgets.git");
    keep_for(&terminal, &id_of("work:Acme/Widgets"), "Lint first");
    assert_eq!(texts(&terminal, "list"), ["Lint first"]);
}

#[test]
fn a_work_tree_of_a_bare_repository_has_the_repositorys_id() {
    let terminal = Terminal::in_git();
    terminal.git("commit --quiet --allow-empty --message start");
    terminal.git("clone --quiet --bare . ../bare.git");
    terminal.git("-C ../bare.git remote remove origin");
    terminal.git("-C ../bare.git worktree add --quiet ../tree main");
    let listed = terminal.git("-C ../tree worktree list --porcelain");
    let first = listed.lines().next().unwrap().strip_prefix("worktree ").unwrap();
    keep_for(&terminal, &id_of(first), "Lint first");
    assert_eq!(texts(&terminal, "-C ../tree list"), ["Lint first"]);
}

#[test]
fn the_hook_starts_git_only_if_ecc_keeps_projects() {
    let terminal = Terminal::in_git();
    let trace = terminal.path("../trace");
    let terminal = terminal.with("GIT_TRACE", trace.to_str().unwrap());
    terminal.write(".claude/instincts/a.md", instinct("Lint first", ""));
    let start = || terminal.run_with_input("hook", r#"{"hook_event_name": "SessionStart"}"#);
    assert!(start().stdout.contains("Lint first"));
    assert!(!trace.exists());
    keep_for(&terminal, WIDGETS, "Sort imports");
    start();
    assert!(trace.exists());
}

#[test]
fn instincts_left_in_the_former_folder_get_a_notice() {
    let terminal = Terminal::in_git();
    std::fs::create_dir_all(terminal.path("../.claude/homunculus/instincts/personal")).unwrap();
    assert!(codes(&terminal, "check").is_empty());
    terminal.write("../.claude/homunculus/instincts/personal/a.md", instinct("Lint first", ""));
    assert_eq!(codes(&terminal, "check"), ["former-folder"]);
    assert_eq!(codes(&terminal, "status"), ["former-folder"]);
}

#[test]
fn retired_and_pending_instincts_are_no_advice() {
    for (path, key) in [
        ("homunculus/instincts/pending", ""),
        ("instincts/Archived/2025", ""),
        ("instincts", "flagged_for_removal: true"),
        ("instincts", "status: Deprecated"),
        ("instincts", "enabled: false"),
    ] {
        let terminal = Terminal::in_git();
        terminal.write(&format!(".claude/{path}/old.md"), instinct("Skip the header", key));
        let live = instinct("Lint first", "flagged_for_removal: false\nstatus: active");
        terminal.write(".claude/instincts/pending.md", live);
        let context = terminal.run("context").stdout;
        assert!(context.contains("Lint first") && !context.contains("Skip the"), "{path} {key}");
        assert_eq!(codes(&terminal, "check"), ["withheld"]);
        assert_eq!(texts(&terminal, "list --scope project"), ["Lint first", "Skip the header"]);
    }
}

#[test]
fn an_import_passes_over_a_retired_instinct() {
    let terminal = Terminal::in_git();
    let retired = instinct("Skip the header", "id: a\nflagged_for_removal: true");
    terminal.write("../theirs.md", retired + &instinct("Lint first", "id: b"));
    terminal.run("import ../theirs.md");
    assert_eq!(texts(&terminal, "list --scope project"), ["Lint first"]);
}

#[test]
fn a_projects_file_cannot_make_an_instinct_global() {
    let terminal = Terminal::in_git();
    terminal.write(".claude/instincts/a.md", instinct("Lint first", "scope: global"));
    terminal.write(&format!("{ECC}/instincts/personal/b.md"), instinct("Tag it", "scope: global"));
    assert_eq!(codes(&terminal, "check"), ["scope-ignored"]);
}
