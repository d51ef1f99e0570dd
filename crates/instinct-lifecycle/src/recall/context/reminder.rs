//! The few lessons that are worth an interruption.

use std::cmp::Reverse;

use foldhash::HashSet;
use instinct_core::{Id, Kind};
use instinct_hosts::hook::MAX_CONTEXT;

use super::{
    Context, advice_items,
    brief::{Brief, Item},
    budget, found, tell,
};
use crate::{
    model::at::At,
    project::Project,
    recall::shelf::{Among, Shelf},
};

/// More would bury the one that matters.
const FOR_A_PROMPT: usize = 3;

/// What a prompt calls up.
pub(crate) struct Reminder {
    /// What the agent is told. The text is empty if there is nothing new.
    pub(crate) told: Context,
    /// The best matches that it is not told, since it has them already.
    #[cfg_attr(not(feature = "store"), expect(dead_code))]
    pub(crate) known: Vec<Id>,
}

/// Up to three entries that clearly bear on a prompt, less those that the agent was `shown`.
/// The rules that its host has loaded are left out too.
pub(crate) fn remind(shelf: &dyn Shelf, prompt: &str, shown: &[Id], at: &At) -> Reminder {
    let project = shelf.project();
    let hits = shelf.relevant(prompt, Among::WorthTelling, at);
    let best = hits.iter().filter(|hit| hit.is_clear).take(FOR_A_PROMPT).map(|hit| hit.lesson);
    let known = best.filter(|lesson| shown.contains(&lesson.entry.id()) || shelf.is_loaded(lesson));
    let known = known.map(|lesson| lesson.entry.id()).collect();
    let fresh = hits.iter().filter(|hit| hit.is_clear && !shown.contains(&hit.lesson.entry.id()));
    let mut lessons: Vec<_> = fresh.map(|hit| hit.lesson).filter(|l| !shelf.is_loaded(l)).collect();
    found::drop_copies(&mut lessons);
    lessons.truncate(FOR_A_PROMPT);
    let mut items = advice_items(project, shelf.conflicts(&lessons), lessons.iter().copied(), at);
    items.extend(
        lessons.iter().filter(|lesson| !lesson.is_advice()).map(|lesson| Item::fix(*lesson)),
    );
    let rank = |item: &Item<'_>| {
        lessons.iter().position(|hit| item.lessons.iter().any(|l| l.key == hit.key))
    };
    items.sort_by_key(rank);
    // The other side of a conflict takes one of the places too, but never a rule's.
    let mut placed: HashSet<_> =
        lessons.iter().filter(|l| l.is(Kind::Rule)).map(|l| l.key).collect();
    items.retain(|item| {
        let keys = || item.lessons.iter().map(|lesson| lesson.key);
        let fits =
            placed.len() + keys().filter(|key| !placed.contains(key)).count() <= FOR_A_PROMPT;
        if fits {
            placed.extend(keys());
        }
        fits
    });
    let told = interject(project, "Lessons learned here that bear on this prompt:\n", items, at);
    Reminder { told, known }
}

/// The discovery or doc that clearly matches a tool's error, unless the agent was `shown` it.
/// The text is empty if there is none.
pub(crate) fn explain(shelf: &dyn Shelf, error: &str, shown: &[Id], at: &At) -> Context {
    let hits = shelf.relevant(error, Among::WriteUps, at);
    let best =
        hits.iter().find(|hit| hit.is_clear).filter(|hit| !shown.contains(&hit.lesson.entry.id()));
    let items = best.map(|hit| Item::fix(hit.lesson)).into_iter().collect();
    interject(shelf.project(), "An error like this one has been written up here:\n", items, at)
}

fn interject<'a>(
    project: &'a Project,
    title: &'static str,
    mut items: Vec<Item<'a>>,
    at: &At,
) -> Context {
    if items.is_empty() {
        return Context::default();
    }
    for (rank, item) in items.iter_mut().enumerate() {
        item.worth.rank = Reverse(rank);
    }
    let brief = Brief { project, title, items, closing: "" };
    let told = tell(brief, budget(project).min(MAX_CONTEXT), at);
    if told.entries.is_empty() { Context::default() } else { told }
}
