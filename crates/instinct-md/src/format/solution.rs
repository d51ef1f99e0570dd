//! Solution docs: one write-up a file, with YAML front matter, a title and sections.

pub(super) mod head;
pub(super) mod path;

use foldhash::HashMap;
use instinct_core::{Category, Day, Entry, Format, Id, Kind};

use self::head::Head;
use crate::{
    Item,
    edit::{Edit, Span, span_of},
    escape,
    front_matter::{FrontMatter, Key, field_yaml, flow_list, quote},
    inline::{self, one_line},
    outline::Outline,
    page::Page,
    reader::{self, Reader},
    syntax::{self, Addition, Syntax},
};

pub(crate) struct Solution;

/// The keys that have a place of their own in an entry. The others are its fields.
const MODELLED: [&str; 4] = ["title", "date", "category", "tags"];
const DATES: [&str; 4] = ["date", "created", "created_at", "created_date"];

impl Syntax for Solution {
    fn read(&self, reader: &mut Reader<'_>) {
        let (text, path) = (reader.text, reader.page.path.clone());
        if inline::trim(text).is_empty() {
            return;
        }
        let head = Head::find(text);
        head.report(reader);

        let title = head.text("title").or_else(|| head.heading_title(text));
        let mut entry = Entry::new(Format::Solution, title.unwrap_or_else(|| path::title(&path)));
        let category = head.text("category").or_else(|| path::folder(&path));
        entry.category = category.map(|name| Category::new(&name));
        entry.last = date(&head, reader).or_else(|| path::date(&path));
        let id = Id::derive(Kind::Doc, &path, &entry.text);
        let details = entry.details_mut();
        details.id = Some(id);
        details.body = inline::non_empty(inline::paragraphs(&text[head.end..]));
        let tags = head.key("tags").into_iter().flat_map(|key| key.value.items());
        details.tags = tags.map(one_line).filter(|tag| !tag.is_empty()).collect();
        details.fields =
            head.front.iter().flat_map(|front| &front.keys).filter_map(field).collect();
        reader.push(1, 0..text.len(), Ok(entry));
    }

    fn fit(&self, entry: &mut Entry) {
        syntax::fit_lines(entry);
        syntax::narrow(entry, Format::Solution, |entry, mut was| {
            entry.last = was.last;
            let (details, was) = (entry.details_mut(), was.details_mut());
            (details.id, details.body) = (was.id.take(), was.body.take());
            details.tags = std::mem::take(&mut was.tags);
            details.fields = std::mem::take(&mut was.fields);
            details
                .fields
                .retain(|(name, value)| !value.is_empty() && !MODELLED.contains(&&**name));
        });
    }

    fn render(&self, entry: &Entry) -> String {
        let details = entry.details();
        let named =
            |name| details.fields.iter().find(|(key, _)| key == name).map_or("", |(_, v)| v);
        let mut text = format!("---\ntitle: {}\n", quote(&entry.text));
        text.extend(entry.last.map(|day| format!("date: {day}\n")));
        text += &format!("category: {}\n", quote(&category(entry)));
        text += &format!("module:{}\n", yaml("module", named("module")));
        text += &format!("tags:{}\n", flow_list(&details.tags));
        text += &format!("problem_type:{}\n", yaml("problem_type", named("problem_type")));
        let others = details.fields.iter().filter(|(name, _)| !is_always_text(name));
        text.extend(others.map(|(name, value)| format!("{}:{}\n", quote(name), yaml(name, value))));
        text += &format!("---\n\n# {}\n", escape::write(&entry.text, &[]));
        text.extend(details.body.iter().map(|body| format!("\n{body}\n")));
        text
    }

    fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        let head = Head::find(raw);
        let mut edits = match &head.front {
            Some(front) => key_edits(front, old, new),
            None => {
                let keys = key_edits(&FrontMatter::bare("", 0..0, 1), old, new);
                let keys: String = keys.into_iter().map(|edit| edit.text).collect();
                if keys.is_empty() {
                    Vec::new()
                } else {
                    vec![Edit::insert(0, format!("---\n{keys}---\n\n"))]
                }
            }
        };
        let outdated = |title: &&str| old.text != new.text && escape::read(title, &[]) == old.text;
        if let Some(title) = head.heading.filter(outdated) {
            edits.push(Edit::replace(span_of(raw, title), escape::write(&new.text, &[])));
        }
        if old.details().body != new.details().body {
            let outline = Outline::parse(new.details().body.as_deref().unwrap_or_default());
            edits.extend(outline.edits(&raw[head.end..]).into_iter().map(|e| e.shifted(head.end)));
        }
        edits
    }

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        additions.iter().map(|doc| Edit::insert(page.text.len(), doc.text.as_str())).collect()
    }

    fn extent(&self, _: &Page, item: &Item) -> Span {
        item.span.clone()
    }
}

fn date(head: &Head<'_>, reader: &mut Reader<'_>) -> Option<Day> {
    let mut keys = DATES.iter().filter_map(|name| head.key(name));
    keys.find_map(|key| reader.lenient(key.line, reader::day(&one_line(&key.value.text()))))
}

/// A field's value is one line of text or, for a list or a map, YAML that starts with a line feed.
fn field(key: &Key<'_>) -> Option<(String, String)> {
    let name = ["module", "problem_type"].into_iter().find(|name| key.is(name));
    let value = key.value.block().unwrap_or_else(|| one_line(&key.value.text()));
    if value.is_empty() || MODELLED.iter().any(|name| key.is(name)) {
        return None;
    }
    Some((name.unwrap_or(key.name).into(), value))
}

fn is_always_text(name: &str) -> bool {
    matches!(name, "module" | "problem_type")
}

/// What follows a field's colon.
fn yaml(name: &str, value: &str) -> String {
    if is_always_text(name) && !value.starts_with('\n') {
        return format!(" {}", quote(value));
    }
    field_yaml(value)
}

/// Categories are spelled like their folders.
fn category(entry: &Entry) -> String {
    entry.category.as_ref().map_or("", Category::as_str).to_lowercase().replace(' ', "-")
}

fn key_edits(front: &FrontMatter<'_>, old: &Entry, new: &Entry) -> Vec<Edit> {
    let mut edits = Vec::new();
    if old.text != new.text {
        edits.push(front.set("title", &format!(" {}", quote(&new.text))));
    }
    if let Some(day) = new.last
        && old.last != new.last
    {
        edits.push(front.set("date", &format!(" {day}")));
    }
    if old.category != new.category {
        edits.push(front.set("category", &format!(" {}", quote(&category(new)))));
    }
    if old.details().tags != new.details().tags {
        edits.push(front.set_list("tags", &new.details().tags));
    }
    let (was, is) = (fields(old), fields(new));
    let changed = new.details().fields.iter().filter(|(name, _)| was.get(name) != is.get(name));
    edits.extend(changed.map(|(name, value)| front.set(name, &yaml(name, value))));
    let gone = old.details().fields.iter().filter(|(name, _)| !is.contains_key(name));
    edits.extend(gone.filter_map(|(name, _)| front.remove(name)));
    edits
}

/// Of a repeated key, the first counts.
fn fields(entry: &Entry) -> HashMap<&String, &String> {
    entry.details().fields.iter().rev().map(|(name, value)| (name, value)).collect()
}
