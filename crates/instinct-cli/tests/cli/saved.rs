//! Settings and requests, in the ways that people and editors save them.

use serde_json::Value;

use crate::terminal::Terminal;

type Form = (&'static str, fn(&str) -> Vec<u8>);

const FORMS: &[Form] = &[
    ("BOM", |text| format!("\u{feff}{text}").into()),
    ("UTF-16LE", |text| utf16(text, u16::to_le_bytes)),
    ("UTF-16BE", |text| utf16(text, u16::to_be_bytes)),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("no final newline", |text| text.trim_end().into()),
    ("trailing spaces", |text| text.replace('\n', "  \n").into()),
    ("no-break spaces", |text| text.replace(' ', "\u{a0}").into()),
    ("upper-case keys", |text| {
        let word = |word: &str| if word.contains(':') { word.to_uppercase() } else { word.into() };
        text.split_inclusive([' ', '\n']).map(word).collect::<String>().into()
    }),
];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

/// What `command` answers, which is the same for each form of the file, and for `reordered`.
fn in_each_form(path: &str, [text, reordered]: [&str; 2], command: &str) -> Value {
    let answer = |bytes: Vec<u8>| {
        let terminal = Terminal::new();
        terminal.write("record", r#"{"type": "Fix", "original": "Login"}"#);
        terminal.write(path, bytes);
        terminal.json(command)
    };
    let clean = answer(text.into());
    for (name, form) in FORMS {
        assert_eq!(answer(form(text)), clean, "{name}");
    }
    assert_eq!(answer(reordered.into()), clean);
    clean
}

#[test]
fn settings() {
    let texts = ["format: pipe\npaths:\n  pipe: a.md\n", "paths:\n  pipe: a.md\nformat: pipe\n"];
    let answer = in_each_form(".claude/instinct.yaml", texts, "observe Backfill");
    assert_eq!(answer["entries"][0]["path"], "a.md");
}

#[test]
fn learning_config() {
    let texts = [
        "{\n  \"learning_settings\": {\"pattern_storage\": \"mine.md\"},\n  \"enabled\": true\n}\n",
        r#"{"enabled": true, "learning_settings": {"pattern_storage": "mine.md"}}"#,
    ];
    let answer =
        in_each_form(".claude/config/learning-config.json", texts, "prompts record record");
    assert!(answer.to_string().contains("mine.md"), "{answer}");
}

#[test]
fn debriefs() {
    let texts = [
        "{\"commands\": [\n  {\"op\": \"observe\", \"text\": \"Quote\\\"é\\\\\"} \n]}\n",
        r#"[{"text": "Quote\"é\\", "op": "observe"}]"#,
    ];
    let answer = in_each_form("debrief", texts, "debrief debrief");
    assert!(answer.to_string().contains(r#""Quote\"é\\""#), "{answer}");
}

#[test]
fn prompt_records() {
    let texts = [
        "{\n  \"type\": \"Fix\",\n  \"original\": \"Login\"\n}\n",
        r#"{"original": "Login", "type": "Fix"}"#,
    ];
    let answer = in_each_form("record", texts, "prompts record record");
    assert!(answer.to_string().contains("prompt-patterns.md"), "{answer}");
}

#[test]
fn findings() {
    let lines = |line: &str| ["a", "b", "c"].map(|file| line.replace('F', file)).concat();
    let text = lines("{\"text\": \"Unwrapping\", \"file\": \"F.rs\"}\n");
    let reordered = lines("{\"file\": \"F.rs\", \"text\": \"Unwrapping\"}\n");
    let answer = in_each_form("review", [&text, &reordered], "findings review");
    assert_eq!(answer["entries"][0]["text"], "Avoid: Unwrapping");
}
