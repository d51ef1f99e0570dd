//! What an agent is told unasked, at the moments that a host reports.

use std::time::Duration;

use instinct_hosts::{
    Host,
    hook::{Cue, HookCall},
};
use instinct_md::{Dialect, visible};
use instinct_text::signal::own_words;

#[cfg(feature = "guards")]
use super::guarding;
use super::{Context, agent::Agent};
use crate::{
    model::{at::At, error::Error},
    store::{Checkout, area::Area, nested::Nested},
};

/// The user is waiting, so a busy store is read and left unwritten.
const LOCK_TIMEOUT: Duration = Duration::from_millis(250);
/// How long lessons that have no vector yet are embedded for.
const EMBEDDING_AT_START: Duration = Duration::from_millis(1500);
/// Enough for a usual file of rules, should no session have started since it was written.
const EMBEDDING_AT_PROMPT: Duration = Duration::from_millis(600);

/// The JSON that answers a host's call. An error only leaves the agent untold.
pub(crate) fn hook(store: &Checkout, call: &HookCall, at: &At) -> String {
    let cue = call.cue();
    if cue.is_none() && call.finished_tool().is_none() || is_second_copy(store, call) {
        return call.reply(None);
    }
    let at = At { session: at.session.clone().or_else(|| call.session()), ..at.clone() };
    let store = &impatient(store);
    #[cfg(feature = "guards")]
    if let Some(Cue::BeforeTool(tool)) = cue {
        return guarding::before_tool(store, call, tool, &at).unwrap_or_else(|| call.reply(None));
    }
    let mut told = Vec::new();
    #[cfg(feature = "guards")]
    if matches!(cue, Some(Cue::AfterTool(_) | Cue::Failure(_))) {
        told.extend(guarding::deferred(store, &at));
    }
    let recalled = cue.and_then(|cue| recall(store, cue, Some(call.host()), &at).ok()?);
    #[cfg(feature = "learn")]
    told.extend(crate::learn::fixes::after_tool(store, call, recalled.is_some(), &at));
    told.extend(recalled.map(|context| context.text));
    if told.is_empty() {
        call.reply(None)
    } else {
        call.reply(Some(&visible_lines(&told.join("\n"))))
    }
}

/// Each line has a source of its own, so what one leaves open must not swallow the next.
pub(super) fn visible_lines(text: &str) -> String {
    text.split('\n').map(visible).collect::<Vec<_>>().join("\n")
}

fn is_second_copy(store: &Checkout, call: &HookCall) -> bool {
    let text_of = |area: &Area, path: &str| Some(area.read(path, Dialect::Prose)?.text().into());
    let in_home = |path: &str| {
        let user = store.user.as_ref()?;
        text_of(&user.area, user.folders.host_folder(path)?.as_str())
    };
    call.is_second_copy(&|path| text_of(&store.area, path), &in_home)
}

fn impatient(store: &Checkout) -> Checkout {
    let lock_timeout = store.lock_timeout.min(LOCK_TIMEOUT);
    Checkout { lock_timeout, embedding_time: Some(Duration::ZERO), ..store.clone() }
}

/// Tool calls come too often to load a model for.
fn embedding_time(cue: &Cue) -> Duration {
    match cue {
        Cue::Start => EMBEDDING_AT_START,
        Cue::Prompt(_) | Cue::Overheard(_) => EMBEDDING_AT_PROMPT,
        _ => Duration::ZERO,
    }
}

/// What to tell the agent at a cue, if anything. It remembers what the session has been told, and
/// leaves out the rules that `host` loads by itself.
pub(crate) fn recall(
    store: &Checkout,
    cue: &Cue,
    host: Option<Host>,
    at: &At,
) -> Result<Option<Context>, Error> {
    // These are the business of guards, and come too often to load the project for.
    if matches!(cue, Cue::BeforeTool(_) | Cue::AfterTool(_)) {
        return Ok(None);
    }
    if *cue == Cue::TurnEnd {
        #[cfg(feature = "learn")]
        return Ok(super::turn_end::ask(&impatient(store), at));
        #[cfg(not(feature = "learn"))]
        return Ok(None);
    }
    let typed = as_typed(cue);
    let cue = typed.as_ref().unwrap_or(cue);
    let embedding_time = Some(embedding_time(cue));
    let nested = nested(store, cue);
    let store = &Checkout { nested, embedding_time, ..impatient(store) };
    let mut told = Agent { store, host, at }.tell(cue)?;
    told.text = visible_lines(&told.text);
    Ok(if told.text.is_empty() { None } else { Some(told) })
}

/// A prompt's cue, without what a host or a file put into it.
fn as_typed(cue: &Cue) -> Option<Cue> {
    match cue {
        Cue::Prompt(prompt) => Some(Cue::Prompt(own_words(prompt))),
        Cue::Overheard(prompt) => Some(Cue::Overheard(own_words(prompt))),
        _ => None,
    }
}

/// Only the start of a session pays for a walk of the project, and a dry run, which keeps no list.
fn nested(store: &Checkout, cue: &Cue) -> Nested {
    match (store.notebook().cloned(), cue) {
        (Some(area), Cue::Start) => Nested::WalkAndKeep(area),
        (Some(area), _) => Nested::Kept(area),
        (None, Cue::Start | Cue::Restart) => Nested::Walk,
        (None, _) if store.dry_run => Nested::Walk,
        (None, _) => Nested::Skip,
    }
}
