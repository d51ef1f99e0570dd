//! The rules that were lately recorded in any work tree, and what each work tree has done with them.
//!
//! A rule is lent to the work trees that never had it, for as long as none that knew it has let it
//! go. So a forgetting, an undo, a replacement and a deletion by hand all take it back alike.

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, RandomState},
};

use foldhash::HashMap;
use instinct_core::{Entry, Format, Id, Kind};
use instinct_md::{Document, Revision};
use serde::{Deserialize, Serialize};

use crate::project::{Project, layout::BORROWED, lesson::Lesson};

const RULES_KEPT: usize = 200;
const MAX_RULE_BYTES: usize = 8 << 10;
/// Of the work trees that merely hold a rule, so many are remembered.
const TREES_KEPT: usize = 64;

/// Oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Book {
    rules: Vec<Loan>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Loan {
    id: Id,
    /// Drawn at random each time the rule is recorded, so that no earlier refusal names it, nor one
    /// that came with a clone.
    serial: u64,
    /// The rule, with its reason and guards, as a memory file.
    markdown: String,
    /// The [`version`] of the rule that `markdown` shows.
    version: String,
    /// The work tree whose copy `markdown` follows.
    lender: String,
    trees: BTreeMap<String, Stand>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Stand {
    /// Its own files have the rule.
    Holds,
    /// They had it once.
    Dropped,
    /// It borrowed the rule, and was told to forget or replace it.
    Declined,
}

impl Loan {
    fn is_open(&self) -> bool {
        self.trees.values().all(|stand| *stand == Stand::Holds)
    }

    fn refusal(&self) -> String {
        format!("{} {}", self.id, self.serial)
    }
}

/// The rules that are in a work tree's own files.
fn rules(project: &Project) -> impl Iterator<Item = Lesson<'_>> {
    let is_inside = |lesson: &Lesson<'_>| !camino::Utf8Path::new(lesson.path).is_absolute();
    project.lessons().filter(move |lesson| lesson.is(Kind::Rule) && is_inside(lesson))
}

fn markdown(entry: &Entry) -> Option<String> {
    let mut rule = entry.clone();
    rule.format = Format::Memory;
    let mut revision = Revision::default();
    revision.add(rule);
    let alone = Document::parse(Format::Memory.into(), BORROWED, Vec::new()).revise(&revision);
    Some(alone.ok()?.text().to_owned()).filter(|text| text.len() <= MAX_RULE_BYTES)
}

impl Book {
    pub(super) fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// Lends the rules that a transaction in `tree` has added, repeated or changed.
    pub(super) fn lend(&mut self, tree: &str, before: &Project, after: &Project) {
        let known: HashMap<_, _> =
            rules(before).map(|old| (old.entry.id(), version(old.entry))).collect();
        for Lesson { entry, .. } in rules(after).filter(|lesson| !lesson.is_found()) {
            let id = entry.id();
            let version = version(entry);
            if known.get(&id) == Some(&version) {
                continue;
            }
            let Some(markdown) = markdown(entry) else { continue };
            let earlier = self.rules.iter().position(|loan| loan.id == id);
            let mut trees = earlier.map(|at| self.rules.remove(at).trees).unwrap_or_default();
            trees.retain(|_, stand| *stand == Stand::Holds);
            trees.insert(tree.into(), Stand::Holds);
            let serial = RandomState::new().hash_one(tree);
            self.rules.push(Loan { id, serial, markdown, version, lender: tree.into(), trees });
        }
        self.rules.drain(..self.rules.len().saturating_sub(RULES_KEPT));
    }

    /// Notes where `tree` now stands on each rule. `refusals` are lines of [`Self::refusal`].
    pub(super) fn follow(&mut self, tree: &str, project: &Project, refusals: &str) {
        let held: HashMap<_, _> = rules(project).map(|rule| (rule.entry.id(), rule)).collect();
        for loan in &mut self.rules {
            let stand = match (held.get(&loan.id), loan.trees.remove(tree)) {
                (Some(rule), was) => {
                    if loan.lender == tree
                        && !rule.is_found()
                        && loan.version != version(rule.entry)
                        && let Some(now) = markdown(rule.entry)
                    {
                        (loan.markdown, loan.version) = (now, version(rule.entry));
                    }
                    (was.is_some() || loan.trees.len() < TREES_KEPT).then_some(Stand::Holds)
                }
                (None, Some(Stand::Holds | Stand::Dropped)) => Some(Stand::Dropped),
                (None, _) => {
                    refusals.lines().any(|line| line == loan.refusal()).then_some(Stand::Declined)
                }
            };
            loan.trees.extend(stand.map(|stand| (tree.to_owned(), stand)));
        }
    }

    /// The rules that `tree` borrows, as one memory file, less those whose words it has anyway.
    pub(super) fn lent_to(&self, tree: &str, project: &Project) -> Option<Document> {
        let lent =
            self.rules.iter().filter(|loan| loan.is_open() && !loan.trees.contains_key(tree));
        let mut lent: Vec<_> = lent.collect();
        if !lent.is_empty() {
            let held: foldhash::HashSet<_> = rules(project).map(|rule| rule.entry.id()).collect();
            lent.retain(|loan| !held.contains(&loan.id));
        }
        let text = lent.iter().map(|loan| loan.markdown.as_str()).collect::<Vec<_>>().join("\n");
        (!text.is_empty()).then(|| Document::parse(Format::Memory.into(), BORROWED, text.into()))
    }

    /// The line by which a work tree declines a rule.
    pub(super) fn refusal(&self, id: &Id) -> Option<String> {
        self.rules.iter().find(|loan| loan.id == *id).map(Loan::refusal)
    }
}

/// A hash of what may change in a rule while its id stays.
fn version(entry: &Entry) -> String {
    let details = entry.details();
    let parts = serde_json::to_vec(&(&entry.reason, &details.guards, details.repeats));
    instinct_journal::hash(&parts.unwrap_or_default())
}
