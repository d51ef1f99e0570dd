//! Removed entries: for each, the day, the reason, where it was, and its text in a fence.

use instinct_core::{Category, Entry, Format, Removal};

use crate::{
    Diagnostic,
    edit::{Edit, with_line_feeds},
    escape, grammar, guard, inline,
    page::Page,
    reader::{self, Reader},
    scan::{self, Block, Kind},
    syntax::{self, Addition, Syntax},
};

/// Its function gives the syntax that reads an archived entry of each format.
pub(crate) struct Archive(pub(crate) fn(Format) -> &'static dyn Syntax);

/// The heading and labels above an original.
struct Header<'a> {
    start: Block<'a>,
    date: &'a str,
    fields: Vec<(&'a str, &'a str)>,
}

fn unreadable(what: &str) -> Diagnostic {
    let message = format!("this archived entry has no readable {what}");
    Diagnostic::warning("bad-entry", message, "mend it from git history, or delete it")
}

/// Reports a record that ended before its original. Without our labels, a heading is just prose.
fn report_unfinished(reader: &mut Reader<'_>, header: Option<Header<'_>>) {
    let ours = |(key, _): &(&str, &str)| {
        ["reason", "origin", "format"].iter().any(|name| key.eq_ignore_ascii_case(name))
    };
    if let Some(header) = header.filter(|header| header.fields.iter().any(ours)) {
        reader.report(header.start.line, unreadable("text"));
    }
}

impl Archive {
    fn entry(&self, header: &Header<'_>, fence: &str) -> Result<Entry, Diagnostic> {
        let field = |name: &str| {
            let found = header.fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
            found.map(|(_, value)| escape::read(value, &[])).ok_or_else(|| unreadable(name))
        };
        let day = reader::day(header.date)?.ok_or_else(|| unreadable("date"))?;
        let format: Format = field("format")?.parse().map_err(|_| unreadable("format"))?;
        let lines: Vec<_> = scan::lines(fence).map(|line| line.span).collect();
        let inside = lines
            .first()
            .zip(lines.last())
            .and_then(|(open, close)| fence.get(open.end..close.start));
        let origin = field("origin")?;
        let original = with_line_feeds(inside.unwrap_or_default());
        let category = field("category").ok().map(|name| Category::new(&name));
        let alone = guard::read_alone((self.0)(format), &origin, &original, category.as_ref());
        let mut entry = match field("text") {
            Ok(text) => {
                let mut entry = alone.unwrap_or_else(|| Entry::new(format, ""));
                entry.text = text;
                entry
            }
            Err(problem) => alone.ok_or(problem)?,
        };
        entry.category = category.or(entry.category);
        entry.details_mut().removal = Some(Removal::new(day, field("reason")?, origin, original));
        Ok(entry)
    }
}

impl Syntax for Archive {
    fn read(&self, reader: &mut Reader<'_>) {
        let mut blocks = scan::scan(reader.text).wrapping(|_, next| grammar::label(next).is_none());
        let mut open: Option<Header<'_>> = None;
        while let Some(block) = reader.next(&mut blocks) {
            match (block.kind, &mut open) {
                (Kind::Heading { title, .. }, _) => {
                    let date = title.split_once('|').map(|(date, _)| inline::trim(date));
                    report_unfinished(reader, open.take());
                    open = date.map(|date| Header { start: block, date, fields: Vec::new() });
                }
                (Kind::Bullet { content, .. }, Some(header)) => {
                    header.fields.extend(grammar::label(content))
                }
                (Kind::Fence { closed: true }, Some(header)) => {
                    let entry = self.entry(header, &reader.text[block.span.clone()]);
                    reader.push(header.start.line, header.start.span.start..block.span.end, entry);
                    open = None;
                }
                _ => {}
            }
        }
        report_unfinished(reader, open);
        reader.notice_if_foreign("archived entries");
    }

    fn fit(&self, entry: &mut Entry) {
        if let Some(removal) = &mut entry.details_mut().removal {
            removal.reason = inline::one_line(&removal.reason);
            removal.origin = inline::one_line(&removal.origin);
            removal.original = format!("{}\n", removal.original.trim_end_matches('\n'));
        }
    }

    fn has_guards(&self) -> bool {
        false
    }

    fn render(&self, entry: &Entry) -> String {
        self.record(entry, "-")
    }

    fn update(&self, _: &str, _: &Entry, _: &Entry) -> Vec<Edit> {
        Vec::new()
    }

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        let marker = scan::scan(&page.text).find_map(|block| match block.kind {
            Kind::Bullet { marker: marker @ ("-" | "*" | "+"), .. } => Some(marker),
            _ => None,
        });
        // An addition's own text is the original, which is only a part of what is written here.
        let texts: Vec<_> = additions
            .iter()
            .map(|addition| self.record(addition.entry, marker.unwrap_or("-")))
            .collect();
        vec![syntax::append_block(page, "# Instincts Archive", &texts.join("\n"))]
    }
}

impl Archive {
    fn record(&self, entry: &Entry, marker: &str) -> String {
        let Some(Removal { day, reason, origin, original, .. }) = &entry.details().removal else {
            return String::new();
        };
        let line = |text: &str| escape::write(&inline::one_line(text), &[]);
        let title: String = entry.text.chars().take(80).collect();
        let mut text = format!("## {day} | {}\n\n", line(&title));
        let category = entry.category.as_ref().map(|category| ("Category", category.as_str()));
        let fields =
            [("Reason", reason.as_str()), ("Origin", origin), ("Format", entry.format.as_str())];
        let is_whole = syntax::stands_alone((self.0)(entry.format), entry, original);
        let whole_text = if is_whole { None } else { Some(("Text", entry.text.as_str())) };
        for (name, value) in fields.into_iter().chain(category).chain(whole_text) {
            text += &format!("{marker} **{name}:** {}\n", line(value));
        }
        let longest_run = original.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        format!("{text}\n{fence}markdown\n{}\n{fence}\n", original.trim_end_matches('\n'))
    }
}
