//! Runs an evaluator, once or in a loop with a step, and keeps the trail.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    process::Command,
};

use camino::Utf8Path;
use instinct_core::Confidence;

use super::{
    Validate, process, record,
    rounds::Rounds,
    scratch::{self, Scratch},
    trail::{self, Attempt},
    verdict::{Mishap, Verdict},
};
use crate::{
    model::{
        at::At,
        code::Code,
        command::Ref,
        error::Error,
        kinds::Kinds,
        outcome::{Notice, Outcome},
        view::EntryView,
    },
    project::{draft::Draft, select::Wanted},
    store::{Checkout, fs, git::Git, load},
};

/// Scores an instinct by the caller's evaluator, and adds each attempt to
/// `continuous-learning-results.tsv`. Nothing is sandboxed. A dry run runs nothing.
pub(crate) fn validate(store: &Checkout, validate: &Validate, at: &At) -> Result<Outcome, Error> {
    validate.admit()?;
    let project = load::read(store, Kinds::INSTINCTS)?;
    let draft = Draft::open(&project, Kinds::INSTINCTS, at)?;
    let lesson = draft.view(draft.lesson(draft.select(&validate.lesson, Wanted::INSTINCT)?));
    let trail = store.area.resolve(trail::PATH)?;
    if store.dry_run {
        let notices = vec![Notice::new(Code::NotRun, "Nothing was run, so there is no score")];
        let diff = Some(String::new());
        return Ok(Outcome { entries: vec![lesson], notices, diff, ..Outcome::default() });
    }
    let cleared = scratch::clear_abandoned(store.top());
    let trial = Trial { validate, lesson: &lesson, trail: &trail, at };
    let (verdict, account) = match &validate.step {
        Some(step) => trial.in_rounds(step, Scratch::new(store.top())?)?,
        None => trial.once(&store.folder)?,
    };
    let Some(verdict) = verdict else {
        let help = format!("no score has changed; {} has the output", trail::PATH);
        return Err(Error::refused("crash", account, help));
    };
    // By now the caller's words may fit some newer lesson too.
    let reference = Ref::from(&lesson.id).scope(lesson.scope).format(lesson.format);
    let mut outcome = record::weigh(store, Kinds::INSTINCTS, at, |draft| {
        draft.did(Code::Evaluated, account.clone());
        super::weigh::evaluation(draft, &reference, verdict.event())
    })?;
    outcome.notices.extend(cleared);
    outcome.changed.push(trail::PATH.into());
    Ok(outcome)
}

struct Trial<'a> {
    validate: &'a Validate,
    lesson: &'a EntryView,
    trail: &'a Utf8Path,
    at: &'a At,
}

impl Trial<'_> {
    fn once(&self, folder: &Utf8Path) -> Result<(Option<Verdict>, String), Error> {
        let attempt =
            self.evaluate(folder, Git(folder).run(["rev-parse", "--verify", "HEAD"]).ok());
        self.log(&attempt, 1, self.lesson.confidence)?;
        let subject = if attempt.result.is_ok() { "It " } else { "" };
        Ok((attempt.result.ok(), format!("{subject}{}", attempt.account())))
    }

    fn in_rounds(
        &self,
        step: &str,
        mut scratch: Scratch<'_>,
    ) -> Result<(Option<Verdict>, String), Error> {
        let (mut rounds, mut last) = (Rounds::new(self.validate.iterations), String::new());
        while rounds.go_on() {
            let attempt = self.attempt(step, &scratch, &rounds)?;
            self.log(&attempt, rounds.done + 1, rounds.kept().or(self.lesson.confidence))?;
            let passed = attempt.result.is_ok_and(|verdict| verdict.pass);
            scratch.settle(attempt.commit.as_deref().filter(|_| passed))?;
            rounds.record(attempt.result);
            last = attempt.account();
        }
        let kept = match scratch.has_commits() {
            true => format!("what passed is on the branch {}", scratch.branch),
            false => "nothing was kept".into(),
        };
        Ok((rounds.verdict, format!("Round {} was the last ({last}); {kept}", rounds.done)))
    }

    fn attempt(
        &self,
        step: &str,
        scratch: &Scratch<'_>,
        rounds: &Rounds,
    ) -> Result<Attempt, Error> {
        let (round, mut command) = (rounds.done + 1, process::shell(step));
        let best = rounds.best.map(|best| best.hundredths().to_string()).unwrap_or_default();
        command.env("INSTINCT_ITERATION", round.to_string()).env("INSTINCT_HINT", rounds.hint());
        command.env("INSTINCT_BEST", best).env("INSTINCT_LESSON", self.lesson.id.as_str());
        let run = process::run(command.current_dir(&scratch.folder), self.validate.timeout);
        let message = format!("Validate {}, round {round}", self.lesson.id);
        let commit = match run.as_step() {
            Ok(()) => scratch.commit(&message)?.ok_or(Mishap::Trespass),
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
        append(self.trail, &row).map_err(fs::failed(self.trail))
    }
}

fn append(trail: &Utf8Path, row: &str) -> io::Result<()> {
    let mut file = File::options().read(true).append(true).create(true).open(trail)?;
    file.lock()?;
    let mut lead = trail::HEADER;
    if file.metadata()?.len() > 0 {
        let mut last = [0];
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
        lead = if last == *b"\n" { "" } else { "\n" };
    }
    file.write_all(format!("{lead}{row}").as_bytes())
}
