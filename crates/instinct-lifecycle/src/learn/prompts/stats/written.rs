//! The figures that a person wrote into the file, which count beside those of the records.

use std::cmp::Reverse;

use instinct_core::Confidence;
use instinct_md::internal::{Field, PatternsFile, one_line};

use super::{Count, Missing, Preference, grouped};

const TOPIC: &str = "Preference Type";
const TYPE: &str = "Prompt Type";
const OCCURRENCES: &str = "Occurrences";

pub(in crate::learn::prompts) struct Written {
    preferences: Vec<Preference>,
    missing: Vec<Missing>,
}

impl Written {
    pub(in crate::learn::prompts) fn read(text: &str) -> Self {
        let blocks = PatternsFile::parse(text).written(&[TOPIC, TYPE]);
        let blocks = || blocks.iter().map(|fields| Block(fields));
        Self {
            preferences: blocks().filter_map(Block::preference).collect(),
            missing: blocks().filter_map(Block::missing).collect(),
        }
    }

    /// With the `recorded` ones. Where both name a choice its counts add up, and a record of
    /// another choice on the topic lowers its share.
    pub(in crate::learn::prompts) fn preferences(
        &self,
        mut recorded: Vec<Preference>,
    ) -> Vec<Preference> {
        let mut all = Vec::new();
        for written in &self.preferences {
            let mut usual = written.clone();
            if let Some(at) = recorded.iter().position(|other| is_same(&other.topic, &usual.topic))
            {
                let other = recorded.remove(at);
                let of = usual.of + other.of;
                if is_same(&usual.choice, &other.choice) {
                    usual.count += other.count;
                } else if other.count > usual.count {
                    usual = other;
                }
                (usual.of, usual.confidence) = (of, usual.count as f64 / of as f64);
            }
            all.push(usual);
        }
        recorded.extend(all);
        recorded
    }

    /// With the `recorded` ones, added up by type and item.
    pub(super) fn missing(&self, recorded: &[Missing]) -> Vec<Missing> {
        let types = self.missing.iter().chain(recorded).map(|one| (one.kind.as_str(), one));
        let total = |(kind, all): (&str, Vec<&Missing>)| {
            let items =
                all.iter().flat_map(|one| &one.items).map(|item| (item.text.as_str(), item.count));
            let sum = |(text, counts): (&str, Vec<usize>)| Count {
                text: text.into(),
                count: counts.iter().sum(),
            };
            let mut items: Vec<_> = grouped(items).into_iter().map(sum).collect();
            items.sort_by_key(|item| Reverse(item.count));
            Missing {
                kind: kind.into(),
                occurrences: all.iter().map(|one| one.occurrences).sum(),
                items,
                question: all.iter().find_map(|one| one.question.clone()),
            }
        };
        grouped(types).into_iter().map(total).collect()
    }

    /// Each type of prompt that has a suggestion for what it lacks: the type, that, and its count.
    pub(in crate::learn::prompts) fn suggestions(
        &self,
    ) -> impl Iterator<Item = (&str, &str, usize)> {
        self.missing
            .iter()
            .filter_map(|one| Some((one.kind.as_str(), one.question.as_deref()?, one.occurrences)))
    }
}

pub(in crate::learn::prompts) fn is_same(one: &str, other: &str) -> bool {
    grouped([(one, ()), (other, ())]).len() == 1
}

#[derive(Clone, Copy)]
struct Block<'a>(&'a [Field]);

impl<'a> Block<'a> {
    fn field(self, label: &str) -> Option<&'a Field> {
        self.0.iter().find(|field| field.label.eq_ignore_ascii_case(label))
    }

    fn text(self, label: &str) -> Option<String> {
        let field = self.field(label)?;
        let text = one_line(&format!("{} {}", field.value, field.items.join("; ")));
        is_filled_in(&text).then_some(text)
    }

    fn preference(self) -> Option<Preference> {
        let (topic, pattern) = (self.text(TOPIC)?, self.text("Pattern")?);
        let share = pattern.strip_suffix(" times)").and_then(|start| {
            let (choice, share) = start.rsplit_once(" (")?;
            let (count, of) = share.split_once('/')?;
            Some((choice, number(count)?, number(of)?))
        });
        let stated = self.text("Confidence").and_then(|text| text.parse::<Confidence>().ok());
        let hundredths = stated.map_or(100, |stated| usize::from(stated.hundredths()).max(1));
        let (choice, count, of) = share.unwrap_or_else(|| {
            let count = self.text(OCCURRENCES).and_then(|text| number(&text)).unwrap_or(1);
            (&pattern, count, (count.saturating_mul(100) + hundredths / 2) / hundredths)
        });
        let of = of.max(count).max(1);
        Some(Preference {
            topic,
            choice: choice.into(),
            count,
            of,
            confidence: if stated.is_some() {
                hundredths as f64 / 100.0
            } else {
                count as f64 / of as f64
            },
            evidence: self.field("Evidence").map(|field| field.items.clone()).unwrap_or_default(),
        })
    }

    fn missing(self) -> Option<Missing> {
        let listed = self.field("Frequently Missing")?.items.iter().map(|item| counted(item));
        let items: Vec<_> = listed.filter(|item| is_filled_in(&item.text)).collect();
        let most = items.iter().map(|item| item.count).max()?;
        Some(Missing {
            kind: self.text(TYPE).unwrap_or_else(|| "General".into()),
            occurrences: self.text(OCCURRENCES).and_then(|text| number(&text)).unwrap_or(most),
            items,
            question: self.text("Smart Default Suggestion"),
        })
    }
}

/// A template has `[count]` where a person would write.
fn is_filled_in(text: &str) -> bool {
    !(text.is_empty() || text.starts_with('[') && text.ends_with(']'))
}

/// The number that `text` starts with. It is small enough to add up.
fn number(text: &str) -> Option<usize> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u16>().ok().map(usize::from)
}

/// Reads `Scope - 4 times`, `Scope: 4` or `Scope (4x)`. An item with no count was seen once.
fn counted(item: &str) -> Count {
    let split = [" - ", " – ", " — ", ": ", " ("].into_iter().filter_map(|joint| {
        let (text, count) = item.rsplit_once(joint)?;
        Some((text, number(count)?))
    });
    let (text, count) = split.min_by_key(|(text, _)| text.len()).unwrap_or((item, 1));
    Count { text: text.into(), count }
}
