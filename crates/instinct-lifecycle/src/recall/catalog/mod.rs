//! A project's lessons, indexed by their words and cached, so that the hook decodes only the few
//! that a prompt or an error comes near. It ranks by words alone.

mod contents;
mod words;

use std::{cell::OnceCell, sync::Arc};

use instinct_hosts::{Host, rule_files::Condition};
use instinct_md::{Dialect, Document};
use instinct_text::Finder;

use self::contents::{Card, Contents, Drawn};
use super::{
    conflicts,
    search::{Hit, clear},
    shelf::{Among, Shelf},
};
use crate::{
    model::{at::At, error::Error, kinds::Kinds},
    project::{
        Project,
        lesson::Lesson,
        rank::{self, Ranked, Ranking, words::Census},
        sources::{Origin, Role, loaded::Loaded},
    },
    store::{
        Checkout,
        area::Area,
        cache::derived::{self, Derived},
        load,
    },
};

pub(super) struct Catalog<'k> {
    contents: Contents<'k>,
    /// The project without its lessons.
    frame: Project,
    /// Each lesson, once it has been asked for.
    drawn: Vec<OnceCell<Option<Box<Drawn>>>>,
}

/// The catalog in `keeper`'s local state, which is made again if any file has changed.
pub(super) fn fetch(
    store: &Checkout,
    keeper: &Area,
    host: Host,
    at: &At,
) -> Result<Derived, Error> {
    let folder = store.folder_name();
    let derive = |project: &Project| Contents::of(project, &Loaded::by(host, &folder, project), at);
    let name = derived::Name { kind: "catalog", variant: &format!("{host} {folder}") };
    derived::read(store, keeper, name, at.today(), derive)
}

impl<'k> Catalog<'k> {
    /// Opens what [`fetch`] gave, unless that cannot be read.
    pub(super) fn open(fetched: &'k Derived, store: &Checkout) -> Option<Self> {
        let mut contents: Contents<'_> = fetched.value()?;
        let mut frame = load::read(&store.as_stored(), Kinds::default()).ok()?;
        for (path, globs) in contents.scopes.drain(..) {
            let condition = Condition::Paths(globs);
            frame
                .origins
                .insert(path, Origin { role: Role::Instructions, condition, names: vec![] });
        }
        for (path, text) in contents.pending.drain(..) {
            let file = text.map(|text| Document::parse(Dialect::Prose, &path, text.into()));
            frame.source.set(path, file.map(Arc::new));
        }
        let drawn = contents.rows.iter().map(|_| OnceCell::new()).collect();
        Some(Self { contents, frame, drawn })
    }

    fn lesson(&self, key: usize) -> Option<Lesson<'_>> {
        let draw = || Some(Box::new(self.contents.cards.get::<Card<'_>>(key)?.draw()));
        self.drawn.get(key)?.get_or_init(draw).as_ref()?.lesson(key)
    }

    fn keys(&self, is_wanted: impl Fn(&contents::Row) -> bool) -> Vec<usize> {
        let rows = self.contents.rows.iter().enumerate();
        rows.filter(|(_, row)| is_wanted(row)).map(|(key, _)| key).collect()
    }

    /// Counts the finder's terms in these lessons.
    fn census(&self, finder: &mut Finder, keys: &[usize]) -> Census {
        let mut census = Census::new(finder.terms());
        let mut found = self.contents.words.find(finder).into_iter().peekable();
        for &key in keys {
            while let Some((place, term)) = found.next_if(|(at, _)| at.lesson as usize <= key) {
                if place.lesson as usize == key {
                    census.count(term as usize, place.field.into());
                }
            }
            census.end_lesson(self.contents.rows[key].bytes);
        }
        census
    }
}

impl Shelf for Catalog<'_> {
    fn project(&self) -> &Project {
        &self.frame
    }

    fn relevant(&self, text: &str, among: Among, _: &At) -> Vec<Hit<'_>> {
        let keys = self.keys(|row| row.is(among));
        let mut finder = Finder::new(text);
        let census = self.census(&mut finder, &keys);
        let rarity = census.rarity(finder.terms());
        let mut best: Vec<_> = (keys.iter().zip(census.matches(text, finder.terms(), &rarity)))
            .filter(|(_, found)| found.words > 0.0)
            .map(|(&key, found)| {
                (
                    rank::with_confidence(found.words, self.contents.rows[key].confidence()),
                    key,
                    found,
                )
            })
            .collect();
        best.sort_by(|a, b| b.0.total_cmp(&a.0));
        let ranked = |&(_, key, found)| Some(Ranked::by_words(self.lesson(key)?, found));
        let hits = best.iter().take(clear::JUDGED).filter_map(ranked).collect();
        clear::judge(text, Ranking { hits, finder, rarity }, keys.len())
    }

    fn conflicts<'a>(&'a self, lessons: &[Lesson<'a>]) -> Vec<[Lesson<'a>; 2]> {
        let advice = self.keys(|row| !row.is(Among::WriteUps));
        conflicts::among(lessons, &self.contents.sketches, &|at| self.lesson(*advice.get(at)?))
    }

    fn is_loaded(&self, lesson: &Lesson<'_>) -> bool {
        self.contents.rows.get(lesson.key).is_some_and(|row| row.is_loaded)
    }

    fn is_all_loaded(&self) -> bool {
        self.contents.rows.iter().all(|row| row.is_loaded)
    }
}
