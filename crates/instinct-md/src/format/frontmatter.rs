//! Instincts as YAML front matter with a Markdown body, or as plain YAML; one or many to a file.

mod body;
mod evidence;
mod guards;
mod keys;
mod parts;
mod split;
mod wrapper;

use instinct_core::{Entry, Format, Id, Linear, Score};

use self::{
    body::Body,
    split::{Part, Shape},
};
use crate::{
    Diagnostic, Severity,
    edit::Edit,
    front_matter::FrontMatter,
    grammar,
    inline::{self, one_line, paragraphs},
    page::Page,
    reader::Reader,
    scan,
    syntax::{self, Addition, Changes, Syntax},
};

pub(crate) struct Frontmatter;

impl Syntax for Frontmatter {
    fn read(&self, reader: &mut Reader<'_>) {
        let is_readme = file_stem(&reader.page.path).eq_ignore_ascii_case("readme");
        if is_readme && !reader.text.starts_with("---") {
            return;
        }
        for part in parts::find(reader) {
            read_part(reader, &part);
        }
        if !is_readme {
            reader.notice_if_foreign("front-matter instincts");
        }
    }

    fn fit(&self, entry: &mut Entry) {
        let text = paragraphs(&entry.text);
        syntax::fit_lines(entry);
        syntax::narrow(entry, Format::Frontmatter, |entry, mut was| {
            (entry.text, entry.last) = (text, was.last);
            (entry.trigger, entry.reason) = (was.trigger.take(), was.reason.take());
            entry.score = was.score.map(|score| linear(score, &was.details().notes));
            let was = std::mem::take(was.details_mut());
            let id = was.id.map(|id| one_line(id.as_str())).filter(|id| !id.is_empty());
            let id = id.map_or_else(|| entry.id(), |id| Id::named(&id));
            let details = entry.details_mut();
            (details.id, details.notes, details.body) = (Some(id), was.notes, was.body);
            (details.source, details.decision) = (was.source, was.decision);
            (details.reinforced, details.fields) = (was.reinforced, keys::fit(was.fields));
        });
    }

    fn render(&self, entry: &Entry) -> String {
        format!("---\n{}---\n{}", keys::render(entry), body::render(entry))
    }

    fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        let Some(part) = parts::find(&mut Reader::new("", raw)).into_iter().next() else {
            return Vec::new();
        };
        let (yaml, span) = part.yaml(raw);
        let front = FrontMatter::bare(&yaml, span, 1);
        let mut edits = keys::edits(&front, part.shape, old, new);
        let Shape::Fenced { body } = part.shape else {
            return [keys::plain_edits(&front, old, new), edits].concat();
        };
        let body = Body::find(raw, body..raw.len());
        if old.details().body != new.details().body {
            edits.push(Edit::replace(body.span, body::render(new)));
            return edits;
        }
        if old.text != new.text {
            edits.push(match body.advice(keys::action(&front).is_some()) {
                Some(span) => Edit::replace(span, body::write_advice(&new.text)),
                None => keys::set_action(&front, &new.text),
            });
        }
        edits.extend(body.note_edits(&old.details().notes, &new.details().notes));
        edits
    }

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        // A list stays YAML, which other tools may be reading.
        let last = page.items.last().map(|item| (item.span.end, page.slice(item.span.clone())));
        if let Some((end, Some(Shape::Listed { dash }))) = last.map(|(end, raw)| (end, shape(raw)))
        {
            let items = additions.iter().map(|new| keys::render_listed(new.entry, dash));
            return vec![Edit::insert(end, items.collect::<String>())];
        }
        let is_alone = additions.len() == 1 && inline::trim(&page.text).is_empty();
        let text = |new: &Addition<'_>| {
            // An archived original may have had its id from its file's name, or no fences.
            let read = self.read_alone(&page.path, &new.text, None);
            let reads_back = read.is_some_and(|read| read.id() == new.entry.id())
                && (is_alone || matches!(shape(&new.text), Some(Shape::Fenced { .. })));
            if reads_back { new.text.clone() } else { self.render(new.entry) }
        };
        let texts: Vec<_> = additions.iter().map(text).collect();
        let mut block = texts.join("\n");
        if parts::are_wrapped(&page.text) {
            block = wrapper::wrap(&block);
        }
        vec![syntax::append_block(page, "", &block)]
    }

    /// A file's header goes with its last instinct. Prose, and what could not be read, stay.
    fn derive(&self, page: &Page, changes: &Changes<'_>) -> Vec<Edit> {
        let before = changes.before;
        let (Some(first), []) = (before.items.first(), page.items.as_slice()) else {
            return Vec::new();
        };
        let was_list =
            matches!(shape(before.slice(first.span.clone())), Some(Shape::Listed { .. }));
        let is_header = |line: &str| {
            matches!(line, "" | "---" | "...")
                || line.starts_with('#')
                || matches!(scan::opening(line), scan::Kind::Fence { .. })
                || wrapper::is_label(scan::opening(line))
                || (was_list && grammar::key(line).is_ok())
        };
        let only_header_is_left = scan::lines(&page.text).all(|line| is_header(line.content))
            && page.diagnostics.iter().all(|problem| problem.severity == Severity::Notice);
        if only_header_is_left { vec![Edit::delete(0..page.text.len())] } else { Vec::new() }
    }
}

