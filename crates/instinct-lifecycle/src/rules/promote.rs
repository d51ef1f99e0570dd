//! Proven lessons become rules. Writing the rule and removing the instinct are one transaction.

use instinct_core::{Category, Entry, Format, Kind, Scope, Score, spec::Machine};
use instinct_md::Dialect;

use super::{admit::optional, capture, destination, evidence, gotchas, guarded};
use crate::{
    model::{
        code::Code,
        command::{Destination, Promote, Ref},
        error::Error,
        wording::plural,
    },
    project::{
        draft::Draft,
        layout::{AGENTS, CLAUDE},
        ledger::Happening,
        select::{self, Wanted},
    },
};

#[derive(PartialEq)]
pub(super) enum Candidate {
    Instinct(usize),
    /// Like gotchas, from oldest to newest.
    Gotchas(Vec<usize>),
}

pub(crate) fn promote(draft: &mut Draft<'_>, promote: &Promote) -> Result<(), Error> {
    let chosen = match &promote.lesson {
        Some(reference) => vec![choose(draft, reference, promote.force)?],
        None if promote.wording.is_some() => return Err(words_fit_one(draft, "name the lesson")),
        None => candidates(draft),
    };
    if chosen.is_empty() {
        draft.notice(Code::NoCandidates, "Nothing is ready to become a rule".into());
    }
    let only_lists = promote.lesson.is_none() && !promote.all;
    for candidate in chosen {
        if only_lists {
            list(draft, &candidate);
        } else {
            make_rule(draft, &candidate, promote)?;
        }
    }
    Ok(())
}

pub(super) fn words_fit_one(draft: &Draft<'_>, help: &str) -> Error {
    Error::invalid(draft.wording().pick("new words fit only one rule", "--as words one rule"), help)
}

pub(super) fn make_rule(
    draft: &mut Draft<'_>,
    candidate: &Candidate,
    promote: &Promote,
) -> Result<(), Error> {
    match candidate {
        Candidate::Instinct(key) => instinct(draft, *key, promote),
        Candidate::Gotchas(keys) => gotcha(draft, keys, promote),
    }
}

