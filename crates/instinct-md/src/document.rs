//! A file's bytes, and what they say.

use std::sync::LazyLock;

use instinct_core::{Entry, Format, Timestamp};

use crate::{
    Diagnostic, Dialect, Item, Severity,
    edit::with_line_feeds,
    encoding::{self, Damage, Decoded, Encoding},
    format,
    front_matter::{FrontMatter, Value},
    guard,
    page::Page,
    scan,
};

const MAX_LINE: usize = 1 << 20;

/// A parsed file. It gives back the bytes that it was made from, whatever they were.
#[derive(Clone, Debug)]
pub struct Document {
    pub(crate) dialect: Dialect,
    pub(crate) page: Page,
    pub(crate) encoding: Encoding,
    /// The bytes, where the text cannot give them back.
    undecoded: Option<Vec<u8>>,
}

impl Document {
    /// The size in bytes past which a file is not read.
    pub const MAX_BYTES: usize = 64 << 20;

    /// Reads UTF-8, or UTF-16 with a byte-order mark. `path` names the file in diagnostics, and
    /// supplies what some formats take from a file's name.
    pub fn parse(dialect: Dialect, path: &str, bytes: Vec<u8>) -> Self {
        if bytes.len() > Self::MAX_BYTES {
            return Self { undecoded: Some(bytes), ..Self::too_large(dialect, path) };
        }
        let Decoded { text, encoding, damage } = encoding::decode(bytes);
        let document = Self::from_text(dialect, path, text, encoding);
        let Some(Damage { at, bytes }) = damage else { return document };
        let mut page = document.page;
        let is_damaged = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
        page.items.retain(|item| item.span.end <= at || !is_damaged(&page.text[item.span.clone()]));
        page.diagnostics.retain(|diagnostic| diagnostic.code != "foreign-file");
        let message = "these bytes are not valid text, so this file is not written to";
        let line = scan::line_number(&page.text, at);
        page.obstruct(Diagnostic::error("not-text", message, "save the file as UTF-8"), line);
        Self { dialect, page, encoding, undecoded: Some(bytes) }
    }

    /// Reads a file from anywhere, as the dialect that finds the most in it.
    pub fn detect(path: &str, bytes: Vec<u8>) -> Self {
        let prose = Self::parse(Dialect::Prose, path, bytes);
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        // Any list reads as rules, so only its name can say that a file holds them.
        let formats: &[Format] = if name.eq_ignore_ascii_case("MEMORY.md") {
            &[Format::Memory]
        } else {
            &[Format::Log, Format::Frontmatter, Format::Coach, Format::Pipe]
        };
        let found = |document: &Self| {
            let unreadable =
                document.diagnostics().iter().filter(|d| d.severity == Severity::Error);
            (document.items().len(), unreadable.count())
        };
        let read =
            formats.iter().map(|format| Self::parse((*format).into(), path, prose.to_bytes()));
        read.max_by_key(found).filter(|best| found(best) > found(&prose)).unwrap_or(prose)
    }

    /// Stands for a file that is past [`Self::MAX_BYTES`].
    #[doc(hidden)]
    pub fn too_large(dialect: Dialect, path: &str) -> Self {
        let message = "this file is past the limit of 64 MiB";
        let problem = Diagnostic::error("limit", message, "move a part of it elsewhere");
        Self::unreadable(dialect, path, problem)
    }

    /// Stands for a file that could not be read, and so must not be written to.
    #[doc(hidden)]
    pub fn unreadable(dialect: Dialect, path: &str, problem: Diagnostic) -> Self {
        let mut page = Page { path: path.into(), ..Page::default() };
        let line = problem.line;
        page.obstruct(problem, line);
        Self { dialect, page, encoding: Encoding::default(), undecoded: None }
    }

    /// Stands for a file whose entries are known already. Each comes with its line, and with its
    /// [original](Self::original) or an empty text. It cannot be revised.
    #[doc(hidden)]
    pub fn recalled<'a>(
        dialect: Dialect,
        path: String,
        entries: impl Iterator<Item = (usize, Entry, &'a str)>,
    ) -> Self {
        let mut text = String::new();
        let item = |(line, entry, original): (usize, Entry, &str)| {
            text += original;
            Item { entry, line, span: text.len() - original.len()..text.len() }
        };
        let items = entries.map(item).collect();
        let page = Page { path, text, items, is_recalled: true, ..Page::default() };
        Self { dialect, page, encoding: Encoding::default(), undecoded: None }
    }

