//! Commands about a lesson that is already there.

use std::process::ExitCode;

use clap::{Args, Subcommand};
use instinct_lifecycle::{self as library, BothHold, Command, Merge, Reword};

use crate::{
    app::App,
    args::{Target, Within},
    failure::Failure,
};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Evidence {
    /// The instinct held again
    #[command(after_help = "Example:\n  instinct confirm handler --file src/orders/handler.rs")]
    Confirm(Sighting),
    /// The instinct did not hold
    #[command(visible_alias = "violate")]
    Contradict(Sighting),
    /// The instinct held in part
    Mixed(Sighting),
    /// The user says that it holds
    Endorse(Sighting),
    /// The user says that it holds only sometimes
    Sometimes(Sighting),
    /// Reword a lesson to claim less; an instinct is scored afresh
    Narrow(Words),
    /// Reword a lesson, and keep its evidence
    Rewrite(Words),
    /// Join two instincts or rules, in the words of the first
    Merge {
        #[command(flatten)]
        kept: Target,
        /// The one that adds its evidence and goes to the archive
        #[arg(value_name = "OTHER")]
        with: String,
    },
    /// The user says that two lessons neither conflict nor repeat each other
    BothHold {
        #[command(flatten)]
        one: Target,
        /// The other lesson
        #[arg(value_name = "OTHER")]
        with: String,
    },
    /// Delete lessons, each named by its id or its whole text
    Forget {
        /// An id or the whole text; PATH:LINE only for one of several exact copies
        #[arg(value_name = "REF", required = true)]
        lessons: Vec<String>,
        #[command(flatten)]
        within: Within,
    },
}

#[derive(Debug, Args)]
pub(crate) struct Sighting {
    #[command(flatten)]
    target: Target,
    /// A remark to keep with the lesson
    #[arg(long)]
    note: Option<String>,
    /// Where it was seen; each file counts once
    #[arg(long = "file", value_name = "PATH")]
    files: Vec<String>,
}

#[derive(Debug, Args)]
pub(crate) struct Words {
    #[command(flatten)]
    target: Target,
    /// The new text
    #[arg(id = "new-text", value_name = "TEXT")]
    text: String,
    /// The new trigger, if that changes too
    #[arg(long, value_name = "TRIGGER")]
    when: Option<String>,
    /// The new reason, if that changes too
    #[arg(long, value_name = "REASON")]
    because: Option<String>,
}

impl From<Sighting> for library::Evidence {
    fn from(Sighting { target, note, files }: Sighting) -> Self {
        let mut evidence = Self::new(target).files(files);
        evidence.note = note;
        evidence
    }
}

impl From<Words> for Reword {
    fn from(Words { target, text, when, because }: Words) -> Self {
        let mut reword = Self::new(target, text);
        (reword.when, reword.because) = (when, because);
        reword
    }
}

impl Evidence {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        app.change(match self {
            Self::Confirm(seen) => Command::Confirm(seen.into()),
            Self::Contradict(seen) => Command::Contradict(seen.into()),
            Self::Mixed(seen) => Command::Mixed(seen.into()),
            Self::Endorse(seen) => Command::Endorse(seen.into()),
            Self::Sometimes(seen) => Command::Sometimes(seen.into()),
            Self::Narrow(words) => Command::Narrow(words.into()),
            Self::Rewrite(words) => Command::Rewrite(words.into()),
            Self::Merge { kept, with } => Merge::new(kept, with).into(),
            Self::BothHold { one, with } => BothHold::new(one, with).into(),
            Self::Forget { lessons, within } => {
                return app.curate(within.each(lessons, &Command::Forget));
            }
        })
    }
}