fn gotcha_groups(draft: &Draft<'_>) -> Vec<Vec<usize>> {
    let groups = gotchas::candidates(draft.lessons(), &draft.ledger, &draft.policy());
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

/// The key of each candidate; for like gotchas, that of the newest.
#[cfg(all(feature = "learn", feature = "guards"))]
pub(crate) fn ready(draft: &Draft<'_>) -> Vec<usize> {
    let key = |candidate| match candidate {
        Candidate::Instinct(key) => Some(key),
        Candidate::Gotchas(keys) => keys.last().copied(),
    };
    candidates(draft).into_iter().filter_map(key).collect()
}

pub(super) fn choose(draft: &Draft<'_>, reference: &Ref, force: bool) -> Result<Candidate, Error> {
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
    if !force && !evidence::is_ready(draft, key) {
        let message = format!("{lesson} is not ready: {}", why_not_ready(draft, key));
        let force = draft.wording().pick("force it", "pass --force");
        return Err(Error::refused(
            "not-ready",
            message,
            format!("gather more evidence, or {force}"),
        ));
    }
    Ok(if lesson.is(Kind::Instinct) {
        Candidate::Instinct(key)
    } else {
        Candidate::Gotchas(vec![key])
    })
}

fn why_not_ready(draft: &Draft<'_>, key: usize) -> String {
    let lesson = draft.lesson(key);
    let policy = draft.policy();
    if !lesson.is(Kind::Instinct) {
        let needed = match policy.promote_after_gotchas {
            2 => "two".into(),
            3 => "three".into(),
            more => more.to_string(),
        };
        return format!("it takes {needed} like gotchas that no rule covers");
    }
    if lesson.is_held() {
        return "its NOTE: holds it back".into();
    }
    let needs = match (lesson.entry.score, policy.promote_after_confirmations) {
        (Some(Score::Tally(_)), _) => {
            format!("✓{} with no more ✗ than ✓", policy.promote_after_sessions)
        }
        (_, 0) => format!("to be confirmed to {}", policy.promote_at),
        (_, times) => {
            format!("both {} and {}", policy.promote_at, plural(times as usize, "confirmation"))
        }
    };
    let score = evidence::standing(lesson.entry).score_on(draft.as_of());
    format!("it stands at {score}, and needs {needs}")
}

fn list(draft: &mut Draft<'_>, candidate: &Candidate) {
    let (key, evidence) = match candidate {
        Candidate::Instinct(key) => {
            let standing = evidence::standing(draft.lesson(*key).entry);
            let (held, failed) = standing.score.counts();
            let confidence = standing.confidence(draft.as_of());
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
    let how = draft
        .wording()
        .pick("promote it".into(), format!("`instinct promote {}`", lesson.entry.id()));
    draft.notice(Code::PromotionCandidate, format!("{lesson} is ready ({evidence}): {how}"));
    draft.report(key);
}

/// A tallied lesson goes to the host's instructions, and any other to the memory file.
fn default_destination(draft: &Draft<'_>, score: Option<Score>) -> Destination {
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
    let name = lesson.to_string();
    let scope = lesson.scope;
    let entry = lesson.entry;
    let mut rule = Entry::new(Format::Memory, entry.text.clone());
    rule.trigger = entry.trigger.clone();
    rule.reason = entry.reason.clone();
    rule.category = entry.category.clone();
    rule.details_mut().guards = guarded::of(entry);
    if let Some(wording) = optional(promote.wording.as_deref()) {
        rule.text = wording;
        rule.trigger = None;
    }
    let to = promote.to.clone().unwrap_or_else(|| default_destination(draft, entry.score));
    if to == Destination::Instinct {
        return Err(Error::invalid(
            format!("{name} is an instinct already"),
            "choose another destination",
        ));
    }
    let goes_to_instructions = matches!(to, Destination::Claude | Destination::Agents);
    // A proven instinct is worded as a coach lesson is, with a "When" of its own.
    if goes_to_instructions {
        rule.trigger = capture::trigger(Format::Coach, rule.trigger.as_deref());
    }
    if entry.format.spec().machine == Some(Machine::Tally)
        && goes_to_instructions
        && let Some(found) = already_given(draft, &rule)
    {
        let path = draft.lesson(found).path.to_owned();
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
    if let Some(rule) = rule {
        capture::name_neighbours(draft, rule);
    }
    Ok(())
}

/// The proven instinct or found rule that says what `rule` does.
fn already_given(draft: &mut Draft<'_>, rule: &Entry) -> Option<usize> {
    match draft.covering_rule(rule) {
        Some(key) if draft.lesson(key).dialect == Dialect::Instructions => Some(key),
        _ => draft.covering_found(rule),
    }
}

fn gotcha(draft: &mut Draft<'_>, keys: &[usize], promote: &Promote) -> Result<(), Error> {
    let entries = || keys.iter().rev().map(|key| draft.lesson(*key).entry);
    let Some(best) =
        entries().find(|entry| entry.details().resolution.is_some()).or(entries().next())
    else {
        return Ok(());
    };
    let mut rule = Entry::new(Format::Memory, best.text.clone());
    rule.reason = best.details().resolution.clone();
    rule.category = Some(Category::new("Gotchas"));
    for gotcha in entries() {
        let guards = guarded::lacking(&rule, &guarded::of(gotcha));
        rule.details_mut().guards.extend(guards);
    }
    if let Some(wording) = optional(promote.wording.as_deref()) {
        rule.text = wording;
        rule.reason = None;
    }
    let (path, rule) = write(draft, rule, promote.to.as_ref().unwrap_or(&Destination::Memory))?;
    for &key in keys {
        draft.record(key, draft.happening(Happening::Promoted));
    }
    let named = rule.map(|rule| format!("the rule {} in ", draft.lesson(rule))).unwrap_or_default();
    draft.did(Code::Promoted, format!("Promoted the gotcha to {named}{path}"));
    Ok(())
}
