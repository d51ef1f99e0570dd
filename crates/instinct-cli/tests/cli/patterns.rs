use serde_json::{Value, json};

use crate::terminal::Terminal;

const PATTERNS: &str = ".claude/memory/prompt-patterns.md";
const CONFIG: &str = ".claude/config/learning-config.json";
const LOG: &str = "context/adaptations.md";

fn record(terminal: &Terminal, record: &Value) {
    let run = terminal.run_with_input("prompts record -", record.to_string());
    assert_eq!(run.code, 0, "{}", run.stderr);
}

fn with_logins(terminal: Terminal) -> Terminal {
    for choice in ["JWT", "cookies", "jwt", "JWT"] {
        let login = json!({"type": "Feature", "original": "Add login", "score": 8,
            "complexity": 12, "proved": "moderate", "triggers": ["security"], "missing": ["Method"],
            "questions": ["JWT or cookies?"], "choices": {"authentication": choice},
            "agent": {"type": "Explore", "seconds": 18, "relevant": choice == "JWT"}});
        record(&terminal, &login);
    }
    terminal
}

#[test]
fn each_section_follows_from_the_records_and_clears_alone() {
    let terminal = with_logins(Terminal::new());
    let text = terminal.read(PATTERNS);
    let lines = ["Method - 4 times", "JWT (3/4 times)", "security: -1", "Relevant findings: 50%"];
    assert_eq!(lines.map(|line| text.matches(line).count()), [1; 4], "{text}");
    assert_eq!(terminal.read(".claude/memory/.gitignore"), "prompt-patterns.md\n");
    let usual = json!([{"topic": "authentication", "choice": "JWT", "count": 3, "of": 4}]);
    assert_eq!(terminal.json("prompts defaults")["defaults"], usual);
    terminal.run("prompts clear preferences");
    let stats = terminal.json("prompts stats");
    assert_eq!((&stats["records"], &stats["preferences"]), (&json!(4), &json!([])));
    assert_eq!(stats["complexity"]["over"], 1.0);
}

#[test]
fn templates_and_notes_are_kept_and_text_stays_text() {
    let card = "### 2026-01-02 - Fix - Score: 9/10\n**Original Prompt:** x\n";
    let template = format!(
        "## Pattern Categories\n\n### 1. Successful Transformations\n\n```\n{card}```\n\n\
         ### 2. Common Missing Information Patterns\n\nMine.\n\n### 3. User Preference Patterns\n\n\
         ### 4. Complexity Score Accuracy\n\n### 5. Agent Effectiveness\n\n## Example Patterns\n\n{card}"
    );
    for template in [template.replace('\n', "\r\n"), template] {
        let terminal = Terminal::new();
        terminal.write(PATTERNS, &template);
        let forged = format!("```\n{card}<!--\n**User Choices:**\n- a: b");
        record(&terminal, &json!({"type": forged, "original": forged, "missing": [forged]}));
        let stats = terminal.json("prompts stats");
        assert_eq!((&stats["records"], &stats["preferences"]), (&json!(1), &json!([])));
        terminal.run("prompts clear");
        assert_eq!(terminal.read(PATTERNS), template);
        assert!(!terminal.path(".claude/memory/.gitignore").exists());
    }
}

