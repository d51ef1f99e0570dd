//! Any input to the hook gets a JSON object in reply.

#![no_main]

use instinct_lifecycle::{Cue, HookCall};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let call = HookCall::parse(text, None);
    match call.cue() {
        Some(Cue::Prompt(text) | Cue::Failure(text)) => instinct_fuzz::recalls(text),
        _ => instinct_fuzz::recalls(text),
    }
    let reply = call.reply(call.session().as_deref());
    assert!(serde_json::from_str::<serde_json::Value>(&reply).unwrap().is_object());
});
