//! Where a doc is filed: for a solution, by the category and problem type that suggest each other.

use instinct_core::Category;
use instinct_md::internal::{LearningFolder, Outline};

use crate::model::{command::DocSection, error::Error};
use instinct_text::slug::slug;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Track {
    Bug,
    Knowledge,
    Learning,
}

impl Track {
    pub(super) fn sections(self) -> &'static [DocSection] {
        use DocSection::*;
        match self {
            Self::Bug => &[Problem, Symptoms, WhatDidntWork, Solution, WhyThisWorks, Prevention],
            Self::Knowledge => &[Context, Guidance, WhyThisMatters, WhenToApply],
            Self::Learning => &[Context, Pattern, Rationale],
        }
    }

    /// The track of which an outline has more sections.
    fn of(outline: &Outline) -> Self {
        let count =
            |track: Self| track.sections().iter().filter(|s| outline.has(s.heading())).count();
        if count(Self::Bug) > count(Self::Knowledge) { Self::Bug } else { Self::Knowledge }
    }

    /// The problem type that claims the least.
    fn fallback(self) -> &'static str {
        match self {
            Self::Bug => "logic_error",
            Self::Knowledge | Self::Learning => "best_practice",
        }
    }
}

/// Each has a category, which is its plural.
const PROBLEM_TYPES: [(&str, Track); 15] = [
    ("build_error", Track::Bug),
    ("test_failure", Track::Bug),
    ("runtime_error", Track::Bug),
    ("performance_issue", Track::Bug),
    ("database_issue", Track::Bug),
    ("security_issue", Track::Bug),
    ("ui_bug", Track::Bug),
    ("integration_issue", Track::Bug),
    ("logic_error", Track::Bug),
    ("architecture_pattern", Track::Knowledge),
    ("design_pattern", Track::Knowledge),
    ("tooling_decision", Track::Knowledge),
    ("convention", Track::Knowledge),
    ("workflow_issue", Track::Knowledge),
    ("best_practice", Track::Knowledge),
];

pub(super) struct Filing {
    /// As a path below the store.
    pub(super) category: String,
    pub(super) problem_type: Option<String>,
    pub(super) track: Track,
    /// Whether nothing that was given suggests the category.
    pub(super) guessed: bool,
}

impl Filing {
    pub(super) fn learning(category: Option<&Category>) -> Result<Self, Error> {
        let named = |name: &Category| {
            LearningFolder::named(name.as_str()).ok_or_else(|| {
                let names: Vec<_> = LearningFolder::ALL.iter().map(|f| f.name()).collect();
                let message = format!("`{name:.60}` is not a category of learnings");
                Error::invalid(message, format!("use one of: {}", names.join(", ")))
            })
        };
        Ok(Self {
            category: category.map_or(Ok(LearningFolder::Patterns), named)?.name().into(),
            problem_type: None,
            track: Track::Learning,
            guessed: category.is_none(),
        })
    }

    /// A project's own categories and problem types are kept.
    pub(super) fn suggest(
        category: Option<&Category>,
        problem_type: Option<&str>,
        outline: &Outline,
    ) -> Result<Self, Error> {
        let by_category = category.and_then(|category| known(category.as_str(), false));
        let by_type = problem_type.and_then(|name| known(name, true));
        let track = match (by_type.or(by_category), problem_type) {
            (Some((_, track)), _) => track,
            (None, Some("bug")) => Track::Bug,
            (None, _) => Track::of(outline),
        };
        let suggested = by_category.or(by_type).map_or(track.fallback(), |(name, _)| name);
        Ok(Self {
            category: match category.filter(|_| by_category.is_none()) {
                Some(own) => folder(own.as_str())?,
                None => format!("{}s", suggested.replace('_', "-")),
            },
            problem_type: Some(problem_type.unwrap_or(suggested).into()),
            track,
            guessed: category.is_none() && by_type.is_none(),
        })
    }
}

pub(super) fn usual_spelling(problem_type: &str) -> Option<&'static str> {
    known(problem_type, false).map(|(name, _)| name)
}

/// The problem type that `name` spells, in the singular or plural, or if `loosely` by its first word.
fn known(name: &str, loosely: bool) -> Option<(&'static str, Track)> {
    let name = slug(name).replace('-', "_");
    let singular = name.strip_suffix('s').unwrap_or(&name);
    PROBLEM_TYPES.into_iter().find(|(known, _)| {
        *known == singular || (loosely && known.split('_').next() == singular.split('_').next())
    })
}

fn folder(category: &str) -> Result<String, Error> {
    let parts = category.trim_end_matches('/').split(['/', '\\']);
    let parts: Vec<_> = parts.map(slug).collect();
    if parts.iter().any(String::is_empty) {
        let message = format!("the category `{category:.60}` does not name a folder of the store");
        return Err(Error::invalid(message, "give a name such as `build-errors`"));
    }
    Ok(parts.join("/"))
}
