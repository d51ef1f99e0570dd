//! Discoveries: `## 2026-06-12 | Gotcha | Title`, then prose and labelled fields.

use instinct_core::{Category, DiscoveryKind, Entry, Format};

use crate::{
    Diagnostic,
    edit::{Edit, Span, span_of},
    escape::{self, Hazard},
    inline::{self, is_space, trim},
    page::Page,
    reader::{self, Reader},
    scan::{self, Kind},
    syntax::{self, Addition, Syntax},
};

pub(crate) struct Log;

const FILES: &str = "files|file|files affected|affected files|files changed|paths|dateien|archivos|\
                     fichiers|arquivos|файлы|文件|涉及文件|ファイル|파일";
const RESOLUTION: &str = "resolution|fix|solution|workaround|lösung|resolución|solución|résolution|\
                          resolução|solução|решение|解决|解决方案|解決|解決策|해결";

const BODY_HAZARDS: &[Hazard] = &[
    Hazard::anywhere(|before, here| {
        here.starts_with("**")
            && before.chars().rev().all(|c| is_space(c) || "-*+.)0123456789".contains(c))
            && Part::labelled(here).is_some_and(|(part, _)| part != Part::Body)
    }),
    escape::BLOCK,
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Body,
    Files,
    Resolution,
}

impl Part {
    /// A label that we do not know goes back to the body.
    fn labelled(line: &str) -> Option<(Self, &str)> {
        let (name, value) = inline::label(line)?;
        let name = inline::one_line(name).to_lowercase();
        let among = |names: &str| names.split('|').any(|known| known == name);
        Some(match () {
            () if among(FILES) => (Self::Files, value),
            () if among(RESOLUTION) => (Self::Resolution, value),
            () => (Self::Body, line),
        })
    }
}

/// The date, kind and title of a heading that is meant as a discovery's.
fn split_heading(heading: &str) -> Option<(&str, Option<&str>, &str)> {
    let (date, rest) = heading.split_once('|')?;
    let date = trim(date).trim_matches(['[', ']']);
    let dated = date.bytes().filter(u8::is_ascii_digit).count() >= 5 && date.len() <= 40;
    dated.then(|| match rest.split_once('|') {
        Some((kind, title)) => (date, Some(trim(kind)), trim(title)),
        None => (date, None, trim(rest)),
    })
}

fn discovery(
    raw: &str,
    (date, kind, title): (&str, Option<&str>, &str),
) -> Result<Entry, Diagnostic> {
    let mut entry = Entry::new(Format::Log, escape::read(title, &[]));
    entry.last = reader::day(date)?;
    if entry.text.is_empty() {
        let help = "write the heading as `## 2026-06-12 | Gotcha | Title`";
        return Err(Diagnostic::error("bad-entry", "this discovery has no title", help));
    }
    entry.category = kind.map(inline::one_line).map(|kind| {
        kind.parse::<DiscoveryKind>().map_or_else(|_| Category::new(&kind), Category::from)
    });
    let (mut part, mut body, mut files, mut resolution) =
        (Part::Body, String::new(), Vec::new(), String::new());
    for block in scan::scan(raw).skip(1) {
        let content = match block.kind {
            Kind::Text(content) | Kind::Bullet { content, .. } => content,
            _ => "",
        };
        let labelled = Part::labelled(content);
        part = match labelled {
            Some((part, _)) => part,
            None if block.kind == Kind::Blank && (part == Part::Files && !files.is_empty()) => {
                Part::Body
            }
            None => part,
        };
        let whole = &raw[block.span];
        match (part, labelled) {
            (Part::Body, _) => body.push_str(whole),
            (Part::Files, _) => files.extend(paths(labelled.map_or(content, |(_, value)| value))),
            (Part::Resolution, Some((_, value))) => resolution.extend([" ", value, "\n"]),
            (Part::Resolution, None) => resolution.push_str(whole),
        }
    }
    let details = entry.details_mut();
    details.body =
        Some(escape::read_paragraphs(&body, BODY_HAZARDS)).filter(|body| !body.is_empty());
    details.resolution = Some(escape::read(&resolution, &[])).filter(|text| !text.is_empty());
    details.files = files;
    Ok(entry)
}