fn shape(raw: &str) -> Option<Shape> {
    parts::find(&mut Reader::new("", raw)).first().map(|part| part.shape)
}

fn file_stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Any score as this format holds it. No key records a setback, so the evidence notes decide.
fn linear(score: Score, notes: &[String]) -> Score {
    let (confirmed, contradicted) = score.counts();
    let linear = Linear::NEW.confidence(score.written()).setback(evidence::ends_in_setback(notes));
    linear.confirmed(confirmed).contradicted(contradicted).into()
}

fn read_part(reader: &mut Reader<'_>, part: &Part) {
    let text = reader.text;
    let (yaml, span) = part.yaml(text);
    let mut front = FrontMatter::bare(&yaml, span, part.keys_line);
    let body = match part.shape {
        Shape::Fenced { body } => Some(Body::find(text, body..part.span.end)),
        _ => None,
    };
    let problems = std::mem::take(&mut front.problems);
    if let Some(conflict) = problems.iter().find(|problem| problem.code == "conflict-markers") {
        return reader.conflict(conflict.line);
    }
    if !keys::describe_an_instinct(&front, body.as_ref().is_some_and(Body::has_action)) {
        let message = "this block has no `confidence`, and too few of an instinct's other keys";
        let help = "give it a `confidence` and a `trigger` if it is an instinct";
        let notice = Diagnostic::new(Severity::Notice, "foreign-file", message, help);
        return reader.report(part.line, notice);
    }
    let is_readable = problems.iter().all(|problem| problem.severity != Severity::Error);
    for problem in problems {
        reader.report(problem.line, problem);
    }
    if !is_readable {
        return;
    }
    let end = body.as_ref().map_or(part.span.end, |body| body.span.end);
    match entry(reader, &front, body.as_ref()) {
        Ok(entry) if entry.text.is_empty() => {
            let message = "this instinct does not say what to do";
            let help = "give it an `## Action` section, or an `action` key";
            reader.report(part.line, Diagnostic::error("bad-entry", message, help));
        }
        Ok(entry) => reader.push(part.line, part.span.start..end, Ok(entry)),
        Err(problem) => reader.report(problem.line, problem),
    }
}

fn entry(
    reader: &mut Reader<'_>,
    front: &FrontMatter<'_>,
    body: Option<&Body<'_>>,
) -> Result<Entry, Diagnostic> {
    let mut entry = keys::read(reader, front)?;
    if entry.details().id.is_none() {
        entry.details_mut().id = Some(Id::named(&one_line(file_stem(&reader.page.path))));
    }
    let action = keys::action(front);
    let advice = body.and_then(|body| body.advice(action.is_some()));
    match body {
        Some(body) => body.read(advice.as_ref(), &mut entry),
        None => keys::read_plain(front, &mut entry),
    }
    if advice.is_none() {
        keys::take_field(&mut entry, "action");
        let title = || body.and_then(Body::title);
        let text = action.or_else(|| keys::prose(front, "description"));
        entry.text =
            text.or_else(|| keys::prose(front, "title")).or_else(title).unwrap_or_default();
    }
    entry.score = entry.score.map(|score| linear(score, &entry.details().notes));
    Ok(entry)
}
