//! New instincts and discoveries.

use std::cmp::Reverse;

use instinct_core::{
    Category, Entry, Event, Format, Id, Kind, Linear, Scope, Score,
    spec::{Clauses, GlobalFolder, Notes},
};
use instinct_md::internal::without_when;
use instinct_text::Verdict;

use super::{
    admit::{optional, required},
    evidence::{self, Sighting},
    filing, gotchas,
};
use crate::{
    model::{
        code::Code,
        command::{Log, Observe},
        error::Error,
        wording::Wording,
    },
    project::{
        draft::Draft,
        ledger::{Happening, Record},
        lesson,
    },
};

pub(crate) fn observe(draft: &mut Draft<'_>, observe: &Observe) -> Result<(), Error> {
    let can_be_global = format_for(draft, observe).spec().global_folder.is_some();
    let is_global = observe.global || (can_be_global && draft.project.layout.is_outside_project);
    observe_in(draft, observe, if is_global { Scope::Global } else { Scope::Project }, &[])
}

/// Observes in a scope that is settled. The instinct also gains those of `notes` that it lacks.
pub(super) fn observe_in(
    draft: &mut Draft<'_>,
    observe: &Observe,
    scope: Scope,
    notes: &[String],
) -> Result<(), Error> {
    let format = format_for(draft, observe);
    let is_global = scope == Scope::Global;
    let mut entry = Entry::new(format, required("text", &observe.text)?);
    entry.trigger = trigger(format, observe.when.as_deref());
    entry.reason = optional(observe.because.as_deref());
    entry.score = Some(first_score(format, observe, draft.wording())?);
    // A global instinct is for other projects too, so a rule of this one does not cover it.
    if !is_global && let Some(rule) = draft.covering_rule(&entry) {
        let rule = draft.lesson(rule);
        let (key, message) = (rule.key, format!("Already a rule in {}: {rule}", rule.path));
        draft.notice(Code::AlreadyRule, message);
        draft.report(key);
        return Ok(());
    }
    if let Some(found) = draft.covering_found(&entry) {
        // A found rule keeps no score, so the instinct is still recorded.
        let found = draft.lesson(found);
        let message = format!("{}:{} already says the same: {found}", found.path, found.line);
        draft.notice(Code::AlreadyCovered, message);
    }
    let files = evidence::cited(&observe.files);
    let known = if is_global {
        draft.global_copy(&entry)
    } else {
        draft.same(&lesson::statement(&entry), Kind::Instinct).first().copied()
    };
    let key = match known {
        Some(key) => {
            if draft.lesson(key).entry.reason.is_none() && entry.reason.is_some() {
                draft.update(key, |known| known.reason = entry.reason);
            }
            evidence::apply(draft, key, Event::Confirmed, &Sighting { note: None, files: &files })?;
            name_kept_category(draft, key, observe.category.as_deref());
            key
        }
        None => {
            require_clauses(&entry, draft.wording())?;
            entry.category = Some(category(draft, observe.category.as_deref()));
            entry.last = Some(draft.at.today());
            if let Some(id) = &observe.id {
                filing::check_id(draft, id, format, scope)?;
                entry.details_mut().id = Some(Id::named(id));
            }
            capture(draft, entry, scope, &files)?
        }
    };
    for note in notes {
        if !draft.lesson(key).entry.details().notes.contains(note) {
            draft.update(key, |entry| entry.details_mut().notes.push(note.clone()));
        }
    }
    if observe.endorsed {
        evidence::apply(draft, key, Event::Endorsed, &Sighting::default())?;
    }
    Ok(())
}

/// Observes for a caller who cannot be asked for a missing trigger or reason. If the project's
/// usual format needs them, the default one is used, which needs neither.
pub(crate) fn observe_as_it_is(draft: &mut Draft<'_>, mut lesson: Observe) -> Result<(), Error> {
    let is_bare = lesson.when.is_none() || lesson.because.is_none();
    if is_bare && !lesson.global && usual_format(draft).spec().clauses == Clauses::Required {
        lesson.format = Some(Kind::Instinct.default_format());
    }
    observe(draft, &lesson)
}

