//! What an agent should know now.

mod brief;
mod fix;
#[cfg(feature = "guards")]
pub(crate) mod for_files;
mod found;
mod phrases;
pub(crate) mod reminder;
mod salience;

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use instinct_core::{Kind, Scope, Stance};
use instinct_md::{Diagnostic, Document, Severity};
use serde::{Deserialize, Serialize};

use self::{
    brief::{Brief, Item, Section, Worth},
    salience::{Points, Salience},
};
use super::{
    conflicts,
    search::{self, Hit},
};
#[cfg(feature = "learn")]
use crate::learn::proposals;
use crate::{
    model::{at::At, view::EntryView, wording::plural},
    project::{
        Project, both_hold::Answers, grounds::seen_in, lesson::Lesson, sources::loaded::Loaded,
    },
    rules::gotchas,
};

const USUAL_BUDGET: usize = 8000;
const WRITE_UPS: usize = 5;
/// How many write-ups are named when none clearly bears on the work.
const A_FEW: usize = 3;

/// What the agent is about to work on, and how much it may be told. The default knows of no work.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Query {
    /// The task at hand, or the user's prompt. It selects the discoveries and docs.
    #[serde(rename = "for", alias = "query", alias = "task", alias = "text")]
    pub text: String,
    /// The files at hand, relative to the project's root.
    pub files: Vec<String>,
    /// The most characters to give. The default is the setting, else 8,000.
    pub budget: Option<usize>,
}

setters!(Query {
    text: impl Into<String>,
    files: impl Into<Vec<String>>,
    budget: usize => Some,
});

impl Query {
    /// For work on this task.
    pub fn new(text: impl Into<String>) -> Self {
        Self::default().text(text)
    }
}

/// Lessons, worded for an agent.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Context {
    /// The Markdown to put before the agent.
    pub text: String,
    /// The entries in it, in its order.
    pub entries: Vec<EntryView>,
    /// How many more there was no room for.
    pub omitted: usize,
    /// What is wrong in the files that were read.
    pub diagnostics: Vec<Diagnostic>,
}

/// The rules, the instincts worth acting on, the write-ups that bear on the work and what needs
/// attention, within the budget. The same store, query and time give the same bytes.
pub(crate) fn context(project: &Project, query: &Query, loaded: &Loaded<'_>, at: &At) -> Context {
    let work = [query.text.as_str()].into_iter().chain(query.files.iter().map(String::as_str));
    let work = work.collect::<Vec<_>>().join("\n");
    let hits = if work.trim().is_empty() {
        Vec::new()
    } else {
        search::relevant(project, &work, &|_| true)
    };
    let ranks: HashMap<_, _> = hits
        .iter()
        .enumerate()
        .map(|(rank, hit)| (hit.lesson.key, (hit.is_clear, Reverse(rank))))
        .collect();
    let salience = Salience::new(project, at);
    let worth = |lesson: &Lesson<'_>, section: Section| {
        let (is_clear, rank) =
            ranks.get(&lesson.key).copied().unwrap_or((false, Reverse(usize::MAX)));
        let is_clear = is_clear || found::is_for_files(project, lesson, query);
        let strength = (lesson.entry.details().repeats, lesson.entry.confidence(project.as_of(at)));
        // What bears on the work is kept in the order in which it does.
        let is_for_work = is_clear || rank.0 < A_FEW || !lesson.is_advice();
        let salience = if is_for_work { Points::MOST } else { salience.of(lesson) };
        let lateness = if section == Section::Rules { lesson.line } else { 0 };
        Worth {
            is_clear,
            section: Reverse(section.precedence()),
            salience,
            rank,
            strength,
            lateness,
        }
    };
    let is_relevant = |lesson: &Lesson<'_>| {
        let hit = ranks.get(&lesson.key);
        hit.is_some_and(|(is_clear, Reverse(rank))| *is_clear || *rank < A_FEW)
            || found::is_for_files(project, lesson, query)
    };
    let is_guess = |lesson: &Lesson<'_>| section(project, lesson, at) == Some(Section::Check);
    let clear = hits.iter().filter(|hit| hit.is_clear).map(|hit| hit.lesson);
    let all = if query.files.is_empty() { None } else { Some(project.lessons()) };
    let seen_there = (all.into_iter().flatten())
        .filter(|lesson| seen_in(project, lesson).any(|file| query.files.contains(&file)));
    let mut offered = HashSet::default();
    let to_check = clear.chain(seen_there).filter(|l| is_guess(l) && offered.insert(l.key));
    let (mut lessons, waiting): (Vec<_>, Vec<_>) = project
        .lessons()
        .filter(|lesson| lesson.is_advice() && !loaded.has(lesson) && !is_guess(lesson))
        .partition(|lesson| !found::is_conditional(project, lesson) || is_relevant(lesson));
    lessons.extend(to_check.take(A_FEW));
    found::drop_copies(&mut lessons);
    let mut items = advice_items(project, conflicts::all(project), lessons.into_iter(), at);
    if !waiting.is_empty() && work.trim().is_empty() {
        items.push(Item::remark(phrases::waiting(waiting.len(), project.layout.wording)));
    }
    items.extend(
        write_ups(project, &hits).into_iter().map(|lesson| Item::of(Section::WriteUps, lesson)),
    );
    #[cfg(feature = "learn")]
    items.extend(proposals::unconfirmed::lines(project, at).into_iter().map(Item::unconfirmed));
    items.extend(attention(project, at).into_iter().map(Item::remark));
    for item in &mut items {
        if let Some(most) = item.lessons.iter().map(|lesson| worth(lesson, item.section)).max() {
            item.worth = most;
        }
    }
    let closing = phrases::how_to_record(project.layout.wording);
    let brief = Brief { project, title: phrases::TITLE, items, closing };
    tell(brief, query.budget.unwrap_or(budget(project)), at)
}

