//! `- Text | confidence: 0.8 | seen: 4 | last: 2026-06-12`, under headings that show the mean.

mod line;
mod write;

use instinct_core::{Category, Confidence, Entry, Format, Score};
use line::{Key, Line};

use crate::{
    Diagnostic, Severity,
    edit::{Edit, span_of},
    escape::Hazard,
    inline::{one_line, trim, trim_end},
    page::Page,
    reader::{self, Reader},
    scan,
    section::{Layout, Section},
    syntax::{self, Addition, Changes, Syntax},
};

pub(crate) struct Pipe;

const LAYOUT: Layout = Layout {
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
    if is_mean { Some((trim_end(name), mean)) } else { None }
}

impl Syntax for Pipe {
    fn read(&self, reader: &mut Reader<'_>) {
        LAYOUT.read(
            reader,
            |bullet| match Line::parse(bullet.content) {
                Some(line) => Some(line.entry()),
                None if line::resembles(bullet.content) => Some(Err(line::malformed())),
                None => None,
            },
            |text| {
                if text.starts_with(['>', '`']) || !Line::parse(text)?.has(Key::Confidence) {
                    return None;
                }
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
        for (_, value) in &mut details.fields {
            *value = one_line(value);
        }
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
        Line::parse(LAYOUT.content(raw)).map(|line| line.update(raw, old, new)).unwrap_or_default()
    }

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        LAYOUT.insert_by_category(page, additions)
    }

    fn audit(&self, page: &Page) -> Option<Diagnostic> {
        let mend = Changes { entries: Vec::new(), before: page, mend: true, sweep: None };
        let wrong = self.derive(page, &mend);
        let line = scan::lines(page.slice(0..wrong.first()?.span.start)).count();
        let message =
            format!("headings that do not show the mean of their entries: {}", wrong.len());
        let help = "write each heading's mean afresh";
        Some(Diagnostic::new(Severity::Notice, "heading-mean", message, help).at(&page.path, line))
    }

    fn derive(&self, page: &Page, changes: &Changes<'_>) -> Vec<Edit> {
        let (touched, general) = (changes.categories(), Category::general());
        let uncategorised =
            changes.entries.iter().any(|(_, is)| is.is_some_and(|e| e.category.is_none()));
        let refresh = |section: &Section<'_>| {
            let category = section.category.as_ref()?;
            let changed = touched.contains(category) || (uncategorised && *category == general);
            if !changed && !changes.mend {
                return None;
            }
            let (_, shown) = split_mean(section.title)?;
            let scores = page.items_in(&section.body).iter().filter_map(|item| item.entry.score);
            match Confidence::mean_in_tenths(scores.map(Score::written)) {
                Some(mean) if trim(shown).parse() == Ok(mean) => None,
                Some(mean) => Some(Edit::replace(span_of(&page.text, shown), mean.to_string())),
                // A section that this revision emptied has no mean to show, so it goes.
                None if changed && trim(page.slice(section.body.clone())).is_empty() => {
                    Some(Edit::delete(section.heading.start..section.body.end))
                }
                None => None,
            }
        };
        LAYOUT.sections(page).iter().filter_map(refresh).collect()
    }
}
