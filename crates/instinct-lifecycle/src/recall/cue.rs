//! What an agent is told unasked, at the moments that a host reports.

use std::time::Duration;

use instinct_core::Id;
use instinct_hosts::{
    Host,
    hook::{Cue, HookCall, MAX_CONTEXT},
};
use instinct_md::{Dialect, visible};
use instinct_text::signal::own_words;

#[cfg(feature = "learn")]
use super::correction;
#[cfg(feature = "learn")]
use super::defaults;
#[cfg(feature = "guards")]
use super::guarding;
use super::{
    Context, Query,
    context::{self, reminder},
    shown::{Label, Shown},
};
use crate::{
    model::{at::At, error::Error, kinds::Kinds, outcome::Outcome},
    project::{
        Project,
        draft::Draft,
        files::Log,
        recall_log::{Occasion, Recall},
        sources::loaded::Loaded,
    },
    rules::session,
    store::{
        Checkout, area::Area, fs, load::Docs, log, nested::Nested, transact::transact,
        work_trees::borrowed,
    },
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
    let has_store = store.has_store();
    let notebook = store.notebook();
    let embedding_time = Some(embedding_time(cue));
    let store = &Checkout { nested: nested(notebook, cue), embedding_time, ..impatient(store) };
    if has_store && *cue == Cue::Start {
        _ = count_session(store, at);
    }
    let docs = if has_store && !store.dry_run { Docs::Cached } else { Docs::Parsed };
    let project = borrowed::read(store, Kinds::ALL, docs)?;
    let folder = store.area.name(&store.folder).unwrap_or_default();
    let loaded = host.map(|host| Loaded::by(host, &folder, &project)).unwrap_or_default();
    let about_correction: Option<String> = match cue {
        #[cfg(feature = "learn")]
        Cue::Prompt(prompt) | Cue::Overheard(prompt) => {
            correction::ask(store, prompt, &project, at)
        }
        _ => None,
    };
    let has_nothing_to_add = !has_store && project.lessons().all(|lesson| loaded.has(&lesson));
    if has_nothing_to_add && about_correction.is_none() {
        return Ok(None);
    }
    if *cue == Cue::Start && notebook.is_some() {
        // The prompts to come will find these in the cache.
        let entries: Vec<_> = project.lessons().map(|lesson| lesson.entry).collect();
        project.layout.meaning.vectors(&entries);
    }
    let mut shown = open_shown(store, notebook, at).unwrap_or_default();
    let is_repeat = matches!(cue, Cue::Prompt(prompt) if was_just_heard(&shown, prompt));
    let count = |lessons: &[Id], occasion| count_recalls(store, lessons, occasion, at);
    let mut told = match cue {
        Cue::Start | Cue::Restart => at_start(&project, host, &loaded, &mut shown, at),
        Cue::Forgotten => {
            shown.remember(Label::Forgotten, [""]);
            return Ok(None);
        }
        Cue::Prompt(prompt) if shown.under(Label::Forgotten).next().is_some() => {
            let mut told = at_start(&project, host, &loaded, &mut shown, at);
            let more = at_prompt(&project, prompt, &loaded, &mut shown, &count, at);
            told.text += &more.text;
            told.entries.extend(more.entries);
            told
        }
        Cue::Prompt(prompt) => at_prompt(&project, prompt, &loaded, &mut shown, &count, at),
        Cue::Failure(error) => at_failure(&project, error, &mut shown, &count, at),
        // The host cannot pass a reply on.
        _ => return Ok(None),
    };
    told.text.extend(about_correction.filter(|_| !is_repeat));
    told.text = visible_lines(&told.text);
    if store.skips_freeing {
        std::mem::forget(project);
    }
    Ok(if told.text.is_empty() { None } else { Some(told) })
}

/// Notes that the lessons were needed today.
fn count_recalls(store: &Checkout, lessons: &[Id], occasion: Occasion, at: &At) {
    let ids = lessons.iter().cloned();
    let recalls: Vec<_> = ids.map(|lesson| Recall { day: at.today(), lesson, occasion }).collect();
    log::append(store, Log::Recalls, &recalls);
}

