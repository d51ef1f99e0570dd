//! Revises a file without its guards' comments, then gives each lesson its own.

use std::collections::VecDeque;

use foldhash::HashMap;
use instinct_core::{Entry, Format, Guard};

use super::{
    Attached,
    comment::{self, Setting},
    lift::Lifted,
};
use crate::{
    Document, Item, Revision,
    edit::{self, Edit, span_of},
    inline,
    page::Page,
    scan::{self, Kind},
};

/// A comment as its writer spelled it, and the guard that it gives, if it can be read.
type Spelled<'a> = (&'a str, Option<&'a Guard>);

/// A lesson that the revised file is to hold.
struct Wanted<'a> {
    entry: &'a Entry,
    comments: Vec<Spelled<'a>>,
    /// Its lines without and with their comments, if it had some and its guards stay the same.
    lines: Option<(&'a str, &'a str)>,
}

/// `document` after `revision`, which `edit` applies to a document with no guards' comments.
pub(crate) fn edited(
    document: &Document,
    revision: &Revision,
    edit: fn(&Document, &Revision) -> Document,
) -> Document {
    let page = &document.page;
    let mut entries = revision.changed.values().flatten().chain(&revision.added);
    let has_guards = !page.guards.is_empty() || entries.any(|e| !e.details().guards.is_empty());
    if !has_guards || !document.dialect.syntax().has_guards() {
        return edit(document, revision);
    }
    let cuts = page.guards.iter().map(|attached| Edit::delete(attached.span.clone()));
    let bare = document.with_text(edit::apply(&page.text, cuts.collect()));
    let revised = edit(&bare, &without_comments(page, revision));
    let edits = restore(&revised.page, wanted(page, &bare.page, revision));
    revised.with_text(edit::apply(revised.text(), edits))
}

fn attached_to(page: &Page, item: usize) -> &[Attached] {
    let before = |item| page.guards.partition_point(|attached| attached.item < item);
    &page.guards[before(item)..before(item + 1)]
}

/// Leaves out the guards that stay in comments. A format with a key for guards writes the rest there.
fn without_comments(page: &Page, revision: &Revision) -> Revision {
    let mut bare = revision.clone();
    for (item, entry) in &mut bare.changed {
        let Some(entry) = entry else { continue };
        if entry.details().guards != page.items[*item].entry.details().guards {
            continue;
        }
        for attached in attached_to(page, *item) {
            entry.details_mut().guards.retain(|guard| attached.guard.as_ref() != Some(guard));
        }
    }
    for entry in &mut bare.added {
        if let Some(removal) = &mut entry.details_mut().removal
            && let Some(lifted) = Lifted::from(&removal.original)
        {
            removal.original = lifted.bare;
        }
    }
    bare
}

fn wanted<'a>(page: &'a Page, bare: &'a Page, revision: &'a Revision) -> Vec<Wanted<'a>> {
    let mut wanted = Vec::new();
    for (position, (item, bare_item)) in page.items.iter().zip(&bare.items).enumerate() {
        let entry = match revision.changed.get(&position) {
            Some(Some(entry)) => entry,
            Some(None) => continue,
            None => &item.entry,
        };
        let spelled = |one: &'a Attached| (page.slice(one.span.clone()).trim(), one.guard.as_ref());
        let comments: Vec<_> = attached_to(page, position).iter().map(spelled).collect();
        let mut lines = None;
        if !comments.is_empty() && entry.details().guards == item.entry.details().guards {
            lines = Some((bare.slice(bare_item.span.clone()), page.slice(item.span.clone())));
        }
        wanted.push(Wanted { entry, comments, lines });
    }
    let added = |entry| Wanted { entry, comments: Vec::new(), lines: None };
    wanted.extend(revision.added.iter().map(added));
    wanted
}

/// Finds each lesson in the revised `page` by its words, and copies of one in their order.
fn restore(page: &Page, wanted: Vec<Wanted<'_>>) -> Vec<Edit> {
    let mut by_words: HashMap<_, VecDeque<_>> = HashMap::default();
    for one in wanted {
        by_words.entry((&one.entry.text, &one.entry.trigger)).or_default().push_back(one);
    }
    let mut edits = Vec::new();
    for item in &page.items {
        let copies = by_words.get_mut(&(&item.entry.text, &item.entry.trigger));
        let Some(one) = copies.and_then(VecDeque::pop_front) else { continue };
        match one.lines {
            Some((bare, whole)) if bare == page.slice(item.span.clone()) => {
                edits.push(Edit::replace(item.span.clone(), edit::with_line_feeds(whole)));
            }
            _ => edits.extend(place(page, item, &one)),
        }
    }
    edits
}

/// Writes a lesson's comments below it, or into the last cell of a table's row.
fn place(page: &Page, item: &Item, wanted: &Wanted<'_>) -> Option<Edit> {
    let raw = inline::trim_end(page.slice(item.span.clone()));
    let end = item.span.start + raw.len();
    let first = scan::line_at(raw, 0)?;
    let opening = scan::opening(first.content);
    let is_row = matches!(opening, Kind::Text(line) if line.contains('|'))
        && item.entry.format == Format::Outline
        && first.span.end == raw.len();
    let setting = if is_row { Setting::Cell } else { Setting::Prose };
    let comments = comments(&item.entry, wanted, setting);
    if comments.is_empty() {
        return None;
    }
    if is_row {
        let mut text = format!(" {}", comments.join(" "));
        // Only a row that starts with a bar is known for one when its guards are read.
        if !first.content.starts_with('|') {
            text = text.replace("\\|", "&#124;");
        }
        let cells = raw.strip_suffix('|').filter(|cells| !cells.ends_with('\\')).unwrap_or(raw);
        return Some(Edit::insert(item.span.start + inline::trim_end(cells).len(), text));
    }
    let below = scan::line_at(&page.text, end).map_or(end, |rest_of_line| rest_of_line.span.end);
    let is_crowded = scan::line_at(&page.text, below).is_some_and(|line| !line.content.is_empty());
    let (gap, indent) = match opening {
        Kind::Bullet { content, .. } => {
            let marker = span_of(first.content, content).start;
            ("", first.indent + marker)
        }
        _ if is_crowded => ("", first.indent),
        _ => ("\n", first.indent),
    };
    let margin = " ".repeat(indent);
    let lines = comments.iter().map(|comment| format!("{gap}{margin}{comment}\n"));
    Some(Edit::insert(below, lines.collect::<String>()))
}

/// The comments that `read` still lacks. One that cannot be read stays for its writer to mend.
fn comments(read: &Entry, wanted: &Wanted<'_>, setting: Setting) -> Vec<String> {
    let mut comments = Vec::new();
    for guard in wanted.entry.details().guards.iter().skip(read.details().guards.len()) {
        match wanted.comments.iter().find(|(_, known)| *known == Some(guard)) {
            Some((spelling, _)) => comments.push(edit::with_line_feeds(spelling)),
            // Its format has a key for guards, and a comment might break its YAML.
            None if read.format == Format::Frontmatter => {}
            None => comments.push(comment::write(guard, setting)),
        }
    }
    let unreadable = wanted.comments.iter().filter(|(_, guard)| guard.is_none());
    comments.extend(unreadable.map(|(spelling, _)| edit::with_line_feeds(spelling)));
    comments
}
