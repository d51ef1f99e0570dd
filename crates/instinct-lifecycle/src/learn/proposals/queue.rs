//! The proposals as their file has them, and where each would go.

use foldhash::HashSet;
use instinct_core::{Kind, Timestamp};
use instinct_md::{
    Dialect,
    internal::{Observation, Observations},
};
use instinct_text::{Statement, Verdict, digest, slug};

use super::retention;
use crate::{
    learn::file,
    model::{
        at::At,
        command::Destination,
        error::Error,
        proposal::{Certainty, Proposal, ProposalAction, ProposalStatus, ProposalType},
        wording::Wording,
    },
    project::{
        Project,
        draft::Draft,
        layout::{AGENTS, CLAUDE, PROPOSALS as PATH, Place, SOUL},
    },
};

/// What stands in a heading for no skill at all.
const GENERAL: &str = "general";
const NAME_WORDS: usize = 4;

pub(super) mod label {
    pub(crate) const NUMBER: &str = "Number";
    pub(crate) const PATTERN: &str = "Pattern";
    pub(crate) const TYPE: &str = "Type";
    pub(crate) const CONFIDENCE: &str = "Confidence";
    pub(crate) const STATUS: &str = "Status";
    pub(crate) const REASON: &str = "Reason";
    pub(crate) const DESTINATION: &str = "Destination";
    pub(crate) const FILE: &str = "File";
    pub(crate) const QUOTE: &str = "Quote";
    /// The digests of the signals that have been counted.
    pub(crate) const SEEN: &str = "Seen";
    /// When it was last met in the user's words.
    pub(crate) const SAID: &str = "Said";
    /// The digest of the session in which the hook last heard it.
    pub(crate) const SESSION: &str = "Session";
    /// The lesson that closed it.
    pub(crate) const RECORDED: &str = "Recorded";
}

/// One section, read as a proposal. What is missing from it takes a default.
#[derive(Clone, Copy)]
pub(super) struct Record<'a>(pub(super) &'a Observation);

impl<'a> Record<'a> {
    fn value(self, label: &'a str) -> Option<&'a str> {
        self.0.values(label).next()
    }

    pub(super) fn pattern(self) -> &'a str {
        let labelled = [label::PATTERN, label::QUOTE].into_iter().find_map(|l| self.value(l));
        labelled.or(self.0.prose.as_deref()).unwrap_or(&self.0.skill)
    }

    pub(super) fn kind(self) -> ProposalType {
        let stated = self.value(label::TYPE).and_then(|word| word.parse().ok());
        stated.unwrap_or(ProposalType::Technique)
    }

    pub(super) fn confidence(self) -> Certainty {
        self.value(label::CONFIDENCE).and_then(|word| word.parse().ok()).unwrap_or(Certainty::Low)
    }

    /// `None` for a template or a status of someone's own, which is left alone.
    pub(super) fn status(self) -> Option<ProposalStatus> {
        let word = self.value(label::STATUS).filter(|status| !status.contains('|'))?;
        word.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty())?.parse().ok()
    }

    pub(super) fn seen(self) -> impl Iterator<Item = &'a str> {
        self.0.values(label::SEEN).flat_map(str::split_whitespace)
    }

    pub(super) fn said(self) -> Option<Timestamp> {
        self.value(label::SAID)?.parse().ok()
    }

    /// Whether the hook heard it, as opposed to someone asking for it.
    pub(super) fn is_overheard(self) -> bool {
        self.value(label::SESSION).is_some()
    }

    pub(super) fn is_from(self, session: &str) -> bool {
        self.value(label::SESSION) == Some(&session_digest(session))
    }

    pub(super) fn is_recorded(self) -> bool {
        self.value(label::RECORDED).is_some()
    }

    pub(super) fn chosen_destination(self) -> Option<Destination> {
        self.value(label::DESTINATION)?.parse().ok()
    }

    fn skill(self) -> Option<&'a str> {
        let name = self.0.skill.as_str();
        if name != GENERAL && slug::is_safe(name) { Some(name) } else { None }
    }
}

pub(super) fn session_digest(session: &str) -> String {
    digest::hex(session, 6)
}

pub(super) struct Queue {
    file: Observations,
    /// Each section's number.
    numbers: Vec<u32>,
    highest: u32,
    stored: String,
}

