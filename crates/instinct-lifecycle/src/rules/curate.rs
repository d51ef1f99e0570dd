//! Forgets, promotes or restores several lessons at once.
//!
//! Every reference is looked up before anything changes. Otherwise a second name for a lesson that
//! has just gone would fail, or worse, fall to the next best match.

use super::{
    admit, global,
    promote::{self, Candidate},
    restore,
};
use crate::{
    model::{
        command::{Command, Promote},
        error::Error,
    },
    project::draft::Draft,
};

/// A command whose lesson has been found.
#[derive(PartialEq)]
enum Step {
    Forget(usize),
    Restore(usize),
    Promote(Candidate, Promote),
    MakeGlobal(usize, Promote),
}

pub(crate) fn curate(draft: &mut Draft<'_>, commands: &[Command]) -> Result<(), Error> {
    let mut steps = Vec::new();
    for command in commands {
        admit::admit(draft, command)?;
        let step = look_up(draft, command)?;
        if !steps.contains(&step) {
            steps.push(step);
        }
    }
    let rewords =
        |command: &Command| matches!(command, Command::Promote(how) if how.wording.is_some());
    if steps.len() > 1 && commands.iter().any(rewords) {
        return Err(promote::words_fit_one(draft, "name one lesson, or keep their own words"));
    }
    steps.iter().try_for_each(|step| match step {
        Step::Forget(key) => restore::delete(draft, *key),
        Step::Restore(key) => restore::bring_back(draft, *key),
        Step::Promote(candidate, how) => promote::make_rule(draft, candidate, how),
        Step::MakeGlobal(key, how) => global::promote_chosen(draft, how, Some(*key)),
    })
}

fn look_up(draft: &Draft<'_>, command: &Command) -> Result<Step, Error> {
    match command {
        Command::Forget(lesson) => restore::to_forget(draft, lesson).map(Step::Forget),
        Command::Restore(lesson) => restore::to_restore(draft, lesson).map(Step::Restore),
        Command::Promote(how @ Promote { lesson: Some(lesson), .. }) => {
            let how = Promote { lesson: None, ..how.clone() };
            Ok(if how.global {
                Step::MakeGlobal(global::choose(draft, lesson)?, how)
            } else {
                Step::Promote(promote::choose(draft, lesson, how.force)?, how)
            })
        }
        _ => Err(Error::invalid(
            "to curate is to forget, promote or restore lessons by name",
            "run any other command by itself",
        )),
    }
}
