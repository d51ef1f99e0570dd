//! Adding, accepting and dismissing.

use instinct_core::{Category, Entry, Event, Kind};
use instinct_text::{Statement, Verdict, slug};

use super::{
    queue::{Queue, has_skill, label},
    recorded,
};
use crate::{
    learn::adaptations,
    model::{
        at::At,
        code::Code,
        command::{Adapt, AdaptationClass, Correct, Destination, Evidence},
        error::Error,
        kinds::Kinds,
        proposal::{Certainty, Proposal, ProposalAction, ProposalStatus, ProposalType},
    },
    project::{Project, draft::Draft, plan::Plan},
    rules::{
        admit::{admit, no_secret, optional, required},
        correct::correct,
        destination, evidence,
    },
};

/// A change to the proposals. It is no [`Command`](crate::Command), so that no batch from an agent can accept one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Triage {
    /// Proposes a lesson.
    Add(Propose),
    /// Writes a proposal to its destination.
    Accept(Accept),
    /// Turns down the proposal with this number.
    Dismiss(u32),
    /// Writes several proposals, each to its own destination unless one is given. If any is
    /// refused, none is written.
    AcceptMany(Chosen, Option<Destination>),
    /// Turns down several proposals, or none if any is refused.
    DismissMany(Chosen),
}

/// Which proposals to decide.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Chosen {
    /// Every pending one.
    All,
    /// Those with these numbers. One that is named twice is decided once.
    Numbers(Vec<u32>),
}

impl Chosen {
    fn numbers(&self, queue: &Queue) -> Vec<u32> {
        let mut numbers = match self {
            Self::All => queue.waiting().map(|(index, _)| queue.number(index)).collect(),
            Self::Numbers(numbers) => numbers.clone(),
        };
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}

/// A lesson for someone to review.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Propose {
    /// What to do, in one sentence.
    pub text: String,
    /// What sort of lesson it is. The default is a technique.
    pub kind: Option<ProposalType>,
    /// The default is HIGH.
    pub confidence: Option<Certainty>,
    /// Why it holds.
    pub because: Option<String>,
    /// Where it should go, if not to its usual place.
    pub to: Option<Destination>,
    /// The skill that it would change.
    pub skill: Option<String>,
}

setters!(Propose {
    kind: impl Into<ProposalType> => Some,
    confidence: impl Into<Certainty> => Some,
    because: impl Into<String> => Some,
    to: impl Into<Destination> => Some,
    skill: impl Into<String> => Some,
});

/// Which proposal to write, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Accept {
    /// Its number.
    pub number: u32,
    /// The words to write, if not its own.
    pub wording: Option<String>,
    /// Where, if not to its own destination.
    pub to: Option<Destination>,
}

setters!(Accept {
    wording: impl Into<String> => Some,
    to: impl Into<Destination> => Some,
});

impl Propose {
    /// A proposal with nothing but its text.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            kind: None,
            confidence: None,
            because: None,
            to: None,
            skill: None,
        }
    }
}

impl Accept {
    /// Accepts a proposal as it stands.
    pub fn new(number: u32) -> Self {
        Self { number, wording: None, to: None }
    }
}

impl Triage {
    pub(crate) fn kinds() -> Kinds {
        Kinds::INSTINCTS | Kinds::RULES | Kinds::ARCHIVE
    }
}

