//! Runs an evaluator, once or in a loop with a step, and keeps the trail.

use std::process::Command;

use camino::Utf8Path;
use instinct_core::Confidence;

use super::{
    process,
    request::Validate,
    rounds::Rounds,
    scratch::Scratch,
    trail::{self, Attempt},
    verdict::{Mishap, Verdict},
};
use crate::{
    model::{at::At, error::Error, view::EntryView},
    store::{fs, git::Git},
};

pub(super) struct Trial<'a> {
    pub(super) validate: &'a Validate,
    pub(super) lesson: &'a EntryView,
    pub(super) trail: &'a Utf8Path,
    pub(super) at: &'a At,
}

impl Trial<'_> {
    /// The verdict, if there is one, and an account of the run.
    pub(super) fn once(&self, folder: &Utf8Path) -> Result<(Option<Verdict>, String), Error> {
        let attempt =
            self.evaluate(folder, Git(folder).run(["rev-parse", "--verify", "HEAD"]).ok());
        self.log(&attempt, 1, self.lesson.confidence)?;
        let subject = if attempt.result.is_ok() { "It " } else { "" };
        Ok((attempt.result.ok(), format!("{subject}{}", attempt.account())))
    }

    /// Alternates step and evaluator, and keeps each commit that passes.
    pub(super) fn in_rounds(
        &self,
        step: &str,
        mut scratch: Scratch<'_>,
    ) -> Result<(Option<Verdict>, String), Error> {
        let mut rounds = Rounds::new(self.validate.iterations);
        let mut last = String::new();
        while rounds.go_on() {
            let attempt = self.attempt(step, &scratch, &rounds)?;
            self.log(&attempt, rounds.done + 1, rounds.kept().or(self.lesson.confidence))?;
            let passed = attempt.result.is_ok_and(|verdict| verdict.pass);
            scratch.settle(if passed { attempt.commit.as_deref() } else { None })?;
            rounds.record(attempt.result);
            last = attempt.account();
        }
        let kept = if scratch.has_commits() {
            format!("what passed is on the branch {}", scratch.branch)
        } else {
            "nothing was kept".into()
        };
        Ok((rounds.verdict, format!("Round {} was the last ({last}); {kept}", rounds.done)))
    }

    fn attempt(
        &self,
        step: &str,
        scratch: &Scratch<'_>,
        rounds: &Rounds,
    ) -> Result<Attempt, Error> {
        let round = rounds.done + 1;
        let mut command = process::shell(step);
        let best = rounds.best.map(|best| best.hundredths().to_string()).unwrap_or_default();
        command.env("INSTINCT_ITERATION", round.to_string()).env("INSTINCT_HINT", rounds.hint());
        command.env("INSTINCT_BEST", best).env("INSTINCT_LESSON", self.lesson.id.as_str());
        let run = process::run(command.current_dir(&scratch.folder), self.validate.timeout);
        let message = format!("Validate {}, round {round}", self.lesson.id);
        let commit = match run.as_step() {
            Ok(()) => scratch.commit(&message)?.ok_or(Mishap::TouchedProtected),
            Err(mishap) => Err(mishap),
        };
        Ok(match commit {
            Ok(commit) => self.evaluate(&scratch.folder, Some(commit)),
            Err(mishap) => {
                Attempt { program: "step", commit: None, result: Err(mishap), output: run.output() }
            }
        })
    }

    fn evaluate(&self, folder: &Utf8Path, commit: Option<String>) -> Attempt {
        let mut words = self.validate.evaluator.iter().map(String::as_str);
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).current_dir(folder).env("INSTINCT_LESSON", self.lesson.id.as_str());
        let run = process::run(&mut command, self.validate.timeout);
        Attempt { program: "evaluator", commit, result: run.verdict(), output: run.output() }
    }

    fn log(&self, attempt: &Attempt, round: u32, before: Option<Confidence>) -> Result<(), Error> {
        let row = attempt.row(round, before, self.lesson.id.as_str(), self.at.now);
        trail::append(self.trail, &row).map_err(fs::failed(self.trail))
    }
}
