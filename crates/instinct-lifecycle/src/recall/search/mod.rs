//! Entries ranked by their words, and by meaning if there is a model.

pub(super) mod clear;
mod gate;
mod passage;

use instinct_md::Diagnostic;
use serde::{Deserialize, Serialize};

use super::Filter;
use crate::{
    model::{at::At, error::Error, view::EntryView},
    project::{
        Project,
        lesson::Lesson,
        rank::{self, Ranked, Ranking, fields},
    },
};

/// What to search for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Search {
    /// Words, identifiers or paths. An entry needs only one of them.
    pub query: String,
    /// The most entries to give.
    #[serde(default = "usual_limit")]
    pub limit: usize,
    /// Which entries to look at.
    #[serde(flatten)]
    pub filter: Filter,
}

setters!(Search { limit: usize, filter: Filter });

fn usual_limit() -> usize {
    10
}

impl Search {
    /// Asks for the best ten entries of any kind.
    pub fn new(query: impl Into<String>) -> Self {
        Self { query: query.into(), limit: usual_limit(), filter: Filter::default() }
    }
}

/// An entry that a search found. It serialises as the entry with one more field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SearchMatch {
    /// The entry.
    #[serde(flatten)]
    pub entry: EntryView,
    /// The stretch of it that matches best, on one line.
    pub passage: String,
}

/// What a search found, and what could not be read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SearchMatches {
    /// The entries, best first.
    pub entries: Vec<SearchMatch>,
    /// How many entries match, those past the limit included.
    pub total: usize,
    /// What is wrong in the files that were read.
    pub diagnostics: Vec<Diagnostic>,
}

/// A lesson that shares words with a text, or is near it in meaning.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit<'a> {
    pub(crate) lesson: Lesson<'a>,
    /// Whether it is so plainly relevant that it is worth saying unasked.
    pub(crate) is_clear: bool,
    /// Whether it has a word of the text. By meaning, something is nearest to any text.
    #[cfg(feature = "learn")]
    pub(crate) shares_a_word: bool,
}

/// Ranks entries by words, and by meaning if the project has an embedder.
pub(crate) fn search(project: &Project, search: &Search, at: &At) -> Result<SearchMatches, Error> {
    if search.query.trim().is_empty() {
        return Err(Error::invalid("the query is empty", "give a word to look for"));
    }
    let admits = search.filter.admits();
    let lessons = project.all().filter(admits);
    let today = project.as_of(at);
    let Ranking { hits, mut finder, rarity } =
        rank::rank(project, &search.query, lessons, |lesson| lesson.entry.confidence(today));
    let found = |&Ranked { lesson, .. }: &Ranked<'_>| SearchMatch {
        entry: lesson.visible_view(project.view(lesson, at)),
        passage: passage::best(&mut finder, &rarity, &lesson),
    };
    Ok(SearchMatches {
        entries: hits.iter().take(search.limit).map(found).collect(),
        total: hits.len(),
        diagnostics: project.diagnostics(),
    })
}

/// The wanted lessons that bear on a prompt, a list of paths or an error, best first.
pub(crate) fn relevant<'a>(
    project: &'a Project,
    text: &str,
    wanted: &dyn Fn(&Lesson<'_>) -> bool,
) -> Vec<Hit<'a>> {
    let mut candidates = 0;
    let lessons = project.lessons().filter(wanted).inspect(|_| candidates += 1);
    let ranking = rank::rank(project, text, lessons, rank::last_confidence);
    clear::judge(text, ranking, candidates)
}
