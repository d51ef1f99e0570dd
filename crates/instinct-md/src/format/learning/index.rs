//! `_index.md`, which lists the docs of a store among prose that is the user's own.

use foldhash::{HashMap, HashSet};
use instinct_core::{Entry, Scope};

use super::{
    LearningFolder, body,
    listing::{self, Listing},
};
use crate::{
    Diagnostic, Dialect, Document,
    edit::{self, Edit, span_of},
    escape, grammar, inline, outline, reader,
    scan::{self, Kind},
    syntax::{self, insert_block},
};

const LONGEST_SUMMARY: usize = 160;

/// Changes to the index of a store of learnings. Docs are named by their paths below the store.
///
/// ```
/// use instinct_core::{Entry, Format, Scope};
/// use instinct_md::internal::LearningIndex;
///
/// let doc = Entry::new(Format::Learning, "Name queues");
/// let mut index = LearningIndex::new("LEARNINGS", Scope::Project);
/// index.list("conventions/queues.md", &doc, None);
/// let text = index.apply("- [Old](patterns/old.md)\n", |_| true)?;
/// assert_eq!(text, "- [Name queues](conventions/queues.md)\n");
/// # Ok::<(), instinct_md::Diagnostic>(())
/// ```
#[derive(Debug)]
pub struct LearningIndex<'a> {
    store: &'a str,
    scope: Scope,
    docs: Vec<Doc<'a>>,
}

#[derive(Debug)]
struct Doc<'a> {
    file: String,
    entry: &'a Entry,
    was: Option<&'a Entry>,
}

impl<'a> LearningIndex<'a> {
    /// The name of the file.
    pub const FILE: &'static str = "_index.md";

    /// For the store in the folder `store`.
    pub fn new(store: &'a str, scope: Scope) -> Self {
        Self { store, scope, docs: Vec::new() }
    }

    /// Each doc that `text` lists, and the span of its lines.
    pub fn listed(&self, text: &str) -> Vec<(String, std::ops::Range<usize>)> {
        listing::find(text, self.store).into_iter().map(|found| (found.file, found.span)).collect()
    }

