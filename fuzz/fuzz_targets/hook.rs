//! Any input to the hook, through the binary's own reading of it.

#![no_main]
#![allow(dead_code)]

#[path = "../../crates/instinct-cli/src/hook/event.rs"]
mod event;
#[path = "../../crates/instinct-cli/src/hook/failure.rs"]
mod failure;

use instinct_lifecycle::{Cue, mend_surrogates};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(payload) = serde_json::from_str(&mend_surrogates(text)) else {
        return instinct_fuzz::recalls(text);
    };
    let event = event::Event::new(payload, None);
    if let Some(Cue::Prompt(text) | Cue::Failure(text)) = event.cue() {
        instinct_fuzz::recalls(&text);
    }
    assert!(event.reply(event.session()).is_object());
});
