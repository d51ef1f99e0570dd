//! How prompts were refined, and the defaults that follow from it.

use std::process::ExitCode;

use clap::Subcommand;
use instinct_lifecycle::{Answer, ClearPrompts, Command, PromptRecord, Request, SmartDefault};

use crate::{
    app::App,
    args::unlisted_write_flags,
    failure::Failure,
    input,
    keyboard::{self, Left},
    output::Output,
    render,
};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Prompts {
    /// Keep a record of how a prompt was refined
    Record {
        /// A JSON object with at least `type` and `original`, or - for standard input
        file: String,
    },
    /// What the records add up to
    #[command(args = unlisted_write_flags())]
    Stats,
    /// The choices that you usually make
    Defaults {
        /// Only those that this prompt bears on
        prompt: Option<String>,
    },
    /// Wipe the records, or what one section is computed from
    Clear {
        /// transformations, missing, preferences, complexity or agents, or 1 to 5
        section: Option<String>,
    },
}

impl Prompts {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        match self {
            Self::Record { file } => {
                let record = PromptRecord::from_json(&input::read(&file)?)?;
                app.change(Command::RecordPrompt(Box::new(record)))
            }
            Self::Stats => app.ask(&Request::PromptStats),
            Self::Defaults { prompt } => defaults(app, prompt.as_deref()),
            Self::Clear { section } => {
                let mut clear = ClearPrompts::default();
                clear.section = section;
                app.change(Command::ClearPrompts(clear))
            }
        }
    }
}

fn defaults(app: &App, prompt: Option<&str>) -> Result<ExitCode, Failure> {
    let request = Request::SmartDefaults { prompt: prompt.map(Into::into) };
    let answer = app.store.answer(&request, &app.at)?;
    app.tell(&request, &answer)?;
    let defaults = match &answer {
        Answer::SmartDefaults { defaults, .. } if app.output.is_attended() => defaults,
        _ => return Ok(ExitCode::SUCCESS),
    };
    let mut choices = Vec::new();
    for default in defaults {
        let cancelled =
            |_| Failure::new("cancelled", "nothing was recorded", "answer each question");
        choices
            .extend(ask(app.output, default).map_err(cancelled)?.map(|choice| (default, choice)));
    }
    match SmartDefault::record(prompt, choices) {
        Some(record) => app.change(Command::RecordPrompt(Box::new(record))),
        None => Ok(ExitCode::SUCCESS),
    }
}

/// The user's choice; `None` if they decline.
fn ask(output: Output, default: &SmartDefault) -> Result<Option<String>, Left> {
    #[derive(Clone, Copy)]
    enum Reply {
        Accept,
        Decline,
        Change,
    }
    output.aside(&render::echo(&default.to_string()));
    let offers = [
        ('a', "accept", Reply::Accept),
        ('d', "decline", Reply::Decline),
        ('c', "change", Reply::Change),
    ];
    match keyboard::choose(output, &offers)? {
        Reply::Accept => Ok(Some(default.choice.clone())),
        Reply::Decline => Ok(None),
        Reply::Change => keyboard::line(output, &default.topic),
    }
}