/// Works out what a change to the proposals would write.
///
/// # Errors
/// If no such proposal is pending, or its destination refuses it.
pub(crate) fn plan_triage(project: &Project, triage: &Triage, at: &At) -> Result<Plan, Error> {
    let mut draft = Draft::open(project, Triage::kinds(), at)?;
    let mut queue = Queue::read(project, at)?;
    let indices = match triage {
        Triage::Add(new) => vec![add(&mut draft, &mut queue, new)?],
        Triage::Accept(chosen) => vec![accept(&mut draft, &mut queue, chosen)?],
        Triage::Dismiss(number) => vec![dismiss(&mut draft, &mut queue, *number)?],
        Triage::AcceptMany(chosen, to) => {
            let numbers = chosen.numbers(&queue).into_iter();
            let each = numbers.map(|number| Accept { to: to.clone(), ..Accept::new(number) });
            each.map(|one| accept(&mut draft, &mut queue, &one)).collect::<Result<_, _>>()?
        }
        Triage::DismissMany(chosen) => {
            let numbers = chosen.numbers(&queue).into_iter();
            numbers.map(|n| dismiss(&mut draft, &mut queue, n)).collect::<Result<_, _>>()?
        }
    };
    let mut views: Vec<_> = indices.iter().map(|index| queue.view(*index, &mut draft)).collect();
    match triage {
        Triage::AcceptMany(..) | Triage::DismissMany(_) => draft.outcome.proposals = views,
        _ => draft.outcome.proposal = views.pop(),
    }
    if !indices.is_empty() {
        queue.write(&mut draft)?;
    }
    draft.finish()
}

fn dismiss(draft: &mut Draft<'_>, queue: &mut Queue, number: u32) -> Result<usize, Error> {
    let index = queue.pending(number, draft.wording())?;
    queue.section(index).set(label::STATUS, &ProposalStatus::Dismissed.to_string());
    draft.did(Code::Dismissed, format!("Dismissed proposal {number}"));
    Ok(index)
}

pub(super) fn check_skill(name: Option<&str>) -> Result<(), Error> {
    if let Some(name) = name
        && !slug::is_safe(name)
    {
        return Err(Error::invalid(
            format!("`{name:.80}` is no skill's name"),
            "give its folder's name",
        ));
    }
    Ok(())
}

fn add(draft: &mut Draft<'_>, queue: &mut Queue, new: &Propose) -> Result<usize, Error> {
    for text in [&new.text].into_iter().chain(&new.because).chain(&new.skill) {
        no_secret(draft, text)?;
    }
    check_skill(new.skill.as_deref())?;
    let text = required("proposal", &new.text)?;
    let statement = Statement::new(&text, None);
    let same = queue.records().find(|(_, record)| {
        record.status() == Some(ProposalStatus::Pending)
            && Statement::new(record.pattern(), None).compare(&statement) == Some(Verdict::Same)
    });
    if let Some((index, _)) = same {
        draft.notice(
            Code::Repeat,
            format!("Proposal {} already says the same", queue.number(index)),
        );
        return Ok(index);
    }
    let kind = new.kind.unwrap_or(ProposalType::Technique);
    let index = queue.open(draft, &text, kind, new.skill.as_deref());
    let section = queue.section(index);
    section.set(label::CONFIDENCE, &new.confidence.unwrap_or(Certainty::High).to_string());
    if let Some(reason) = optional(new.because.as_deref()) {
        section.push(label::REASON, &reason);
    }
    if let Some(to) = &new.to {
        section.push(label::DESTINATION, &to.to_string());
    }
    draft.did(Code::Proposed, format!("Added proposal {}: {text}", queue.number(index)));
    Ok(index)
}

