//! Bullets under headings: the layout of the pipe, coach and memory formats.

use foldhash::HashMap;
use instinct_core::{Category, Entry};

use crate::{
    Diagnostic,
    edit::{Edit, Span, span_of},
    escape::{self, Hazard},
    format::{Lead, is_bullet},
    page::Page,
    reader::Reader,
    scan::{self, Block, Kind, Scanner, Wraps},
    syntax::{self, Addition},
};

/// How one format lays out its bullets.
pub(crate) struct Layout {
    /// The top of a new file.
    pub(crate) title: &'static str,
    /// The part of a heading that names the category.
    pub(crate) name: fn(&str) -> &str,
    /// What follows the name in a new heading.
    pub(crate) suffix: &'static str,
    /// What would make a category's name read as more than a name.
    pub(crate) hazards: &'static [Hazard],
    /// Whether a blank line follows a new heading, unless the file shows otherwise.
    pub(crate) gap_below_heading: bool,
    pub(crate) wraps: Wraps,
}

/// A heading and the lines up to the next one.
pub(crate) struct Section<'a> {
    pub(crate) title: &'a str,
    pub(crate) category: Option<Category>,
    pub(crate) heading: Span,
    pub(crate) body: Span,
    /// The end of its last line that is neither blank nor a rule, above any rule that closes it.
    pub(crate) content_end: usize,
}

/// A bullet offered to a format, which makes an entry of it or passes.
pub(crate) struct Bullet<'a> {
    pub(crate) content: &'a str,
    pub(crate) heading: &'a str,
    /// Whether it hangs below another bullet that is an entry.
    pub(crate) nested: bool,
}

