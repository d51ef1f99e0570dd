//! Proven lessons become rules. Writing the rule and removing the instinct are one transaction.

use instinct_core::{Category, Entry, Format, Kind, Scope, Score};

use super::{admit::optional, capture, destination, evidence, gotchas};
use crate::{
    model::{
        code::Code,
        command::{Destination, Promote, Ref},
        error::Error,
    },
    project::{
        draft::Draft,
        layout::{AGENTS, CLAUDE},
        ledger::Happening,
        select::{self, Wanted},
    },
};

enum Candidate {
    Instinct(usize),
    /// Like gotchas, from oldest to newest.
    Gotchas(Vec<usize>),
}

pub(crate) fn promote(draft: &mut Draft<'_>, promote: &Promote) -> Result<(), Error> {
    let chosen = match &promote.lesson {
        Some(reference) => vec![choose(draft, reference, promote.force)?],
        None if promote.wording.is_some() => {
            return Err(Error::invalid("--as words one rule", "name the lesson"));
        }
        None => candidates(draft),
    };
    if chosen.is_empty() {
        draft.notice(Code::NoCandidates, "Nothing is ready to become a rule".into());
    }
    chosen.into_iter().try_for_each(|candidate| match candidate {
        _ if promote.lesson.is_none() && !promote.all => {
            list(draft, &candidate);
            Ok(())
        }
        Candidate::Instinct(key) => instinct(draft, key, promote),
        Candidate::Gotchas(keys) => gotcha(draft, &keys, promote),
    })
}

fn gotcha_groups(draft: &Draft<'_>) -> Vec<Vec<usize>> {
    let groups = gotchas::candidates(draft.lessons(), &draft.ledger);
    groups.iter().map(|group| group.iter().map(|lesson| lesson.key).collect()).collect()
}

fn candidates(draft: &Draft<'_>) -> Vec<Candidate> {
    let ready = draft
        .keys(|lesson| lesson.scope == Scope::Project && evidence::is_ready(draft, lesson.key));
    ready
        .into_iter()
        .map(Candidate::Instinct)
        .chain(gotcha_groups(draft).into_iter().map(Candidate::Gotchas))
        .collect()
}

fn choose(draft: &Draft<'_>, reference: &Ref, force: bool) -> Result<Candidate, Error> {
    let wanted =
        Wanted::new("instinct or gotcha", |l| l.is(Kind::Instinct) || gotchas::is_gotcha(l));
    let found = select::matching(draft.lessons(), reference, wanted);
    let holds_all =
        |group: &Vec<usize>| !found.is_empty() && found.iter().all(|l| group.contains(&l.key));
    if let Some(group) = gotcha_groups(draft).into_iter().find(holds_all) {
        return Ok(Candidate::Gotchas(group));
    }
    let key = draft.select(reference, wanted)?;
    let lesson = draft.lesson(key);
    let lack = match lesson.entry.score {
        _ if !lesson.is(Kind::Instinct) && force => return Ok(Candidate::Gotchas(vec![key])),
        _ if !lesson.is(Kind::Instinct) => "it takes three like gotchas that no rule covers".into(),
        _ if force || evidence::is_ready(draft, key) => return Ok(Candidate::Instinct(key)),
        _ if lesson.is_held() => "its NOTE: holds it back".into(),
        Some(score @ Score::Tally(_)) => {
            format!("it stands at {score}, and needs ✓3 with no more ✗ than ✓")
        }
        _ => {
            let score = evidence::standing(lesson.entry).score_on(draft.as_of());
            format!("it stands at {score}, and needs to be confirmed to 0.9")
        }
    };
    Err(Error::refused(
        "not-ready",
        format!("{lesson} is not ready: {lack}"),
        "gather more evidence, or pass --force",
    ))
}

fn list(draft: &mut Draft<'_>, candidate: &Candidate) {
    let (key, evidence) = match candidate {
        Candidate::Instinct(key) => {
            let standing = evidence::standing(draft.lesson(*key).entry);
            let ((held, failed), confidence) =
                (standing.score.counts(), standing.confidence(draft.as_of()));
            match standing.score {
                Score::Tally(_) => (*key, standing.score.to_string()),
                _ => (*key, format!("{confidence}, {held} for and {failed} against")),
            }
        }
        Candidate::Gotchas(keys) => {
            let Some(latest) = keys.last() else { return };
            (*latest, format!("a gotcha logged {} times", keys.len()))
        }
    };
    let lesson = draft.lesson(key);
    let message =
        format!("{lesson} is ready ({evidence}): `instinct promote {}`", lesson.entry.id());
    draft.notice(Code::PromotionCandidate, message);
    draft.report(key);
}

