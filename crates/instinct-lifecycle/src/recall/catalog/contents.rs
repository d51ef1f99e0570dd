//! What the catalog keeps of a project.

use instinct_core::{Confidence, Scope};
use instinct_md::{Dialect, Document};
use serde::{Deserialize, Serialize};

use super::words::{Gathering, Words};
use crate::{
    model::at::At,
    project::{Project, lesson::Lesson, rank, sources::loaded::Loaded},
    recall::{conflicts, shelf::Among},
    store::cache::{
        packed::Packed,
        record::{Hundredths, Record},
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct Contents<'a> {
    /// For each lesson, what ranking needs.
    pub(super) rows: Vec<Row>,
    /// For each lesson, its [`Card`].
    #[serde(borrow)]
    pub(super) cards: Packed<'a>,
    #[serde(borrow)]
    pub(super) words: Words<'a>,
    pub(super) sketches: Vec<u32>,
    /// Each file whose rules are for some paths only, with their globs.
    pub(super) scopes: Vec<(String, Vec<String>)>,
    /// The files beside the lessons that a team's pending changes edit, each with its text unless
    /// it is deleted.
    pub(super) pending: Vec<(String, Option<String>)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Row {
    /// The lengths of its head and its body.
    pub(super) bytes: [usize; 2],
    confidence: Option<Hundredths>,
    /// Whether each of [`Among::ALL`] admits it.
    among: [bool; Among::ALL.len()],
    pub(super) is_loaded: bool,
}

impl Row {
    pub(super) fn is(&self, among: Among) -> bool {
        self.among[among as usize]
    }

    pub(super) fn confidence(&self) -> Option<Confidence> {
        self.confidence.and_then(Confidence::from_hundredths)
    }
}

/// All that is needed to judge a lesson and to tell it.
#[derive(Serialize, Deserialize)]
pub(super) struct Card<'a> {
    path: &'a str,
    dialect: Dialect,
    scope: Scope,
    in_own_memory: bool,
    record: Record<'a>,
}

/// A card that has been made an entry again.
pub(super) struct Drawn {
    /// It holds that entry alone.
    document: Document,
    scope: Scope,
    in_own_memory: bool,
}

impl Card<'_> {
    pub(super) fn draw(&self) -> Drawn {
        let items = std::iter::once(self.record.item());
        let document = Document::recalled(self.dialect, self.path.into(), items);
        Drawn { document, scope: self.scope, in_own_memory: self.in_own_memory }
    }
}

impl Drawn {
    pub(super) fn lesson(&self, key: usize) -> Option<Lesson<'_>> {
        let item = self.document.items().first()?;
        let lesson = Lesson::stored(key, &self.document, item, self.scope);
        Some(Lesson { in_own_memory: self.in_own_memory, ..lesson })
    }
}

impl Contents<'static> {
    pub(super) fn of(project: &Project, loaded: &Loaded<'_>, at: &At) -> Self {
        let (mut rows, mut cards) = (Vec::new(), Packed::default());
        let mut words = Gathering::default();
        for lesson in project.lessons() {
            let Lesson { path, dialect, scope, in_own_memory, written, .. } = lesson;
            let Some((file, item)) = written else { continue };
            let record = Record::new(file, item);
            cards.push(&Card { path, dialect, scope, in_own_memory, record });
            rows.push(Row {
                bytes: words.add(rows.len(), lesson.entry),
                confidence: rank::last_confidence(&lesson).map(Confidence::hundredths),
                among: Among::ALL.map(|among| among.admits(project, &lesson, at)),
                is_loaded: loaded.has(&lesson),
            });
        }
        let scoped = project.origins.iter().filter(|(_, origin)| !origin.applies_to().is_empty());
        Self {
            rows,
            cards,
            words: words.finish(),
            sketches: conflicts::sketches(project),
            scopes: scoped.map(|(path, own)| (path.clone(), own.applies_to().into())).collect(),
            pending: pending(project),
        }
    }
}

fn pending(project: &Project) -> Vec<(String, Option<String>)> {
    let is_store = |path: &str| project.documents().any(|file| file.path() == path);
    let beside = project.source.changed().filter(|(path, _)| !is_store(path));
    beside.map(|(path, file)| (path.into(), file.map(|file| file.text().into()))).collect()
}
