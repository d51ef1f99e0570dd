//! Sorts the calls in transcripts into their sessions, for the learner of fixes.

use foldhash::HashMap;
use instinct_hosts::{
    tool::Action,
    transcript::{Ending, PastCall},
};

use crate::learn::fixes::{Attempt, Ended, Session};

/// Each session under its host's id. A subagent's transcript may add to its parent's session.
#[derive(Default)]
pub(crate) struct Commands {
    sessions: Vec<(String, Session)>,
    places: HashMap<String, usize>,
}

impl Commands {
    /// `path` stands in for the id of a session that has none.
    pub(super) fn add(&mut self, path: &str, past: PastCall) {
        if past.call.actions.is_empty() {
            return;
        }
        let session = self.session(past.session.as_deref().unwrap_or(path));
        if let Some(time) = past.time {
            session.on(time.day());
        }
        for action in past.call.actions {
            match (action, &past.ending) {
                (Action::Shell { command, .. }, Ending::Worked) => {
                    session.ran(Attempt { command, outcome: Ended::Worked });
                }
                (Action::Shell { command, .. }, Ending::Failed { error }) => {
                    let outcome = Ended::Failed { error: error.clone() };
                    session.ran(Attempt { command, outcome });
                }
                (Action::Shell { command, .. }, Ending::Doubtful { output }) => {
                    let outcome = Ended::Doubtful { output: output.clone() };
                    session.ran(Attempt { command, outcome });
                }
                (Action::Write { .. } | Action::Delete { .. }, ending) if !ending.is_failure() => {
                    session.edited();
                }
                _ => {}
            }
        }
    }

    fn session(&mut self, id: &str) -> &mut Session {
        let place = *self.places.entry(id.into()).or_insert_with(|| {
            self.sessions.push((id.into(), Session::default()));
            self.sessions.len() - 1
        });
        &mut self.sessions[place].1
    }

    /// In the order in which they were first seen.
    pub(crate) fn into_sessions(self) -> Vec<(String, Session)> {
        self.sessions
    }
}
