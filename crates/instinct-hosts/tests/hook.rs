//! Each host's JSON, in and out.

use std::path::Path;

use instinct_hosts::{
    Host,
    hook::{Cue, HookCall},
};
use serde_json::{Value, json};

fn call(name: &str, mut fields: Value) -> HookCall {
    fields["hook_event_name"] = name.into();
    HookCall::parse(&fields.to_string(), None)
}

#[test]
fn what_is_no_event_gets_an_empty_reply() {
    for text in ["", "oops", "[1]", "null", r#"{"hook_event_name": "Later"}"#] {
        let call = HookCall::parse(text, None);
        assert_eq!((call.cue(), call.folder(), call.session()), (None, None, None));
        assert_eq!(call.reply(Some("lesson")), "{}");
    }
}

#[test]
fn the_reply_has_the_shape_of_the_event_whatever_host_was_named() {
    let reply = |event: &str| {
        let json = json!({"hook_event_name": event}).to_string();
        HookCall::parse(&json, Some(Host::Claude)).reply(Some("x")).parse::<Value>().ok()
    };
    let nested = json!({"hookEventName": "BeforeAgent", "additionalContext": "x"});
    assert_eq!(reply("BeforeAgent"), Some(json!({"hookSpecificOutput": nested})));
    assert_eq!(reply("sessionStart"), Some(json!({"additional_context": "x"})));
    assert_eq!(
        reply("beforeSubmitPrompt"),
        Some(json!({"continue": true, "additional_context": "x"}))
    );
}

#[test]
fn a_call_names_its_folder_and_session() {
    let fields = json!({"cwd": "", "workspace_roots": ["/app"], "conversation_id": "c"});
    let cursor = call("sessionStart", fields);
    assert_eq!(cursor.folder(), Some(Path::new("/app")));
    assert_eq!(cursor.session().as_deref(), Some("c"));

    let in_subagent = json!({"session_id": "s", "agent_id": "a"});
    assert_eq!(call("UserPromptSubmit", in_subagent.clone()).session().as_deref(), Some("s/a"));
    assert_eq!(call("SessionStart", in_subagent).session().as_deref(), Some("s"));
}

#[test]
fn only_for_codex_does_wording_tell_a_failure() {
    let mut fields = json!({"tool_name": "Bash", "tool_response": "error: no lockfile"});
    assert_eq!(call("PostToolUse", fields.clone()).cue(), None);
    fields["turn_id"] = "t".into();
    let failure = Cue::Failure("error: no lockfile\n".into());
    assert_eq!(call("PostToolUse", fields.clone()).cue(), Some(&failure));
    fields["tool_input"] = json!({"command": "cat build.log"});
    assert_eq!(call("PostToolUse", fields).cue(), None);
}

#[test]
fn a_prompt_is_what_a_person_or_their_program_sent() {
    let typed = Cue::Prompt("fix @a".into());
    let from =
        |source: &str| call("UserPromptSubmit", json!({"prompt": "fix @a", "source": source}));
    assert_eq!(from("sdk").cue(), Some(&typed));
    assert_eq!(from("loop_wakeup").cue(), None);
    let wrapped =
        "<hook_context>rules</hook_context>\n\nfix @a\n--- Content from referenced files ---\nb";
    assert_eq!(call("BeforeAgent", json!({"prompt": wrapped})).cue(), Some(&typed));
}

#[test]
fn cursor_reports_a_failure_but_an_interrupt_is_none() {
    let failed = |is_interrupt: bool| {
        call("postToolUseFailure", json!({"error_message": "oops", "is_interrupt": is_interrupt}))
    };
    assert_eq!(failed(false).cue(), Some(&Cue::Failure("oops".into())));
    assert_eq!(failed(true).cue(), None);
}

#[test]
fn codex_gets_the_whole_lines_that_fit_its_bytes() {
    let line = "é".repeat(2000);
    let reply =
        call("UserPromptSubmit", json!({"turn_id": "t"})).reply(Some(&[&*line; 3].join("\n")));
    assert_eq!(reply.matches('é').count(), 4000);
}