fn accept(draft: &mut Draft<'_>, queue: &mut Queue, accept: &Accept) -> Result<usize, Error> {
    let index = queue.pending(accept.number, draft.wording())?;
    let proposal = queue.view(index, draft);
    let to = accept.to.as_ref().unwrap_or(&proposal.destination);
    let text = required("wording", accept.wording.as_deref().unwrap_or(&proposal.pattern))?;
    no_secret(draft, &text)?;
    if let Some(reason) = &proposal.reason {
        no_secret(draft, reason)?;
    }
    let mut entry = Entry::new(Kind::Rule.default_format(), text.clone());
    entry.reason.clone_from(&proposal.reason);
    entry.category = category(&proposal, to, accept.to.is_some()).map(Category::new);
    // These file a lesson under a heading of their own, so the mark goes on its line.
    let has_own_heading = matches!(
        to,
        Destination::Claude | Destination::Agents | Destination::Soul | Destination::Skill(_)
    );
    if has_own_heading && proposal.action == ProposalAction::Draft && accept.to.is_none() {
        let mark = "draft to review";
        entry.reason =
            Some(entry.reason.take().map_or(mark.into(), |why| format!("{why} ({mark})")));
    }
    if *to != Destination::Instinct {
        entry.details_mut().guards.extend(proposal.guard.clone());
    }
    let holder = if accept.to.is_none() { recorded::holder(draft, &text) } else { None };
    let message = if let Some(key) = holder {
        let rule = draft.lesson(key);
        let message =
            format!("Closed proposal {}: it is already there, in {}", proposal.number, rule.path);
        // This counts the rule as given again, where it is.
        if proposal.kind == ProposalType::Correction {
            let again = Correct::new(&rule.entry.text);
            correct(draft, &again)?;
        }
        message
    } else {
        format!("Applied proposal {} to {}", proposal.number, write(draft, &proposal, entry, to)?)
    };
    draft.did(Code::Applied, message);
    if let Some(guard) = &proposal.guard {
        super::fixes::give_guard(draft, &text, guard);
    }
    let section = queue.section(index);
    section.set(label::STATUS, &ProposalStatus::Applied.to_string());
    section.set(label::DESTINATION, &to.to_string());
    if text != proposal.pattern {
        section.set(label::PATTERN, &text);
    }
    Ok(index)
}

/// The heading that it goes under. Whoever names a destination has done the reviewing.
fn category(proposal: &Proposal, to: &Destination, is_chosen: bool) -> Option<&'static str> {
    if matches!(to, Destination::Instinct | Destination::Skill(_)) {
        return None;
    }
    match (proposal.action, proposal.kind) {
        (ProposalAction::Draft, _) if !is_chosen => Some("Drafts to Review"),
        (ProposalAction::Note, _) if !is_chosen => Some("Notes"),
        (_, ProposalType::Technique | ProposalType::Workaround) => Some("Lessons Learned"),
        (_, ProposalType::Convention) => Some("Conventions"),
        _ => None,
    }
}

fn write(
    draft: &mut Draft<'_>,
    proposal: &Proposal,
    entry: Entry,
    to: &Destination,
) -> Result<String, Error> {
    let statement = Statement::new(&entry.text, None);
    // A correction is recorded as one. `deliver` then finds the rule in place and only notes it.
    if *to == Destination::Memory && proposal.kind == ProposalType::Correction {
        let mut rule = Correct::new(&entry.text);
        rule.because.clone_from(&entry.reason);
        rule.category = entry.category.as_ref().map(ToString::to_string);
        admit(draft, &rule.clone().into())?;
        correct(draft, &rule)?;
    }
    if let Destination::Skill(name) = to
        && has_skill(draft, name)
    {
        let why = proposal.reason.as_ref().or(proposal.quotes.first()).cloned();
        let adapt = Adapt {
            skill: name.clone(),
            title: entry.text.clone(),
            class: AdaptationClass::ProjectSpecific,
            what: format!("Added the lesson: {}", entry.text),
            why: why.unwrap_or_else(|| format!("Accepted as proposal {}", proposal.number)),
            diff: None,
        };
        adaptations::add(draft, &adapt)?;
    }
    let path = destination::deliver(draft, entry, to)?;
    // Left as a mere guess, it would be too weak ever to reach the agent.
    if *to == Destination::Instinct
        && proposal.confidence == Certainty::High
        && let Some(key) = draft.same(&statement, Kind::Instinct).first()
    {
        let id = draft.lesson(*key).entry.id();
        evidence::give(draft, Event::Endorsed, &Evidence::new(id.as_str()))?;
    }
    Ok(path)
}
