//! Groups of strong instincts become drafts of conventions, skills, commands and agents.

mod artifact;
mod cluster;
mod convention;
mod groups;
mod subject;

use instinct_core::{Category, Confidence};

use self::groups::Group;
use super::admit::optional;
use crate::{
    model::{
        code::Code,
        command::{Evolve, InstinctGroup},
        error::Error,
    },
    project::draft::Draft,
};

/// The fewest instincts that make a group.
const MIN_GROUP: usize = 3;
const MIN_CONFIDENCE: Confidence = Confidence::STRONG;

pub(crate) fn evolve(draft: &mut Draft<'_>, evolve: &Evolve) -> Result<(), Error> {
    let only = optional(evolve.category.as_deref()).map(|name| Category::new(&name));
    let wanted = |category: &Category| only.as_ref().is_none_or(|only| only == category);
    // Every category is grouped, so that a group's name does not depend on which was asked for.
    let (mut found, left_out) = groups::find(draft);
    found.retain(|group| wanted(&group.category));
    let left_out = left_out.into_iter().filter(|(category, _)| wanted(category));
    draft.outcome.notices.extend(left_out.map(|(_, notice)| notice));

    draft.outcome.groups.get_or_insert_default();
    for group in &found {
        let path = match evolve.artifact {
            Some(artifact) => Some(artifact::draft(draft, group, artifact)?),
            None => {
                list(draft, group);
                None
            }
        };
        report(draft, group, path);
    }
    if found.is_empty() {
        let place = only.map_or("one category".into(), |category| category.to_string());
        let message = format!(
            "Nothing to evolve: it takes {MIN_GROUP} instincts of {place} at {MIN_CONFIDENCE} or more"
        );
        draft.notice(Code::NoGroups, message);
    } else if evolve.artifact.is_none() {
        let message = draft.wording().pick(
            "Ask for a convention, skill, command or agent to draft each group",
            "`instinct evolve --as convention|skill|command|agent` drafts each group",
        );
        draft.notice(Code::NextStep, message.into());
    }
    Ok(())
}

fn list(draft: &mut Draft<'_>, group: &Group) {
    let Group { name, keys, confidence, .. } = group;
    let message =
        format!("{name}: {} instincts on {}, mean {confidence}", keys.len(), group.title());
    draft.did(Code::Group, message);
    for key in keys {
        draft.did(Code::Member, format!("  {}", draft.lesson(*key)));
    }
}

fn report(draft: &mut Draft<'_>, found: &Group, path: Option<String>) {
    for &key in &found.keys {
        draft.report(key);
    }
    let group = InstinctGroup {
        name: found.name.to_string(),
        category: found.category.clone(),
        subject: found.subject.clone(),
        confidence: found.confidence,
        ids: found.keys.iter().map(|key| draft.lesson(*key).entry.id()).collect(),
        path,
    };
    draft.outcome.groups.get_or_insert_default().push(group);
}
