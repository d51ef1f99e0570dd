//! What a lesson forbids, in a form that a program can check.

use serde::{Deserialize, Serialize};

use crate::kind::words;

words! {
    /// What a guard does to a call that it matches, from the least to the most.
    GuardLevel, "guard level" {
        /// The call runs, and the agent is told the lesson.
        Remind = "remind",
        /// The call is refused, and runs if the agent repeats it.
        Pause = "pause",
        /// The call is always refused. Only a rule may block.
        Block = "block",
    }
}

/// The calls that would break a lesson. The patterns are plain text here, and are checked where
/// they are matched.
///
/// ```
/// use instinct_core::{Guard, GuardLevel};
///
/// let guard = Guard::default().command("npm install|i|add").level(GuardLevel::Remind);
/// assert_eq!(guard.command.as_deref(), Some("npm install|i|add"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Guard {
    /// A shell command: the program, then its subcommand and flags. `a|b` gives alternatives, and
    /// `*` is a wildcard.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// A glob of the files that may not be written or deleted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// A regular expression for lines that may not be added. With `path`, both must match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
    /// Commands or paths that are exempt.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub except: Vec<String>,
    /// What happens on a match. By default, that follows from the lesson's strength.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<GuardLevel>,
}

impl Guard {
    /// Sets the command pattern.
    #[must_use]
    pub fn command(self, pattern: impl Into<String>) -> Self {
        Self { command: Some(pattern.into()), ..self }
    }

    /// Sets the glob of paths.
    #[must_use]
    pub fn path(self, glob: impl Into<String>) -> Self {
        Self { path: Some(glob.into()), ..self }
    }

    /// Sets the regular expression for added lines.
    #[must_use]
    pub fn content(self, regex: impl Into<String>) -> Self {
        Self { content: Some(regex.into()), ..self }
    }

    /// Adds an exemption.
    #[must_use]
    pub fn except(mut self, pattern: impl Into<String>) -> Self {
        self.except.push(pattern.into());
        self
    }

    /// Sets the level.
    #[must_use]
    pub fn level(self, level: GuardLevel) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Each part that is set, after its name, such as `("level", "pause")`.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let targets =
            [("command", &self.command), ("path", &self.path), ("content", &self.content)];
        let targets =
            targets.into_iter().filter_map(|(name, value)| Some((name, value.as_deref()?)));
        let exemptions = self.except.iter().map(|pattern| ("except", pattern.as_str()));
        targets.chain(exemptions).chain(self.level.map(|level| ("level", level.as_str())))
    }

    /// Whether both watch for the same thing, whatever their levels and exemptions.
    #[doc(hidden)]
    pub fn has_same_target(&self, other: &Self) -> bool {
        self.command == other.command && self.path == other.path && self.content == other.content
    }

    /// Whether it asks for [`GuardLevel::Block`].
    #[doc(hidden)]
    pub fn blocks(&self) -> bool {
        self.level == Some(GuardLevel::Block)
    }
}