impl Queue {
    /// What has lapsed by now reads as lapsed, whether or not the file says so yet.
    pub(super) fn read(project: &Project, at: &At) -> Result<Self, Error> {
        Ok(Self::parse(file::text(project, PATH)?, at).with_inherited(project, at))
    }

    /// What git has of the file, which anyone may have written.
    pub(super) fn tracked(project: &Project, at: &At) -> Self {
        let file = project.source.stored.tracked(PATH);
        Self::parse(file.map(|file| file.text().into()).unwrap_or_default(), at)
    }

    /// As the draft's earlier commands have left it.
    pub(super) fn in_draft(draft: &Draft<'_>) -> Self {
        let text = draft.text(&Place::project(PATH, Dialect::Prose));
        Self::parse(text.map(|text| text.to_string()).unwrap_or_default(), draft.at)
            .with_inherited(draft.project, draft.at)
    }

    /// Adds what was pending in removed work trees, under new numbers, unless it is known here.
    fn with_inherited(mut self, project: &Project, at: &At) -> Self {
        for text in project.source.stored.inherited_proposals() {
            for (_, left) in Self::parse(text, at).waiting() {
                if self.records().all(|(_, known)| known.pattern() != left.pattern()) {
                    self.highest = self.highest.saturating_add(1);
                    self.file.sections.push(retention::renumbered(left, self.highest));
                    self.numbers.push(self.highest);
                }
            }
        }
        self
    }

    fn parse(stored: String, at: &At) -> Self {
        let mut file = Observations::parse(stored.clone());
        for section in &mut file.sections {
            if retention::has_lapsed(Record(section), at) {
                section.set(label::STATUS, &ProposalStatus::Lapsed.to_string());
            }
        }
        let numbers = numbers(&file.sections);
        Self { highest: numbers.iter().copied().max().unwrap_or(0), file, numbers, stored }
    }

    pub(super) fn write(self, draft: &mut Draft<'_>) -> Result<(), Error> {
        let text = self.file.revised().map_err(|problem| {
            let line = problem.line;
            problem.at(PATH, line)
        })?;
        if text != self.stored {
            file::ignore_in_git(draft, PATH);
            draft.write(Place::project(PATH, Dialect::Prose), text);
        }
        Ok(())
    }

    pub(super) fn records(&self) -> impl Iterator<Item = (usize, Record<'_>)> {
        self.file.sections.iter().map(Record).enumerate()
    }

    pub(super) fn waiting(&self) -> impl Iterator<Item = (usize, Record<'_>)> {
        self.records().filter(|(_, record)| record.status() == Some(ProposalStatus::Pending))
    }

    pub(super) fn record(&self, index: usize) -> Record<'_> {
        Record(&self.file.sections[index])
    }

    pub(super) fn section(&mut self, index: usize) -> &mut Observation {
        &mut self.file.sections[index]
    }

    pub(super) fn number(&self, index: usize) -> u32 {
        self.numbers[index]
    }

    /// The index of a proposal that can still be decided.
    pub(super) fn pending(&self, number: u32, wording: Wording) -> Result<usize, Error> {
        let help = wording.pick(
            "choose among the pending proposals",
            "`instinct proposals list` shows the pending ones",
        );
        let missing =
            || Error::refused("not-found", format!("there is no proposal {number}"), help);
        let index = self.numbers.iter().position(|known| *known == number).ok_or_else(missing)?;
        let status = self.record(index).status().ok_or_else(missing)?;
        if status != ProposalStatus::Pending {
            let message =
                format!("proposal {number} is already {}", status.to_string().to_lowercase());
            return Err(Error::refused("decided", message, help));
        }
        Ok(index)
    }

    /// Adds a pending proposal, and gives its index.
    pub(super) fn open(
        &mut self,
        draft: &Draft<'_>,
        pattern: &str,
        kind: ProposalType,
        skill: Option<&str>,
    ) -> usize {
        self.highest = self.highest.saturating_add(1);
        let mut section =
            Observation::new(draft.at.today().to_string(), skill.unwrap_or(GENERAL).into());
        section.push(label::NUMBER, &self.highest.to_string());
        section.push(label::PATTERN, pattern);
        section.push(label::TYPE, &kind.to_string());
        section.push(label::CONFIDENCE, &Certainty::Low.to_string());
        section.push(label::STATUS, &ProposalStatus::Pending.to_string());
        self.file.sections.push(section);
        self.numbers.push(self.highest);
        self.numbers.len() - 1
    }

    /// The destination and the action follow the project as it is now, not as it was.
    pub(super) fn view(&self, index: usize, draft: &mut Draft<'_>) -> Proposal {
        let record = self.record(index);
        let status = record.status().unwrap_or(ProposalStatus::Pending);
        let rule = match status {
            ProposalStatus::Pending => covering_rule(draft, record.pattern()),
            ProposalStatus::Applied | ProposalStatus::Dismissed | ProposalStatus::Lapsed => None,
        };
        let action = match (&rule, record.kind(), record.confidence()) {
            (Some(_), ProposalType::Correction, _) => ProposalAction::Repeat,
            (Some(_), ..) => ProposalAction::AlreadyThere,
            (None, _, Certainty::High) => ProposalAction::Write,
            (None, _, Certainty::Med) => ProposalAction::Draft,
            (None, _, Certainty::Low) => ProposalAction::Note,
        };
        let all = |label| record.0.values(label).map(str::to_owned).collect();
        Proposal {
            number: self.numbers[index],
            pattern: record.pattern().into(),
            kind: record.kind(),
            confidence: record.confidence(),
            destination: record
                .chosen_destination()
                .unwrap_or_else(|| usual_destination(draft, record, action)),
            action,
            status,
            reason: record.value(label::REASON).map(Into::into),
            skill: record.skill().map(Into::into),
            quotes: all(label::QUOTE),
            files: all(label::FILE),
            rule,
            guard: super::fixes::guard_of(record),
            date: record.0.date.clone(),
        }
    }
}