/// A trigger as it was given, less a first "when" where the format has its own.
pub(crate) fn trigger(format: Format, given: Option<&str>) -> Option<String> {
    let given = optional(given)?;
    match format.spec().clauses {
        Clauses::Required => Some(without_when(&given).into()),
        Clauses::Optional | Clauses::None => Some(given),
    }
}

fn require_clauses(entry: &Entry, wording: Wording) -> Result<(), Error> {
    if entry.format.spec().clauses != Clauses::Required {
        return Ok(());
    }
    let missing = match (&entry.trigger, &entry.reason) {
        (Some(_), Some(_)) => return Ok(()),
        (None, Some(_)) => wording.pick("`when`", "--when"),
        (Some(_), None) => wording.pick("`because`", "--because"),
        (None, None) => wording.pick("`when` and `because`", "--when and --because"),
    };
    let message =
        format!("a new {} lesson says when it applies, what to do, and why", entry.format);
    let otherwise = wording.pick("use the pipe format", "pass --format pipe");
    Err(Error::invalid(message, format!("add {missing}, or {otherwise}")))
}

fn capture(
    draft: &mut Draft<'_>,
    mut entry: Entry,
    scope: Scope,
    files: &[String],
) -> Result<usize, Error> {
    if entry.format.spec().notes == Notes::DatedLines {
        let place = files.first().map(|file| format!(" in `{file}`")).unwrap_or_default();
        entry.details_mut().notes.push(format!("{}: observed{place}", draft.at.today()));
        entry.details_mut().source = Some("session-observation".into());
    }
    let key = filing::add(draft, entry, scope)?;
    let record = Record { file: files.first().cloned(), ..draft.happening(Happening::Captured) };
    draft.record(key, record);
    let lesson = draft.lesson(key);
    let score = lesson.entry.score.map(|score| format!(" at {score}")).unwrap_or_default();
    draft.did(Code::Added, format!("Added {lesson}{score} to {}", lesson.path));
    draft.report(key);
    name_neighbours(draft, key);
    if let [_, more @ ..] = files
        && !more.is_empty()
    {
        evidence::apply(draft, key, Event::Confirmed, &Sighting { note: None, files: more })?;
    }
    Ok(key)
}

fn format_for(draft: &Draft<'_>, observe: &Observe) -> Format {
    match observe.format {
        Some(format) => format,
        // The format of global instincts is also the one in which an instinct has its own id.
        None if observe.global || observe.id.is_some() => GlobalFolder::Instincts.format(),
        None => usual_format(draft),
    }
}

/// The setting, else the format that holds most of the project's instincts. The first wins a tie.
fn usual_format(draft: &Draft<'_>) -> Format {
    if let Some(format) = draft.project.layout.settings.format {
        return format;
    }
    let count = |format: &Format| {
        draft.lessons().filter(|l| l.entry.format == *format && l.scope == Scope::Project).count()
    };
    let formats = Format::all_with(|spec| spec.kind == Kind::Instinct);
    formats.min_by_key(|format| Reverse(count(format))).unwrap_or(Kind::Instinct.default_format())
}

/// The score of a new instinct, unless the command asks for what its format cannot hold.
fn first_score(format: Format, observe: &Observe, wording: Wording) -> Result<Score, Error> {
    let spec = format.spec();
    let is_instinct = spec.kind == Kind::Instinct;
    if observe.confidence.is_some() && !(is_instinct && spec.takes_confidence) {
        let message =
            format!("a {format} instinct takes no confidence: its score comes from events");
        let help = wording.pick(
            "leave out the confidence, or mark it as endorsed if the user said so",
            "leave out --confidence, or pass --endorsed if the user said so",
        );
        return Err(Error::invalid(message, help));
    }
    let can_be_global = spec.global_folder == Some(GlobalFolder::Instincts);
    if (observe.id.is_some() && !spec.has_own_id) || (observe.global && !can_be_global) {
        let message = "only a front-matter instinct has an id of its own, or is global";
        let help = wording.pick("use the frontmatter format", "pass --format frontmatter");
        return Err(Error::invalid(message, help));
    }
    let Some(machine) = spec.machine else {
        let message = format!("the {format} format holds no instincts");
        return Err(Error::invalid(message, "use pipe, coach or frontmatter"));
    };
    let Some(confidence) = observe.confidence else { return Ok(machine.first_score()) };
    let help = "give a value from 0.3 to 0.9";
    Linear::starting_at(confidence)
        .map(Score::from)
        .ok_or_else(|| Error::invalid("a new instinct cannot start at that confidence", help))
}

