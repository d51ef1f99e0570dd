//! What a project knows, at a glance.

use std::cmp::Reverse;

use foldhash::HashMap;
use instinct_core::{Category, Confidence, Format, Id, Kind, Scope, Status};
use instinct_md::Diagnostic;
use serde::Serialize;

use super::conflicts::{self, LESSONS_FOR_A_THREAD};
use crate::{
    model::{
        at::At,
        view::{EntryView, FileSummary},
        wording::{Wording, plural},
    },
    project::{Project, inventory, lesson::Lesson, reach, withheld},
    rules::gotchas,
};
use instinct_text::parallel;

/// A fold is due when this many changes wait, or one has waited this many days.
const CHANGES_BEFORE_A_FOLD: usize = 50;
const DAYS_BEFORE_A_FOLD: u32 = 30;

/// The instincts and rules, where they are, and how the store is faring.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Overview {
    /// The instincts by category, highest confidence first.
    pub entries: Vec<EntryView>,
    /// The rules: first those that were stored, then those found in other people's files.
    pub rules: Vec<EntryView>,
    /// Each file that was read, with the number of its entries.
    pub files: Vec<FileSummary>,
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
    /// The number of docs.
    pub docs: usize,
    /// How many proposals wait for review.
    pub proposals: usize,
    /// In team mode, how many changes wait to be folded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pending_changes: Option<usize>,
    /// What to do next, most pressing first.
    pub next: Vec<String>,
}

/// The instincts and their health. It uses rules and discoveries if they were loaded.
pub(crate) fn status(project: &Project, at: &At) -> Overview {
    let is_large = project.lessons().nth(2 * LESSONS_FOR_A_THREAD).is_some();
    let (conflicts, mut overview) =
        parallel::both(is_large, || conflicts::all(project), || totals(project, at));
    let ids = |pair: [Lesson<'_>; 2]| pair.map(|lesson| lesson.entry.id());
    overview.health.conflicts = conflicts.into_iter().map(ids).collect();
    overview.health.next = next_steps(&overview, project.layout.wording);
    overview.health.next.extend(fold_if_due(project, at));
    overview
}

fn fold_if_due(project: &Project, at: &At) -> Option<String> {
    let waiting = &project.team.as_ref()?.waiting;
    let days = at.today().days_since(*waiting.iter().min()?);
    let how = project.layout.wording.pick("have them folded", "`instinct fold`");
    let changes = plural(waiting.len(), "pending change");
    (waiting.len() >= CHANGES_BEFORE_A_FOLD || days >= DAYS_BEFORE_A_FOLD)
        .then(|| format!("A fold is due, with {changes}: on the default branch, {how}"))
}

/// All of the overview but its conflicts and next steps.
fn totals(project: &Project, at: &At) -> Overview {
    let mut entries = Vec::new();
    let mut others = Vec::new();
    for lesson in project.lessons() {
        match lesson.entry.kind() {
            Kind::Instinct => entries.push(lesson.visible_view(project.view(lesson, at))),
            _ => others.push(lesson),
        }
    }
    let having = |status| entries.iter().filter(move |entry| entry.status == Some(status));
    let of_kind = |kind| others.iter().filter(|lesson| lesson.is(kind)).count();
    let mut rules: Vec<_> = others.iter().filter(|lesson| lesson.is(Kind::Rule)).collect();
    rules.sort_by_key(|rule| rule.is_found());
    let rules: Vec<_> =
        rules.into_iter().map(|rule| rule.visible_view(project.view(*rule, at))).collect();
    let files = inventory::files(project);
    let health = Health {
        count: entries.len(),
        mean: Confidence::mean(entries.iter().filter_map(|entry| entry.confidence)),
        reinforced: having(Status::Reinforced).count(),
        decaying: having(Status::Decaying).count(),
        candidates: having(Status::PromotionCandidate)
            .filter(|e| e.scope == Scope::Project)
            .count()
            + gotchas::candidates(project.lessons(), &project.ledger, project.policy()).len(),
        rules: rules.len(),
        docs: files.iter().filter(|file| file.kind == Kind::Doc).map(|file| file.count).sum(),
        #[cfg(feature = "learn")]
        proposals: crate::learn::proposals::list::count_pending(project, at),
        pending_changes: project.team.as_ref().map(|team| team.waiting.len()),
        discoveries: of_kind(Kind::Discovery),
        ..Health::default()
    };
    sort_by_category(&mut entries);
    let mut diagnostics = project.diagnostics();
    diagnostics.extend(reach::not_loaded(project));
    diagnostics.extend(reach::beyond_limits(project));
    #[cfg(feature = "guards")]
    diagnostics.extend(crate::rules::guard::matcher::diagnostics(project));
    diagnostics.extend(withheld::left_by_ecc(project));
    Overview { entries, rules, files, health, diagnostics }
}

/// Categories in the order of their best entries, and within each the highest confidence first.
fn sort_by_category(entries: &mut [EntryView]) {
    let general = Category::general();
    let category = |entry: &EntryView| entry.category.as_ref().unwrap_or(&general).clone();
    let mut best = HashMap::default();
    for (position, entry) in entries.iter().enumerate() {
        let place = (Reverse(entry.confidence), position);
        best.entry(category(entry)).and_modify(|best| *best = place.min(*best)).or_insert(place);
    }
    entries.sort_by_cached_key(|entry| (best.get(&category(entry)), Reverse(entry.confidence)));
}

fn next_steps(overview: &Overview, wording: Wording) -> Vec<String> {
    let Health { count, candidates, decaying, conflicts, .. } = &overview.health;
    let mut steps = Vec::new();
    if !conflicts.is_empty() {
        let check = wording.pick("a check", "`instinct check`");
        steps.push(format!("Settle what conflicts: {check} shows each pair"));
    }
    if *candidates > 0 {
        let how = wording.pick("review the evidence", "`instinct promote` lists the evidence");
        steps.push(format!("{candidates} ready to become a rule: {how}"));
    }
    if *decaying > 0 {
        let sweep = wording.pick("sweep the project", "`instinct sweep`");
        steps.push(format!("{decaying} losing ground: confirm what still holds, then {sweep}"));
    }
    if *count == 0 {
        // Whoever has no instinct yet is new here, and has not had these files checked.
        if conflicts.is_empty() && overview.rules.iter().any(|r| r.format == Format::Outline) {
            let how = wording.pick("", ": `instinct check`");
            steps.push(format!("Check these files for copies and dead paths{how}"));
        }
        let how = wording.pick("", ": `instinct observe \"Name tests after behaviour\"`");
        steps.push(format!("Record a first guess{how}"));
    }
    steps
}
