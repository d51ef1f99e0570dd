//! Adds a doc, or edits the one that covers the same ground.

mod filing;
pub(crate) mod index;
mod labelled;
mod overlap;
mod path;

use foldhash::{HashMap, HashSet};
use instinct_core::{Category, Confidence, Entry, Format, Id, Kind, Scope};
use instinct_md::{
    Document, Revision, Severity,
    internal::{LearningFolder, LearningIndex, Outline},
};

use self::filing::Filing;
use super::admit::optional;
use crate::{
    model::{
        code::Code,
        command::{Doc, DocSection},
        error::Error,
        outcome::Notice,
    },
    project::{draft::Draft, layout::Place},
};

const MODULE: &str = "module";
const PROBLEM_TYPE: &str = "problem_type";
const SCOPE: &str = "scope";
const LAST_UPDATED: &str = "last_updated";

/// The docs that a user can ask for. Each has its own sections and way of filing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Genre {
    Solution,
    Learning,
}

impl Genre {
    fn of(doc: &Doc) -> Result<Self, Error> {
        match doc.format {
            Format::Solution => Ok(Self::Solution),
            Format::Learning => Ok(Self::Learning),
            other => {
                let message = format!("a doc cannot be written in the {other} format");
                Err(Error::invalid(message, "use `solution` or `learning`"))
            }
        }
    }
}

pub(crate) fn add(draft: &mut Draft<'_>, doc: &Doc) -> Result<(), Error> {
    let spelled_out = labelled::spelled_out(doc);
    let doc = spelled_out.as_ref().unwrap_or(doc);
    let store = store(draft, doc)?;
    let (entry, body) = read_command(draft, doc)?;
    let mut outline = body.clone();
    set_sections(&mut outline, doc);
    let rivals = overlap::find(draft, &entry, &outline, doc.scope, doc.update);
    match rivals[..] {
        [key] if doc.update => update(draft, key, entry, body, doc),
        [_, _, ..] if doc.update => {
            let paths: Vec<_> = rivals.iter().map(|key| draft.lesson(*key).path).collect();
            let message = format!("several docs cover this ground alike: {}", paths.join(", "));
            Err(Error::refused("ambiguous", message, "give the path of one in place of the title"))
        }
        [key, ..] if !doc.force => {
            let rival = draft.lesson(key);
            let message = format!("{} covers the same ground: {rival}", rival.path);
            let help = draft.wording().pick(
                "set `update` to edit that doc, or `force` to add this one beside it",
                "pass --update to edit that doc, or --force to add this one beside it",
            );
            Err(Error::refused("overlap", message, help))
        }
        _ => {
            if !doc.force {
                overlap::warn_of_near(draft, &entry, &outline, doc.scope);
            }
            create(draft, store, None, entry, outline, doc)
        }
    }
}

/// Adds a doc at a path that is known to be free, whatever ground other docs cover.
pub(crate) fn add_at(draft: &mut Draft<'_>, doc: &Doc, path: String) -> Result<(), Error> {
    let store = store(draft, doc)?;
    let (entry, mut outline) = read_command(draft, doc)?;
    set_sections(&mut outline, doc);
    create(draft, store, Some(path), entry, outline, doc)
}

/// The folder that the doc goes in, unless it has something that its format cannot hold.
fn store(draft: &Draft<'_>, doc: &Doc) -> Result<Place, Error> {
    Genre::of(doc)?;
    let (format, spec) = (doc.format, doc.format.spec());
    let is_global = doc.scope != Scope::Project;
    if (is_global && spec.global_folder.is_none())
        || (doc.confidence.is_some() && !spec.takes_confidence)
    {
        let message = format!("a {format} doc is the project's, and has no confidence");
        return Err(Error::invalid(message, "leave those out, or write a learning"));
    }
    if (doc.module.is_some() || doc.problem_type.is_some()) && !spec.has_problem_type {
        let message = format!("a {format} has no module or problem type");
        return Err(Error::invalid(message, "leave those out, or write a solution doc"));
    }
    folder(draft, format, doc.scope)
}

fn folder(draft: &Draft<'_>, format: Format, scope: Scope) -> Result<Place, Error> {
    draft.project.layout.home_in(format, scope).ok_or_else(|| {
        let message = format!("no folder is known for the user's {format}s");
        Error::invalid(message, format!("set HOME, or keep the {format} in the project"))
    })
}

