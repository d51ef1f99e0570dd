//! Commands that record something new.

use clap::Subcommand;
use instinct_lifecycle::{
    Command, Confidence, Correct, DiscoveryKind, Format, Guard, Log, Observe,
};

use crate::args::{GuardFlags, value};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Capture {
    /// Add a guess, or confirm the same one
    #[command(
        after_help = "Example:\n  instinct observe \"Backfill first\" --when \"adding a NOT NULL column\" --file db/0042.sql"
    )]
    Observe {
        /// What to do, in one sentence
        text: String,
        /// What to file it under, such as "Code Style" or Testing
        #[arg(long)]
        category: Option<String>,
        /// When it applies
        #[arg(long, value_name = "TRIGGER")]
        when: Option<String>,
        /// Why it holds
        #[arg(long, value_name = "REASON")]
        because: Option<String>,
        /// Write it as pipe, coach or frontmatter, not as the project usually does
        #[arg(long, value_parser = value::<Format>)]
        format: Option<Format>,
        /// The id and file name of a front-matter instinct
        #[arg(long)]
        id: Option<String>,
        /// The first confidence of a front-matter instinct, from 0.3 to 0.9
        #[arg(long, value_parser = value::<Confidence>)]
        confidence: Option<Confidence>,
        /// The user said so themselves
        #[arg(long)]
        endorsed: bool,
        /// It holds in all of your projects
        #[arg(long)]
        global: bool,
        /// Where it was seen; each file is one sighting
        #[arg(long = "file", value_name = "PATH")]
        files: Vec<String>,
    },
    /// Store a correction as a rule, at once
    #[command(
        after_help = "Example:\n  instinct correct \"Read reports from the replica\" --because \"the primary is sized for writes\""
    )]
    Correct {
        /// The general rule behind the correction
        rule: String,
        /// Why it holds
        #[arg(long, value_name = "REASON")]
        because: Option<String>,
        /// What to file it under
        #[arg(long)]
        category: Option<String>,
        /// The instinct that led to the mistake
        #[arg(long, value_name = "REF")]
        against: Option<String>,
        /// The rule whose place it takes
        #[arg(long, value_name = "REF")]
        replace: Option<String>,
        /// Keep it as a personal rule, for all your projects and out of the team's files
        #[arg(long)]
        global: bool,
        #[command(flatten)]
        guard: GuardFlags,
    },
    /// Record a discovery
    #[command(
        after_help = "Example:\n  instinct log gotcha \"The queue redelivers after 30 seconds\" --resolution \"Extend the lease\""
    )]
    Log {
        /// bug-root-cause, architecture-decision, gotcha, performance-discovery, pattern-found or external-service
        #[arg(value_parser = value::<DiscoveryKind>)]
        kind: DiscoveryKind,
        /// The finding, in one line
        title: String,
        /// What happened
        #[arg(long, allow_hyphen_values = true)]
        body: Option<String>,
        /// A file concerned
        #[arg(long = "file", value_name = "PATH")]
        files: Vec<String>,
        /// What to do about it
        #[arg(long)]
        resolution: Option<String>,
    },
}

impl From<Capture> for Command {
    fn from(capture: Capture) -> Self {
        match capture {
            Capture::Observe {
                text,
                category,
                when,
                because,
                format,
                id,
                confidence,
                endorsed,
                global,
                files,
            } => {
                let mut observe = Observe::new(text).endorsed(endorsed).global(global).files(files);
                (observe.category, observe.when, observe.because) = (category, when, because);
                (observe.format, observe.id, observe.confidence) = (format, id, confidence);
                observe.into()
            }
            Capture::Correct { rule, because, category, against, replace, global, guard } => {
                let mut correct = Correct::new(rule).global(global);
                (correct.because, correct.category) = (because, category);
                (correct.against, correct.replace) = (against, replace);
                let (guard, catches) = guard.split();
                if guard != Guard::default() {
                    correct = correct.guard(guard);
                }
                correct.catches(catches).into()
            }
            Capture::Log { kind, title, body, files, resolution } => {
                let mut log = Log::new(kind, title).files(files);
                (log.body, log.resolution) = (body, resolution);
                log.into()
            }
        }
    }
}
