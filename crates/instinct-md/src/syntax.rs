//! What a format has to provide.

use instinct_core::{Category, Entry, Format, Timestamp};

use crate::{
    Diagnostic, Item,
    edit::{Edit, Span},
    guard,
    inline::{one_line, paragraphs},
    page::Page,
    reader::Reader,
    scan,
};

/// An entry to be added, and its text in the format, with `\n` after each line.
pub(crate) struct Addition<'a> {
    pub(crate) entry: &'a Entry,
    pub(crate) text: String,
}

/// What a revision did, for a format that derives some of its lines from its entries.
pub(crate) struct Changes<'a> {
    /// The entries as they were, and as they are. `None` before an addition and after a removal.
    pub(crate) entries: Vec<(Option<&'a Entry>, Option<&'a Entry>)>,
    /// Whether all derived lines are to be mended, not only those of the changed entries.
    pub(crate) mend: bool,
    /// The time of the sweep that the revision is a part of.
    pub(crate) sweep: Option<Timestamp>,
    /// The page as it was, which holds the earlier `entries`.
    pub(crate) before: &'a Page,
}

impl Changes<'_> {
    pub(crate) fn categories(&self) -> foldhash::HashSet<&Category> {
        let entries = self.entries.iter().flat_map(|(was, is)| was.iter().chain(is));
        entries.filter_map(|entry| entry.category.as_ref()).collect()
    }
}

pub(crate) trait Syntax: Sync {
    fn read(&self, reader: &mut Reader<'_>);

    /// Reads one archived entry from `raw`. In its file, it stood under `_category`.
    fn read_alone(&self, path: &str, raw: &str, _category: Option<&Category>) -> Option<Entry> {
        let mut reader = Reader::new(path, raw);
        self.read(&mut reader);
        reader.page.items.into_iter().next().map(|item| item.entry)
    }

    /// Whether a guard's comment in such a file belongs to the entry above it.
    fn has_guards(&self) -> bool {
        true
    }

    /// Whether an entry's category is the heading above it, so that it must move to change it.
    fn files_under_headings(&self) -> bool {
        false
    }

    /// Makes an entry what it will be once it is written and read again.
    fn fit(&self, entry: &mut Entry) {
        fit_lines(entry);
    }

    /// The text of a new entry.
    fn render(&self, entry: &Entry) -> String;

    /// Edits to `raw`, the text of `old`, after which it reads as `new`.
    fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit>;

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit>;

    /// The span to delete when `item` is removed.
    fn extent(&self, page: &Page, item: &Item) -> Span {
        with_gap(&page.text, item.span.clone())
    }

    /// Puts the entries of a revised page in the order that a sweep leaves them in.
    fn sort(&self, _page: &Page) -> Vec<Edit> {
        Vec::new()
    }

    /// What a mend would put right. It costs too much to work out on every reading.
    fn audit(&self, _page: &Page) -> Option<Diagnostic> {
        None
    }

    /// Brings the derived lines of a revised page up to date.
    fn derive(&self, _page: &Page, _changes: &Changes<'_>) -> Vec<Edit> {
        Vec::new()
    }
}

/// Whether `original` says all that `entry` does. A rule may owe some of its words to the lead-in or
/// the table's header that it stood below.
pub(crate) fn stands_alone(syntax: &dyn Syntax, entry: &Entry, original: &str) -> bool {
    if entry.kind() != instinct_core::Kind::Rule {
        return true;
    }
    let alone = guard::read_alone(syntax, "", original, entry.category.as_ref());
    alone.is_some_and(|alone| alone.text == entry.text)
}

/// Cleans every part of an entry, and leaves line breaks only in its body.
pub(crate) fn fit_lines(entry: &mut Entry) {
    let fit = |text: &mut Option<String>, clean: fn(&str) -> String| {
        *text = text.as_deref().map(clean).filter(|text| !text.is_empty());
    };
    let fit_all = |texts: &mut Vec<String>| {
        *texts = texts.iter().map(|text| one_line(text)).filter(|text| !text.is_empty()).collect();
    };
    entry.text = one_line(&entry.text);
    fit(&mut entry.trigger, one_line);
    fit(&mut entry.reason, one_line);
    let category = entry.category.as_ref().map(|category| one_line(category.as_str()));
    entry.category = category.filter(|name| !name.is_empty()).map(|name| Category::new(&name));
    let details = entry.details_mut();
    fit(&mut details.decision, one_line);
    fit(&mut details.source, one_line);
    fit(&mut details.resolution, one_line);
    fit(&mut details.body, paragraphs);
    fit_all(&mut details.notes);
    fit_all(&mut details.files);
    fit_all(&mut details.tags);
}

/// Clears all of `entry` but its text, category and guards. `keep` copies back what the format can hold.
pub(crate) fn narrow(entry: &mut Entry, format: Format, keep: impl FnOnce(&mut Entry, Entry)) {
    let mut was = std::mem::replace(entry, Entry::new(format, ""));
    (entry.text, entry.category) = (std::mem::take(&mut was.text), was.category.take());
    entry.details_mut().removal = was.details_mut().removal.take();
    entry.details_mut().guards = std::mem::take(&mut was.details_mut().guards);
    keep(entry, was);
}

/// Whether `text` is empty or ends with a blank line.
pub(crate) fn ends_in_gap(text: &str) -> bool {
    let last = text.strip_suffix("\r\n").or(text.strip_suffix(['\n', '\r'])).unwrap_or(text);
    let last = last.trim_end_matches([' ', '\t', '\u{a0}']);
    last.is_empty() || last.ends_with(['\n', '\r'])
}

/// Adds the blank line below `span`, if there is one above it too: only one gap should remain.
pub(crate) fn with_gap(text: &str, span: Span) -> Span {
    match scan::line_at(text, span.end) {
        Some(next) if next.content.is_empty() && ends_in_gap(&text[..span.start]) => {
            span.start..next.span.end
        }
        _ => span,
    }
}

/// Puts a block at `at`, with a blank line on either side.
pub(crate) fn insert_block(page: &Page, at: usize, block: &str) -> Edit {
    let above = if ends_in_gap(page.slice(0..at)) { "" } else { "\n" };
    let crowded = scan::line_at(&page.text, at).is_some_and(|next| !next.content.is_empty());
    Edit::insert(at, format!("{above}{block}{}", if crowded { "\n" } else { "" }))
}

/// Puts a block at the end, below `title` if the file is new.
pub(crate) fn append_block(page: &Page, title: &str, block: &str) -> Edit {
    let end = page.open_text().len();
    if page.text.trim().is_empty() && !title.is_empty() {
        return insert_block(page, end, &format!("{title}\n\n{block}"));
    }
    insert_block(page, end, block)
}
