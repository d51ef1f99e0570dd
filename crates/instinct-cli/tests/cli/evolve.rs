use insta::assert_snapshot;

use crate::terminal::Terminal;

fn project(categories: &[&str]) -> Terminal {
    let lessons = "- Name tests after behaviour | confidence: 0.9 | seen: 5 | last: 2026-06-01\n\
        - Build fixtures with the factory | confidence: 0.7 | seen: 3 | because: rows stay valid\n\
        - Freeze the clock | confidence: 0.8 | seen: 4 | when: a test reads {the time} --- ever\n";
    let terminal = Terminal::new();
    let sections: Vec<_> = categories.iter().map(|name| format!("## {name}\n{lessons}")).collect();
    terminal.write(".claude/instincts.md", sections.join("\n"));
    terminal
}

#[test]
fn a_group_is_listed_and_drafted_once() {
    assert_snapshot!(project(&["Testing"]).transcript(
        "evolve
         evolve --as convention --dry-run
         evolve --as skill --dry-run
         evolve --as skill
         evolve --as skill
         evolve --category Naming --json
         evolve --as poem"
    ));
}

#[test]
#[ignore = "needs `agentskills`, from the Python package skills-ref; .ci/run installs it"]
fn drafted_skills_pass_agentskills_validate() {
    let long = "very long ".repeat(150);
    let categories =
        ["Testing", "Тесты", "测试", "a --- b: {c} \"d\" \\", "2026", "null", "con", "🎉", &long];
    let terminal = project(&categories);
    let outcome = terminal.json("evolve --as skill");
    let skills = outcome["changed"].as_array().unwrap();
    assert_eq!(skills.len(), categories.len());
    for skill in skills {
        let folder = skill.as_str().unwrap().strip_suffix("/SKILL.md").unwrap();
        let run = terminal.program("agentskills").args(["validate", folder]).output().unwrap();
        assert!(run.status.success(), "{folder}: {}", String::from_utf8_lossy(&run.stderr));
    }
}

#[test]
fn copies_are_one_member() {
    let terminal = Terminal::new();
    let copies = "## Tooling\n\
        - Use pnpm over npm | confidence: 0.7\n\
        - Use pnpm over npm | confidence: 0.7\n\
        - Always use pnpm over npm. | confidence: 0.9\n\
        - Pin the toolchain | confidence: 0.7\n";
    terminal.write(".claude/instincts.md", copies);
    assert_eq!(terminal.json("evolve")["groups"], serde_json::json!([]));
    terminal.write(".claude/instincts.md", format!("{copies}- Lint first | confidence: 0.8\n"));
    let outcome = terminal.json("evolve");
    assert_eq!(outcome["groups"][0]["ids"].as_array().unwrap().len(), 3);
    assert_eq!(outcome["groups"][0]["confidence"], 0.8);
    assert_eq!(outcome["entries"][0]["text"], "Always use pnpm over npm.");
}
