//! Discoveries: `## 2026-06-12 | Gotcha | Title`, then prose and labelled fields.

mod sections;

use instinct_core::{Category, DiscoveryKind, Entry, Format};

use self::sections::{Heading, Section, heading, sections};
use crate::{
    Diagnostic,
    edit::{Edit, span_of},
    escape::{self, Hazard},
    grammar,
    inline::{self, is_space, trim},
    page::Page,
    reader::{self, Reader},
    scan::{self, Kind},
    syntax::{self, Addition, Syntax},
};

pub(crate) struct Log;

const HEADING_HELP: &str = "write the heading as `## 2026-06-12 | Gotcha | Title`";

const FILES: &str = "files|file|files affected|affected files|files changed|paths|dateien|archivos|\
                     fichiers|arquivos|файлы|文件|涉及文件|ファイル|파일";
const RESOLUTION: &str = "resolution|fix|solution|workaround|lösung|resolución|solución|résolution|\
                          resolução|solução|решение|解决|解决方案|解決|解決策|해결";

const BODY_HAZARDS: &[Hazard] = &[
    Hazard::anywhere(|before, here| {
        is_own_label(here)
            || (grammar::starts_bold(here)
                && is_margin(before)
                && Part::labelled(here).is_some_and(|(part, _)| part != Part::Body))
    }),
    escape::BLOCK,
];

const KIND_HAZARDS: &[Hazard] = &[Hazard::anywhere(|_, here| here.starts_with('|'))];

/// Whether `text` starts with a label as we write it. Such a one counts in mid-line too.
fn is_own_label(text: &str) -> bool {
    ["**Files:**", "**Resolution:**", "__Files:__", "__Resolution:__"]
        .iter()
        .any(|label| text.starts_with(label))
}

/// Whether `text` is no more than indentation and a bullet.
fn is_margin(text: &str) -> bool {
    let bare = text.trim_end_matches(is_space);
    let unmarked = match bare.strip_suffix(['.', ')']) {
        Some(number) => number.trim_end_matches(|c: char| c.is_ascii_digit()),
        None => bare.strip_suffix(['-', '*', '+']).unwrap_or(bare),
    };
    bare.is_empty() || (bare.len() < text.len() && unmarked.chars().rev().all(is_space))
}

/// In the order in which we write them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Part {
    Body,
    Files,
    Resolution,
}

impl Part {
    const ALL: [Self; 3] = [Self::Body, Self::Files, Self::Resolution];

    /// This part of `entry` as we write it, if it has one.
    fn value(self, entry: &Entry) -> Option<String> {
        let details = entry.details();
        match self {
            Self::Body => Some(escape::write_paragraphs(details.body.as_ref()?, BODY_HAZARDS)),
            Self::Files if details.files.is_empty() => None,
            Self::Files => Some(format!("`{}`", details.files.join("`, `"))),
            Self::Resolution => Some(escape::write(details.resolution.as_ref()?, &[])),
        }
    }

    fn lines(self, value: &str) -> String {
        match self {
            Self::Body => format!("{value}\n"),
            Self::Files => format!("**Files:** {value}\n"),
            Self::Resolution => format!("**Resolution:** {value}\n"),
        }
    }

    /// A label that we do not know goes back to the body.
    fn labelled(line: &str) -> Option<(Self, &str)> {
        let (name, value) = grammar::label(line)?;
        let name = inline::one_line(name).to_lowercase();
        let among = |names: &str| names.split('|').any(|known| known == name);
        Some(if among(FILES) {
            (Self::Files, value)
        } else if among(RESOLUTION) {
            (Self::Resolution, value)
        } else {
            (Self::Body, line)
        })
    }
}

fn category(kind: &str) -> Option<Category> {
    match kind.parse::<DiscoveryKind>() {
        Ok(known) => Some(known.into()),
        Err(_) if kind.is_empty() => None,
        Err(_) => Some(Category::new(kind)),
    }
}

/// A block below a discovery's heading.
struct Piece<'a> {
    part: Part,
    whole: &'a str,
    content: &'a str,
    /// What follows its label, if it has one.
    value: Option<&'a str>,
}

