//! What a program's run amounts to.

use instinct_core::{Confidence, Event};
use serde_json::Value;

/// How a program ended, and the last of what it printed.
pub(super) struct Run {
    pub(super) end: End,
    pub(super) stdout: String,
    pub(super) stderr: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Exited(i32),
    TimedOut,
    NotStarted,
}

/// What an evaluator printed on its last line.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) pass: bool,
    pub(super) score: Confidence,
}

impl Verdict {
    pub(super) fn event(self) -> Event {
        if self.pass { Event::Passed(self.score) } else { Event::Failed(self.score) }
    }
}

/// Why an attempt has no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Mishap {
    #[error("timed out")]
    TimedOut,
    #[error("could not be started")]
    NotStarted,
    #[error("crashed with status {0}")]
    Crashed(i32),
    #[error("did not end its output with {{\"pass\": bool, \"score\": 0-100}}")]
    NoVerdict,
    #[error("reported a syntax error")]
    Syntax,
    #[error("was killed for memory")]
    Memory,
    #[error("touched .env or node_modules/")]
    TouchedProtected,
}

/// A shell reports death by a signal as this plus its number.
pub(super) const SIGNALLED: i32 = 128;
const KILLED: i32 = SIGNALLED + 9;

impl Run {
    /// An evaluator may exit with an error to go with a failure, but not with a pass.
    pub(super) fn verdict(&self) -> Result<Verdict, Mishap> {
        match (self.status()?, self.stated()) {
            (0, stated) => stated.ok_or(Mishap::NoVerdict),
            (1..SIGNALLED, Some(verdict)) if !verdict.pass => Ok(verdict),
            (status, _) => Err(Mishap::Crashed(status)),
        }
    }

    pub(super) fn as_step(&self) -> Result<(), Mishap> {
        let output = self.output().to_lowercase();
        let says = |phrases: [&str; 2]| phrases.iter().any(|phrase| output.contains(phrase));
        match self.status()? {
            0 => Ok(()),
            KILLED => Err(Mishap::Memory),
            _ if says(["out of memory", "memoryerror"]) => Err(Mishap::Memory),
            _ if says(["syntax error", "syntaxerror"]) => Err(Mishap::Syntax),
            status => Err(Mishap::Crashed(status)),
        }
    }

    pub(super) fn output(&self) -> String {
        format!("{}\n{}", self.stderr, self.stdout)
    }

    fn status(&self) -> Result<i32, Mishap> {
        match self.end {
            End::Exited(status) => Ok(status),
            End::TimedOut => Err(Mishap::TimedOut),
            End::NotStarted => Err(Mishap::NotStarted),
        }
    }

    fn stated(&self) -> Option<Verdict> {
        let line = self.stdout.trim_end().lines().next_back()?.trim_start_matches('\u{feff}');
        let stated: Value = serde_json::from_str(line).ok()?;
        let score = stated["score"].as_f64().filter(|score| (0.0..=100.0).contains(score))?;
        let score = Confidence::from_hundredths(score.round() as u8)?;
        Some(Verdict { pass: stated["pass"].as_bool()?, score })
    }
}

/// Whether a step must leave this path alone.
pub(super) fn is_protected(path: &str) -> bool {
    let path = path.to_lowercase();
    path.split('/').any(|part| matches!(part, ".env" | "node_modules") || part.starts_with(".env."))
}
