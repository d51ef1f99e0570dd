//! What a file of instincts brings, before any of it meets the lessons that are here.

use instinct_core::{Confidence, Entry, Format, Id, Kind, Linear, Track, spec::Machine};
use instinct_md::{Diagnostic, Dialect, Document, Item, Severity};

use super::{EXPORT, header};
use crate::{
    model::{code::Code, command::Import, error::Error, outcome::Notice},
    project::{draft::Draft, withheld},
    rules::{admit, evidence, filing},
};

/// In bytes. A list whose items are all shorter, such as one of names, is no file of lessons.
const SHORTEST_ADVICE: usize = 8;

pub(super) struct Arrival {
    /// As it would be written here.
    pub(super) entry: Entry,
    pub(super) confidence: Confidence,
    /// The id that it had of its own.
    pub(super) own_id: Option<Id>,
    pub(super) line: usize,
    /// Whether it has a body for which its new format has no place.
    pub(super) loses_body: bool,
}

pub(super) struct Shipment {
    pub(super) path: String,
    pub(super) project: String,
    pub(super) arrivals: Vec<Arrival>,
    /// How many would arrive too weak to keep.
    pub(super) weak: usize,
}

pub(super) fn unpack(draft: &mut Draft<'_>, import: &Import) -> Result<Shipment, Error> {
    let format = import.format.unwrap_or(Kind::Instinct.default_format());
    if !format.spec().has_source {
        let message = format!("the {format} format has no place for an import's score and source");
        return Err(Error::invalid(message, "use pipe or frontmatter"));
    }
    let file = open(import)?;
    let wording = draft.wording();
    let problems = file.diagnostics().iter().map(|problem| wording.diagnostic(problem.clone()));
    draft.outcome.notices.extend(problems.filter_map(|problem| unread(&problem)));
    let path = file.path().to_owned();
    let project = header::project(&file);
    let policy = draft.policy();
    admit::no_secret(draft, &project)?;
    let mut arrivals = Vec::new();
    let mut weak = 0;
    for item in file.items() {
        if let Some(mark) = withheld::by_key(&item.entry) {
            draft.notice(
                Code::Skipped,
                format!("Passed over {path}:{}, which has {mark}", item.line),
            );
            continue;
        }
        let theirs = match item.entry.kind() {
            // A rule has no score, and is as sure as an instinct that is ready to become one.
            Kind::Rule => Confidence::PROMOTABLE,
            _ => evidence::standing(&item.entry).confidence(draft.as_of()),
        };
        let confidence = policy.on_arrival(theirs);
        if confidence >= policy.import_floor {
            // The error says where, since the user did not type this text.
            admit::no_secret(draft, &file.original(item)).map_err(|error| {
                Diagnostic::new(Severity::Error, error.code(), error.to_string(), error.help())
                    .at(&path, item.line)
            })?;
            let mut arrival = arrive(item, confidence, format, &project);
            arrival.entry.last = Some(draft.at.today());
            arrivals.push(arrival);
        } else {
            weak += 1;
        }
    }
    Ok(Shipment { path, project, weak, arrivals })
}

fn open(import: &Import) -> Result<Document, Error> {
    let path = import.path.as_deref().unwrap_or(EXPORT);
    let bytes = import.content.clone().ok_or_else(|| {
        Error::invalid("a snapshot reads no files", "build the command with `Import::from_bytes`")
    })?;
    let file = Document::detect(path, bytes);
    if file.items().iter().any(|item| item.entry.kind() == Kind::Instinct) {
        return Ok(file);
    }
    let problem = file.diagnostics().iter().find(|found| found.severity == Severity::Error);
    if problem.is_none() {
        let lessons = Document::parse(Format::Outline.into(), path, file.to_bytes());
        if lessons.items().iter().any(|item| item.entry.text.len() >= SHORTEST_ADVICE) {
            return Ok(lessons);
        }
    }
    let fault = match problem {
        Some(problem) => return Err(problem.clone().into()),
        None if file.text().trim().is_empty() => "is empty",
        None => "holds no instincts",
    };
    let help = "name an export, a file of instincts, or a file of lessons or instructions";
    Err(Error::refused("no-instincts", format!("{path} {fault}"), help))
}

fn arrive(item: &Item, confidence: Confidence, format: Format, project: &str) -> Arrival {
    let mut entry = item.entry.clone();
    entry.format = format;
    entry.score = Some(match format.spec().machine {
        Some(Machine::Track) => Track::NEW.confidence(confidence).seen(0).into(),
        Some(Machine::Linear | Machine::Tally) | None => Linear::NEW.confidence(confidence).into(),
    });
    let details = entry.details_mut();
    details.source = None;
    details.reinforced = None;
    details.decision = None;
    // Here, a guard has only the force that its lesson earns here.
    for guard in &mut details.guards {
        guard.level = None;
    }
    details.fields.retain(|(key, _)| !filing::is_about_place(key));
    entry.note_import(project);
    Dialect::from(format).fit(&mut entry);
    let theirs = item.entry.details();
    // Filing gives a better name than the one that fitting derives.
    if theirs.id.is_none() {
        entry.details_mut().id = None;
    }
    let loses_body = theirs.body.is_some() && entry.details().body.is_none();
    Arrival { entry, confidence, own_id: theirs.id.clone(), line: item.line, loses_body }
}

/// Tells of a part of a file that could not be read, and so does not travel.
pub(super) fn unread(problem: &Diagnostic) -> Option<Notice> {
    if problem.severity != Severity::Error {
        return None;
    }
    Some(Notice::of_problem(problem, format!("Passed over {problem}; {}", problem.help)))
}