fn pieces(raw: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut part = Part::Body;
    let mut has_files = false;
    let mut blocks = scan::scan(raw).skip(1).peekable();
    // Formatters put a blank line below the heading. Without one, no lines have been joined.
    let may_be_joined = blocks.peek().is_some_and(|block| block.kind == Kind::Blank);
    let mut rest_of_block = None;
    std::iter::from_fn(move || {
        let (kind, mut whole) = match rest_of_block.take() {
            Some(rest) => (Kind::Text(trim(rest)), rest),
            None => blocks.next().map(|block| (block.kind, &raw[block.span]))?,
        };
        let mut content = kind.prose().unwrap_or_default();
        let mut labelled = Part::labelled(content);
        part = match labelled {
            Some((part, _)) => part,
            None if kind == Kind::Blank && part == Part::Files && has_files => Part::Body,
            None if kind == Kind::Rule => Part::Body,
            None => part,
        };
        if may_be_joined && let Some(at) = joined_label(content, part) {
            let (before, rest) = whole.split_at(span_of(whole, content).start + at);
            (whole, rest_of_block) = (before, Some(rest));
            content = inline::trim_end(&content[..at]);
            labelled = Part::labelled(content);
        }
        let value = labelled.map(|(_, value)| value);
        has_files |= part == Part::Files && !value.unwrap_or(content).is_empty();
        Some(Piece { part, whole, content, value })
    })
}

/// Where the label of a later part stands within a line of `part`, after lines were joined.
fn joined_label(line: &str, part: Part) -> Option<usize> {
    let mut labels = grammar::bold_starts(line)
        .filter(|at| line[..*at].ends_with(is_space) && is_own_label(&line[*at..]))
        .peekable();
    labels.peek()?;
    let code = inline::code_spans(line);
    let is_later = |at: usize| Part::labelled(&line[at..]).is_some_and(|(next, _)| next > part);
    labels.find(|at| !inline::within(&code, *at) && is_later(*at))
}

/// Edits to `raw` after which `part` is that of `new`. A label keeps its spelling.
fn rewrite(raw: &str, part: Part, new: &Entry) -> Vec<Edit> {
    let pieces: Vec<_> = pieces(raw).filter(|piece| !trim(piece.whole).is_empty()).collect();
    let mut runs = pieces.chunk_by(|a, b| a.part == b.part).filter_map(|run| {
        let (first, last) = (run.first().filter(|first| first.part == part)?, run.last()?);
        Some((first, span_of(raw, inline::through(raw, first.whole, last.whole))))
    });
    let mut edits = Vec::new();
    if let Some(value) = part.value(new) {
        // Below a label, prose would be read as that label's.
        let in_place = part != Part::Body || pieces.first().is_some_and(|top| top.part == part);
        let replaced = if in_place { runs.next() } else { None };
        edits.push(match replaced {
            Some((Piece { value: Some(old), .. }, run)) if part != Part::Body => {
                let label_end = raw[..span_of(raw, old).start].trim_end_matches(is_space).len();
                Edit::replace(label_end..run.end, format!(" {value}\n"))
            }
            Some((_, run)) => Edit::replace(run, part.lines(&value)),
            None if part == Part::Body => Edit::insert(
                scan::line_at(raw, 0).map_or(0, |top| top.span.end),
                part.lines(&value),
            ),
            None => Edit::insert(raw.len(), part.lines(&value)),
        });
    }
    edits.extend(runs.map(|(_, run)| Edit::delete(run)));
    edits
}

fn kind(entry: &Entry) -> String {
    escape::write(entry.category.as_ref().map_or("", Category::as_str), KIND_HAZARDS)
}

fn discovery(raw: &str, Heading { date, kind, title }: Heading<'_>) -> Result<Entry, Diagnostic> {
    let mut entry = Entry::new(Format::Log, escape::read(title, &[]));
    entry.last = reader::day(date)?;
    if entry.text.is_empty() {
        return Err(Diagnostic::error("bad-entry", "this discovery has no title", HEADING_HELP));
    }
    entry.category = kind.and_then(|kind| category(&escape::read(kind, KIND_HAZARDS)));
    let mut body = String::new();
    let mut files = Vec::new();
    let mut resolution = String::new();
    for Piece { part, whole, content, value } in pieces(raw) {
        match (part, value) {
            (Part::Body, _) => body.push_str(whole),
            (Part::Files, _) => files.extend(paths(value.unwrap_or(content))),
            (Part::Resolution, Some(value)) => resolution.extend([" ", value, "\n"]),
            (Part::Resolution, None) => resolution.push_str(whole),
        }
    }
    let details = entry.details_mut();
    details.body = inline::non_empty(escape::read_paragraphs(&body, BODY_HAZARDS));
    details.resolution = inline::non_empty(escape::read(&resolution, &[]));
    details.files = files;
    Ok(entry)
}

