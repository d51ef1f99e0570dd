//! Which labels of a card hold which parts of a record.

use instinct_core::Day;
use instinct_md::internal::{Card, Field, PatternsFile, one_line};

use crate::{
    model::{
        command::{AgentRun, PromptRecord},
        error::Error,
    },
    rules::admit,
};

const ORIGINAL: &str = "Original Prompt";
const COMPLEXITY: &str = "Complexity Score";
const PROVED: &str = "Complexity Proved";
const TRIGGERS: &str = "Complexity Triggers";
const AGENT: &str = "Agent Used";
const MISSING: &str = "Missing Information Detected";
const QUESTIONS: &str = "Questions Asked";
const CHOICES: &str = "User Choices";
const SCORE: &str = " - Score: ";

/// The labels that each computed section follows from.
pub(super) const SOURCES: [&[&str]; 4] =
    [&[MISSING, QUESTIONS], &[CHOICES], &[PROVED, TRIGGERS], &[AGENT]];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Complexity {
    Simple,
    Moderate,
    Complex,
}

impl Complexity {
    pub(super) fn of(score: u32) -> Self {
        match score {
            0..=4 => Self::Simple,
            5..=9 => Self::Moderate,
            _ => Self::Complex,
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        let all = [Self::Simple, Self::Moderate, Self::Complex];
        all.into_iter().find(|level| format!("{level:?}").eq_ignore_ascii_case(name.trim()))
    }
}

pub(super) fn check(record: &PromptRecord) -> Result<(), Error> {
    admit::required("record's `type`", &record.kind)?;
    admit::required("record's `original`", &record.original)?;
    let score = record.score.as_ref().and_then(serde_json::Number::as_f64);
    let seconds = record.agent.as_ref().and_then(|agent| agent.seconds.as_ref()?.as_f64());
    if score.is_some_and(|score| !(0.0..=10.0).contains(&score)) {
        return Err(Error::invalid("`score` is out of range", "give a number from 0 to 10"));
    }
    if seconds.is_some_and(|seconds| seconds < 0.0) {
        return Err(Error::invalid("`agent.seconds` is negative", "give the time that it took"));
    }
    if record.proved.as_deref().is_some_and(|name| Complexity::named(name).is_none()) {
        return Err(Error::invalid("`proved` is no complexity", "use simple, moderate or complex"));
    }
    Ok(())
}

/// Each as `topic: choice`. It is read back by the first `: `, so the topic must have none.
pub(super) fn choices(record: &PromptRecord) -> impl Iterator<Item = String> {
    record.choices.iter().filter_map(|(topic, choice)| {
        let (topic, choice) = (admit::optional(Some(topic))?, admit::optional(Some(choice))?);
        Some(format!("{}: {choice}", topic.replace(": ", ":")))
    })
}

pub(super) fn write(record: &PromptRecord, day: Day, modifications: bool) -> (String, Vec<Field>) {
    let kind = one_line(&record.kind);
    let score = record.score.as_ref().map_or("N/A".into(), |score| format!("{score}/10"));
    let text = |label, text: &Option<String>| Some(Field::new(label, text.as_deref()?));
    let capitalised = |label, word: &Option<String>| {
        let mut letters = word.as_deref()?.trim().chars();
        Some(Field::new(label, letters.next()?.to_uppercase().chain(letters).collect::<String>()))
    };
    let list = |label, items: &[String]| {
        let items: Vec<_> = items.iter().filter_map(|item| admit::optional(Some(item))).collect();
        if items.is_empty() { None } else { Some(Field::new(label, "").items(items)) }
    };
    let modified = "User Modifications";
    let fields = [
        Some(Field::new(ORIGINAL, &record.original)),
        record.complexity.map(|n| Field::new(COMPLEXITY, format!("{n} ({:?})", Complexity::of(n)))),
        capitalised(PROVED, &record.proved),
        list(TRIGGERS, &record.triggers),
        Some(record.agent.as_ref().map_or(Field::new(AGENT, "No"), write_agent)),
        list(MISSING, &record.missing),
        list(QUESTIONS, &record.questions),
        list(CHOICES, &choices(record).collect::<Vec<_>>()),
        text("Perfected Prompt", &record.perfected),
        modifications
            .then(|| list(modified, &record.modifications).unwrap_or(Field::new(modified, "None"))),
        capitalised("Approval Status", &record.approval),
        capitalised("Outcome Success", &record.outcome),
    ];
    (format!("{day} - {kind}{SCORE}{score}"), fields.into_iter().flatten().collect())
}

fn write_agent(agent: &AgentRun) -> Field {
    let answer =
        |name, yes: Option<bool>| Some(format!("{name}: {}", if yes? { "yes" } else { "no" }));
    let details = [
        agent.template.as_ref().map(|template| format!("Template: {template}")),
        agent.seconds.as_ref().map(|seconds| format!("Seconds: {seconds}")),
        answer("Relevant", agent.relevant),
        answer("Satisfied", agent.satisfied),
        answer("Cached", agent.cached),
    ];
    let findings = agent.findings.iter().map(|finding| format!("Finding: {finding}"));
    let used = admit::optional(Some(&agent.kind)).map_or("Yes".into(), |k| format!("Yes - {k}"));
    Field::new(AGENT, used).items(details.into_iter().flatten().chain(findings))
}

/// As much of each record as the patterns need.
pub(super) fn read_all(text: &str) -> Vec<PromptRecord> {
    PatternsFile::parse(text).records().iter().filter_map(read).collect()
}

fn read(card: &Card) -> Option<PromptRecord> {
    let (_, title) = card.dated()?;
    let (kind, score) = title.rsplit_once(SCORE).unwrap_or((title, ""));
    let list = |label| {
        let inline = card.value(label).filter(|text| !text.to_lowercase().starts_with("none"));
        let items = card.field(label).map(|field| field.items.clone()).unwrap_or_default();
        if items.is_empty() { inline.map(String::from).into_iter().collect() } else { items }
    };
    let pair = |item: &String| item.split_once(": ").map(|(a, b)| (a.into(), b.into()));
    Some(PromptRecord {
        score: score.split('/').next().and_then(|score| score.trim().parse().ok()),
        complexity: card
            .value(COMPLEXITY)
            .and_then(|text| text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()),
        proved: card.value(PROVED).map(Into::into),
        triggers: list(TRIGGERS),
        missing: list(MISSING),
        questions: list(QUESTIONS),
        choices: list(CHOICES).iter().filter_map(pair).collect(),
        agent: card.field(AGENT).and_then(read_agent),
        approval: card.value("Approval Status").map(Into::into),
        ..PromptRecord::new(kind, card.value(ORIGINAL).unwrap_or_default())
    })
}

fn read_agent(field: &Field) -> Option<AgentRun> {
    let first = field.value.split(|c: char| !c.is_alphabetic()).next()?;
    let kind = match first.to_lowercase().as_str() {
        "" | "n" | "no" | "none" => return None,
        "yes" => field.value[first.len()..].trim_start_matches([' ', '-', '–', '—', ':']),
        _ => &field.value,
    };
    let all = |name: &'static str| {
        field.items.iter().filter_map(move |item| item.strip_prefix(name)?.strip_prefix(": "))
    };
    let answer = |name| all(name).next().map(|word| word.eq_ignore_ascii_case("yes"));
    Some(AgentRun {
        kind: if kind.is_empty() { "Unnamed" } else { kind }.into(),
        template: all("Template").next().map(Into::into),
        seconds: all("Seconds").next().and_then(|seconds| seconds.parse().ok()),
        relevant: answer("Relevant"),
        satisfied: answer("Satisfied"),
        cached: answer("Cached"),
        findings: all("Finding").map(Into::into).collect(),
    })
}