/// The paths in a list of code spans, of links, or of bare words between commas.
fn paths(list: &str) -> Vec<String> {
    let links = list.match_indices('[').filter_map(|(at, _)| inline::link(&list[at..]));
    let spans = inline::code_spans(list);
    let found: Vec<&str> = match list.contains("](") && !list.starts_with('`') {
        true => links.map(|(_, target, _)| target).collect(),
        false if spans.is_empty() => list.split(',').collect(),
        false => spans.into_iter().map(|span| list[span].trim_matches('`')).collect(),
    };
    found.into_iter().map(inline::one_line).filter(|path| !path.is_empty()).collect()
}

impl Syntax for Log {
    fn read(&self, reader: &mut Reader<'_>) {
        let mut blocks = scan::scan(reader.text).after_front_matter();
        let mut found = Vec::new();
        // The level of the heading whose entry is still running.
        let mut open = None;
        while let Some(block) = reader.next(&mut blocks) {
            match (block.kind, found.last_mut()) {
                (Kind::Heading { level, title }, _) if split_heading(title).is_some() => {
                    found.extend(
                        split_heading(title).map(|heading| (block.line, block.span, heading)),
                    );
                    open = Some(level);
                }
                (Kind::Heading { level, .. }, _) if open.is_some_and(|open| level <= open) => {
                    open = None
                }
                (
                    Kind::Rule
                    | Kind::Conflict
                    | Kind::Fence { closed: false }
                    | Kind::Comment { closed: false },
                    _,
                ) => {
                    open = None;
                }
                (Kind::Blank, _) => {}
                (_, Some((_, Span { end, .. }, _))) if open.is_some() => *end = block.span.end,
                _ => {}
            }
        }
        for (line, span, heading) in found {
            reader.push(line, span.clone(), discovery(&reader.text[span], heading));
        }
        reader.notice_if_foreign("discoveries in the log format");
    }

    fn fit(&self, entry: &mut Entry) {
        syntax::fit_lines(entry);
        entry.details_mut().files.iter_mut().for_each(|file| *file = file.replace('`', "'"));
    }

    fn render(&self, entry: &Entry) -> String {
        let (details, date) = (entry.details(), entry.last.map(|day| day.to_string()));
        let kind = entry.category.as_ref().map_or("", Category::as_str);
        let mut text = format!(
            "## {} | {kind} | {}\n",
            date.unwrap_or_default(),
            escape::write(&entry.text, &[])
        );
        if let Some(body) = &details.body {
            text += &(escape::write_paragraphs(body, BODY_HAZARDS) + "\n");
        }
        if !details.files.is_empty() {
            text += &format!("**Files:** `{}`\n", details.files.join("`, `"));
        }
        if let Some(resolution) = &details.resolution {
            text += &format!("**Resolution:** {}\n", escape::write(resolution, &[]));
        }
        text
    }

    fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        let heading = scan::line_at(raw, 0)
            .and_then(|line| split_heading(line.content.trim_start_matches('#')));
        let retitle =
            |(_, _, title)| Edit::replace(span_of(raw, title), escape::write(&new.text, &[]));
        heading.filter(|_| old.text != new.text).map(retitle).into_iter().collect()
    }

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        let mut texts: Vec<_> = additions.iter().map(|addition| addition.text.as_str()).collect();
        vec![match (page.items.first(), page.items.last()) {
            (Some(first), Some(last)) if first.entry.last > last.entry.last => {
                texts.reverse();
                syntax::insert_block(page, first.span.start, &texts.join("\n"))
            }
            (_, Some(last)) => syntax::insert_block(page, last.span.end, &texts.join("\n")),
            _ => syntax::append_block(page, "# Learning Log", &texts.join("\n")),
        }]
    }
}
