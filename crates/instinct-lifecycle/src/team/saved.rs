//! A lesson as a change file spells it.

use instinct_core::{
    Category, Confidence, Day, Entry, Format, Guard, Id, Linear, Mark, Removal, Score, Standing,
    Tally, Track,
};
use instinct_md::Document;
use serde::{Deserialize, Serialize};

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares the parts that are left out of the file when they are empty.
macro_rules! saved {
    ($($part:ident: $ty:ty,)+) => {
        /// The parts of an [`Entry`], under the names that commands give them.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct Saved {
            pub(crate) id: Id,
            pub(crate) format: Format,
            pub(crate) text: String,
            $(#[serde(default, skip_serializing_if = "is_default")] pub(super) $part: $ty,)+
        }
    };
}

saved! {
    own_id: bool,
    when: Option<String>,
    because: Option<String>,
    category: Option<String>,
    score: Option<SavedScore>,
    last: Option<Day>,
    notes: Vec<String>,
    decision: Option<String>,
    source: Option<String>,
    reinforced: Option<Day>,
    repeats: u32,
    body: Option<String>,
    files: Vec<String>,
    resolution: Option<String>,
    tags: Vec<String>,
    stated: Option<Confidence>,
    fields: Vec<(String, String)>,
    guards: Vec<Guard>,
    removal: Option<SavedRemoval>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedRemoval {
    day: Day,
    reason: String,
    origin: String,
    original: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum SavedScore {
    Track {
        confidence: Confidence,
        seen: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        against: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        streak: u32,
        #[serde(skip_serializing_if = "is_default")]
        cap: Option<Confidence>,
    },
    Tally {
        confirmed: u32,
        violated: u32,
        #[serde(skip_serializing_if = "is_default")]
        violated_on: Option<Day>,
        #[serde(skip_serializing_if = "is_default")]
        rewritten_on: Option<Day>,
    },
    Linear {
        confidence: Confidence,
        confirmed: u32,
        contradicted: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        setback: bool,
    },
}

impl SavedScore {
    fn of(score: Score) -> Option<Self> {
        Some(match score {
            Score::Track(Track { confidence, seen, against, streak, cap, .. }) => {
                Self::Track { confidence, seen, against, streak, cap }
            }
            Score::Tally(Tally { confirmed, violated, mark, .. }) => {
                let (violated_on, rewritten_on) = match mark {
                    Some(Mark::Violated(day)) => (Some(day), None),
                    Some(Mark::Rewritten(day)) => (None, Some(day)),
                    None => (None, None),
                };
                Self::Tally { confirmed, violated, violated_on, rewritten_on }
            }
            Score::Linear(Linear { confidence, confirmed, contradicted, setback, .. }) => {
                Self::Linear { confidence, confirmed, contradicted, setback }
            }
            _ => return None,
        })
    }

    fn score(self) -> Score {
        match self {
            Self::Track { confidence, seen, against, streak, cap } => {
                let track = Track::NEW.confidence(confidence).seen(seen);
                track.against(against).streak(streak).cap(cap).into()
            }
            Self::Tally { confirmed, violated, violated_on, rewritten_on } => {
                let mut tally = Tally::NEW.confirmed(confirmed).violated(violated);
                tally.mark = violated_on.map(Mark::Violated).or(rewritten_on.map(Mark::Rewritten));
                tally.into()
            }
            Self::Linear { confidence, confirmed, contradicted, setback } => {
                let linear = Linear::NEW.confidence(confidence).confirmed(confirmed);
                linear.contradicted(contradicted).setback(setback).into()
            }
        }
    }
}

impl Saved {
    pub(super) fn of(entry: &Entry) -> Self {
        let details = entry.details().clone();
        Self {
            id: entry.id(),
            format: entry.format,
            text: entry.text.clone(),
            own_id: details.id.is_some(),
            when: entry.trigger.clone(),
            because: entry.reason.clone(),
            category: entry.category.as_ref().map(|category| category.as_str().into()),
            score: entry.score.and_then(SavedScore::of),
            last: entry.last,
            notes: details.notes,
            decision: details.decision,
            source: details.source,
            reinforced: details.reinforced,
            repeats: details.repeats,
            body: details.body,
            files: details.files,
            resolution: details.resolution,
            tags: details.tags,
            stated: details.stated,
            fields: details.fields,
            guards: details.guards,
            removal: details.removal.map(|Removal { day, reason, origin, original, .. }| {
                SavedRemoval { day, reason, origin, original }
            }),
        }
    }

    pub(crate) fn entry(&self) -> Entry {
        let saved = self.clone();
        let mut entry = Entry::new(saved.format, saved.text);
        (entry.trigger, entry.reason, entry.last) = (saved.when, saved.because, saved.last);
        entry.category = saved.category.as_deref().map(Category::new);
        entry.score = saved.score.map(SavedScore::score);
        let details = entry.details_mut();
        details.id = saved.own_id.then_some(saved.id);
        (details.notes, details.decision) = (saved.notes, saved.decision);
        (details.source, details.reinforced) = (saved.source, saved.reinforced);
        (details.body, details.resolution) = (saved.body, saved.resolution);
        (details.files, details.tags, details.fields) = (saved.files, saved.tags, saved.fields);
        (details.repeats, details.stated) = (saved.repeats, saved.stated);
        details.guards = saved.guards;
        details.removal = saved
            .removal
            .map(|gone| Removal::new(gone.day, gone.reason, gone.origin, gone.original));
        entry
    }

    /// The entry to write to the store at `path`. A restored one is written in its original text,
    /// so it keeps that only if it spells this lesson, with this score, and nothing else.
    pub(super) fn entry_for(&self, path: &str) -> Entry {
        let mut entry = self.entry();
        let is_faithful = |gone: &Removal| {
            let file = Document::parse(self.format.into(), path, gone.original.clone().into());
            matches!(file.items(), [item] if item.entry.text == self.text
                && item.entry.standing() == self.standing()
                && item.entry.details().repeats == self.repeats
                && file.original(item).trim() == gone.original.trim())
        };
        entry.details_mut().removal.take_if(|gone| !is_faithful(gone));
        entry
    }

    pub(super) fn standing(&self) -> Option<Standing> {
        self.score.map(|score| Standing::new(score.score(), self.last))
    }

    /// Two states of a lesson, less what they share and an edit therefore leaves alone.
    pub(super) fn differences(was: &Entry, now: &Entry) -> (Self, Self) {
        let (mut was, mut now) = (Self::of(was), Self::of(now));
        macro_rules! drop_equal {
            ($($part:ident),+) => {$(
                if was.$part == now.$part {
                    (was.$part, now.$part) = Default::default();
                }
            )+};
        }
        drop_equal!(when, because, category, decision, source, reinforced, repeats, body);
        drop_equal!(files, resolution, tags, stated, fields, guards, removal);
        if now.notes.starts_with(&was.notes) {
            now.notes.drain(..std::mem::take(&mut was.notes).len());
        }
        (was, now)
    }

    /// All of its free text but the advice itself.
    pub(super) fn remarks(&self) -> impl Iterator<Item = &str> {
        let Self { when, because, category, decision, source, body, resolution, .. } = self;
        let single = [when, because, category, decision, source, body, resolution];
        let lists = [&self.notes, &self.files, &self.tags].into_iter().flatten();
        let fields = self.fields.iter().flat_map(|(key, value)| [key, value]);
        let removal = self.removal.iter().flat_map(|r| [&r.reason, &r.origin, &r.original]);
        let texts = single.into_iter().flatten().chain(lists).chain(fields).chain(removal);
        let patterns = self.guards.iter().flat_map(|guard| guard.parts().map(|(_, text)| text));
        texts.map(String::as_str).chain(patterns).chain([self.id.as_str()])
    }
}
