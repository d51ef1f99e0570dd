//! Which of a draft's instincts and rules say the same as a text, or the opposite.

use foldhash::{HashMap, HashSet};
use instinct_core::{Entry, Kind, Scope};
use instinct_md::Dialect;
use instinct_text::{Index, Statement, Verdict};

use super::Draft;
use crate::project::{
    hiding,
    lesson::{self, Lesson},
    withheld,
};

/// The wordings of the instincts and rules. It is built on first use, and kept up as the draft
/// changes. Nothing is ever taken out, so a reworded lesson is in it more than once.
#[derive(Default)]
pub(super) struct AdviceIndex {
    /// Each wording, under a number that counts up.
    wordings: Index,
    /// The key of the lesson that each wording belongs to.
    keys: Vec<usize>,
    /// The number of each lesson's first present wording, by key. Any earlier one is out of date.
    current: HashMap<usize, usize>,
}

impl Draft<'_> {
    /// Adds a lesson's present wording to the index, if that has been built.
    pub(super) fn index_wording(&mut self, key: usize) {
        let lesson = self.lesson(key);
        if self.advice_index.is_none() || !lesson.is_advice() || lesson.dialect == Dialect::Archive
        {
            return;
        }
        let mut statements = vec![lesson.statement()];
        if lesson.is_found() {
            statements.extend(sentences(lesson.entry));
        }
        let index = self.advice_index.get_or_insert_default();
        index.current.insert(key, index.keys.len());
        for statement in statements {
            index.wordings.insert(index.keys.len(), statement);
            index.keys.push(key);
        }
    }

    fn wordings(&mut self) -> &Index {
        if self.advice_index.is_none() {
            self.advice_index = Some(AdviceIndex::default());
            let keys: Vec<_> = self.reachable().map(|lesson| lesson.key).collect();
            for key in keys {
                self.index_wording(key);
            }
        }
        &self.advice_index.get_or_insert_default().wordings
    }

    /// The lesson that has a wording of the index, unless it has been reworded or removed since.
    fn worded(&self, number: usize) -> Option<Lesson<'_>> {
        let index = self.advice_index.as_ref()?;
        let key = *index.keys.get(number)?;
        let is_current = *index.current.get(&key)? <= number && self.is_live(key);
        is_current.then(|| self.lesson(key))
    }

    /// The keys of the wanted lessons among those that have these wordings.
    fn keys_of(&self, numbers: Vec<usize>, wanted: impl Fn(&Lesson<'_>) -> bool) -> Vec<usize> {
        let lessons = numbers.into_iter().filter_map(|number| self.worded(number));
        let mut keys: Vec<_> = lessons.filter(wanted).map(|lesson| lesson.key).collect();
        let mut seen = HashSet::default();
        keys.retain(|key| seen.insert(*key));
        keys
    }

    /// The instincts and rules that are the same as, similar to or in conflict with `statement`.
    pub(crate) fn like(&mut self, statement: &Statement) -> Vec<(usize, Verdict)> {
        let mut found = Vec::new();
        let mut seen = HashSet::default();
        for (number, verdict) in self.wordings().matches(statement) {
            if let Some(lesson) = self.worded(number)
                && !lesson.hidden
                && seen.insert(lesson.key)
            {
                found.push((lesson.key, verdict));
            }
        }
        found
    }

    /// The instincts and rules in conflict with `statement`, which is one of `batch` to be looked up.
    pub(crate) fn opposing(&mut self, statement: &Statement, batch: usize) -> Vec<usize> {
        let found = self.wordings().opposing(statement, batch);
        self.keys_of(found, |lesson| !lesson.hidden)
    }

    /// The lessons of a kind that say the same as `statement`, less the found ones: callers go on
    /// to change these. Nor does a personal rule count, since the team does not have it.
    pub(crate) fn same(&mut self, statement: &Statement, kind: Kind) -> Vec<usize> {
        let found = self.wordings().same(statement);
        self.keys_of(found, |lesson| {
            lesson.is(kind) && !lesson.hidden && !lesson.is_found() && !lesson.is_personal()
        })
    }

    /// The personal rule that says the same as `statement`.
    pub(crate) fn personal_rule(&mut self, statement: &Statement) -> Option<usize> {
        let found = self.wordings().same(statement);
        self.keys_of(found, |lesson| lesson.is_personal()).first().copied()
    }

    /// The global instinct that says what `entry` does, even if `entry` hides it.
    pub(crate) fn global_copy(&mut self, entry: &Entry) -> Option<usize> {
        let layout = &self.project.layout;
        let is_global = |lesson: &Lesson<'_>| {
            lesson.scope == Scope::Global
                && !lesson.is_personal()
                && !hiding::is_foreign(lesson, &layout.identity)
                && withheld::mark(lesson, layout).is_none()
        };
        let found = self.wordings().same(&lesson::statement(entry));
        self.keys_of(found, is_global).first().copied()
    }

    /// The stored rule that says what `entry` does, under the same trigger or under none.
    pub(crate) fn covering_rule(&mut self, entry: &Entry) -> Option<usize> {
        coverings(entry).find_map(|statement| self.same(&statement, Kind::Rule).first().copied())
    }

    /// The same among the rules that were found in other people's files.
    pub(crate) fn covering_found(&mut self, entry: &Entry) -> Option<usize> {
        coverings(entry).find_map(|statement| {
            let found = self.wordings().same(&statement);
            self.keys_of(found, |lesson| lesson.is_found()).first().copied()
        })
    }
}

/// Each sentence of a lesson that has several, since a found one may be a whole paragraph.
fn sentences(entry: &Entry) -> Vec<Statement> {
    let parts: Vec<_> = entry.text.split(". ").collect();
    if parts.len() == 1 {
        return Vec::new();
    }
    parts.into_iter().map(|part| Statement::new(part, entry.trigger.as_deref())).collect()
}

/// What a rule may say to cover `entry`: the same with its trigger, or without.
fn coverings(entry: &Entry) -> impl Iterator<Item = Statement> {
    let unconditional = entry.trigger.as_ref().map(|_| Statement::new(&entry.text, None));
    [lesson::statement(entry)].into_iter().chain(unconditional)
}
