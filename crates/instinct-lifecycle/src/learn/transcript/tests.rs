use serde_json::{Value, json};

use super::*;

const SAID: &str = "no, use the replica";

fn user(content: impl Into<Value>) -> Value {
    json!({"type": "user", "sessionId": "s1", "message": {"content": content.into()}})
}

fn with(mut line: Value, key: &str, value: impl Into<Value>) -> Value {
    line[key] = value.into();
    line
}

fn file(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\r\n")).collect()
}

/// The lines where the correction was found, and how many were skipped.
fn found(text: &(impl AsRef<[u8]> + ?Sized)) -> (Vec<usize>, usize) {
    let (text, mut total) = (text.as_ref(), 0);
    let reading = Reader::default().read("t.jsonl", text, &mut |bytes| total = bytes).unwrap();
    assert_eq!(total, text.len() as u64);
    assert!(reading.signals.iter().all(|s| s.quote == SAID && s.path == "t.jsonl"));
    (reading.signals.iter().map(|s| s.line).collect(), reading.summary.skipped)
}

#[test]
fn machine_turns_are_passed_over() {
    let text = file(&[
        with(user(SAID), "type", "assistant"),
        with(user(SAID), "isMeta", true),
        with(user(SAID), "isSidechain", true),
        with(user(SAID), "isCompactSummary", true),
        with(user(SAID), "origin", json!({"kind": "task-notification"})),
        user(json!([{"type": "tool_result", "content": SAID}])),
        user(format!("<command-name>/x</command-name>\n{SAID}")),
        user(format!("<system-reminder>\n{SAID}\n</system-reminder>")),
        user(format!("<ide_selection>x\n{SAID}</ide_selection>\n{SAID}")),
    ]);
    assert_eq!(found(&text), (vec![9], 0));
}

#[test]
fn each_host_is_read_and_each_turn_once() {
    let blocks = json!([{"type": "text", "text": format!("<user_query>\n{SAID}\n</user_query>")}]);
    let text = file(&[
        with(user(SAID), "uuid", "a"),
        with(user(SAID), "uuid", "a"),
        json!({"type": "attachment", "attachment": {"type": "queued_command", "prompt": SAID}}),
        json!({"type": "response_item", "payload": {"role": "user", "content": SAID}}),
        json!({"type": "event_msg", "payload": {"type": "user_message", "message": SAID}}),
        json!({"role": "user", "message": {"content": blocks}}),
    ]);
    assert_eq!(found(&format!("\u{feff}{text}")), (vec![1, 3, 5, 6], 0));
}

#[test]
fn bad_lines_are_counted() {
    let text = format!("oops\n\n{{\"type\":\"new\"}}\n{}\n{{\"type\":\"us", user(SAID));
    assert_eq!(found(&text), (vec![4], 3));
}

#[test]
fn a_huge_line_keeps_its_words_or_is_skipped() {
    let image = json!({"type": "image", "data": "é\"\\ ".repeat(400_000)});
    let text = file(&[user(json!([image, {"type": "text", "text": SAID}]))]);
    assert_eq!(found(&format!("{}\n{text}", "[".repeat(5 << 20))), (vec![2], 1));
}

#[test]
fn utf16_reads_like_utf8() {
    // In UTF-16, `Ċ` holds the byte of a line feed.
    let text = format!("\u{feff}{}oops", file(&[user("Ċ🎉".repeat(20_000)), user(SAID)]));
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let file: Vec<_> = text.encode_utf16().flat_map(bytes).collect();
        assert_eq!(found(&file), (vec![2], 1));
        assert_eq!(found(&file[..file.len() - 1]), (vec![2], 1));
        assert_eq!(found(&file[..2]), (vec![], 0));
    }
}

#[test]
fn a_turn_that_was_cut_inside_an_emoji_is_read() {
    let text = file(&[user(format!("{SAID}\n\n> log HALF"))]).replace("HALF", r"\ud83d");
    assert_eq!(found(&text), (vec![1], 0));
}

#[test]
fn a_last_line_is_read_though_half_a_character_follows_it() {
    let text = format!("\u{feff}{}\n", user(SAID));
    let file: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(found(&file[..file.len() - 1]), (vec![1], 0));
}

#[test]
fn bookkeeping_lines_are_not_counted_as_skipped() {
    let kinds = ["file-history-snapshot", "attachment", "event_msg", "turn_context", "turn_ended"];
    assert_eq!(found(&file(&kinds.map(|kind| json!({"type": kind})))), (vec![], 0));
}

#[test]
fn a_transcript_without_a_prompt_says_so() {
    let notice = |text: &str| {
        let reading = Reader::default().read("t.jsonl", text.as_bytes(), &mut |_| {}).unwrap();
        not_understood("t.jsonl", reading.summary).map(|notice| notice.message)
    };
    assert!(notice("{\"new\": 1}").unwrap().starts_with("Nothing in t.jsonl was understood"));
    assert!(notice("{\"type\": \"event_msg\"}").unwrap().starts_with("No prompt of the user's"));
    assert_eq!(notice(&file(&[user("hello")])), None);
}
