//! Finds the lesson that a step is about, whatever other changes have made of it.

use foldhash::HashMap;
use instinct_core::{Entry, Id, Kind};
use instinct_md::Dialect;

use super::{Lessons, is_shared};
use crate::{
    project::lesson::{self, Lesson},
    team::saved::Saved,
};

impl Lessons<'_> {
    /// The live lessons that have a text, in the archive or outside it.
    pub(super) fn with_text(&self, text: &str, archived: bool) -> impl Iterator<Item = Lesson<'_>> {
        let keys = self.by_text.get(text).into_iter().flatten();
        let lessons = keys.filter(|key| self.draft.is_live(**key)).map(|k| self.draft.lesson(*k));
        lessons.filter(move |lesson| {
            lesson.entry.text == text && (lesson.dialect == Dialect::Archive) == archived
        })
    }

    /// The lesson that a step means, whatever has become of it.
    pub(super) fn find(&self, file: &str, was: &Saved) -> Option<usize> {
        let archived = self.is_archive(file);
        let alike = || self.with_text(&was.text, archived);
        // Of exact copies, the one that stands as it did. The archive gives back its latest.
        let fit = |lesson: &Lesson<'_>| {
            let order = if archived { usize::MAX - lesson.key } else { lesson.key };
            (lesson.path != file, lesson.entry.standing() != was.standing(), order)
        };
        let same = alike().filter(|lesson| lesson.entry.id() == was.id).min_by_key(fit);
        if same.is_some() || archived {
            return same.map(|lesson| lesson.key);
        }
        // Another format or a rule gives the same words another id. So does a name that was taken.
        let kind = was.format.kind();
        let is_heir = |lesson: &Lesson<'_>| {
            (lesson.is(kind) && (lesson.entry.format != was.format || was.own_id))
                || (kind == Kind::Instinct && lesson.is(Kind::Rule))
        };
        let by_words = || Some(alike().filter(is_heir).min_by_key(|l| !l.is(kind))?.key);
        if was.own_id {
            by_words().or_else(|| self.follow(&was.id, None))
        } else {
            self.follow(&was.id, None).or_else(by_words)
        }
    }

    /// The lesson, other than `except`, that has an id or has come of the one that had it.
    pub(super) fn follow<'i>(&'i self, mut id: &'i Id, except: Option<usize>) -> Option<usize> {
        let by_id = self.by_id.get_or_init(|| {
            let mut by_id = HashMap::<_, Vec<_>>::default();
            for lesson in self.draft.reachable().filter(|l| is_shared(l) && !l.is(Kind::Doc)) {
                by_id.entry(lesson.entry.id()).or_default().push(lesson.key);
            }
            by_id
        });
        // A lesson may have been reworded back and forth.
        for _ in 0..=self.renamed.len() {
            let keys = by_id.get(id).into_iter().flatten();
            let live = keys.filter(|key| Some(**key) != except && self.draft.is_live(**key));
            let mut lessons = live.map(|key| self.draft.lesson(*key));
            match lessons.find(|l| l.dialect != Dialect::Archive && l.entry.id() == *id) {
                Some(lesson) => return Some(lesson.key),
                None => id = self.renamed.get(id)?,
            }
        }
        None
    }

    /// The shared lesson that another branch has added with the same meaning.
    pub(super) fn twin(&mut self, file: &str, entry: &Entry, captured: bool) -> Option<usize> {
        let archived = self.is_archive(file);
        let is_advice = matches!(entry.kind(), Kind::Instinct | Kind::Rule) && !archived;
        let original = |entry: &Entry| entry.details().removal.clone().map(|gone| gone.original);
        let is_copy = |lesson: &Lesson<'_>| {
            lesson.entry.id() == entry.id()
                && lesson.path == file
                && original(lesson.entry) == original(entry)
                && lesson.entry.details().body == entry.details().body
        };
        let copy = self.with_text(&entry.text, archived).find(is_copy).map(|lesson| lesson.key);
        if copy.is_some() || !is_advice || !captured {
            return copy;
        }
        let same = self.draft.same(&lesson::statement(entry), entry.kind());
        same.into_iter().find(|key| is_shared(&self.draft.lesson(*key)))
    }
}
