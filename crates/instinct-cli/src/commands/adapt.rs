//! Changes to installed skills.

use std::process::ExitCode;

use clap::{Args, Subcommand, ValueEnum};
use instinct_lifecycle::{Adapt, AdaptationClass, Command, Request};
use serde_json::json;

use crate::{app::App, args::unlisted_write_flags, failure::Failure, render::patterns};

#[derive(Debug, Args)]
#[command(subcommand_negates_reqs = true)]
pub(crate) struct Adapting {
    #[command(subcommand)]
    review: Option<Review>,
    /// The skill's name
    #[arg(required = true)]
    skill: Option<String>,
    /// The change, in a few words
    #[arg(required = true)]
    title: Option<String>,
    /// Whom else it would help
    #[arg(long, required = true, ignore_case = true)]
    class: Option<Class>,
    /// What was changed
    #[arg(long, required = true)]
    what: Option<String>,
    /// Why it was needed
    #[arg(long, required = true)]
    why: Option<String>,
    /// A summary of the diff
    #[arg(long, allow_hyphen_values = true)]
    diff: Option<String>,
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Review {
    /// The logged adaptations
    #[command(args = unlisted_write_flags())]
    List,
    /// The skills that git shows as edited, with no adaptation logged
    #[command(args = unlisted_write_flags())]
    Detect,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Class {
    Universal,
    StackSpecific,
    ProjectSpecific,
}

impl Adapting {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        match self.review {
            Some(_) if self.skill.is_some() || self.class.is_some() => {
                let help =
                    "to log a change with that title, put `--` before the skill and the title";
                return Err(Failure::usage("`list` and `detect` take no skill", help));
            }
            Some(Review::List) => return app.ask(&Request::Adaptations),
            Some(Review::Detect) => {
                let skills = app.store.unlogged_skills()?;
                app.output.answer(&json!({ "skills": skills }), |_| patterns::unlogged(&skills))?;
            }
            None => return app.change(self.command()),
        }
        Ok(ExitCode::SUCCESS)
    }

    fn command(self) -> Command {
        let class = match self.class {
            Some(Class::Universal) => AdaptationClass::Universal,
            Some(Class::StackSpecific) => AdaptationClass::StackSpecific,
            Some(Class::ProjectSpecific) | None => AdaptationClass::ProjectSpecific,
        };
        let [skill, title, what, why] =
            [self.skill, self.title, self.what, self.why].map(Option::unwrap_or_default);
        let mut adapt = Adapt::new(skill, title, class, what, why);
        adapt.diff = self.diff;
        Command::Adapt(adapt)
    }
}
