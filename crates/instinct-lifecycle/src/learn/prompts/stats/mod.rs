//! The figures that follow from the records.

mod fields;
pub(super) mod written;

use std::cmp::Ordering;

use instinct_md::internal::{Field, PatternsFile};
use serde::Serialize;

use self::{fields::percent, written::Written};
use super::{
    counts::{Count, counted, grouped, mean, share},
    record::{self, Complexity},
};
use crate::{
    learn::{config::Config, file},
    model::{
        command::{AgentRun, PromptRecord},
        error::Error,
    },
    project::Project,
};

/// How many examples and common findings a section shows.
const SHOWN: usize = 3;

/// The five sections of the patterns file. It serialises with shares from 0 to 1.
#[derive(Clone, Debug, Serialize)]
pub struct PromptStats {
    records: usize,
    mean_score: Option<f64>,
    approved: Option<f64>,
    missing: Vec<Missing>,
    preferences: Vec<Preference>,
    complexity: Accuracy,
    agents: Vec<Effectiveness>,
}

#[derive(Clone, Debug, Serialize)]
struct Missing {
    #[serde(rename = "type")]
    kind: String,
    occurrences: usize,
    items: Vec<Count>,
    question: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Preference {
    pub(super) topic: String,
    pub(super) choice: String,
    pub(super) count: usize,
    pub(super) of: usize,
    pub(super) confidence: f64,
    pub(super) evidence: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Accuracy {
    total: usize,
    correct: Option<f64>,
    over: Option<f64>,
    under: Option<f64>,
    adjustments: Vec<Adjustment>,
}

#[derive(Clone, Debug, Serialize)]
struct Adjustment {
    trigger: String,
    change: i8,
    count: usize,
}

#[derive(Clone, Debug, Serialize)]
struct Effectiveness {
    agent: String,
    template: String,
    uses: usize,
    relevant: Option<f64>,
    satisfied: Option<f64>,
    mean_seconds: Option<f64>,
    cached: Option<f64>,
    findings: Vec<Count>,
}

/// What the records of prompts, and the figures that a person wrote, add up to.
pub(crate) fn prompt_stats(project: &Project) -> Result<PromptStats, Error> {
    let config = Config::read(project)?;
    let text = file::text(project, &config.pattern_storage)?;
    let (stats, written) =
        (PromptStats::new(&record::read_all(&text), &config), Written::read(&text));
    Ok(PromptStats {
        missing: written.missing(&stats.missing),
        preferences: written.preferences(stats.preferences),
        ..stats
    })
}

impl PromptStats {
    pub(super) fn new(records: &[PromptRecord], config: &Config) -> Self {
        let approvals = records.iter().filter_map(|record| record.approval.as_ref());
        Self {
            records: records.len(),
            mean_score: mean(records.iter().filter_map(|record| record.score.as_ref()?.as_f64())),
            approved: share(approvals.map(|word| word.to_lowercase().starts_with("approved"))),
            missing: missing(records, config.learning_threshold),
            preferences: preferences(records),
            complexity: accuracy(records, config.learning_threshold),
            agents: agents(records),
        }
    }

    /// Each section's title, with its lines of text.
    pub fn sections(&self) -> impl Iterator<Item = (&'static str, Vec<String>)> {
        let mut totals = vec![Field::new("Records", self.records.to_string())];
        totals.extend(self.mean_score.map(|n| Field::new("Mean Score", format!("{n:.1}/10"))));
        totals.extend(self.approved.map(|share| Field::new("Approved", percent(share))));
        let lines = |field: Field| {
            let first = format!("{}: {}", field.label, field.value).trim_end().to_owned();
            [first].into_iter().chain(field.items.into_iter().map(|item| format!("  {item}")))
        };
        let sections = [totals].into_iter().chain(self.figures());
        let sections = sections.map(move |fields| fields.into_iter().flat_map(lines).collect());
        PatternsFile::SECTIONS.into_iter().zip(sections)
    }

    pub(super) fn figures(&self) -> [Vec<Field>; 4] {
        [
            self.missing.iter().flat_map(Missing::fields).collect(),
            self.preferences.iter().flat_map(Preference::fields).collect(),
            self.complexity.fields(),
            self.agents.iter().flat_map(Effectiveness::fields).collect(),
        ]
    }
}

fn missing(records: &[PromptRecord], threshold: usize) -> Vec<Missing> {
    let lacking = records.iter().filter(|record| !record.missing.is_empty());
    let types = grouped(lacking.map(|record| (record.kind.as_str(), record))).into_iter();
    let pattern = |(kind, records): (&str, Vec<&PromptRecord>)| {
        let asked = counted(records.iter().flat_map(|record| &record.questions));
        let is_pattern = records.len() >= threshold;
        Missing {
            kind: kind.into(),
            occurrences: records.len(),
            items: counted(records.iter().flat_map(|record| &record.missing)),
            question: if is_pattern { asked.first().map(|most| most.text.clone()) } else { None },
        }
    };
    types.map(pattern).collect()
}

/// Each topic's usual choice.
pub(super) fn preferences(records: &[PromptRecord]) -> Vec<Preference> {
    let choices = records.iter().flat_map(|record| {
        record
            .choices
            .iter()
            .map(move |(topic, choice)| (topic.as_str(), (choice.as_str(), record)))
    });
    let topics = grouped(choices).into_iter().filter_map(|(topic, made)| {
        let (choice, agreeing) = grouped(made.iter().copied()).into_iter().next()?;
        let (count, of) = (agreeing.len(), made.len());
        let latest = agreeing.iter().rev().take(SHOWN);
        let evidence = latest.map(|record| format!("{:.100}", record.original.replace('\n', " ")));
        Some(Preference {
            topic: topic.into(),
            choice: choice.into(),
            count,
            of,
            confidence: count as f64 / of as f64,
            evidence: evidence.collect(),
        })
    });
    topics.collect()
}

fn accuracy(records: &[PromptRecord], threshold: usize) -> Accuracy {
    let judge = |record: &PromptRecord| {
        Some(Complexity::of(record.complexity?).cmp(&Complexity::named(record.proved.as_ref()?)?))
    };
    let judged: Vec<_> = records.iter().filter_map(|r| Some((judge(r)?, &r.triggers))).collect();
    let part = |way| share(judged.iter().map(|(found, _)| *found == way));
    let triggers = judged.iter().flat_map(|(way, all)| all.iter().map(|t| (t.as_str(), *way)));
    let adjustments = grouped(triggers).into_iter().filter_map(|(trigger, ways)| {
        let times = |way| ways.iter().filter(|found| **found == way).count();
        let (over, under) = (times(Ordering::Greater), times(Ordering::Less));
        let (change, count) = if over > under { (-1, over) } else { (1, under) };
        if count < threshold || over == under {
            return None;
        }
        Some(Adjustment { trigger: trigger.into(), change, count })
    });
    Accuracy {
        total: judged.len(),
        correct: part(Ordering::Equal),
        over: part(Ordering::Greater),
        under: part(Ordering::Less),
        adjustments: adjustments.collect(),
    }
}

fn agents(records: &[PromptRecord]) -> Vec<Effectiveness> {
    let runs = records.iter().filter_map(|record| record.agent.as_ref());
    let agents = grouped(runs.map(|run| (run.kind.as_str(), run))).into_iter();
    let each = agents.flat_map(|(agent, runs)| {
        let runs = runs.into_iter().map(|run| (run.template.as_deref().unwrap_or("none"), run));
        grouped(runs).into_iter().map(move |(template, runs)| {
            let part = |of: fn(&AgentRun) -> Option<bool>| share(runs.iter().filter_map(|r| of(r)));
            Effectiveness {
                agent: agent.into(),
                template: template.into(),
                uses: runs.len(),
                relevant: part(|run| run.relevant),
                satisfied: part(|run| run.satisfied),
                mean_seconds: mean(runs.iter().filter_map(|run| run.seconds.as_ref()?.as_f64())),
                cached: part(|run| run.cached),
                findings: counted(runs.iter().flat_map(|run| &run.findings)),
            }
        })
    });
    each.collect()
}