    /// What a doc or an index calls a scope.
    /// The user's is `global` only where it was `asked` for by that name.
    pub fn scope_name(scope: Scope, asked: Option<&str>) -> &'static str {
        match asked {
            _ if scope == Scope::Project => "project",
            Some(name) if name.trim().eq_ignore_ascii_case("global") => "global",
            _ => "user",
        }
    }

    /// Lists a doc, or brings its lines up to date. People word summaries themselves, so one is
    /// replaced only where the doc's gist differs from what it `was`.
    pub fn list(&mut self, file: &str, entry: &'a Entry, was: Option<&'a Entry>) {
        self.docs.push(Doc { file: inline::one_line(file), entry, was });
    }

    /// The index that `text` becomes, without the docs that are `gone`. An empty text starts one.
    ///
    /// # Errors
    /// If the text has an [obstacle](Document::obstacle), such as conflict markers.
    pub fn apply(&self, text: &str, gone: impl Fn(&str) -> bool) -> Result<String, Diagnostic> {
        let mut text = if inline::trim(text).is_empty() { blank() } else { text.into() };
        let is_ended = text.ends_with(['\n', '\r']);
        if !is_ended {
            text += edit::line_end_near(&text, text.len());
        }
        let path = format!("{}/{}", self.store, Self::FILE);
        let index = Document::parse(Dialect::Prose, &path, text.into());
        if let Some(obstacle) = index.obstacle() {
            return Err(obstacle.clone());
        }
        let (edits, needs_second_pass) = self.edits(&index, &gone);
        let mut text = edit::apply(index.text(), edits);
        if needs_second_pass {
            let index = index.with_text(text);
            text = edit::apply(index.text(), self.edits(&index, &gone).0);
        }
        Ok(if is_ended { text } else { text.trim_end_matches(['\n', '\r']).into() })
    }

    /// The edits, and whether a second pass must add the new blocks. It must after a deletion,
    /// because the blank lines around a block depend on what is left.
    fn edits(&self, index: &Document, gone: impl Fn(&str) -> bool) -> (Vec<Edit>, bool) {
        let text = index.text();
        let listings = listing::find(text, self.store.rsplit('/').next().unwrap_or_default());
        let docs: HashMap<_, _> = self.docs.iter().map(|doc| (&*doc.file, doc)).collect();
        let mut edits = Vec::new();
        let mut listed = HashSet::default();
        let mut kept = Vec::new();
        for listing in &listings {
            let doc = docs.get(&*listing.file);
            // Prose may well link to a doc that is listed elsewhere, or to a page of another kind.
            let goes = match (doc, listing.is_link) {
                (Some(_), is_link) => !listed.insert((&*listing.file, is_link)) && !is_link,
                (None, true) if LearningFolder::of(&listing.file).is_none() => continue,
                (None, _) => gone(&listing.file),
            };
            if goes {
                edits.push(Edit::delete(with_gap(text, listing)));
            } else {
                edits.extend(doc.into_iter().flat_map(|doc| self.refresh(text, listing, doc)));
                kept.push(listing);
            }
        }
        let is_new = |doc: &&Doc<'_>| {
            [true, false].iter().all(|link| !listed.contains(&(&*doc.file, *link)))
        };
        let new: Vec<_> = self.docs.iter().filter(is_new).collect();
        if new.is_empty() {
            return (edits, false);
        }
        let ours = || listings.iter().filter(|l| LearningFolder::of(&l.file).is_some());
        let model = ours().rfind(|l| !l.is_link).or(ours().next_back());
        let marker = model.map(|l| l.marker).filter(|marker| marker.len() == 1).unwrap_or("-");
        let blocks =
            || new.iter().map(|doc| self.block(doc, marker)).collect::<Vec<_>>().join("\n");
        match model {
            Some(last) if last.is_link => {
                // Links are often grouped by folder.
                let folder = |file: &str| LearningFolder::of(file).map(LearningFolder::name);
                let ends: HashMap<_, _> =
                    kept.iter().map(|l| (folder(&l.file), l.span.end)).collect();
                edits.extend(new.iter().map(|doc| {
                    let at = ends.get(&folder(&doc.file)).unwrap_or(&last.span.end);
                    Edit::insert(*at, link(doc, marker))
                }));
            }
            _ if edits.iter().any(|edit| edit.text.is_empty()) => return (edits, true),
            Some(last) => edits.push(insert_block(&index.page, last.span.end, &blocks())),
            None => edits.push(first_blocks(index, &blocks())),
        }
        (edits, false)
    }

    fn fields(&self, doc: &Doc<'_>) -> Vec<(&'static str, String)> {
        let folder = LearningFolder::of_entry(doc.entry);
        let own_scope = doc.entry.details().fields.iter().find(|(name, _)| name == "scope");
        let own_scope = own_scope.map(|(_, scope)| scope.as_str());
        let fields = [
            ("Category", folder.map(|folder| folder.label().to_lowercase())),
            ("File", Some(format!("`{}`", doc.file))),
            ("Confidence", doc.entry.details().stated.map(|stated| stated.to_string())),
            ("Scope", Some(Self::scope_name(self.scope, own_scope).into())),
            ("Summary", summary(doc.entry)),
            ("Date", doc.entry.last.map(|day| day.to_string())),
        ];
        fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    fn block(&self, doc: &Doc<'_>, marker: &str) -> String {
        let bullet = |(name, value)| format!("{marker} **{name}**: {value}\n");
        let bullets: String = self.fields(doc).into_iter().map(bullet).collect();
        format!("### {}\n\n{bullets}", heading(doc.entry))
    }

    /// Edits the values of a block that no longer say what the doc does.
    fn refresh(&self, text: &str, listing: &Listing<'_>, doc: &Doc<'_>) -> Vec<Edit> {
        let entry = doc.entry;
        let stale = self.fields(doc).into_iter().filter_map(|(name, value)| {
            let old = listing.field(&name.to_lowercase())?;
            let holds = match name {
                "Category" => LearningFolder::named(old) == LearningFolder::named(&value),
                "Confidence" => reader::confidence(old).ok() == Some(entry.details().stated),
                "Date" => reader::day(old).ok() == Some(entry.last),
                "Summary" => doc.was.is_none_or(|was| summary(was).as_ref() == Some(&value)),
                _ => true,
            };
            let gap = if old.is_empty() { " " } else { "" };
            if holds {
                None
            } else {
                Some(Edit::replace(span_of(text, old), format!("{gap}{value}")))
            }
        });
        let says = |title: &str| {
            let title = escape::read(title, &[]);
            title == entry.text || LearningFolder::split_title(&title).1 == entry.text
        };
        let title = listing.title.filter(|title| !title.is_empty() && !says(title));
        stale
            .chain(title.map(|title| Edit::replace(span_of(text, title), heading(entry))))
            .collect()
    }
}

