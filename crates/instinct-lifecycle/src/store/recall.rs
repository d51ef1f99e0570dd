//! What an agent is told unasked, at the moments that a host reports.

use std::time::Duration;

use instinct_core::Id;

use super::{Store, discover, fs, git::Git, load::Docs, shown::Shown};
use crate::{
    at::At,
    command::Command,
    error::Error,
    kinds::Kinds,
    query::{Context, MOST_FOR_A_HOST, Query},
    snapshot::Snapshot,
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

impl Store {
    /// What to tell the agent at a cue, if anything. It remembers what the session has been told.
    ///
    /// It starts no process, waits a quarter of a second at most for a lock, and creates nothing in
    /// a project that has no store. Whatever cannot be written is left unwritten. Docs may come from
    /// a cache, so the diagnostics have all their errors but may lack their warnings.
    ///
    /// # Errors
    /// As for [`Self::read`].
    pub fn recall(&self, cue: &Cue, at: &At) -> Result<Option<Context>, Error> {
        let store = self.clone().lock_timeout(self.lock_timeout.min(PATIENCE));
        let in_use = self.is_project && discover::holds_store(self.top());
        if in_use && *cue == Cue::Start {
            _ = store.run([Command::StartSession], at);
        }
        let docs = if in_use && !self.dry_run { Docs::Cached } else { Docs::Parsed };
        let snapshot = store.read_with(Kinds::ALL, docs)?;
        if !in_use && snapshot.lessons().next().is_none() {
            return Ok(None);
        }
        #[cfg(feature = "learn")]
        let reminder = match cue {
            Cue::Prompt(prompt) | Cue::Overheard(prompt) if in_use => {
                store.overhear(prompt, &snapshot, at)
            }
            _ => None,
        };
        let area = if in_use { Some(&self.project) } else { self.user_area() };
        let session = at.session.as_deref().filter(|_| !self.dry_run);
        let shown =
            area.zip(session).and_then(|(area, id)| Shown::open(area, id, store.lock_timeout));
        let told = answer(&snapshot, cue, &mut shown.unwrap_or_default(), at);
        #[cfg(feature = "learn")]
        let told = Context { text: told.text + &reminder.unwrap_or_default(), ..told };
        Ok(Some(told).filter(|told| !told.text.is_empty() && !matches!(cue, Cue::Overheard(_))))
    }

    /// The files that git shows as changed or new, for a [`Query`]. Outside git there are none.
    pub fn changed_files(&self) -> Vec<String> {
        let status = [
            "--no-optional-locks",
            "status",
            "--porcelain",
            "-z",
            "--no-renames",
            "--untracked-files=all",
        ];
        let lines = Git(self.top()).paths(status).unwrap_or_default();
        // Our own files change all the time, and say nothing about the work.
        lines
            .iter()
            .filter_map(|line| line.get(3..))
            .filter(|path| !path.starts_with(".claude/"))
            .map(Into::into)
            .collect()
    }
}

fn answer(snapshot: &Snapshot, cue: &Cue, shown: &mut Shown, at: &At) -> Context {
    let ids = |shown: &Shown, label| shown.under(label).map(Id::named).collect::<Vec<_>>();
    let (label, told) = match cue {
        Cue::Start | Cue::Restart => {
            shown.clear();
            (
                TOLD,
                snapshot
                    .context(&Query::default().budget(snapshot.budget().min(MOST_FOR_A_HOST)), at),
            )
        }
        Cue::Prompt(prompt) => {
            let digest = fs::hash(prompt.as_bytes());
            if shown.under(HEARD).last() == Some(&digest) {
                return Context::default();
            }
            shown.remember(HEARD, [digest.as_str()]);
            (TOLD, snapshot.remind(prompt, &[ids(shown, TOLD), ids(shown, EXPLAINED)].concat(), at))
        }
        Cue::Overheard(_) => return Context::default(),
        // Having seen its title is no reason to keep the answer to an error back.
        Cue::Failure(error) => (EXPLAINED, snapshot.explain(error, &ids(shown, EXPLAINED), at)),
    };
    shown.remember(label, told.entries.iter().map(|entry| entry.id.as_str()));
    #[cfg(feature = "learn")]
    let told = super::defaults::offer(snapshot, cue, shown, told);
    told
}