    pub(crate) fn from_text(
        dialect: Dialect,
        path: &str,
        text: String,
        encoding: Encoding,
    ) -> Self {
        let mut page = match overlong_line(&text) {
            Some(line) => {
                let message = "this line is past the limit of 1 MiB, so this file is not read";
                let mut page = Page { path: path.into(), ..Page::default() };
                page.obstruct(Diagnostic::error("limit", message, "shorten the line"), line);
                page
            }
            None => guard::read(dialect.syntax(), path, &text),
        };
        page.diagnostics.sort_by_key(|diagnostic| diagnostic.line);
        Self { dialect, page: Page { text, ..page }, encoding, undecoded: None }
    }

    /// What it was read as.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The path that it was given.
    pub fn path(&self) -> &str {
        &self.page.path
    }

    /// The text, without any byte-order mark.
    pub fn text(&self) -> &str {
        &self.page.text
    }

    /// The entries that could be read, in order.
    pub fn items(&self) -> &[Item] {
        &self.page.items
    }

    /// What could not be read, or looks wrong.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.page.diagnostics
    }

    /// What is out of date among the lines that follow from the entries, such as an index. A
    /// [mend](crate::Revision::mend) puts it right.
    #[doc(hidden)]
    pub fn audit(&self) -> Option<Diagnostic> {
        if self.obstacle().is_some() {
            return None;
        }
        self.dialect.syntax().audit(&self.page)
    }

    /// Why the file cannot be revised, if it cannot.
    #[doc(hidden)]
    pub fn obstacle(&self) -> Option<&Diagnostic> {
        static NOT_READ: LazyLock<Diagnostic> =
            LazyLock::new(|| Diagnostic::error("stale", "this file was not read", "try again"));
        if self.page.is_recalled { Some(&NOT_READ) } else { self.page.obstacle.as_deref() }
    }

    /// The file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.undecoded.clone().unwrap_or_else(|| self.encoding.encode(self.text()))
    }

    /// An item's text, fit to stand alone in the archive.
    #[doc(hidden)]
    pub fn original(&self, item: &Item) -> String {
        with_line_feeds(self.page.slice(item.span.clone()))
    }

    /// Each bullet and sentence, read as if it were a rule: what the file already tells an agent.
    #[doc(hidden)]
    pub fn statements(&self) -> Vec<Entry> {
        format::statements(self.text())
    }

    /// The targets of a link index's lines, such as `- [Build](build.md) — how to build`.
    #[doc(hidden)]
    pub fn links(&self) -> impl Iterator<Item = &str> {
        self.links_with_lines().map(|(_, target)| target)
    }

    /// The same targets, each after the number of its line.
    #[doc(hidden)]
    pub fn links_with_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        format::linked_notes(self.text())
    }

    /// What a key of the front matter holds: the items of a list, or a text as one item. A value
    /// that is not valid YAML, such as `**/*.rs`, is taken as it stands.
    #[doc(hidden)]
    pub fn front_matter(&self, key: &str) -> Option<Vec<String>> {
        let block = FrontMatter::fenced(self.text(), 0, 1)?;
        Some(match &block.get(key)?.value {
            Value::Text(text) if text.is_empty() => Vec::new(),
            Value::Text(text) | Value::Nested(text) => vec![text.clone()],
            Value::List(items) => items.clone(),
        })
    }

    /// The spans of the fenced code blocks that are closed, in order.
    #[doc(hidden)]
    pub fn fences(&self) -> Vec<std::ops::Range<usize>> {
        let is_fence = |block: &scan::Block<'_>| block.kind == scan::Kind::Fence { closed: true };
        scan::scan(self.text()).filter(is_fence).map(|block| block.span).collect()
    }

    /// When a coach file was last swept, if it has a stamp that can be read.
    #[doc(hidden)]
    pub fn swept_at(&self) -> Option<Timestamp> {
        format::swept_at(self.text())
    }

    /// The same file with another text, in the same encoding.
    #[must_use]
    #[doc(hidden)]
    pub fn with_text(&self, text: String) -> Self {
        Self::from_text(self.dialect, self.path(), text, self.encoding)
    }
}

/// The number of the first line that is too long. Such a line must span a whole half-limit chunk,
/// so most files are cleared without looking at every line.
fn overlong_line(text: &str) -> Option<usize> {
    let mut chunks = text.as_bytes().chunks_exact(MAX_LINE / 2);
    chunks.find(|chunk| memchr::memchr2(b'\n', b'\r', chunk).is_none())?;
    scan::lines(text).position(|line| line.span.len() > MAX_LINE).map(|index| index + 1)
}
