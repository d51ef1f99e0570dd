//! Which of a draft's instincts and rules say the same as a text, or the opposite.

use foldhash::HashMap;
use instinct_core::{Entry, Kind, Scope};
use instinct_md::Dialect;

use super::Draft;
use crate::project::{
    hiding,
    lesson::{self, Lesson},
};
use instinct_text::{Index, Statement, Verdict};

/// An index that is built on first use, and kept up as the draft changes.
#[derive(Default)]
pub(super) struct Likeness {
    index: Index,
    /// The lesson behind each key of the index.
    lessons: Vec<usize>,
    /// The key of each lesson's present wording.
    current: HashMap<usize, usize>,
}

impl Draft<'_> {
    pub(super) fn index(&mut self, key: usize) {
        let lesson = self.lesson(key);
        let wanted =
            self.likeness.is_some() && lesson.is_advice() && lesson.dialect != Dialect::Archive;
        if let (Some(statement), Some(likeness)) =
            (wanted.then(|| lesson.statement()), &mut self.likeness)
        {
            likeness.current.insert(key, likeness.lessons.len());
            likeness.index.insert(likeness.lessons.len(), statement);
            likeness.lessons.push(key);
        }
    }

    fn look_up<T>(&mut self, query: impl FnOnce(&Index) -> Vec<(usize, T)>) -> Vec<(usize, T)> {
        if self.likeness.is_none() {
            self.likeness = Some(Likeness::default());
            let keys: Vec<_> = self.reachable().map(|lesson| lesson.key).collect();
            keys.into_iter().for_each(|key| self.index(key));
        }
        let Some(Likeness { index, lessons, current }) = &self.likeness else { return Vec::new() };
        let standing = |(wording, found): (usize, T)| {
            let key = *lessons.get(wording)?;
            (current.get(&key) == Some(&wording) && self.is_live(key)).then_some((key, found))
        };
        query(index).into_iter().filter_map(standing).collect()
    }

    /// The instincts and rules that are the same as, similar to or in conflict with `statement`.
    pub(crate) fn like(&mut self, statement: &Statement) -> Vec<(usize, Verdict)> {
        let mut found = self.look_up(|index| index.matches(statement));
        found.retain(|(key, _)| !self.lesson(*key).hidden);
        found
    }

    /// The instincts and rules in conflict with `statement`, which is one of `batch` to be looked up.
    pub(crate) fn opposing(&mut self, statement: &Statement, batch: usize) -> Vec<usize> {
        let found = self.look_up(|index| {
            index.opposing(statement, batch).into_iter().map(|key| (key, ())).collect()
        });
        found.into_iter().map(|(key, ())| key).filter(|key| !self.lesson(*key).hidden).collect()
    }

    /// The lessons of a kind that say the same as `statement`.
    pub(crate) fn same(&mut self, statement: &Statement, kind: Kind) -> Vec<usize> {
        self.same_among(statement, |lesson| lesson.is(kind) && !lesson.hidden)
    }

    /// The global instinct that says what `entry` does, even if `entry` hides it.
    pub(crate) fn global_copy(&mut self, entry: &Entry) -> Option<usize> {
        let project = &self.project.layout.identity;
        let is_global = |lesson: &Lesson<'_>| {
            lesson.scope == Scope::Global && !hiding::is_foreign(lesson, project)
        };
        self.same_among(&lesson::statement(entry), is_global).first().copied()
    }

    fn same_among(
        &mut self,
        statement: &Statement,
        wanted: impl Fn(&Lesson<'_>) -> bool,
    ) -> Vec<usize> {
        let found =
            self.look_up(|index| index.same(statement).into_iter().map(|key| (key, ())).collect());
        found.into_iter().map(|(key, ())| key).filter(|key| wanted(&self.lesson(*key))).collect()
    }

    /// The rule that says what `entry` does, under the same trigger or under none.
    pub(crate) fn covering_rule(&mut self, entry: &Entry) -> Option<usize> {
        coverings(entry).find_map(|statement| self.same(&statement, Kind::Rule).first().copied())
    }

    /// The file of instructions whose own words already say what `entry` does.
    pub(crate) fn covering_instructions(&self, entry: &Entry) -> Option<&str> {
        let wanted: Vec<_> = coverings(entry).collect();
        let covers = |said: &Entry| {
            let said = lesson::statement(said);
            wanted.iter().any(|wanted| wanted.compare(&said) == Some(Verdict::Same))
        };
        self.project
            .documents()
            .filter(|file| matches!(file.dialect(), Dialect::Instructions | Dialect::Prose))
            .find(|file| file.statements().iter().any(covers))
            .map(|file| file.path())
    }
}

fn coverings(entry: &Entry) -> impl Iterator<Item = Statement> {
    let unconditional = entry.trigger.as_ref().map(|_| Statement::new(&entry.text, None));
    [lesson::statement(entry)].into_iter().chain(unconditional)
}