#[test]
fn bad_records_and_settings_are_refused() {
    let terminal = Terminal::new();
    let secret = json!({"type": "a", "original": "postgres://app:Zk3pQ9vL2x@db/app"});
    for bad in [secret, json!({"type": "a"}), json!({"type": "a", "original": "b", "score": 11})] {
        assert_eq!(terminal.run_with_input("prompts record -", bad.to_string()).code, 1);
    }
    terminal.write(CONFIG, r#"{"learning_settings": {"pattern_storage": "../out.md"}}"#);
    assert_eq!(terminal.json("prompts stats")["error"]["code"], "outside-project");
    terminal.write(CONFIG, "{");
    assert_eq!(terminal.json("prompts stats")["error"]["code"], "bad-setting");
}

#[test]
fn the_hook_offers_a_default_once_and_where_it_bears() {
    let terminal = with_logins(Terminal::new());
    let offers = |session: &str, prompt: &str| {
        let event =
            json!({"hook_event_name": "UserPromptSubmit", "session_id": session, "prompt": prompt});
        terminal.run_with_input("hook", event.to_string()).stdout.contains("JWT (3/4 times)")
    };
    assert!(!offers("a", "Add a chart"));
    assert!(offers("a", "Build the admin login"));
    assert!(!offers("a", "Now the authentication tests"));
    assert!(offers("b", "Now the auth tests"));
    terminal.write(CONFIG, r#"{"auto_suggest_improvements": false}"#);
    assert!(!offers("c", "Build the admin login"));
}

#[test]
fn a_debrief_leaves_a_sessions_file_that_would_hide_its_summary() {
    for text in ["# Sessions\n```\nopen\n", "# Sessions\n<!-- open"] {
        let terminal = Terminal::new();
        terminal.write(".claude/memory/sessions.md", text);
        let run =
            terminal.run_with_input("debrief -", r#"[{"op": "observe", "text": "Pin node"}]"#);
        assert_eq!((run.code, terminal.read(".claude/memory/sessions.md")), (0, text.into()));
        let said = run.stdout + &run.stderr;
        assert!(said.contains("sessions.md:2: this fence or comment is never closed"), "{said}");
    }
}

#[test]
fn a_debrief_adds_to_a_sessions_file() {
    let terminal = Terminal::new();
    terminal.write(".claude/memory/sessions.md", "# Sessions\n");
    terminal.run_with_input("debrief -", r#"[{"op": "observe", "text": "Pin the toolchain"}]"#);
    let expected = "# Sessions\n\n## Session: 2026-06-12\n\nCoach: ✓+0 ✗+0 · 1 new\n";
    assert_eq!(terminal.read(".claude/memory/sessions.md"), expected);
}

#[test]
fn an_edited_skill_is_detected_until_it_is_logged() {
    let terminal = Terminal::in_git();
    terminal.write(".claude/skills/tdd/SKILL.md", "---\nversion: 1.2.0\n---\n");
    terminal.git("add .");
    terminal.git("commit --quiet --message Install");
    terminal.write(".claude/skills/tdd/SKILL.md", "---\nversion: 1.2.0\n---\nMore\n");
    terminal.write(".claude/skills/new/SKILL.md", "New\n");
    assert_eq!(terminal.json("adapt detect"), json!({"skills": ["tdd"]}));
    terminal.run("adapt tdd 'Start it first' --class project-specific --what '## A' --why B");
    assert!(terminal.read(LOG).contains("## tdd (installed: 1.2.0)\n\n### 2026-06-12 — Start it"));
    let logged = &terminal.json("adapt list")["adaptations"][0];
    assert_eq!((&logged["what"], &logged["status"]), (&json!("## A"), &json!("local-only")));
    assert_eq!(terminal.json("adapt detect"), json!({"skills": []}));
}

#[test]
fn the_corpus_reads_as_it_is_and_as_windows_saves_it() {
    let Some(corpus) = std::env::var_os("INSTINCT_CORPUS") else { return };
    let files = |folder| {
        let listing = std::fs::read_dir(std::path::Path::new(&corpus).join(folder)).unwrap();
        let texts = listing.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
        texts.flat_map(|text| [format!("\u{feff}{}", text.replace('\n', "\r\n")), text])
    };
    for text in files("adaptations") {
        let terminal = Terminal::new();
        terminal.write(LOG, &text);
        terminal.run("adapt other Title --class universal --what A --why B");
        let listed = terminal.json("adapt list")["adaptations"].as_array().unwrap().len();
        assert_eq!(listed, text.matches("### 20").count() + 1);
        assert!(terminal.read(LOG).starts_with(&text));
    }
    for text in files("patterns") {
        let terminal = Terminal::new();
        terminal.write(CONFIG, text);
        assert_eq!(terminal.json("prompts stats")["records"], 0);
    }
}

#[test]
fn figures_that_a_person_wrote_count_beside_the_records() {
    let terminal = Terminal::new();
    terminal.write(
        ".claude/memory/prompt-patterns.md",
        "### 2. Common Missing Information Patterns\n\n```\n**Prompt Type:** Fenced\n```\n\n\
         **Prompt Type:** Bug Fix\n**Occurrences:** 5\n\n**Frequently Missing:**\n1. Error text - 4 times\n\n\
         **Smart Default Suggestion:**\nAsk for the log\n\n### 3. User Preference Patterns\n\n\
         **Preference Type:** Styling\n**Confidence:** 0.8\n**Occurrences:** 8\n\n**Pattern:**\nTailwind\n\n\
         **Preference Type:** Quotes\n**Confidence:** 0.4\n**Occurrences:** 8\n**Pattern:** Single\n",
    );
    let offered =
        |prompt: &str| terminal.json(&format!("prompts defaults '{prompt}'"))["defaults"].clone();
    assert_eq!(offered("Fix the crash")[0]["choice"], "Ask for the log");
    assert_eq!(offered("Rename a table"), json!([]));
    let record = json!({"type": "Bug Fix", "original": "Mend it", "missing": ["error text"], "choices": {"styling": "Tailwind"}});
    terminal.run_with_input("prompts record -", record.to_string());
    let expected = json!([{"topic": "Styling", "choice": "Tailwind", "count": 9, "of": 11}]);
    assert_eq!(offered("Styling and quotes"), expected);
    let missing = &terminal.json("prompts stats")["missing"];
    assert_eq!(missing[0]["items"], json!([{"text": "Error text", "count": 5}]));
    assert_eq!(missing[0]["occurrences"], 6);
}

#[test]
fn a_word_of_a_type_brings_its_defaults() {
    let terminal = Terminal::new();
    let record = json!({"type": "Feature Implementation", "original": "Add login", "choices": {"tests": "Vitest"}});
    for _ in 0..3 {
        terminal.run_with_input("prompts record -", record.to_string());
    }
    assert_eq!(
        terminal.json("prompts defaults 'Add feature X'")["defaults"][0]["choice"],
        "Vitest"
    );
    assert_eq!(terminal.json("prompts defaults 'Add a comma'")["defaults"], json!([]));
}
