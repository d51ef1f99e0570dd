//! A seeded generator of lessons, in no particular format.

use std::collections::HashSet;

use fastrand::Rng;
use instinct_core::Day;

use super::vocabulary::{CHANGES, DOMAIN, HARMS, ROLES, TOPICS, Topic};

const SEED: u64 = 0x1e55_0115;
/// Each run of this many lessons holds one conflict and one near-duplicate.
const PERIOD: usize = 50;

/// Enough to write an entry in any format.
#[derive(Clone)]
pub(crate) struct Lesson {
    pub(crate) category: &'static str,
    pub(crate) text: String,
    pub(crate) trigger: Option<String>,
    pub(crate) reason: Option<String>,
    /// From 1 to 5.
    pub(crate) seen: usize,
    pub(crate) last: Day,
    pub(crate) origin: Origin,
}

impl Lesson {
    /// The trigger, for a format in which every lesson has one.
    pub(super) fn occasion(&self) -> String {
        let general = || format!("working on {}", self.category.to_lowercase());
        self.trigger.clone().unwrap_or_else(general)
    }
}

/// How a lesson came about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Fresh,
    /// Forbids what the lesson at this position asks for.
    Opposes(usize),
    /// Says what an earlier lesson says, with a word more.
    Echoes,
}

/// `count` lessons with distinct texts. A shorter list is the start of any longer one.
pub(crate) fn lessons(count: usize) -> Vec<Lesson> {
    let mut writer = Writer(Rng::with_seed(SEED));
    let (mut lessons, mut texts) = (Vec::new(), HashSet::new());
    while lessons.len() < count {
        let lesson = match lessons.len() % PERIOD {
            20 => writer.opposite(&lessons),
            40 => writer.echo(&lessons),
            _ => writer.fresh(),
        };
        if texts.insert(lesson.text.clone()) {
            lessons.push(lesson);
        }
    }
    lessons
}

struct Writer(Rng);

impl Writer {
    fn fresh(&mut self) -> Lesson {
        let topic = &TOPICS[self.skewed(TOPICS.len())];
        Lesson {
            category: topic.category,
            text: self.advice(topic),
            trigger: self.one_in(4).then(|| format!("{} {}", self.pick(CHANGES), self.place())),
            reason: self.one_in(5).then(|| format!("{} {}", self.place(), self.pick(HARMS))),
            seen: 1 + self.skewed(5),
            last: Day::new(2026, self.0.u32(4..=6), self.0.u32(1..=28)).expect("a date"),
            origin: Origin::Fresh,
        }
    }

    fn opposite(&mut self, earlier: &[Lesson]) -> Lesson {
        let position = self.fresh_among(earlier);
        let model = earlier[position].clone();
        let text = format!("Never {}{}", model.text[..1].to_lowercase(), &model.text[1..]);
        Lesson { text, origin: Origin::Opposes(position), ..model }
    }

    fn echo(&mut self, earlier: &[Lesson]) -> Lesson {
        let model = earlier[self.fresh_among(earlier)].clone();
        let text = format!("{} {}", model.text, self.pick("consistently, explicitly, early"));
        Lesson { text, origin: Origin::Echoes, ..model }
    }

    fn fresh_among(&mut self, earlier: &[Lesson]) -> usize {
        loop {
            let position = self.0.usize(..earlier.len());
            if earlier[position].origin == Origin::Fresh {
                return position;
            }
        }
    }

    fn advice(&mut self, topic: &Topic) -> String {
        let (verb, thing) = (self.pick(topic.verbs), self.pick(topic.things));
        let (domain, tool, place) = (self.pick(DOMAIN), self.pick(topic.tools), self.place());
        match self.0.u8(..6) {
            0 => format!("{verb} {thing} in {place}"),
            1 => format!("{verb} {domain} {thing} with {tool}"),
            2 => format!("{verb} {thing} before {} {place}", self.pick(CHANGES)),
            3 => format!("{verb} {thing} of {place} with {tool}, one {domain} at a time"),
            4 => format!("Use {tool} for {domain} {thing} in {place}"),
            _ => format!("{verb} the {thing} that {place} shares with {}", self.place()),
        }
    }

    /// A part of the project. Compound names let the vocabulary grow with the store.
    fn place(&mut self) -> String {
        let (area, noun, role) = (self.pick(DOMAIN), self.pick(DOMAIN), self.pick(ROLES));
        match self.0.u8(..4) {
            0 => format!("`{area}_{noun}_{role}`"),
            1 => format!("`src/{area}/{role}.ts`"),
            2 => format!("`{}`", [area, noun, role].map(capitalised).concat()),
            _ => format!("the {area} {role}"),
        }
    }

    fn pick(&mut self, list: &'static str) -> &'static str {
        let choices: Vec<_> = list.split(',').map(str::trim).collect();
        choices[self.skewed(choices.len())]
    }

    /// Favours low numbers: in real text a few words are common and most are rare.
    fn skewed(&mut self, limit: usize) -> usize {
        let ceiling = self.0.usize(..limit);
        self.0.usize(..=ceiling)
    }

    fn one_in(&mut self, odds: u8) -> bool {
        self.0.u8(..odds) == 0
    }
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}