/// The category of that name, spelled as the project already spells it.
pub(crate) fn category(draft: &Draft<'_>, name: Option<&str>) -> Category {
    let named = optional(name).map_or_else(Category::general, |name| Category::new(&name));
    let known =
        draft.lessons().find_map(|l| l.entry.category.as_ref().filter(|known| **known == named));
    known.cloned().unwrap_or(named)
}

/// A known lesson stays where it is, so a user who asked for another category is told.
pub(crate) fn name_kept_category(draft: &mut Draft<'_>, key: usize, asked: Option<&str>) {
    let kept = draft.lesson(key).entry.category.clone().unwrap_or_else(Category::general);
    if let Some(asked) = optional(asked).filter(|asked| Category::new(asked) != kept) {
        draft.notice(
            Code::CategoryKept,
            format!("It stays under {kept}, and was not moved to {asked}"),
        );
    }
}

/// Tells the user of the lessons that a new wording repeats, resembles or contradicts.
pub(crate) fn name_neighbours(draft: &mut Draft<'_>, key: usize) {
    const NAMED: usize = 5;
    let mut found = draft.like(&draft.lesson(key).statement());
    // An observation has named the found rule that covers it.
    let is_told = |other: usize, verdict| {
        verdict == Verdict::Same
            && draft.lesson(other).is_found()
            && draft.outcome.notices.iter().any(|notice| notice.is(Code::AlreadyCovered))
    };
    found.retain(|(other, verdict)| *other != key && !is_told(*other, *verdict));
    found.sort_by_key(|(_, verdict)| *verdict == Verdict::Similar);
    let is_open = |(other, _): &(usize, Verdict)| !draft.both_hold([key, *other]);
    let named: Vec<_> = found.into_iter().filter(is_open).take(NAMED).collect();
    for (other, verdict) in named {
        let (lesson, other) = (draft.lesson(key), draft.lesson(other));
        let (code, relation, cure) = lesson.relation(&other, verdict, draft.wording());
        draft.notice(code, format!("It {relation}: {cure}"));
    }
}

pub(crate) fn log(draft: &mut Draft<'_>, log: &Log) -> Result<(), Error> {
    let mut entry = Entry::new(Kind::Discovery.default_format(), required("title", &log.title)?);
    entry.category = Some(log.kind.into());
    entry.last = Some(draft.at.today());
    let details = entry.details_mut();
    details.body.clone_from(&log.body);
    details.files.clone_from(&log.files);
    details.resolution.clone_from(&log.resolution);
    let home = draft.home(entry.format);
    home.dialect.fit(&mut entry);
    if let Some(key) = draft.keys(|known| *known.entry == entry).pop() {
        draft.notice(Code::Repeat, format!("Already logged today: {}", draft.lesson(key)));
        draft.report(key);
        return Ok(());
    }
    let key = draft.add(home, entry);
    let lesson = draft.lesson(key);
    draft.did(Code::Logged, format!("Logged {lesson} in {}", lesson.path));
    draft.report(key);
    let recurring = gotchas::candidates(draft.lessons(), &draft.ledger, &draft.policy());
    if let Some(times) =
        recurring.iter().find(|group| group.iter().any(|l| l.key == key)).map(Vec::len)
    {
        let id = draft.lesson(key).entry.id();
        let promote =
            draft.wording().pick(format!("promoting {id}"), format!("`instinct promote {id}`"));
        let message = format!("This gotcha has come up {times} times: {promote} makes it a rule");
        draft.notice(Code::PromotionCandidate, message);
    }
    Ok(())
}
