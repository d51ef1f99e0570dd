//! A learning whose body is labelled lines, such as `Decision: …` and `Why: …`.

use instinct_core::{Format, Scope};
use instinct_md::internal::{Label, Labelled, LearningFolder};

use crate::model::command::{Doc, DocSection};

/// The doc with each field in its place, if it has such a body. Its own arguments come first.
pub(super) fn spelled_out(given: &Doc) -> Option<Doc> {
    if given.format != Format::Learning {
        return None;
    }
    let mut doc = given.clone();
    let text = match doc.body.take() {
        Some(body) => body,
        None if doc.title.trim().contains('\n') => std::mem::take(&mut doc.title),
        None => return None,
    };
    let mut fields = Labelled::read(&text).filter(Labelled::opens_with_label)?;
    // Bold labels under a title are a learning's own Markdown.
    if !doc.title.is_empty() && text.trim_start().starts_with(['*', '_', '-']) {
        return None;
    }
    let announced = fields.folder();
    let named = fields.take(Label::Category);
    let folder = named.as_deref().and_then(LearningFolder::named);
    doc.tags.extend(named.filter(|_| folder.is_none()));
    doc.category = doc.category.or(folder.or(announced).map(|folder| folder.name().into()));
    let stated = fields.take_as(Label::Confidence).map(|(confidence, _)| confidence);
    doc.confidence = doc.confidence.or(stated);
    if let Some((_, name)) = fields.take_as::<Scope>(Label::Scope)
        && doc.scope == Scope::Project
        && doc.scope_name.0.is_none()
    {
        doc = doc.scope_named(name).ok()?;
    }
    let (headline, action) = (fields.take(Label::Headline), fields.take_all(Label::Action));
    if doc.title.trim().is_empty() {
        doc.title = headline.clone().or(action.clone())?;
    }
    let summary = headline.clone().filter(|words| action.is_some() && *words != doc.title);
    let sections = [
        (DocSection::Context, fields.take_all(Label::Trigger)),
        (DocSection::Pattern, action.or(headline)),
        (DocSection::Rationale, fields.take_all(Label::Reason)),
        (DocSection::References, fields.take_all(Label::Files)),
        (DocSection::Summary, summary),
    ];
    let mut body = String::new();
    for (section, text) in sections {
        add(&mut doc, given, section, &text.unwrap_or_default());
    }
    for (name, value) in fields.rest() {
        match DocSection::named(name) {
            Some(section) => add(&mut doc, given, section, value),
            None if name.eq_ignore_ascii_case("tags") => {
                doc.tags.extend(value.split(',').map(Into::into))
            }
            None => body.extend([name, ": ", value, "\n\n"]),
        }
    }
    doc.body = Some(body);
    Some(doc)
}

fn add(doc: &mut Doc, given: &Doc, section: DocSection, text: &str) {
    if !text.is_empty() && !given.sections.contains_key(&section) {
        let so_far = doc.sections.entry(section).or_default();
        *so_far = format!("{so_far}\n\n{text}").trim_start().into();
    }
}
