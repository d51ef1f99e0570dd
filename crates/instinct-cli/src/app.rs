//! What every command starts from: the project, the moment and the way out.

use std::{env, io, mem::ManuallyDrop, path::Path, process::ExitCode};

use instinct_lifecycle::{Answer, At, Command, Outcome, Request, Store, Wording};

use crate::{args::Common, clock, failure::Failure, folders, output::Output, render};

/// Where hosts put the id of the running session, after our own variable.
const SESSION_VARIABLES: [&str; 2] = ["INSTINCT_SESSION", "CLAUDE_CODE_SESSION_ID"];

pub(crate) struct App {
    pub(crate) store: Store,
    pub(crate) at: At,
    pub(crate) output: Output,
}

impl App {
    pub(crate) fn new(common: &Common, output: Output) -> Result<Self, Failure> {
        let folder = common.folder.as_deref().unwrap_or(".".as_ref());
        Ok(Self { store: store(common, folder)?, at: at(common)?, output })
    }

    /// Runs one command that was typed on the command line, and tells what it did.
    pub(crate) fn change(&self, command: impl Into<Command>) -> Result<ExitCode, Failure> {
        let at = self.at.clone().allow_block(true);
        Self { store: self.store.clone(), at, output: self.output }.ask(&command.into().into())
    }

    /// Runs a command that was typed with any number of references, given as one for each.
    pub(crate) fn curate(&self, commands: Vec<Command>) -> Result<ExitCode, Failure> {
        match <[Command; 1]>::try_from(commands) {
            Ok([only]) => self.change(only),
            Err(several) => {
                self.report(&self.store.curate(several, &self.at.clone().allow_block(true))?)
            }
        }
    }

    /// Puts a request to the library, and tells the answer.
    pub(crate) fn ask(&self, request: &Request) -> Result<ExitCode, Failure> {
        // The process ends next, which frees everything at once.
        let answer =
            ManuallyDrop::new(self.store.clone().skip_freeing().answer(request, &self.at)?);
        self.tell(request, &answer)?;
        let has_errors = matches!(&*answer, Answer::Check(report) if report.has_errors());
        Ok(ExitCode::from(u8::from(has_errors)))
    }

    pub(crate) fn tell(&self, request: &Request, answer: &Answer) -> io::Result<()> {
        let text = |answer: &Answer| {
            let text = render::answer(request, answer, self.output.width());
            #[cfg(feature = "model")]
            if matches!(answer, Answer::Status(_))
                && folders::model().is_some_and(|model| !model.is_present())
            {
                return render::offer_model(text, self.output.width());
            }
            text
        };
        self.output.answer(answer, text)?;
        for remark in render::beside_answer(request, answer) {
            self.output.aside(&remark);
        }
        Ok(())
    }

    pub(crate) fn report(&self, outcome: &Outcome) -> Result<ExitCode, Failure> {
        self.output.answer(outcome, render::outcome)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// An environment variable, unless it is blank.
pub(crate) fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}

pub(crate) fn store(common: &Common, folder: &Path) -> Result<Store, Failure> {
    let store = Store::discover(folder, env::home_dir().as_deref())?
        .dry_run(common.dry_run)
        .wording(Wording::CommandLine);
    #[cfg(feature = "model")]
    let store = match folders::model().filter(|model| model.is_present()) {
        Some(model) => store.embedder(std::sync::Arc::new(model)),
        None => store,
    };
    Ok(folders::user()?.into_iter().fold(store, Store::user))
}

pub(crate) fn at(common: &Common) -> Result<At, Failure> {
    let now = match (common.now, variable("INSTINCT_NOW")) {
        (Some(now), _) => now,
        (None, Some(now)) => now.parse().map_err(|error: instinct_lifecycle::ParseError| {
            Failure::usage(format!("INSTINCT_NOW: {error}"), error.help())
        })?,
        (None, None) => clock::now()
            .ok_or_else(|| Failure::usage("the system's clock is out of range", "pass --now"))?,
    };
    let session =
        common.session.clone().or_else(|| SESSION_VARIABLES.into_iter().find_map(variable));
    Ok(At::new(now).session(session.unwrap_or_default()).allow_secret(common.allow_secret))
}
