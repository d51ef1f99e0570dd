//! Walking through all that needs a decision.

use std::process::ExitCode;

use instinct_lifecycle::{Choice, Destination, Proposal, Question, Review};
use serde::Serialize;

use crate::{
    app::App,
    failure::Failure,
    keyboard::{self, Left},
    output::Output,
    render,
};

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

#[derive(Clone, Copy)]
enum Step {
    Decide(Choice),
    Edit,
    Skip,
    Undo,
    Quit,
}

pub(super) fn run(app: &App) -> Result<ExitCode, Failure> {
    #[derive(Serialize)]
    struct Waiting<'a> {
        questions: &'a [Question],
    }
    let review = app.store.review(None, &app.at)?;
    let questions = review.waiting();
    if app.output.is_attended() && !questions.is_empty() {
        return walk(app, review);
    }
    let text = |_: &_| render::review::waiting(questions, app.output.width());
    app.output.answer(&Waiting { questions }, text)?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn walk(app: &App, mut review: Review) -> Result<ExitCode, Failure> {
    let output = app.output;
    let mut skipped = 0;
    let left = loop {
        let Some(question) = review.waiting().first() else { break None };
        let passed = review.decided() + skipped;
        let total = passed + review.waiting().len();
        output.print(&render::review::question(question, passed + 1, total))?;
        let done = match keyboard::choose(output, &offers(question, review.decided() > 0)) {
            Ok(Step::Decide(choice)) => review.decide(choice),
            Ok(Step::Edit) => match question.proposal.as_ref().map(|it| edit(output, it)) {
                Some(Ok((wording, to))) => review.accept_as(wording, to),
                _ => continue,
            },
            Ok(Step::Skip) => {
                review.skip();
                skipped += 1;
                continue;
            }
            Ok(Step::Undo) => review.undo(),
            Ok(Step::Quit) => break None,
            Err(left) => break Some(left),
        };
        match done {
            Ok(outcome) => _ = app.report(&outcome)?,
            Err(refusal) => _ = Failure::from(refusal).report(output),
        }
    };
    output.aside(&render::review::summary(review.decided(), skipped + review.waiting().len()));
    Ok(if left == Some(Left::Interrupted) { INTERRUPTED.into() } else { ExitCode::SUCCESS })
}

fn offers(question: &Question, can_undo: bool) -> Vec<(char, &'static str, Step)> {
    let offer = |choice: &Choice| {
        let (key, label) = match choice {
            Choice::Accept => ('a', "accept"),
            Choice::Dismiss => ('d', "dismiss"),
            Choice::KeepFirst => ('1', "keep 1, delete 2"),
            Choice::KeepSecond => ('2', "keep 2, delete 1"),
            Choice::MergeIntoFirst => ('1', "merge into 1"),
            Choice::MergeIntoSecond => ('2', "merge into 2"),
            Choice::BothHold => ('b', "both hold"),
            Choice::Promote => ('p', "promote"),
            Choice::Hold => ('h', "hold back"),
            Choice::Confirm => ('c', "confirm"),
            Choice::Archive => ('x', "archive"),
            _ => return None,
        };
        Some((key, label, Step::Decide(*choice)))
    };
    let mut offers: Vec<_> = question.choices.iter().filter_map(offer).collect();
    offers.extend(question.proposal.is_some().then_some(('e', "edit", Step::Edit)));
    offers.push(('s', "skip", Step::Skip));
    offers.extend(can_undo.then_some(('u', "undo", Step::Undo)));
    offers.push(('q', "quit", Step::Quit));
    offers
}

/// Other words and another destination, where the user gives them.
fn edit(
    output: Output,
    proposal: &Proposal,
) -> Result<(Option<String>, Option<Destination>), Left> {
    let wording = keyboard::line(output, "Words (Enter keeps them)")?;
    let prompt = format!("Destination (Enter keeps {})", proposal.destination);
    loop {
        match keyboard::line(output, &prompt)?.map(|to| to.parse::<Destination>()).transpose() {
            Ok(to) => return Ok((wording, to)),
            Err(error) => _ = Failure::usage(error.to_string(), error.help()).report(output),
        }
    }
}