/// A prompt's cue, without what a host or a file put into it.
fn as_typed(cue: &Cue) -> Option<Cue> {
    match cue {
        Cue::Prompt(prompt) => Some(Cue::Prompt(own_words(prompt))),
        Cue::Overheard(prompt) => Some(Cue::Overheard(own_words(prompt))),
        _ => None,
    }
}

/// A host may run two copies of the hook for one prompt.
fn was_just_heard(shown: &Shown, prompt: &str) -> bool {
    shown.under(Label::Heard).last() == Some(&fs::hash(prompt.as_bytes()))
}

fn count_session(store: &Checkout, at: &At) -> Result<Outcome, Error> {
    transact(store, Kinds::default(), at, |project| {
        let mut draft = Draft::open(project, Kinds::default(), at)?;
        session::start(&mut draft);
        draft.finish()
    })
}

/// Only the start of a session pays for a walk of the project.
fn nested(notebook: Option<&Area>, cue: &Cue) -> Nested {
    match (notebook.cloned(), cue) {
        (Some(area), Cue::Start) => Nested::WalkAndKeep(area),
        (Some(area), _) => Nested::Kept(area),
        (None, Cue::Start | Cue::Restart) => Nested::Walk,
        (None, _) => Nested::Skip,
    }
}

fn open_shown(store: &Checkout, notebook: Option<&Area>, at: &At) -> Option<Shown> {
    Shown::open(notebook?, at.session.as_deref()?, store.lock_timeout)
}

fn at_start(
    project: &Project,
    host: Option<Host>,
    loaded: &Loaded<'_>,
    shown: &mut Shown,
    at: &At,
) -> Context {
    shown.clear();
    let within =
        |budget: usize| context::context(project, &Query::default().budget(budget), loaded, at);
    let mut budget = context::budget(project).min(MAX_CONTEXT);
    let mut told = within(budget);
    // The budget is in characters, which may take several bytes each.
    let max_bytes = host.and_then(Host::max_context_bytes).unwrap_or(usize::MAX);
    while told.text.len() > max_bytes && budget > 0 {
        budget = budget.min(told.text.chars().count()) * max_bytes / told.text.len();
        told = within(budget);
    }
    shown.remember(Label::Told, ids_in(&told));
    told
}

fn at_prompt(
    project: &Project,
    prompt: &str,
    loaded: &Loaded<'_>,
    shown: &mut Shown,
    count: &dyn Fn(&[Id], Occasion),
    at: &At,
) -> Context {
    if was_just_heard(shown, prompt) {
        return Context::default();
    }
    shown.remember(Label::Heard, [fs::hash(prompt.as_bytes()).as_str()]);
    let known: Vec<_> =
        shown.under(Label::Told).chain(shown.under(Label::Explained)).map(Id::named).collect();
    let reminder::Reminder { told, mut known } =
        reminder::remind(project, prompt, &known, loaded, at);
    shown.remember(Label::Told, ids_in(&told));
    known.retain(|id| shown.under(Label::CalledUp).all(|counted| counted != id.as_str()));
    shown.remember(Label::CalledUp, ids_in(&told).chain(known.iter().map(Id::as_str)));
    count(&ids_of(&told), Occasion::Prompt);
    count(&known, Occasion::Known);
    #[cfg(feature = "learn")]
    let told = defaults::offer(project, prompt, shown, told);
    told
}

fn at_failure(
    project: &Project,
    error: &str,
    shown: &mut Shown,
    count: &dyn Fn(&[Id], Occasion),
    at: &At,
) -> Context {
    // An agent that was told only a write-up's title still needs its fix.
    let explained: Vec<_> = shown.under(Label::Explained).map(Id::named).collect();
    let told = reminder::explain(project, error, &explained, at);
    shown.remember(Label::Explained, ids_in(&told));
    count(&ids_of(&told), Occasion::Failure);
    told
}

fn ids_of(context: &Context) -> Vec<Id> {
    context.entries.iter().map(|entry| entry.id.clone()).collect()
}

fn ids_in(context: &Context) -> impl Iterator<Item = &str> {
    context.entries.iter().map(|entry| entry.id.as_str())
}
