//! When the hook stops reading.

use std::{io::Write, process::Stdio};

use crate::terminal::Terminal;

const EVENT: &str =
    r#" {"note": "} \" { \\ 丢≽", "more": {"a": [{}]}, "hook_event_name": "SessionStart"}"#;

/// Sends the bytes one at a time, and holds the stream open until the hook has ended.
fn answer_on_open_stream(bytes: &[u8]) -> String {
    let terminal = Terminal::in_git();
    terminal.write("MEMORY.md", "## Style\n- Indent with tabs\n");
    let mut command = terminal.program(env!("CARGO_BIN_EXE_instinct"));
    command.args(["hook", "--host", "claude"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stream = child.stdin.take().unwrap();
    let piece = if bytes.len() < 1000 { 1 } else { bytes.len() };
    for piece in bytes.chunks(piece) {
        _ = stream.write_all(piece);
    }
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_whole_event_is_answered_in_any_encoding() {
    let marked = format!("\u{feff}{EVENT}");
    for bytes in [
        EVENT.into(),
        [EVENT.as_bytes(), b"\n\xff{"].concat(),
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert!(answer_on_open_stream(&bytes).contains("Indent with tabs"), "{bytes:?}");
    }
}

#[test]
fn what_cannot_become_an_event_is_not_waited_for() {
    let oversized = EVENT.replace("丢", &"x".repeat(instinct_lifecycle::MAX_REQUEST));
    for bytes in [b"null".as_slice(), b"[1]", b"{\"a\": \"\xff", oversized.as_bytes()] {
        assert_eq!(answer_on_open_stream(bytes), "{}\n");
    }
}
