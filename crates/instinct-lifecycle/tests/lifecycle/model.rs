//! A model of the store that shares no code with it, and must agree with it after every step.

use std::collections::BTreeSet;

use instinct_lifecycle::{Command, Correct, Evidence, Promote};
use proptest::{collection::vec, prelude::*, sample::select};
use sha2::{Digest, Sha256};

use crate::project::*;

const TEXTS: [&str; 2] = ["Use pnpm", "Seal handler classes"];
/// The empty name is no session.
const SESSIONS: &[&str] = &["", "", "a", "b"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    Observe,
    Confirm,
    Contradict,
    Endorse,
    Sometimes,
    Correct,
    Promote,
    Forget,
    Undo,
}

const ACTIONS: &[Action] = {
    use Action::*;
    &[
        Observe, Observe, Observe, Confirm, Confirm, Confirm, Contradict, Endorse, Sometimes,
        Correct, Promote, Forget, Undo, Undo,
    ]
};

#[derive(Clone, Debug, Default, PartialEq)]
struct Guess {
    score: u8,
    seen: u32,
    against: u32,
    streak: u32,
    capped: bool,
    vouchers: BTreeSet<&'static str>,
}

/// What the store knows of one text.
#[derive(Clone, Debug, PartialEq)]
enum Known {
    Nothing,
    Guess(Guess),
    /// `heard` is what each session has said of the rule.
    Rule {
        given: u32,
        heard: BTreeSet<(Action, &'static str)>,
    },
}

fn new_rule() -> Known {
    Known::Rule { given: 1, heard: BTreeSet::new() }
}

/// What an action leads to: a refusal, no transaction, or a transaction and its result.
fn step(known: &Known, action: Action, who: &'static str) -> Result<Option<Known>, &'static str> {
    let mut guess = match (known, action) {
        (Known::Rule { given, heard }, Action::Correct) => {
            return Ok(Some(Known::Rule { given: given + 1, heard: heard.clone() }));
        }
        (
            Known::Rule { given, heard },
            Action::Confirm | Action::Contradict | Action::Endorse | Action::Sometimes,
        ) => {
            let mut heard = heard.clone();
            let is_news = heard.insert((action, who)) || who.is_empty();
            return Ok(is_news.then_some(Known::Rule { given: *given, heard }));
        }
        (_, Action::Correct) => return Ok(Some(new_rule())),
        (Known::Rule { .. }, Action::Observe) => return Ok(None),
        (Known::Rule { .. } | Known::Guess(_), Action::Forget) => return Ok(Some(Known::Nothing)),
        (Known::Nothing, Action::Observe) => Guess::default(),
        (Known::Guess(guess), _) => guess.clone(),
        _ => return Err("not-found"),
    };
    match action {
        Action::Promote if guess.score == 90 => return Ok(Some(new_rule())),
        Action::Promote => return Err("not-ready"),
        Action::Contradict => {
            (guess.against, guess.streak) = (guess.against + 1, guess.streak + 1);
            guess.score = if guess.streak == 1 { guess.score / 2 } else { guess.score.min(10) };
        }
        Action::Endorse => {
            (guess.score, guess.streak, guess.capped) = (guess.score.max(80), 0, false)
        }
        Action::Sometimes => (guess.score, guess.capped) = (guess.score.min(50), true),
        _ if !who.is_empty() && !guess.vouchers.insert(who) => return Ok(None),
        _ => {
            (guess.seen, guess.streak) = (guess.seen + 1, 0);
            let top = match guess {
                Guess { capped: true, .. } => 50,
                Guess { seen: 5.., against: 0, .. } => 90,
                _ => 80,
            };
            let next =
                [30, 50, 70, 80, 90].into_iter().find(|rung| *rung > guess.score && *rung <= top);
            guess.score = next.unwrap_or(guess.score);
        }
    }
    Ok(Some(Known::Guess(guess)))
}

fn command(action: Action, text: &str) -> Command {
    match action {
        Action::Observe => observe(text),
        Action::Confirm => confirm(text),
        Action::Contradict => contradict(text),
        Action::Endorse => Command::Endorse(Evidence::new(text)),
        Action::Sometimes => Command::Sometimes(Evidence::new(text)),
        Action::Correct => Correct::new(text).into(),
        Action::Promote => Promote::new(text).into(),
        Action::Forget => Command::Forget(text.into()),
        Action::Undo => unreachable!("an undo is no command"),
    }
}

/// Id, score, sightings, contradictions and times given.
type Row = (String, Option<u8>, Option<u32>, Option<u32>, Option<u32>);

fn row(text: &str, known: &Known) -> Option<Row> {
    let id = |kind| {
        let digest = Sha256::digest(format!("{kind}\n\n{}", text.to_lowercase()));
        digest.iter().take(4).map(|byte| format!("{byte:02x}")).collect()
    };
    match known {
        Known::Nothing => None,
        Known::Guess(g) => {
            Some((id("instinct"), Some(g.score), Some(g.seen), Some(g.against), None))
        }
        Known::Rule { given, .. } => {
            Some((id("rule"), None, None, None, Some(*given).filter(|n| *n > 1)))
        }
    }
}

fn rows(project: &Project) -> Vec<Row> {
    let entries = project.entries().into_iter();
    let mut rows: Vec<_> = entries
        .map(|e| {
            (e.id.to_string(), e.confidence.map(|c| c.hundredths()), e.seen, e.against, e.corrected)
        })
        .collect();
    rows.sort();
    rows
}

struct Done {
    who: &'static str,
    text: usize,
    before: Known,
    after: Known,
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_store_agrees_with_its_model(
        steps in vec((select(ACTIONS), 0..TEXTS.len(), select(SESSIONS)), 1..50),
    ) {
        let project = Project::new();
        let (mut known, mut journal) = (TEXTS.map(|_| Known::Nothing), Vec::<Done>::new());
        for (action, text, who) in steps {
            let (real, expected);
            if action != Action::Undo {
                let next = step(&known[text], action, who);
                expected = next.clone().map(|next| next.is_some());
                if let Ok(Some(after)) = next {
                    let before = std::mem::replace(&mut known[text], after.clone());
                    journal.push(Done { who, text, before, after });
                }
                real = project.store.run([command(action, TEXTS[text])], &session(who));
            } else {
                expected = match journal.iter().rposition(|done| who.is_empty() || done.who == who) {
                    None => Ok(false),
                    Some(at) if journal[at + 1..].iter().all(|later| later.text != journal[at].text) => {
                        let Done { text, before, .. } = journal.remove(at);
                        known[text] = before;
                        Ok(true)
                    }
                    Some(at) => {
                        let Done { text, before, after, .. } = &journal[at];
                        match [before, after, &known[*text]].map(|known| row(TEXTS[*text], known)) {
                            [before, Some(after), Some(now)]
                                if now.0 == after.0 && now != after && before.as_ref().is_none_or(|was| ![&now, &after].contains(&was)) => Err("later-edit"),
                            // Later steps may have cancelled out, which the model does not follow.
                            _ => continue,
                        }
                    }
                };
                real = project.store.undo(None, &session(who));
            }
            prop_assert_eq!(real.map(|done| done.op.is_some()).map_err(|error| error.code()), expected);
            let mut expected: Vec<_> = TEXTS.iter().zip(&known).filter_map(|(text, k)| row(text, k)).collect();
            expected.sort();
            prop_assert_eq!(rows(&project), expected);
        }
    }
}
