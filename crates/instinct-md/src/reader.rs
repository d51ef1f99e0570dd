//! Collects the entries and problems of a file, and reads the values that all formats have.

use instinct_core::{Confidence, Day, Entry, ParseError};
use nom::{
    Parser,
    bytes::complete::take_while,
    character::complete::{satisfy, u32},
    combinator::not,
    sequence::terminated,
};

use crate::{
    Diagnostic, Item, Severity,
    edit::Span,
    grammar::Parsed,
    page::Page,
    scan::{Block, Kind, Scanner},
};

pub(crate) struct Reader<'a> {
    pub(crate) text: &'a str,
    pub(crate) page: Page,
    saw_content: bool,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(path: &str, text: &'a str) -> Self {
        Self { text, page: Page { path: path.into(), ..Page::default() }, saw_content: false }
    }

    /// The next block, after reporting a conflict or a fence that is never closed.
    pub(crate) fn next(&mut self, blocks: &mut Scanner<'a>) -> Option<Block<'a>> {
        let block = blocks.next()?;
        match block.kind {
            Kind::Fence { closed: false } => self.unclosed(&block, "unclosed-fence", "code fence"),
            Kind::Comment { closed: false } => self.unclosed(&block, "unclosed-comment", "comment"),
            Kind::Conflict => self.conflict(block.line),
            Kind::Bullet { .. } => self.saw_content = true,
            Kind::Text(text) => self.saw_content |= !text.starts_with('>'),
            _ => {}
        }
        Some(block)
    }

    pub(crate) fn conflict(&mut self, line: usize) {
        let help = "merge the two sides, or keep one side and delete the markers";
        let message = "git left conflict markers here, so this file is not written to";
        self.page.obstruct(Diagnostic::error("conflict-markers", message, help), line);
    }

    fn unclosed(&mut self, block: &Block<'_>, code: &'static str, what: &str) {
        self.page.unclosed = Some(block.span.start);
        let message = format!("this {what} is never closed, so nothing below it is read");
        self.report(block.line, Diagnostic::warning(code, message, "close it where it should end"));
    }

    pub(crate) fn report(&mut self, line: usize, problem: Diagnostic) {
        self.page.diagnostics.push(problem.at(&self.page.path, line));
    }

    /// A value that the entry can do without: if it cannot be read, that is only a warning.
    pub(crate) fn lenient<T>(
        &mut self,
        line: usize,
        value: Result<Option<T>, Diagnostic>,
    ) -> Option<T> {
        value.unwrap_or_else(|problem| {
            self.report(line, Diagnostic { severity: Severity::Warning, ..problem });
            None
        })
    }

    /// Keeps an entry, or the reason why it cannot be read.
    pub(crate) fn push(&mut self, line: usize, span: Span, entry: Result<Entry, Diagnostic>) {
        match entry {
            // Thousands of files may hold one entry each, and a push would make room for four.
            Ok(entry) if self.page.items.is_empty() => {
                self.page.items = vec![Item { entry, line, span }]
            }
            Ok(entry) => self.page.items.push(Item { entry, line, span }),
            Err(problem) => self.report(line, problem),
        }
    }

    /// Says so, once, if the file has content and none of it is ours.
    pub(crate) fn notice_if_foreign(&mut self, entries: &str) {
        if self.saw_content && self.page.items.is_empty() && self.page.diagnostics.is_empty() {
            let message = format!("this file holds no {entries}; another tool may keep it");
            let help = "nothing in it is changed, and new entries go beside what it holds";
            self.report(1, Diagnostic::new(Severity::Notice, "foreign-file", message, help));
        }
    }
}

fn means_none(value: &str) -> bool {
    let none = ["", "-", "—", "~", "n.a.", "n.a", "n/a", "none", "null", "never"];
    none.iter().any(|none| none.eq_ignore_ascii_case(value))
}

fn optional<T>(code: &'static str, value: &str) -> Result<Option<T>, Diagnostic>
where
    T: std::str::FromStr<Err = ParseError>,
{
    match value.parse::<T>() {
        Ok(value) => Ok(Some(value)),
        Err(_) if means_none(value) => Ok(None),
        Err(error) => Err(Diagnostic::error(code, error.to_string(), error.help())),
    }
}

pub(crate) fn confidence(value: &str) -> Result<Option<Confidence>, Diagnostic> {
    optional("bad-confidence", value)
}

pub(crate) fn day(value: &str) -> Result<Option<Day>, Diagnostic> {
    optional("bad-date", value)
}

/// A whole number, which a word or a remark may follow: `4`, `4x`, `4 (twice in CI)`.
fn whole_number(input: &str) -> Parsed<'_, u32> {
    let starts_no_remark = satisfy(|c| !c.is_alphabetic() && c != '(' && c != '×');
    terminated(u32, (take_while(char::is_whitespace), not(starts_no_remark))).parse(input)
}

pub(crate) fn count(name: &str, value: &str) -> Result<Option<u32>, Diagnostic> {
    match whole_number(value) {
        Ok((_, count)) => Ok(Some(count)),
        Err(_) if means_none(value) => Ok(None),
        Err(_) => {
            let message = format!("`{name}` is `{value:.40}`, which is not a count");
            Err(Diagnostic::error("bad-count", message, "write a whole number, such as 3"))
        }
    }
}