/// What the command says, apart from its sections: the body's own keys, overridden by the arguments.
fn read_command(draft: &mut Draft<'_>, doc: &Doc) -> Result<(Entry, Outline), Error> {
    let body = Document::parse(doc.format.into(), "", doc.body.clone().unwrap_or_default().into());
    for problem in body.diagnostics() {
        let message = format!("line {} of the body: {}", problem.line, problem.message);
        match problem.code {
            "limit" | "bad-date" | "bad-confidence" => {
                return Err(Error::refused(problem.code, message, &problem.help));
            }
            "bad-yaml" | "yaml-comment" => {
                draft.outcome.notices.push(Notice::of_problem(problem, format!("On {message}")))
            }
            _ => {}
        }
    }
    let read = body.items().first().map(|item| item.entry.clone());
    let mut entry = read.unwrap_or_else(|| Entry::new(doc.format, ""));
    entry.text = optional(Some(&doc.title)).unwrap_or(entry.text);
    if entry.text.is_empty() {
        let help = "give a title, or start the body with `# Title`";
        return Err(Error::invalid("the doc has no title", help));
    }
    entry.category =
        optional(doc.category.as_deref()).map(|c| Category::new(&c)).or(entry.category);
    if Genre::of(doc)? == Genre::Learning {
        let folder = entry.category.as_ref().and_then(|name| LearningFolder::named(name.as_str()));
        entry.category = folder.map(|folder| Category::new(folder.name())).or(entry.category);
        entry.details_mut().stated = doc.confidence.or(entry.details().stated);
        entry.details_mut().fields.clear();
    }
    let given = [(MODULE, &doc.module), (PROBLEM_TYPE, &doc.problem_type)];
    let fields = given.into_iter().filter_map(|(k, v)| Some((k.into(), optional(v.as_deref())?)));
    set_fields(&mut entry, fields);
    let usual = field(&entry, PROBLEM_TYPE).and_then(filing::usual_spelling);
    set_fields(&mut entry, usual.map(|name| (PROBLEM_TYPE.into(), name.into())));
    let own_tags = std::mem::take(&mut entry.details_mut().tags);
    add_tags(&mut entry, own_tags.iter().chain(&doc.tags));
    let outline = Outline::admit(&entry.details_mut().body.take().unwrap_or_default());
    Ok((entry, outline))
}

fn create(
    draft: &mut Draft<'_>,
    store: Place,
    path: Option<String>,
    mut entry: Entry,
    mut outline: Outline,
    doc: &Doc,
) -> Result<(), Error> {
    let (filing, code) = match Genre::of(doc)? {
        Genre::Learning => {
            entry.details_mut().stated.get_or_insert(Confidence::MODERATE);
            let scope = LearningIndex::scope_name(doc.scope, doc.scope_name.0.as_deref());
            set_fields(&mut entry, [(SCOPE.into(), scope.into())]);
            (Filing::learning(entry.category.as_ref())?, Code::LearningAdded)
        }
        Genre::Solution => (
            Filing::suggest(entry.category.as_ref(), field(&entry, PROBLEM_TYPE), &outline)?,
            Code::DocAdded,
        ),
    };
    let sections = filing.template.sections().iter().map(|section| section.heading());
    if outline.texts().next().is_none() {
        for heading in sections {
            outline.set(heading, "", &[]);
        }
        draft.notice(Code::Incomplete, "It has only its headings so far: fill them in".into());
    } else if doc.body.is_none() {
        let missing: Vec<_> = sections.filter(|heading| !outline.has(heading)).collect();
        if !missing.is_empty() {
            draft.notice(Code::Incomplete, format!("It does not have: {}", missing.join(", ")));
        }
    }
    if filing.guessed {
        let mut missing = draft.wording().pick("a category", "a --category").to_owned();
        if filing.problem_type.is_some() {
            missing +=
                draft.wording().pick(" or a known problem type", " or a known --problem-type");
        }
        let message = format!("It is filed under {} for want of {missing}", filing.category);
        draft.notice(Code::CategoryGuessed, message);
    }
    let path =
        path.unwrap_or_else(|| path::free_path(draft, &store.path, &filing.category, &entry.text));
    entry.category = Some(Category::new(&filing.category));
    entry.last = entry.last.or(Some(draft.at.today()));
    set_fields(&mut entry, filing.problem_type.map(|name| (PROBLEM_TYPE.into(), name)));
    entry.details_mut().id = Some(Id::derive(Kind::Doc, &path, &entry.text));
    entry.details_mut().body = Some(outline.to_string());
    within_limits(&entry, &path)?;
    let key = draft.add(Place { path, dialect: doc.format.into(), ..store }, entry);
    let lesson = draft.lesson(key);
    draft.did(code, format!("Wrote {lesson} to {}", lesson.path));
    draft.report(key);
    index::follow(draft, key, None)
}