impl Layout {
    pub(crate) fn scan<'a>(&self, text: &'a str) -> Scanner<'a> {
        scan::scan(text).wrapping(self.wraps).after_front_matter()
    }

    /// The content of the bullet that `raw` starts with.
    pub(crate) fn content<'a>(&self, raw: &'a str) -> &'a str {
        match self.scan(raw).next().map(|block| block.kind) {
            Some(Kind::Bullet { content, .. }) => content,
            _ => raw,
        }
    }

    fn category(&self, level: usize, title: &str) -> Option<Category> {
        let name = (self.name)(title);
        // A top heading is the file's title, unless it has a section's suffix.
        let is_section = !name.is_empty() && (level > 1 || name.len() < title.len());
        if is_section { Some(Category::new(&escape::read(name, self.hazards))) } else { None }
    }

    /// Reads each bullet with `entry`. Whatever is indented below an entry belongs to its span.
    /// `stray` may object to a line that is no bullet.
    pub(crate) fn read(
        &self,
        reader: &mut Reader<'_>,
        mut entry: impl FnMut(Bullet<'_>) -> Option<Result<Entry, Diagnostic>>,
        stray: impl Fn(&str) -> Option<Diagnostic>,
    ) {
        let mut blocks = self.scan(reader.text);
        let mut heading = "";
        let mut category = None;
        let mut open_indent = None;
        while let Some(Block { kind, span, line, indent }) = reader.next(&mut blocks) {
            let nested = open_indent.is_some_and(|open| indent > open + 1);
            let read = match kind {
                Kind::Blank => continue,
                Kind::Heading { level, title } => {
                    (heading, category, open_indent) = (title, self.category(level, title), None);
                    continue;
                }
                Kind::Bullet { content, .. } => entry(Bullet { content, heading, nested }),
                Kind::Text(text) => stray(text).map(Err),
                _ => None,
            };
            match (read, reader.page.items.last_mut()) {
                (Some(mut read), _) => {
                    open_indent = None;
                    if let Ok(entry) = &mut read {
                        open_indent = Some(indent);
                        entry.category.clone_from(&category);
                    }
                    reader.push(line, span, read);
                }
                (None, Some(item)) if nested && !kind.is_unclosed() => item.span.end = span.end,
                (None, _) => open_indent = None,
            }
        }
    }

    pub(crate) fn sections<'a>(&self, page: &'a Page) -> Vec<Section<'a>> {
        let mut sections: Vec<Section<'_>> = Vec::new();
        let mut below_rule = false;
        for Block { kind, span, .. } in self.scan(page.open_text()) {
            if let Kind::Heading { level, title } = kind {
                let category = self.category(level, title);
                let content_end = span.end;
                let body = span.end..span.end;
                sections.push(Section { title, category, heading: span, body, content_end });
                below_rule = false;
            } else if let Some(section) = sections.last_mut() {
                section.body.end = span.end;
                below_rule |= kind == Kind::Rule;
                if kind != Kind::Blank && !below_rule {
                    section.content_end = span.end;
                }
            }
        }
        sections
    }

    /// Puts each bullet at the end of its category's section, which is made if need be.
    pub(crate) fn insert<'a>(
        &self,
        page: &Page,
        additions: impl IntoIterator<Item = &'a Addition<'a>>,
        category: impl Fn(&Entry) -> Category,
    ) -> Vec<Edit> {
        let mut groups: Vec<(Category, Vec<&str>)> = Vec::new();
        let mut group_of = HashMap::default();
        for addition in additions {
            let category = category(addition.entry);
            let group = *group_of.entry(category.clone()).or_insert(groups.len());
            if group == groups.len() {
                groups.push((category, Vec::new()));
            }
            groups[group].1.push(&addition.text);
        }
        let sections = self.sections(page);
        let gap = self.gap_below_heading(page, &sections);
        let fresh = List::for_file(page);
        let named = sections.iter().rev().filter_map(|s| Some((s.category.as_ref()?, s)));
        let section_of: HashMap<_, _> = named.collect();
        let mut edits = Vec::new();
        let mut new_sections = Vec::new();
        for (category, bullets) in &groups {
            match section_of.get(category) {
                Some(section) => edits.push(extend(page, section, bullets, gap, fresh)),
                None => {
                    let name = escape::write(category.as_str(), self.hazards);
                    let list = fresh.render(bullets);
                    new_sections.push(format!("## {name}{}\n{gap}{list}", self.suffix));
                }
            }
        }
        if !new_sections.is_empty() {
            edits.push(syntax::append_block(page, self.title, &new_sections.join("\n")));
        }
        edits
    }

    /// Puts each bullet under its entry's own category, or under General if it has none.
    pub(crate) fn insert_by_category(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        self.insert(page, additions, |entry| {
            entry.category.clone().unwrap_or_else(Category::general)
        })
    }

    fn gap_below_heading(&self, page: &Page, sections: &[Section<'_>]) -> &'static str {
        let filled = sections.iter().find(|section| !page.items_in(&section.body).is_empty());
        let below = filled.and_then(|section| scan::line_at(&page.text, section.body.start));
        if below.map_or(self.gap_below_heading, |line| line.content.is_empty()) { "\n" } else { "" }
    }
}

/// Adds to the section's list, or starts one like `fresh`.
fn extend(
    page: &Page,
    section: &Section<'_>,
    bullets: &[&str],
    gap: &str,
    fresh: List<'_>,
) -> Edit {
    let items = page.items_in(&section.body);
    // Below a lead-in such as "Don't:", a new bullet would take on its sense.
    let is_led = items.last().is_some_and(|last| page.leads.contains_key(&last.span.start));
    if is_led && Lead::new(section.title).is_none() {
        return syntax::insert_block(page, section.body.start, &fresh.render(bullets));
    }
    let (at, above, list) = match items {
        [.., last] if !is_bullet(page.slice(last.span.clone())) => {
            (section.content_end, "\n", fresh)
        }
        [] if section.content_end == section.body.start => (section.body.start, gap, fresh),
        [] => (section.content_end, "\n", fresh),
        [.., before, last] if before.span.end < last.span.start => {
            (last.span.end, "\n", List { gap: "\n", ..List::like(page.slice(last.span.clone())) })
        }
        [.., last] => (last.span.end, "", List::like(page.slice(last.span.clone()))),
    };
    // Prose straight below would be read as a wrapped line.
    let next = scan::line_at(&page.text, at).map(|line| scan::opening(line.content));
    let below = if matches!(next, Some(Kind::Text(_))) { "\n" } else { "" };
    Edit::insert(at, format!("{above}{}{below}", list.render(bullets)))
}

/// How a list is indented, marked and spaced, so that new bullets match it.
#[derive(Clone, Copy)]
pub(crate) struct List<'a> {
    margin: &'a str,
    marker: &'a str,
    gap: &'a str,
}

impl<'a> List<'a> {
    pub(crate) fn like(bullet: &'a str) -> Self {
        match scan::scan(bullet).next().map(|block| block.kind) {
            Some(Kind::Bullet { marker, .. }) => {
                Self { margin: &bullet[..span_of(bullet, marker).start], marker, gap: "" }
            }
            _ => Self { margin: "", marker: "-", gap: "" },
        }
    }

    pub(crate) fn for_file(page: &'a Page) -> Self {
        let first = Self::like(page.items.first().map_or("", |item| page.slice(item.span.clone())));
        let marker = if first.marker.len() == 1 { first.marker } else { "-" };
        Self { margin: "", marker, gap: "" }
    }

    pub(crate) fn render(&self, bullets: &[&str]) -> String {
        let (digits, stop) = self.marker.split_at(self.marker.len() - 1);
        let rendered = bullets.iter().zip(1..).map(|(bullet, n): (_, u64)| {
            let number =
                digits.parse::<u64>().map(|last| (last + n).to_string()).unwrap_or_default();
            let own = List::like(bullet);
            let content = bullet.get(own.margin.len() + own.marker.len()..).unwrap_or_default();
            format!("{}{number}{stop}{content}", self.margin)
        });
        rendered.collect::<Vec<_>>().join(self.gap)
    }
}
