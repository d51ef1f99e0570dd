//! Guards, as comments below a lesson: `<!-- guard command="npm install|i" level="pause" -->`.
//!
//! No format sees them. They are lifted out of a text before it is read or edited, and put back
//! afterwards, so a guard can neither leak into a lesson's words nor change how a file is read.

mod comment;
mod lift;
mod write;

use instinct_core::{Category, Entry, Guard};

use self::lift::Lifted;
pub(crate) use self::{comment::checked, write::edited};
use crate::{Diagnostic, edit::Span, inline, page::Page, reader::Reader, scan, syntax::Syntax};

/// A guard's comment that belongs to a lesson.
#[derive(Clone, Debug)]
pub(crate) struct Attached {
    /// The lesson's position among the page's items.
    item: usize,
    /// The comment, with the space or the lines that go when it goes.
    span: Span,
    /// `None` if it cannot be read.
    guard: Option<Guard>,
}

/// Reads `text` with `syntax`, and gives each lesson its guards. The page has no text yet.
pub(crate) fn read(syntax: &dyn Syntax, path: &str, text: &str) -> Page {
    let lifted = if syntax.has_guards() { Lifted::from(text) } else { None };
    let mut reader = Reader::new(path, lifted.as_ref().map_or(text, |lifted| &lifted.bare));
    syntax.read(&mut reader);
    let mut page = reader.page;
    if let Some(lifted) = lifted {
        attach(&mut page, &lifted, text);
    }
    page
}

/// Like [`Syntax::read_alone`], with the guards that `raw` holds.
pub(crate) fn read_alone(
    syntax: &dyn Syntax,
    path: &str,
    raw: &str,
    category: Option<&Category>,
) -> Option<Entry> {
    let Some(lifted) = Lifted::from(raw) else { return syntax.read_alone(path, raw, category) };
    let mut entry = syntax.read_alone(path, &lifted.bare, category)?;
    entry.details_mut().guards.extend(lifted.cuts.into_iter().filter_map(|cut| cut.guard.ok()));
    Some(entry)
}

/// Turns `page`, which was read from the bare text, into that of `text`.
fn attach(page: &mut Page, lifted: &Lifted, text: &str) {
    let owners: Vec<_> = lifted.cuts.iter().map(|cut| owner(page, lifted, cut)).collect();
    let line_starts = |text| scan::lines(text).map(|line| line.span.start).collect::<Vec<_>>();
    let (bare_starts, starts) = (line_starts(&lifted.bare), line_starts(text));
    let line_of = |at: usize| starts.partition_point(|start| *start <= at);
    let renumber = |line: &mut usize| {
        if let Some(start) = bare_starts.get(line.saturating_sub(1)) {
            *line = line_of(lifted.in_text(*start));
        }
    };
    for item in &mut page.items {
        item.span = lifted.in_text(item.span.start)..lifted.in_text(item.span.end);
        renumber(&mut item.line);
    }
    for problem in page.diagnostics.iter_mut().chain(page.obstacle.as_deref_mut()) {
        renumber(&mut problem.line);
    }
    page.unclosed = page.unclosed.map(|at| lifted.in_text(at));
    let leads = std::mem::take(&mut page.leads).into_iter();
    page.leads = leads.map(|(at, lead)| (lifted.in_text(at), lead)).collect();

    for (cut, owner) in lifted.cuts.iter().zip(owners) {
        let line = line_of(cut.start);
        let Some(position) = owner else {
            let message = "this guard belongs to no lesson, so it guards nothing";
            let help = "put it on the line below its lesson";
            let problem = Diagnostic::warning("stray-guard", message, help);
            page.diagnostics.push(problem.at(&page.path, line));
            continue;
        };
        let item = &mut page.items[position];
        item.span.end = item.span.end.max(cut.span.end);
        match &cut.guard {
            Ok(guard) => item.entry.details_mut().guards.push(guard.clone()),
            Err(problem) => page.diagnostics.push(problem.clone().at(&page.path, line)),
        }
        let guard = cut.guard.clone().ok();
        page.guards.push(Attached { item: position, span: cut.span.clone(), guard });
    }
}

/// The position of the item that a comment stands in, or straight below.
fn owner(page: &Page, lifted: &Lifted, cut: &lift::Cut) -> Option<usize> {
    let position = page.items.partition_point(|item| !cut.precedes(item.span.start));
    let position = position.checked_sub(1)?;
    let between = lifted.bare.get(page.items[position].span.end..cut.at).unwrap_or_default();
    if inline::trim_start(between).is_empty() { Some(position) } else { None }
}