/// The doc keeps its path, title, date and category, and so its id and every link to it.
fn update(
    draft: &mut Draft<'_>,
    key: usize,
    mut newer: Entry,
    body: Outline,
    doc: &Doc,
) -> Result<(), Error> {
    let lesson = draft.lesson(key);
    // Where a fence is never closed, there is no telling where a section ends.
    let file = draft.project.documents().filter(|file| file.path() == lesson.path);
    let mut problems = file.flat_map(Document::diagnostics);
    if let Some(problem) = problems.find(|problem| problem.code.starts_with("unclosed")) {
        return Err(problem.clone().into());
    }
    let mut entry = lesson.entry.clone();
    let mut outline = Outline::parse(entry.details().body.as_deref().unwrap_or_default());
    let before = outline.to_string();
    outline.absorb(body);
    set_sections(&mut outline, doc);
    if outline.to_string() != before {
        entry.details_mut().body = Some(outline.to_string());
    }
    entry.details_mut().stated = newer.details().stated.or(entry.details().stated);
    add_tags(&mut entry, &newer.details().tags);
    set_fields(&mut entry, std::mem::take(&mut newer.details_mut().fields));
    if entry == *lesson.entry {
        draft.notice(Code::Unchanged, format!("{} already says this", lesson.path));
    } else {
        set_fields(&mut entry, [(LAST_UPDATED.into(), draft.at.today().to_string())]);
        within_limits(&entry, lesson.path)?;
        let was = lesson.entry.clone();
        let code = match Genre::of(doc)? {
            Genre::Solution => Code::DocUpdated,
            Genre::Learning => Code::LearningUpdated,
        };
        draft.did(code, format!("Updated {lesson} in {}", lesson.path));
        draft.update(key, |old| *old = entry);
        index::follow(draft, key, Some(&was))?;
    }
    let kept = &draft.lesson(key).entry.category;
    if let Some(asked) = newer.category.filter(|asked| Some(asked) != kept.as_ref()) {
        draft.notice(
            Code::CategoryKept,
            format!("It stays where it is, and was not moved to {asked}"),
        );
    }
    draft.report(key);
    Ok(())
}

/// Refuses a doc that, once written, could not be read in full.
fn within_limits(entry: &Entry, path: &str) -> Result<(), Error> {
    let mut revision = Revision::default();
    revision.add(entry.clone());
    let written = Document::parse(entry.format.into(), path, Vec::new()).revise(&revision)?;
    let error = written.diagnostics().iter().find(|problem| problem.severity == Severity::Error);
    error.map_or(Ok(()), |error| Err(error.clone().into()))
}

fn set_sections(outline: &mut Outline, doc: &Doc) {
    for (section, text) in doc.sections.iter().filter(|(_, text)| !text.trim().is_empty()) {
        let later = DocSection::ALL.iter().filter(|other| *other > section).map(|s| s.heading());
        outline.set(section.heading(), text, &later.collect::<Vec<_>>());
    }
}

fn field<'a>(entry: &'a Entry, name: &str) -> Option<&'a str> {
    entry.details().fields.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
}

/// Leaves one field of each name, the last that was given.
fn set_fields(entry: &mut Entry, new: impl IntoIterator<Item = (String, String)>) {
    let fields = &mut entry.details_mut().fields;
    let mut places = HashMap::default();
    for (name, value) in std::mem::take(fields).into_iter().chain(new) {
        let place = *places.entry(name.to_lowercase().replace('-', "_")).or_insert(fields.len());
        match fields.get_mut(place) {
            Some((_, old)) => *old = value,
            None => fields.push((name, value)),
        }
    }
}

fn add_tags<'a>(entry: &mut Entry, new: impl IntoIterator<Item = &'a String>) {
    let tags = &mut entry.details_mut().tags;
    let mut known: HashSet<_> = tags.iter().map(|tag| tag.to_lowercase()).collect();
    let new = new.into_iter().filter_map(|tag| optional(Some(tag)));
    tags.extend(new.filter(|tag| known.insert(tag.to_lowercase())));
}
