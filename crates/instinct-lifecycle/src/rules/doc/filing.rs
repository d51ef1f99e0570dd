//! Where a doc is filed: for a solution, by the category and problem type that suggest each other.

use instinct_core::Category;
use instinct_md::internal::{LearningFolder, Outline};
use instinct_text::slug::slug;

use crate::model::{command::DocSection, error::Error};

/// The set of sections that a doc should have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Template {
    Bug,
    Knowledge,
    Learning,
}

impl Template {
    pub(super) fn sections(self) -> &'static [DocSection] {
        use DocSection::*;
        match self {
            Self::Bug => &[Problem, Symptoms, WhatDidntWork, Solution, WhyThisWorks, Prevention],
            Self::Knowledge => &[Context, Guidance, WhyThisMatters, WhenToApply],
            Self::Learning => &[Context, Pattern, Rationale],
        }
    }

    /// The template of which an outline has more sections.
    fn of(outline: &Outline) -> Self {
        let count = |template: Self| {
            template.sections().iter().filter(|s| outline.has(s.heading())).count()
        };
        if count(Self::Bug) > count(Self::Knowledge) { Self::Bug } else { Self::Knowledge }
    }

    /// The most general problem type, for a doc that names none.
    fn fallback(self) -> &'static str {
        match self {
            Self::Bug => "logic_error",
            Self::Knowledge | Self::Learning => "best_practice",
        }
    }
}

/// Each has a category, which is its plural.
const PROBLEM_TYPES: [(&str, Template); 15] = [
    ("build_error", Template::Bug),
    ("test_failure", Template::Bug),
    ("runtime_error", Template::Bug),
    ("performance_issue", Template::Bug),
    ("database_issue", Template::Bug),
    ("security_issue", Template::Bug),
    ("ui_bug", Template::Bug),
    ("integration_issue", Template::Bug),
    ("logic_error", Template::Bug),
    ("architecture_pattern", Template::Knowledge),
    ("design_pattern", Template::Knowledge),
    ("tooling_decision", Template::Knowledge),
    ("convention", Template::Knowledge),
    ("workflow_issue", Template::Knowledge),
    ("best_practice", Template::Knowledge),
];

pub(super) struct Filing {
    /// As a path below the store.
    pub(super) category: String,
    pub(super) problem_type: Option<String>,
    pub(super) template: Template,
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
            template: Template::Learning,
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
        let template = match (by_type.or(by_category), problem_type) {
            (Some((_, template)), _) => template,
            (None, Some("bug")) => Template::Bug,
            (None, _) => Template::of(outline),
        };
        let suggested = by_category.or(by_type).map_or(template.fallback(), |(name, _)| name);
        Ok(Self {
            category: match category {
                Some(own) if by_category.is_none() => folder(own.as_str())?,
                _ => format!("{}s", suggested.replace('_', "-")),
            },
            problem_type: Some(problem_type.unwrap_or(suggested).into()),
            template,
            guessed: category.is_none() && by_type.is_none(),
        })
    }
}

pub(super) fn usual_spelling(problem_type: &str) -> Option<&'static str> {
    known(problem_type, false).map(|(name, _)| name)
}

/// The problem type that `name` spells, in the singular or plural, or if `loosely` by its first word.
fn known(name: &str, loosely: bool) -> Option<(&'static str, Template)> {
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