/// Where a rule goes unless told: a tally's to the host's instructions, any other to the memory file.
fn usual(draft: &Draft<'_>, score: Option<Score>) -> Destination {
    match score {
        Some(Score::Tally(_)) if draft.has_file(AGENTS) && !draft.has_file(CLAUDE) => {
            Destination::Agents
        }
        Some(Score::Tally(_)) => Destination::Claude,
        _ => Destination::Memory,
    }
}

/// Writes a rule, and returns its path, with its key if it is an entry there.
fn write(
    draft: &mut Draft<'_>,
    rule: Entry,
    to: &Destination,
) -> Result<(String, Option<usize>), Error> {
    let Some(place) = destination::of_rules(draft, to) else {
        return Ok((destination::deliver(draft, rule, to)?, None));
    };
    let key = destination::write_rule(draft, place, rule);
    Ok((draft.lesson(key).path.into(), Some(key)))
}

/// Makes a rule of one instinct, ready or not.
pub(crate) fn instinct(draft: &mut Draft<'_>, key: usize, promote: &Promote) -> Result<(), Error> {
    let lesson = draft.lesson(key);
    let (name, scope, entry) = (lesson.to_string(), lesson.scope, lesson.entry);
    let mut rule = Entry::new(Format::Memory, entry.text.clone());
    (rule.trigger, rule.reason, rule.category) =
        (entry.trigger.clone(), entry.reason.clone(), entry.category.clone());
    if let Some(wording) = optional(promote.wording.as_deref()) {
        (rule.text, rule.trigger) = (wording, None);
    }
    let to = promote.to.clone().unwrap_or_else(|| usual(draft, entry.score));
    if to == Destination::Instinct {
        return Err(Error::invalid(
            format!("{name} is an instinct already"),
            "choose another destination",
        ));
    }
    let instructs = matches!(to, Destination::Claude | Destination::Agents);
    // A proven instinct is worded as a coach lesson is, with a "When" of its own.
    if instructs {
        rule.trigger = super::capture::trigger(Format::Coach, rule.trigger.as_deref());
    }
    if entry.format == Format::Coach
        && instructs
        && let Some(path) = draft.covering_instructions(&rule).map(str::to_owned)
    {
        draft.update(key, |entry| {
            entry.details_mut().decision.get_or_insert(format!("already covered by {path}"));
        });
        draft.did(Code::Covered, format!("Kept {name} with a NOTE: {path} already says the same"));
        draft.report(key);
        return Ok(());
    }
    let (path, rule) = write(draft, rule, &to)?;
    // A global instinct still has work to do in other projects.
    if scope == Scope::Project {
        draft.archive(key, &format!("promoted to {path}"))?;
    }
    draft.did(Code::Promoted, format!("Promoted {name} to a rule in {path}"));
    rule.into_iter().for_each(|rule| capture::name_neighbours(draft, rule));
    Ok(())
}

fn gotcha(draft: &mut Draft<'_>, keys: &[usize], promote: &Promote) -> Result<(), Error> {
    let entries = || keys.iter().rev().map(|key| draft.lesson(*key).entry);
    let Some(best) =
        entries().find(|entry| entry.details().resolution.is_some()).or(entries().next())
    else {
        return Ok(());
    };
    let mut rule = Entry::new(Format::Memory, best.text.clone());
    (rule.reason, rule.category) =
        (best.details().resolution.clone(), Some(Category::new("Gotchas")));
    if let Some(wording) = optional(promote.wording.as_deref()) {
        (rule.text, rule.reason) = (wording, None);
    }
    let (path, rule) = write(draft, rule, promote.to.as_ref().unwrap_or(&Destination::Memory))?;
    keys.iter().for_each(|key| draft.record(*key, draft.happening(Happening::Promoted)));
    let named = rule.map(|rule| format!("the rule {} in ", draft.lesson(rule))).unwrap_or_default();
    draft.did(Code::Promoted, format!("Promoted the gotcha to {named}{path}"));
    Ok(())
}
