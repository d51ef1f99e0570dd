//! A project's instincts, as another project can use them.

use instinct_core::{AsOf, Confidence, Entry, Format, Guard, Kind, Scope, Track};
use instinct_md::{Document, Revision, internal::one_line};
use instinct_text::secrets;

use super::{
    EXPORT, arrival, header,
    strip::{confuses, portable},
};
use crate::{
    model::{
        at::At,
        code::Code,
        command::Export,
        error::Error,
        kinds::Kinds,
        outcome::{Notice, Outcome},
        wording::plural,
    },
    project::{Project, draft::Draft},
};

/// The export of this project, as the outcome's `text`, with no file written. The instincts that
/// go are its `entries`, and the others are `left_behind`.
pub(crate) fn export(project: &Project, export: &Export, at: &At) -> Result<Outcome, Error> {
    let draft = Draft::open(project, Kinds::INSTINCTS, at)?;
    let min = export.min.unwrap_or(draft.policy().export_at);
    let mut outcome = Outcome::default();
    let mut revision = Revision::default();
    let mut weak = 0;
    for lesson in draft.lessons().filter(|l| l.is(Kind::Instinct) && l.scope == Scope::Project) {
        let Some(copy) = portable_copy(lesson.entry, min, draft.as_of()) else {
            weak += 1;
            outcome.left_behind.push(draft.view(lesson));
            continue;
        };
        let secret = clauses(&copy).find_map(|text| secrets::find(text).first().map(|s| s.kind));
        if let Some(kind) = secret
            && !at.allow_secret
        {
            let message = format!("{} stays behind: it holds {kind}", lesson.entry.id());
            outcome.notices.push(Notice::new(Code::Secret, message));
            outcome.left_behind.push(draft.view(lesson));
            continue;
        }
        if confuses([&lesson.entry.text].into_iter().chain(&lesson.entry.trigger)) {
            let message =
                format!("{lesson} stays behind: it tells apart places that only this project has");
            outcome.notices.push(Notice::new(Code::TooLocal, message));
            outcome.left_behind.push(draft.view(lesson));
            continue;
        }
        if !clauses(&copy).cloned().eq(clauses(lesson.entry).map(|c| one_line(c))) {
            let shown = clauses(&copy).cloned().collect::<Vec<_>>().join(" | ");
            let message = format!("{} goes without its paths and URLs: {shown}", lesson.entry.id());
            outcome.notices.push(Notice::new(Code::Stripped, message));
        }
        outcome.entries.push(draft.view(lesson));
        revision.add(copy);
    }
    if weak > 0 {
        let setting = draft.wording().pick("the export's minimum", "--min");
        let message =
            format!("Left behind {} below {min}; {setting} sets that", plural(weak, "instinct"));
        outcome.notices.push(Notice::new(Code::LeftBehind, message));
    }
    outcome.notices.extend(project.diagnostics().iter().filter_map(arrival::unread));
    let header = header::write(&project.layout.identity.name, at.today());
    let file = Document::parse(Format::Pipe.into(), EXPORT, header.into()).revise(&revision)?;
    outcome.text = Some(file.text().into());
    Ok(outcome)
}

fn clauses(entry: &Entry) -> impl Iterator<Item = &String> {
    [&entry.text].into_iter().chain(&entry.trigger).chain(&entry.reason)
}

/// A guard of a command, without its level. One that names files means nothing elsewhere.
fn portable_guard(guard: &Guard) -> Option<Guard> {
    let is_local = |(_, text): (_, &str)| portable(text) != text || !secrets::find(text).is_empty();
    if guard.path.is_some() || guard.content.is_some() || guard.parts().any(is_local) {
        return None;
    }
    let mut copy = guard.clone();
    copy.level = None;
    Some(copy)
}

/// The lesson and its present confidence, without its notes, sources and unknown fields.
fn portable_copy(entry: &Entry, min: Confidence, today: AsOf) -> Option<Entry> {
    let confidence = entry.confidence(today).filter(|confidence| *confidence >= min)?;
    let clause = |text: &Option<String>| text.as_deref().map(portable).filter(|t| !t.is_empty());
    let text = Some(portable(&entry.text)).filter(|text| !text.is_empty());
    let mut copy = Entry::new(Format::Pipe, text.unwrap_or_else(|| "the relevant file".into()));
    copy.trigger = clause(&entry.trigger);
    // A lesson stands without its reason, which is better left out than garbled.
    if !confuses(clauses(entry)) {
        copy.reason = clause(&entry.reason);
    }
    copy.category = entry.category.clone();
    copy.last = entry.last;
    copy.details_mut().guards = entry.details().guards.iter().filter_map(portable_guard).collect();
    let seen = entry.sightings();
    copy.score = Some(Track::NEW.confidence(confidence).seen(seen).into());
    Some(copy)
}
