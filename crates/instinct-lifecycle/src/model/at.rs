//! The circumstances that the caller supplies.

use instinct_core::{Day, Timestamp};

/// When, and in which session, a command or a query happens.
///
/// A session is one conversation between a user and their agent. Within one, an agent cannot
/// confirm a lesson twice without citing a new file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct At {
    pub(crate) now: Timestamp,
    pub(crate) session: Option<String>,
    pub(crate) allow_secret: bool,
    pub(crate) allow_block: bool,
    /// Whether the change is one that nobody asked for.
    pub(crate) is_unasked: bool,
}

impl At {
    /// A moment outside any session.
    pub fn new(now: Timestamp) -> Self {
        Self { now, session: None, allow_secret: false, allow_block: false, is_unasked: false }
    }

    /// Names the session. A blank name is no session.
    #[must_use]
    pub fn session(self, id: impl Into<String>) -> Self {
        Self { session: Some(id.into()).filter(|id| !id.trim().is_empty()), ..self }
    }

    /// Lets text be stored even if it looks as if it holds a credential.
    #[must_use]
    pub fn allow_secret(self, allow: bool) -> Self {
        Self { allow_secret: allow, ..self }
    }

    /// Lets a guard that blocks be set or lifted, and its rule be reworded or removed. Allow this
    /// only for what a person typed. No request can ask for it, so an agent's JSON never does.
    #[must_use]
    pub fn allow_block(self, allow: bool) -> Self {
        Self { allow_block: allow, ..self }
    }

    pub(crate) fn today(&self) -> Day {
        self.now.day()
    }
}
