//! Where the lessons for a prompt or an error are looked up.

use super::{
    conflicts, context,
    search::{self, Hit},
};
use crate::{
    model::at::At,
    project::{Project, lesson::Lesson, sources::loaded::Loaded},
};

/// Which lessons a text is held against.
#[derive(Clone, Copy)]
pub(crate) enum Among {
    /// All but the instincts that have failed too often.
    WorthTelling,
    /// Discoveries and docs.
    WriteUps,
    /// The advice that a correction could repeat.
    #[cfg_attr(not(feature = "store"), expect(dead_code))]
    OpenAdvice,
}

impl Among {
    /// Each at the position of its number.
    #[cfg(feature = "store")]
    pub(super) const ALL: [Self; 3] = [Self::WorthTelling, Self::WriteUps, Self::OpenAdvice];

    pub(super) fn admits(self, project: &Project, lesson: &Lesson<'_>, at: &At) -> bool {
        match self {
            Self::WorthTelling => context::is_told(project, lesson, at),
            Self::WriteUps => !lesson.is_advice(),
            Self::OpenAdvice => lesson.is_advice() && !lesson.is_held(),
        }
    }
}

/// A project's lessons: the [`Whole`] of it, or the hook's catalog, which gives the same answers.
pub(crate) trait Shelf {
    /// For the settings, the ledger and the files beside the lessons. It may hold no lessons.
    fn project(&self) -> &Project;

    /// The lessons that bear on a text, best first. Those too far down to be clear may be missing.
    fn relevant(&self, text: &str, among: Among, at: &At) -> Vec<Hit<'_>>;

    /// Every conflict that one of a few lessons has.
    fn conflicts<'a>(&'a self, lessons: &[Lesson<'a>]) -> Vec<[Lesson<'a>; 2]>;

    /// Whether the agent has a lesson from its host.
    fn is_loaded(&self, lesson: &Lesson<'_>) -> bool;

    /// Whether it has them all so.
    #[cfg(feature = "store")]
    fn is_all_loaded(&self) -> bool;
}

/// A project that has been read in full.
pub(crate) struct Whole<'a> {
    project: &'a Project,
    loaded: &'a Loaded<'a>,
}

impl<'a> Whole<'a> {
    pub(crate) fn new(project: &'a Project, loaded: &'a Loaded<'a>) -> Self {
        Self { project, loaded }
    }
}

impl Shelf for Whole<'_> {
    fn project(&self) -> &Project {
        self.project
    }

    fn relevant(&self, text: &str, among: Among, at: &At) -> Vec<Hit<'_>> {
        search::relevant(self.project, text, &|lesson| among.admits(self.project, lesson, at))
    }

    fn conflicts<'a>(&'a self, lessons: &[Lesson<'a>]) -> Vec<[Lesson<'a>; 2]> {
        conflicts::of(self.project, lessons)
    }

    fn is_loaded(&self, lesson: &Lesson<'_>) -> bool {
        self.loaded.has(lesson)
    }

    #[cfg(feature = "store")]
    fn is_all_loaded(&self) -> bool {
        self.project.lessons().all(|lesson| self.loaded.has(&lesson))
    }
}