/// The paths in a list of code spans, of links, or of bare words between commas.
fn paths(list: &str) -> Vec<String> {
    let targets = list.split("](").skip(1).filter_map(|rest| rest.split_once(')'));
    let spans = inline::code_spans(list);
    let found: Vec<&str> = if list.contains("](") && !list.starts_with('`') {
        targets.map(|(target, _)| target).collect()
    } else if spans.is_empty() {
        list.split(',').collect()
    } else {
        spans.into_iter().map(|span| list[span].trim_matches('`')).collect()
    };
    found.into_iter().map(inline::one_line).filter(|path| !path.is_empty()).collect()
}

impl Syntax for Log {
    fn read(&self, reader: &mut Reader<'_>) {
        let mut blocks = scan::scan(reader.text).after_front_matter();
        let found = sections(std::iter::from_fn(|| reader.next(&mut blocks)));
        for Section { line, span, heading, .. } in found {
            let Some(heading) = heading else {
                let message = "this heading has a date, but is not read as a discovery";
                reader.report(line, Diagnostic::warning("bad-entry", message, HEADING_HELP));
                continue;
            };
            reader.push(line, span.clone(), discovery(&reader.text[span], heading));
        }
        reader.notice_if_foreign("discoveries in the log format");
    }

    fn fit(&self, entry: &mut Entry) {
        syntax::fit_lines(entry);
        syntax::narrow(entry, Format::Log, |entry, mut was| {
            entry.last = was.last;
            let (details, was) = (entry.details_mut(), was.details_mut());
            (details.body, details.resolution) = (was.body.take(), was.resolution.take());
            details.files = was.files.iter().map(|file| file.replace('`', "'")).collect();
        });
        entry.category = entry.category.take().and_then(|kind| category(kind.as_str()));
    }

    fn render(&self, entry: &Entry) -> String {
        let date = entry.last.map(|day| day.to_string()).unwrap_or_default();
        let mut text =
            format!("## {date} | {} | {}\n", kind(entry), escape::write(&entry.text, &[]));
        text.extend(Part::ALL.iter().filter_map(|part| Some(part.lines(&part.value(entry)?))));
        text
    }

    fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        let first_line = scan::line_at(raw, 0).map_or("", |line| line.content);
        let Ok((_, heading)) = heading(first_line.trim_start_matches('#')) else {
            return Vec::new();
        };
        let title = span_of(raw, heading.title);
        let mut edits = Vec::new();
        if let Some(day) = new.last
            && old.last != new.last
        {
            edits.push(Edit::replace(span_of(raw, heading.date), day.to_string()));
        }
        // With no kind before it, a bar in the title would make one.
        let needs_kind = heading.kind.is_none() && new.text.contains('|');
        if old.category != new.category || needs_kind {
            let start = raw.find('|').map_or(title.start, |bar| bar + 1);
            edits.push(Edit::replace(start..title.start, format!(" {} | ", kind(new))));
        }
        if old.text != new.text {
            edits.push(Edit::replace(title, escape::write(&new.text, &[])));
        }
        let changed = Part::ALL.into_iter().filter(|part| part.value(old) != part.value(new));
        edits.extend(changed.flat_map(|part| rewrite(raw, part, new)));
        edits
    }

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        let mut texts: Vec<_> = additions.iter().map(|addition| addition.text.as_str()).collect();
        let (Some(top), Some(bottom)) = (page.items.first(), page.items.last()) else {
            return vec![syntax::append_block(page, "# Learning Log", &texts.join("\n"))];
        };
        // Sections include the discoveries that cannot be read, which keep their place too.
        let sections = sections(scan::scan(&page.text).after_front_matter());
        let mut at = sections.last().map_or(bottom.span.end, |last| last.span.end);
        let is_newest_first = top.entry.last > bottom.entry.last;
        if is_newest_first {
            texts.reverse();
            at = sections.first().map_or(top.span.start, |first| first.span.start);
        }
        vec![syntax::insert_block(page, at, &texts.join("\n"))]
    }
}