/// A section with no number of its own takes the first free one. New proposals go above them
/// all, so adding one renumbers nothing.
fn numbers(sections: &[Observation]) -> Vec<u32> {
    let mut taken = HashSet::default();
    let stated = |section| Record(section).value(label::NUMBER)?.parse::<u32>().ok();
    let stated: Vec<_> = sections.iter().map(|s| stated(s).filter(|n| taken.insert(*n))).collect();
    let mut free = (1..).filter(|number| !taken.contains(number));
    stated.into_iter().map(|number| number.or_else(|| free.next()).unwrap_or(0)).collect()
}

/// The words of a rule that says the same as `pattern`, or nearly.
fn covering_rule(draft: &mut Draft<'_>, pattern: &str) -> Option<String> {
    if let Some(key) = super::recorded::holder(draft, pattern) {
        return Some(draft.lesson(key).entry.text.clone());
    }
    let mut alike = draft.like(&Statement::new(pattern, None));
    alike.retain(|(key, verdict)| {
        *verdict != Verdict::Conflict && draft.lesson(*key).is(Kind::Rule)
    });
    let (key, _) = alike.into_iter().min_by_key(|(_, verdict)| *verdict != Verdict::Same)?;
    Some(draft.lesson(key).entry.text.clone())
}

fn exists(draft: &Draft<'_>, path: &str) -> bool {
    draft.text(&Place::project(path, Dialect::Prose)).is_some()
}

pub(super) fn has_skill(draft: &Draft<'_>, name: &str) -> bool {
    slug::is_safe(name) && exists(draft, &format!(".claude/skills/{name}/SKILL.md"))
}

fn usual_destination(draft: &Draft<'_>, record: Record<'_>, action: ProposalAction) -> Destination {
    if matches!(
        action,
        ProposalAction::Note | ProposalAction::Repeat | ProposalAction::AlreadyThere
    ) {
        return Destination::Memory;
    }
    // Only a skill that exists: one lesson is too little for a new one.
    if let Some(skill) = record.skill().filter(|name| has_skill(draft, name)) {
        return Destination::Skill(skill.into());
    }
    match record.kind() {
        ProposalType::Correction if exists(draft, SOUL) => Destination::Soul,
        ProposalType::Convention if exists(draft, AGENTS) && !exists(draft, CLAUDE) => {
            Destination::Agents
        }
        ProposalType::Convention => Destination::Claude,
        ProposalType::Workflow => {
            let words = slug::slug(record.pattern());
            let name = words.split('-').take(NAME_WORDS).collect::<Vec<_>>().join("-");
            Destination::Hook(if slug::is_safe(&name) { name } else { "workflow".into() })
        }
        ProposalType::Preference => Destination::Instinct,
        ProposalType::Correction | ProposalType::Technique | ProposalType::Workaround => {
            Destination::Memory
        }
    }
}
