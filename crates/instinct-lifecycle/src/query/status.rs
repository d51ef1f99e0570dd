//! The instincts at a glance.

use std::cmp::Reverse;

use foldhash::HashMap;
use instinct_core::{Category, Confidence, Id, Kind, Scope, Status};
use instinct_md::Diagnostic;
use serde::Serialize;

use crate::{
    at::At, lesson::Lesson, parallel, rules::gotchas, snapshot::Snapshot, text::Index,
    view::EntryView,
};

const LESSONS_FOR_A_THREAD: usize = 250;

/// The instincts, and how the store is faring.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Overview {
    /// The instincts by category, highest confidence first.
    pub entries: Vec<EntryView>,
    /// The totals.
    pub health: Health,
    /// What is wrong in the files that were read.
    pub diagnostics: Vec<Diagnostic>,
}

/// How the store is faring.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Health {
    /// The number of instincts.
    pub count: usize,
    /// Their mean confidence.
    pub mean: Option<Confidence>,
    /// How many were confirmed in the last 7 days.
    pub reinforced: usize,
    /// How many are losing ground.
    pub decaying: usize,
    /// How many instincts and recurring gotchas are ready to become rules.
    pub candidates: usize,
    /// Pairs of lessons that give opposite advice.
    pub conflicts: Vec<[Id; 2]>,
    /// The number of rules.
    pub rules: usize,
    /// The number of discoveries.
    pub discoveries: usize,
    /// What to do next, most pressing first.
    pub next: Vec<String>,
}

impl Snapshot {
    /// The instincts and their health. It uses rules and discoveries if the snapshot has them.
    pub fn status(&self, at: &At) -> Overview {
        // First, so that its index is gone before the views take their room.
        let conflicts = self.conflicts().iter().map(|pair| pair.map(|l| l.entry.id())).collect();
        let instincts = self.lessons().filter(|lesson| lesson.is(Kind::Instinct));
        let mut entries: Vec<_> = instincts.map(|lesson| self.view(lesson, at)).collect();
        sort_by_category(&mut entries);
        let having = |status| entries.iter().filter(move |entry| entry.status == Some(status));
        let of_kind = |kind| self.lessons().filter(|lesson| lesson.is(kind)).count();
        let mut health = Health {
            count: entries.len(),
            mean: Confidence::mean(entries.iter().filter_map(|entry| entry.confidence)),
            reinforced: having(Status::Reinforced).count(),
            decaying: having(Status::Decaying).count(),
            candidates: having(Status::PromotionCandidate)
                .filter(|e| e.scope == Scope::Project)
                .count()
                + gotchas::candidates(self.lessons(), &self.ledger).len(),
            conflicts,
            rules: of_kind(Kind::Rule),
            discoveries: of_kind(Kind::Discovery),
            next: Vec::new(),
        };
        health.next = next_steps(&health);
        let diagnostics = self.diagnostics().into_iter().chain(self.not_loaded()).collect();
        Overview { entries, health, diagnostics }
    }

    /// The instincts and rules, and an index of them by their position.
    pub(crate) fn advice(&self) -> (Vec<Lesson<'_>>, Index) {
        let advice: Vec<_> = self.lessons().filter(Lesson::is_advice).collect();
        let mut index = Index::default();
        let statements = parallel::shares(&advice, LESSONS_FOR_A_THREAD, |share| {
            share.iter().map(Lesson::statement).collect()
        });
        statements
            .into_iter()
            .enumerate()
            .for_each(|(key, statement)| index.insert(key, statement));
        (advice, index)
    }

    pub(crate) fn conflicts(&self) -> Vec<[Lesson<'_>; 2]> {
        let (advice, index) = self.advice();
        index.conflicts().into_iter().map(|(a, b)| [advice[a], advice[b]]).collect()
    }
}

/// Categories in the order of their best entries, and within each the highest confidence first.
fn sort_by_category(entries: &mut [EntryView]) {
    entries.sort_by_cached_key(|entry| Reverse(entry.confidence));
    let mut rank = HashMap::default();
    entries.sort_by_cached_key(|entry| {
        let next = rank.len();
        *rank.entry(entry.category.clone().unwrap_or_else(Category::general)).or_insert(next)
    });
}

fn next_steps(health: &Health) -> Vec<String> {
    let mut steps = Vec::new();
    let mut step = |due: bool, text: String| steps.extend(due.then_some(text));
    let Health { count, candidates, decaying, conflicts, .. } = health;
    step(!conflicts.is_empty(), "Settle what conflicts: `instinct check` shows each pair".into());
    step(
        *candidates > 0,
        format!("{candidates} ready to become a rule: `instinct promote` lists the evidence"),
    );
    step(
        *decaying > 0,
        format!("{decaying} losing ground: confirm what still holds, then `instinct sweep`"),
    );
    step(
        *count == 0,
        "Record a first guess: `instinct observe \"Name tests after behaviour\"`".into(),
    );
    steps
}