fn blank() -> String {
    let row =
        |folder: &LearningFolder| format!("| `{}/` | {} |\n", folder.name(), folder.purpose());
    let rows: String = LearningFolder::ALL.iter().map(row).collect();
    format!(
        "# LEARNINGS Index\n\n## Folder Structure\n\n| Folder | Purpose |\n|---|---|\n{rows}\n## Entries\n"
    )
}

/// A block takes one gap with it: at the end of the file, the one above.
fn with_gap(text: &str, listing: &Listing<'_>) -> edit::Span {
    let span = syntax::with_gap(text, listing.span.clone());
    let above = text[..span.start].trim_end_matches(['\n', '\r']).len();
    match scan::line_at(text, above) {
        Some(line_end) if span.end == text.len() && above > 0 => line_end.span.end..span.end,
        _ => span,
    }
}

/// In place of a placeholder, else under `## Entries`, else above the footer or at the end.
fn first_blocks(index: &Document, blocks: &str) -> Edit {
    let text = index.page.open_text();
    let mut end = None;
    let mut footer = None;
    for block in scan::scan(text).after_front_matter() {
        let is_placeholder = || {
            let words = outline::name(&text[block.span.clone()]);
            matches!(&*words, "noentriesyet" | "noneyet" | "nolearningsyet" | "none" | "empty")
        };
        match block.kind {
            Kind::Heading { title, .. } if outline::name(title) == "entries" => {
                end = Some(block.span.end)
            }
            Kind::Rule if end.is_none() => footer = Some(block.span.start),
            Kind::Blank => {}
            _ if end.is_none() => {}
            _ if is_placeholder() => return Edit::replace(block.span, blocks),
            Kind::Comment { .. } => end = Some(block.span.end),
            Kind::Text(line) if grammar::label(line).is_none() => end = Some(block.span.end),
            _ => break,
        }
    }
    if let Some(end) = end {
        return insert_block(&index.page, end, blocks);
    }
    insert_block(&index.page, footer.unwrap_or(text.len()), &format!("## Entries\n\n{blocks}"))
}

/// A heading that is only a folder's name would be read as that of a group.
fn heading(entry: &Entry) -> String {
    let title = escape::write(&entry.text, &[]);
    match LearningFolder::named(&title) {
        Some(folder) => format!("{}: {title}", folder.label()),
        None => title,
    }
}

fn link(doc: &Doc<'_>, marker: &str) -> String {
    let title = escape::write(&doc.entry.text, &[]).replace('[', "&#91;").replace(']', "&#93;");
    let gist = summary(doc.entry).map(|gist| format!(" — {gist}")).unwrap_or_default();
    let needs_brackets = doc.file.contains([' ', '(', ')']);
    let target = if needs_brackets { format!("<{}>", doc.file) } else { doc.file.clone() };
    format!("{marker} [{title}]({target}){gist}\n")
}

/// The first line of prose in the doc's summary, else in its pattern, else anywhere.
fn summary(entry: &Entry) -> Option<String> {
    let body = body(entry);
    let named = |wanted| body.sections().filter(move |(name, _)| outline::name(name) == wanted);
    let sections = named("summary").chain(named("pattern")).chain(body.sections());
    let mut blocks = sections.flat_map(|(_, words)| scan::scan(words));
    let line = escape::read(blocks.find_map(|block| block.kind.prose())?, &[]);
    let short = match line.char_indices().nth(LONGEST_SUMMARY) {
        Some((end, _)) => {
            format!("{}…", line[..end].rsplit_once(' ').map_or(&line[..end], |cut| cut.0))
        }
        None => line,
    };
    Some(escape::write(&short, &[]))
}