/// The discoveries and docs that bear on the work, else the latest discoveries.
fn write_ups<'a>(project: &'a Project, hits: &[Hit<'a>]) -> Vec<Lesson<'a>> {
    let best = hits.iter().filter(|hit| !hit.lesson.is_advice()).take(WRITE_UPS).enumerate();
    let relevant = best.filter(|(place, hit)| hit.is_clear || *place < A_FEW);
    let mut lessons: Vec<_> = relevant.map(|(_, hit)| hit.lesson).collect();
    if lessons.is_empty() {
        lessons.extend(project.lessons().filter(|lesson| lesson.is(Kind::Discovery)));
        // The log grows at its end, so within a day the later line is the later discovery.
        lessons.sort_by_key(|lesson| Reverse((lesson.entry.last, lesson.line)));
        lessons.truncate(A_FEW);
    }
    lessons
}

pub(crate) fn budget(project: &Project) -> usize {
    project.layout.settings.budget.unwrap_or(USUAL_BUDGET)
}

fn tell(brief: Brief<'_>, budget: usize, at: &At) -> Context {
    let project = brief.project;
    let (text, told, omitted) = brief.fit(budget);
    let mut listed = HashSet::default();
    let entries = told
        .into_iter()
        .filter(|l| listed.insert(l.key))
        .map(|l| l.visible_view(project.view(l, at)))
        .collect();
    Context { text, entries, omitted, diagnostics: project.diagnostics() }
}

/// Whether a lesson is ever told.
pub(super) fn is_told(project: &Project, lesson: &Lesson<'_>, at: &At) -> bool {
    !lesson.is_advice() || section(project, lesson, at).is_some()
}

/// Where an instinct or a rule is told; `None` if it has failed so often that it is not told at all.
fn section(project: &Project, lesson: &Lesson<'_>, at: &At) -> Option<Section> {
    if found::is_found(lesson) {
        return Some(Section::Found);
    }
    if lesson.is(Kind::Rule) {
        return Some(Section::Rules);
    }
    // The ledger only tells `follow` from `promote`, which are told alike.
    match lesson.entry.stance(project.as_of(at), &Default::default()) {
        Some(Stance::Follow | Stance::Promote) => Some(Section::Follow),
        Some(Stance::Mention) => Some(Section::Ask),
        Some(Stance::Note) => Some(Section::Check),
        Some(Stance::Ignore) if lesson.entry.score.is_some_and(|score| score.counts().1 == 0) => {
            Some(Section::Check)
        }
        None if lesson.is(Kind::Instinct) => Some(Section::Ask),
        _ => None,
    }
}

/// The advice among `lessons`. Two that seem to conflict are told as a conflict. That is only a
/// suspicion, so a rule also stands as advice, though an instinct does not.
fn advice_items<'a>(
    project: &Project,
    mut conflicts: Vec<[Lesson<'a>; 2]>,
    lessons: impl Iterator<Item = Lesson<'a>>,
    at: &At,
) -> Vec<Item<'a>> {
    // A guess is no advice, so it disputes nothing.
    let advises =
        |lesson: &Lesson<'_>| section(project, lesson, at).is_some_and(|s| s != Section::Check);
    conflicts.retain(|pair| pair.iter().all(advises));
    // A check reports what other people's files disagree on. They may be for different hosts or paths.
    conflicts.retain(|pair| !pair.iter().all(found::is_found));
    let answers = Answers::of(project);
    conflicts.retain(|pair| !answers.both_hold(*pair));
    let disputed: HashSet<_> =
        conflicts.iter().flatten().filter(|l| !l.is(Kind::Rule)).map(|l| l.key).collect();
    let undisputed = lessons.filter(|lesson| !disputed.contains(&lesson.key));
    let advice =
        undisputed.filter_map(|lesson| Some(Item::of(section(project, &lesson, at)?, lesson)));
    advice.chain(conflicts.iter().copied().map(Item::conflict)).collect()
}

fn attention(project: &Project, at: &At) -> Vec<String> {
    let (mut ready, mut stale) = (Vec::new(), Vec::new());
    for lesson in project.lessons().filter(|l| l.is(Kind::Instinct) && l.scope == Scope::Project) {
        let id = lesson.entry.id();
        let activity = project.ledger.activity(&id, lesson.entry);
        if lesson.entry.stance(project.as_of(at), &activity) == Some(Stance::Promote) {
            ready.push(id);
        } else if lesson.entry.is_stale(&activity, project.policy()) {
            stale.push(id);
        }
    }
    let recurring = gotchas::candidates(project.lessons(), &project.ledger, project.policy());
    ready.extend(recurring.iter().filter_map(|group| Some(group.last()?.entry.id())));
    let wording = project.layout.wording;
    let mut remarks = Vec::new();
    if !stale.is_empty() {
        let idle = plural(project.policy().stale_after_sessions as usize, "session");
        remarks.push(format!("Stale, with no evidence in {idle}: {}", phrases::ids(&stale)));
    }
    if !ready.is_empty() {
        let how = wording.pick("", ", with `instinct promote ID`");
        remarks.push(format!("Ready to become a rule{how}: {}", phrases::ids(&ready)));
    }
    #[cfg(feature = "learn")]
    remarks.extend(proposals::list::remark(project, at));
    let problems = project.documents().flat_map(Document::diagnostics);
    let unreadable = problems.filter(|problem| problem.severity == Severity::Error).count();
    if unreadable > 0 {
        let check = wording.pick("a check", "`instinct check`");
        remarks.push(format!("Unreadable, and so missing here: {unreadable}; {check} says why"));
    }
    remarks
}
