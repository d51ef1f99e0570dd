//! `- Text | confidence: 0.8 | seen: 4 | last: 2026-06-12`, under headings that show the mean.

mod line;
mod write;

use instinct_core::{Category, Confidence, Entry, Format, Score};
use line::{Key, Line};

use crate::{
    Diagnostic, Severity,
    edit::{Edit, span_of},
    escape::Hazard,
    inline::{is_space, one_line, trim},
    page::Page,
    reader::{self, Reader},
    scan,
    section::{Outline, Section},
    syntax::{self, Addition, Changes, Syntax},
};

pub(crate) struct Pipe;

const OUTLINE: Outline = Outline {
    title: "# Project Instincts",
    name: |title| split_mean(title).map_or(title, |(name, _)| name),
    suffix: " [0.0]",
    hazards: &[Hazard::anywhere(|_, here| here == "]")],
    gap_below_heading: false,
    wraps: line::wraps,
};

/// Splits `Testing [0.7]`.
fn split_mean(title: &str) -> Option<(&str, &str)> {
    let (name, mean) = title.strip_suffix(']')?.rsplit_once('[')?;
    let is_mean = reader::confidence(trim(mean)).is_ok() || mean.parse::<f32>().is_ok();
    is_mean.then(|| (name.trim_end_matches(is_space), mean))
}

impl Syntax for Pipe {
    fn read(&self, reader: &mut Reader<'_>) {
        OUTLINE.read(
            reader,
            |bullet| match Line::parse(bullet.content) {
                Some(line) => Some(line.entry()),
                None => line::resembles(bullet.content).then(|| Err(line::malformed())),
            },
            |text| {
                Line::parse(text)
                    .filter(|line| line.has(Key::Confidence) && !text.starts_with(['>', '`']))?;
                let message = "this looks like an instinct, but it is no list item";
                Some(Diagnostic::error("bad-entry", message, "start the line with `- `"))
            },
        );
        reader.notice_if_foreign("instincts in the pipe format");
    }

    fn fit(&self, entry: &mut Entry) {
        syntax::fit_lines(entry);
        let details = entry.details_mut();
        if details.notes.len() > 1 {
            details.notes = vec![details.notes.join("; ")];
        }
        details.fields.retain(|(key, _)| line::is_free_key(key));
        details.fields.iter_mut().for_each(|(_, value)| *value = one_line(value));
        (details.id, details.body, details.resolution, details.stated) = (None, None, None, None);
        (details.files, details.tags, details.repeats) = (Vec::new(), Vec::new(), 0);
        entry.format = Format::Pipe;
    }

    fn files_under_headings(&self) -> bool {
        true
    }

    fn render(&self, entry: &Entry) -> String {
        format!("- {}\n", write::render(entry))
    }

    fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        Line::parse(OUTLINE.content(raw)).map(|line| line.update(raw, old, new)).unwrap_or_default()
    }

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        OUTLINE.insert_by_category(page, additions)
    }

    fn audit(&self, page: &Page) -> Option<Diagnostic> {
        let wrong = self
            .derive(page, &Changes { entries: Vec::new(), before: page, mend: true, sweep: None });
        let line = scan::lines(page.slice(0..wrong.first()?.span.start)).count();
        let message =
            format!("headings that do not show the mean of their entries: {}", wrong.len());
        Some(
            Diagnostic::new(
                Severity::Notice,
                "heading-mean",
                message,
                "run `instinct check --fix`",
            )
            .at(&page.path, line),
        )
    }

    fn derive(&self, page: &Page, changes: &Changes<'_>) -> Vec<Edit> {
        let (touched, general) = (changes.categories(), Category::general());
        let uncategorised =
            changes.entries.iter().any(|(_, is)| is.is_some_and(|e| e.category.is_none()));
        let refresh = |section: &Section<'_>| {
            let category = section.category.as_ref()?;
            let changed = touched.contains(category) || (uncategorised && *category == general);
            let (_, shown) = split_mean(section.title).filter(|_| changed || changes.mend)?;
            let scores = page.items_in(&section.body).iter().filter_map(|item| item.entry.score);
            match Confidence::mean_in_tenths(scores.map(Score::written)) {
                Some(mean) if trim(shown).parse() == Ok(mean) => None,
                Some(mean) => Some(Edit::replace(span_of(&page.text, shown), mean.to_string())),
                // The mean of nothing is nothing, so a section that this revision emptied goes.
                None => (changed && trim(page.slice(section.body.clone())).is_empty())
                    .then(|| Edit::delete(section.heading.start..section.body.end)),
            }
        };
        OUTLINE.sections(page).iter().filter_map(refresh).collect()
    }
}
