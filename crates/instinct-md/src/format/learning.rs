//! Learning docs: one write-up a file, with a title and fields under bold labels or headings.
//!
//! However a file spells its sections, the entry's body has each under a `##` heading, so that
//! docs of every shape are compared and updated alike.

mod folder;
mod index;
mod listing;
mod parts;

use std::collections::VecDeque;

use foldhash::HashMap;
use instinct_core::{Category, Entry, Format, Id, Kind};

use self::parts::{Part, Shape};
pub use self::{folder::LearningFolder, index::LearningIndex};
use super::{
    Prose,
    solution::{head::Head, path},
};
use crate::{
    Item,
    edit::{Edit, Span},
    escape,
    inline::{self, one_line},
    outline::{self, Outline},
    page::Page,
    reader::{self, Reader},
    syntax::{self, Addition, Syntax, ends_in_gap},
};

pub(crate) struct Learning;

impl Syntax for Learning {
    fn read(&self, reader: &mut Reader<'_>) {
        let (text, path) = (reader.text, reader.page.path.clone());
        if !folder::is_doc(&path) || inline::trim(text).is_empty() {
            return Prose.read(reader);
        }
        let head = head(text);
        head.report(reader);

        let parts = parts::find(text, head.end);
        let fact = |name: &str| match parts.iter().find(|part| part.is(name)) {
            Some(part) => Some((part.line, part.value(text))),
            None => Some((head.key(name)?.line, head.text(name)?)),
        };
        let title = head.text("title").or_else(|| Some(escape::read(head.heading?, &[])));
        let title = title.unwrap_or_else(|| path::title(&path));
        let (announced, title) = LearningFolder::split_title(&title);
        let mut entry = Entry::new(Format::Learning, title);
        let stated = fact("category").map(|(_, name)| name).filter(|name| !name.is_empty());
        let folder = LearningFolder::of(&path)
            .or_else(|| LearningFolder::named(stated.as_deref()?))
            .or(announced);
        entry.category = folder.map(LearningFolder::name).or(stated.as_deref()).map(Category::new);
        let date = fact("date").and_then(|(line, date)| reader.lenient(line, reader::day(&date)));
        entry.last = date.or_else(|| path::date(&path));
        let details = entry.details_mut();
        details.id = Some(Id::derive(Kind::Doc, &path, title));
        details.stated = fact("confidence")
            .and_then(|(line, value)| reader.lenient(line, reader::confidence(&value)));
        details.body = inline::non_empty(parts::outline(text, &parts));
        details.fields.extend(fact("scope").map(|(_, scope)| ("scope".into(), scope)));
        let tags = fact("tags").map(|(_, tags)| tags).unwrap_or_default();
        details.tags = tags.split(',').map(one_line).filter(|tag| !tag.is_empty()).collect();
        reader.push(1, 0..text.len(), Ok(entry));
    }

    fn fit(&self, entry: &mut Entry) {
        syntax::fit_lines(entry);
        syntax::narrow(entry, Format::Learning, |entry, mut was| {
            entry.last = was.last;
            let (details, was) = (entry.details_mut(), was.details_mut());
            (details.id, details.body) = (was.id.take(), was.body.take());
            (details.stated, details.tags) = (was.stated, std::mem::take(&mut was.tags));
            details.fields = was.fields.drain(..).filter(|(name, _)| name == "scope").collect();
        });
    }

    fn render(&self, entry: &Entry) -> String {
        let label = LearningFolder::of_entry(entry).map(|folder| format!("{}: ", folder.label()));
        let title = escape::write(&entry.text, &[]);
        let mut text = format!("## {}{title}\n\n", label.unwrap_or_default());
        let mut below = String::new();
        for (name, words) in body(entry).sections() {
            match name {
                "" => text += &format!("{}\n\n", parts::protect(words, Shape::Loose)),
                _ if parts::is_labelled(name) => text += &parts::labelled(name, words),
                _ => below += &format!("\n{}", parts::headed(name, words)),
            }
        }
        text.extend(facts(entry).iter().map(|(name, value)| parts::labelled(name, value)));
        text + &below
    }

    fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        let start = head(raw).end;
        let parts = parts::find(raw, start);
        let mut by_name: HashMap<_, VecDeque<&Part<'_>>> = HashMap::default();
        for part in &parts {
            by_name.entry(part.key.clone()).or_default().push_back(part);
        }
        let mut take = |name: &str| by_name.get_mut(&outline::name(name))?.pop_front();
        let mut edits = Vec::new();
        let mut below = String::new();
        let last = |wanted: &dyn Fn(&Part<'_>) -> bool| {
            parts.iter().rfind(|part| part.shape == Shape::Label && wanted(part)).map(|p| p.end)
        };
        let sections_end = last(&|part| parts::is_labelled(part.name));
        let (was, is) = (body(old), body(new));
        for (name, words) in is.sections() {
            if name.is_empty() {
                let kept = was.sections().find(|(name, _)| name.is_empty()).unwrap_or_default().1;
                let more = parts::protect(words.replacen(kept, "", 1).trim(), Shape::Loose);
                if !more.is_empty() {
                    edits.push(Edit::insert(start, format!("\n{more}\n")));
                }
                continue;
            }
            match (take(name), sections_end) {
                (Some(part), _) => edits.extend(part.rewrite(raw, words)),
                (None, Some(at)) if parts::is_labelled(name) => {
                    edits.push(Edit::insert(at, parts::labelled(name, words)))
                }
                (None, _) => below += &format!("\n{}", parts::headed(name, words)),
            }
        }
        let (stated, facts_end) = (facts(old), last(&|part| part.is_fact()).or(sections_end));
        for (name, value) in facts(new).into_iter().filter(|fact| !stated.contains(fact)) {
            edits.extend(match (take(name), facts_end) {
                (Some(part), _) => part.rewrite(raw, &value),
                (None, Some(at)) => Some(Edit::insert(at, parts::labelled(name, &value))),
                (None, None) => {
                    Some(Edit::insert(start, format!("\n{}", parts::labelled(name, &value))))
                }
            });
        }
        let below = if ends_in_gap(raw) { below.trim_start_matches('\n') } else { &below };
        edits.push(Edit::insert(raw.len(), below));
        edits
    }

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        additions.iter().map(|doc| Edit::insert(page.text.len(), doc.text.as_str())).collect()
    }

    fn extent(&self, _: &Page, item: &Item) -> Span {
        item.span.clone()
    }
}

/// A doc that opens with a section, such as `## Pattern`, has no title.
fn head(text: &str) -> Head<'_> {
    let mut head = Head::find(text);
    // Names match by their letters, so `Pattern: ???` would pass for the section `Pattern`.
    if head.heading.take_if(|heading| parts::is_known(heading) && !heading.contains(": ")).is_some()
    {
        head.end = head.front.as_ref().map_or(0, |front| front.span.end);
    }
    head
}

fn body(entry: &Entry) -> Outline {
    Outline::parse(entry.details().body.as_deref().unwrap_or_default())
}

/// The one-line fields that an entry has a value for.
fn facts(entry: &Entry) -> Vec<(&'static str, String)> {
    let details = entry.details();
    let scope = details.fields.iter().find(|(name, _)| name == "scope");
    let facts = [
        ("Confidence", details.stated.map(|stated| stated.to_string())),
        ("Scope", scope.map(|(_, scope)| scope.clone())),
        ("Date", entry.last.map(|day| day.to_string())),
        ("Tags", inline::non_empty(details.tags.join(", "))),
    ];
    let written = |(name, value): (_, Option<String>)| Some((name, escape::write(&value?, &[])));
    facts.into_iter().filter_map(written).collect()
}
