//! What each type of memory becomes.

use instinct_core::{DiscoveryKind, Scope};

use super::{admit::required, capture};
use crate::{
    model::{
        command::{Log, MemoryType, Observe, Remember},
        error::Error,
    },
    project::draft::Draft,
};

pub(crate) fn remember(draft: &mut Draft<'_>, memory: &Remember) -> Result<(), Error> {
    let text = required("content", &memory.content)?;
    let global = memory.scope == Some(Scope::Global);
    let observe = match memory.memory_type {
        MemoryType::Decision if !global => return capture::log(draft, &decision(&memory.content)),
        MemoryType::Decision => Observe::new(text).endorsed(true).category("Architecture"),
        MemoryType::Preference => Observe::new(text).endorsed(true),
        MemoryType::LearnedPattern => Observe::new(text),
    };
    capture::observe_as_it_is(draft, observe.global(global))
}

/// Its first line is its title.
fn decision(content: &str) -> Log {
    let log = |title| Log::new(DiscoveryKind::ArchitectureDecision, title);
    match content.trim().split_once('\n') {
        Some((title, body)) => log(title).body(body),
        None => log(content),
    }
}
