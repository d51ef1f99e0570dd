use crate::terminal::Terminal;

fn user() -> Terminal {
    let terminal = Terminal::in_git();
    terminal.git("init --quiet ../other");
    let home = terminal.path("").with_file_name("global");
    terminal.with("INSTINCT_HOME", home.to_str().unwrap())
}

#[test]
fn a_personal_rule_is_told_in_every_project_and_stays_out_of_their_files() {
    let terminal = user();
    assert_eq!(
        terminal.json("correct --global 'Answer me in German'")["entries"][0]["scope"],
        "global"
    );
    let again = terminal.json("-C ../other correct --global 'Answer me in German'");
    assert_eq!(again["entries"][0]["corrected"], 2);
    assert!(terminal.run("-C ../other context").stdout.contains("## Rules\n- "));

    terminal.run("correct 'Answer me in French' --replace German");
    assert!(terminal.read("../global/rules.md").contains("French"));
    assert!(terminal.read("../global/rules-archive.md").contains("German"));
    assert_eq!(terminal.git("status --porcelain"), "");
    terminal.run("undo");
    assert!(terminal.run("-C ../other context").stdout.contains("German"));
    assert_eq!(terminal.json("check")["diagnostics"], serde_json::json!([]));
}

#[test]
fn a_personal_rule_stands_in_for_none_of_the_teams() {
    let terminal = user();
    terminal.run("observe 'Pin the toolchain'");
    terminal.run("correct --global 'Pin the toolchain'");
    terminal.run("sweep");
    assert_eq!(terminal.json("list --kind instinct")["entries"][0]["text"], "Pin the toolchain");
    assert_eq!(terminal.json("correct 'Pin the toolchain'")["entries"][0]["scope"], "project");
}

#[test]
fn a_teams_rule_can_be_made_personal() {
    let terminal = user();
    terminal.run("correct 'Answer me in German'");
    terminal.run("correct --global 'Answer me in German' --replace German");
    let rules = &terminal.json("list --kind rule")["entries"];
    assert_eq!(rules.as_array().unwrap().len(), 1);
    assert_eq!(rules[0]["scope"], "global");
}
