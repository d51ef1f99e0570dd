//! The log of changes to installed skills, kept so that they can be offered upstream.

use instinct_core::Day;
use instinct_md::{
    Dialect,
    internal::{AdaptationLog, Field},
};
use serde::Serialize;

use super::file;
use crate::{
    model::{
        code::Code,
        command::{Adapt, AdaptationClass},
        error::Error,
    },
    project::{Project, draft::Draft, layout::Place, settings},
    rules::admit,
};

pub(super) const PATH: &str = crate::project::layout::ADAPTATIONS;
const SKILL_FOLDERS: [&str; 3] = [".claude/skills", ".agents/skills", "skills"];

/// A logged change to a skill.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Adaptation {
    /// The skill's name.
    pub skill: String,
    /// The version of the skill that was installed.
    pub installed: Option<String>,
    /// When it was logged.
    pub date: Day,
    /// The change, in a few words.
    pub title: String,
    /// How widely it applies, as the log spells it.
    pub class: Option<String>,
    /// What was changed.
    pub what: Option<String>,
    /// Why.
    pub why: Option<String>,
    /// A summary of the diff.
    pub diff: Option<String>,
    /// Such as `pending-contribution` or `merged`.
    pub status: Option<String>,
    /// The log's path.
    pub path: String,
    /// The line of its heading.
    pub line: usize,
}

/// The logged changes to skills, in the log's order.
pub(crate) fn adaptations(project: &Project) -> Result<Vec<Adaptation>, Error> {
    Ok(read(&file::text(project, PATH)?))
}

pub(super) fn read(text: &str) -> Vec<Adaptation> {
    let cards = AdaptationLog::parse(text).cards().into_iter();
    let adaptations = cards.filter_map(|(skill, installed, card)| {
        let (date, title) = card.dated()?;
        let value = |label| card.value(label).map(String::from);
        Some(Adaptation {
            skill,
            installed,
            date,
            title: title.into(),
            class: value("Classification"),
            what: value("What"),
            why: value("Why"),
            diff: value("Diff summary"),
            status: value("Status"),
            path: PATH.into(),
            line: card.line,
        })
    });
    adaptations.collect()
}

pub(crate) fn add(draft: &mut Draft<'_>, adapt: &Adapt) -> Result<(), Error> {
    let skill = admit::required("skill's name", &adapt.skill)?;
    let title = admit::required("title", &adapt.title)?;
    let what = admit::required("`what`", &adapt.what)?;
    let why = admit::required("`why`", &adapt.why)?;
    let (class, status) = match adapt.class {
        AdaptationClass::Universal => ("universal", "pending-contribution"),
        AdaptationClass::StackSpecific => ("stack-specific", "pending-contribution"),
        AdaptationClass::ProjectSpecific => ("project-specific", "local-only"),
    };
    let place = Place::project(PATH, Dialect::Prose);
    let text = draft.text(&place).unwrap_or_default();
    let today = draft.at.today();
    let logged = read(&text);
    let is_this = |old: &Adaptation| {
        old.skill == skill
            && old.date == today
            && old.title == title
            && old.class.as_deref() == Some(class)
            && old.what.as_ref() == Some(&what)
            && old.why.as_ref() == Some(&why)
    };
    if logged.iter().any(is_this) {
        draft.notice(Code::Repeat, format!("This adaptation of {skill} is already logged"));
        return Ok(());
    }
    let mut fields =
        vec![Field::new("Classification", class), Field::new("What", what), Field::new("Why", why)];
    fields.extend(admit::optional(adapt.diff.as_deref()).map(|d| Field::new("Diff summary", d)));
    fields.push(Field::new("Status", status));
    let manifest = SKILL_FOLDERS.iter().find_map(|folder| {
        let path = settings::inside_project(&format!("{folder}/{skill}/SKILL.md"))?;
        draft.text(&Place::project(path, Dialect::Prose))
    });
    let heading = format!("{today} — {title}");
    let text =
        AdaptationLog::parse(&text).with(&skill, &manifest.unwrap_or_default(), &heading, &fields);
    if read(&text).len() != logged.len() + 1 {
        return Err(file::unclosed(PATH));
    }
    draft.write(place, text);
    draft.did(Code::Adapted, format!("Logged an adaptation of {skill} as {status}: {title}"));
    Ok(())
}
