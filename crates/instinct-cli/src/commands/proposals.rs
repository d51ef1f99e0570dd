//! Reviewing what was proposed.

use std::process::ExitCode;

use clap::{Args, Subcommand};
use instinct_lifecycle::{
    Accept, Certainty, Chosen, Destination, ProposalType, Propose, Request, Topic, Triage,
};

use crate::{
    app::App,
    args::{unlisted_write_flags, value},
    failure::Failure,
};

#[derive(Debug, Args)]
#[command(after_help = "With no command, on a terminal, it walks through the pending proposals.")]
pub(crate) struct Reviewing {
    #[command(subcommand)]
    step: Option<Step>,
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Step {
    /// Show the pending proposals
    #[command(args = unlisted_write_flags())]
    List {
        /// Show what has been applied instead
        #[arg(long)]
        applied: bool,
    },
    /// Propose a lesson for review
    Add {
        /// What to do, in one sentence
        text: String,
        /// correction, convention, technique, workaround, workflow or preference
        #[arg(long = "type", value_name = "TYPE", value_parser = value::<ProposalType>)]
        kind: Option<ProposalType>,
        /// high, med or low [default: high]
        #[arg(long, value_name = "LEVEL", value_parser = value::<Certainty>)]
        confidence: Option<Certainty>,
        /// Why it holds
        #[arg(long, value_name = "REASON")]
        because: Option<String>,
        /// Where it should go, if not to its usual place
        #[arg(long, value_name = "DEST", value_parser = value::<Destination>)]
        to: Option<Destination>,
        /// The skill that it would change
        #[arg(long, value_name = "NAME")]
        skill: Option<String>,
    },
    /// Write proposals where they belong
    Accept {
        #[command(flatten)]
        which: Which,
        /// The words to write, if not its own
        #[arg(long = "as", value_name = "TEXT", conflicts_with = "all")]
        wording: Option<String>,
        /// memory, soul, claude, agents, rule:TOPIC, skill:NAME, hook:NAME or instinct
        #[arg(long, value_name = "DEST", value_parser = value::<Destination>)]
        to: Option<Destination>,
    },
    /// Turn proposals down for good
    Dismiss {
        #[command(flatten)]
        which: Which,
    },
}

#[derive(Debug, Args)]
struct Which {
    /// Their numbers
    #[arg(value_name = "N", required_unless_present = "all")]
    numbers: Vec<u32>,
    /// Every pending proposal
    #[arg(long, conflicts_with = "numbers")]
    all: bool,
}

impl Which {
    fn chosen(self) -> Chosen {
        if self.all { Chosen::All } else { Chosen::Numbers(self.numbers) }
    }
}

impl Reviewing {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        let review = match self.step {
            None if app.output.is_attended() => return walk(app),
            None | Some(Step::List { applied: false }) => {
                return app.ask(&Request::PendingProposals);
            }
            Some(Step::List { applied: true }) => return app.ask(&Request::AppliedProposals),
            Some(Step::Add { text, kind, confidence, because, to, skill }) => {
                let mut new = Propose::new(text);
                (new.kind, new.confidence, new.because) = (kind, confidence, because);
                (new.to, new.skill) = (to, skill);
                Triage::Add(new)
            }
            Some(Step::Accept { which, wording, to }) => match which.numbers[..] {
                [number] => {
                    let mut accept = Accept::new(number);
                    (accept.wording, accept.to) = (wording, to);
                    Triage::Accept(accept)
                }
                _ if wording.is_some() => {
                    return Err(Failure::usage("`--as` rewords one proposal", "give one number"));
                }
                _ => Triage::AcceptMany(which.chosen(), to),
            },
            Some(Step::Dismiss { which }) => match which.numbers[..] {
                [number] => Triage::Dismiss(number),
                _ => Triage::DismissMany(which.chosen()),
            },
        };
        app.report(&app.store.triage(&review, &app.at)?)
    }
}

/// The review, of the proposals alone.
fn walk(app: &App) -> Result<ExitCode, Failure> {
    let review = app.store.review(Some(Topic::Proposal), &app.at)?;
    if review.waiting().is_empty() {
        return app.ask(&Request::PendingProposals);
    }
    super::review::walk(app, review)
}
