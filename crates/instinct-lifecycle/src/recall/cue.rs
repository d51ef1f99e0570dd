//! What an agent is told unasked, at the moments that a host reports.

use std::time::Duration;

use instinct_core::Id;

use super::{
    Context, MOST_FOR_A_HOST, Query,
    context::{self, reminder},
    shown::Shown,
};
use crate::{
    learn::reflect,
    model::{at::At, error::Error, kinds::Kinds},
    project::Project,
    store::{
        Checkout, discover, fs,
        load::{self, Docs},
    },
};

/// The user is waiting, so a busy store is read and left unwritten.
const PATIENCE: Duration = Duration::from_millis(250);

/// The labels under which a session remembers entries, write-ups of errors, and cues.
const TOLD: &str = "told";
const EXPLAINED: &str = "explained";
const HEARD: &str = "heard";

/// A moment in an agent's session.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cue {
    /// A new session starts, and is counted.
    Start,
    /// The agent has lost what it was told, or is a subagent: it needs the context afresh.
    Restart,
    /// The user typed this.
    Prompt(String),
    /// The user typed this, in a host that can tell its agent nothing in reply.
    Overheard(String),
    /// A tool call failed with this output.
    Failure(String),
}

/// What to tell the agent at a cue, if anything. It remembers what the session has been told.
pub(crate) fn recall(store: &Checkout, cue: &Cue, at: &At) -> Result<Option<Context>, Error> {
    let store = &Checkout { lock_timeout: store.lock_timeout.min(PATIENCE), ..store.clone() };
    let in_use = store.is_project && discover::holds_store(store.top());
    if in_use && *cue == Cue::Start {
        _ = crate::store::transact::transact(store, Kinds::default(), at, |project| {
            let mut draft = crate::project::draft::Draft::open(project, Kinds::default(), at)?;
            crate::rules::session::start(&mut draft);
            draft.finish()
        });
    }
    let docs = if in_use && !store.dry_run { Docs::Cached } else { Docs::Parsed };
    let project = load::read_with(store, Kinds::ALL, docs)?;
    if !in_use && project.lessons().next().is_none() {
        return Ok(None);
    }
    #[cfg(feature = "learn")]
    let reminder = match cue {
        Cue::Prompt(prompt) | Cue::Overheard(prompt) if in_use => {
            reflect::overhear(store, prompt, &project, at)
        }
        _ => None,
    };
    let area = if in_use { Some(&store.area) } else { store.user_area() };
    let session = at.session.as_deref().filter(|_| !store.dry_run);
    let shown = area.zip(session).and_then(|(area, id)| Shown::open(area, id, store.lock_timeout));
    let told = answer(&project, cue, &mut shown.unwrap_or_default(), at);
    #[cfg(feature = "learn")]
    let told = Context { text: told.text + &reminder.unwrap_or_default(), ..told };
    Ok(Some(told).filter(|told| !told.text.is_empty() && !matches!(cue, Cue::Overheard(_))))
}

fn answer(project: &Project, cue: &Cue, shown: &mut Shown, at: &At) -> Context {
    let ids = |shown: &Shown, label| shown.under(label).map(Id::named).collect::<Vec<_>>();
    let (label, told) = match cue {
        Cue::Start | Cue::Restart => {
            shown.clear();
            (
                TOLD,
                context::context(
                    project,
                    &Query::default().budget(context::budget(project).min(MOST_FOR_A_HOST)),
                    at,
                ),
            )
        }
        Cue::Prompt(prompt) => {
            let digest = fs::hash(prompt.as_bytes());
            if shown.under(HEARD).last() == Some(&digest) {
                return Context::default();
            }
            shown.remember(HEARD, [digest.as_str()]);
            (
                TOLD,
                reminder::remind(
                    project,
                    prompt,
                    &[ids(shown, TOLD), ids(shown, EXPLAINED)].concat(),
                    at,
                ),
            )
        }
        Cue::Overheard(_) => return Context::default(),
        // Having seen its title is no reason to keep the answer to an error back.
        Cue::Failure(error) => {
            (EXPLAINED, reminder::explain(project, error, &ids(shown, EXPLAINED), at))
        }
    };
    shown.remember(label, told.entries.iter().map(|entry| entry.id.as_str()));
    #[cfg(feature = "learn")]
    let told = super::defaults::offer(project, cue, shown, told);
    told
}
