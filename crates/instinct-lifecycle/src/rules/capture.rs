//! New instincts and discoveries.

use instinct_core::{Category, Entry, Event, Format, Id, Kind, Linear, Scope, Score, Tally, Track};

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
    },
    project::{
        draft::Draft,
        ledger::{Happening, Record},
        lesson,
    },
};
use instinct_text::Verdict;

pub(crate) fn observe(draft: &mut Draft<'_>, observe: &Observe) -> Result<(), Error> {
    let own_file = (observe.global || observe.id.is_some()).then_some(Format::Frontmatter);
    let format = observe.format.or(own_file).unwrap_or_else(|| usual_format(draft));
    let is_global =
        observe.global || (format == Format::Frontmatter && draft.project.layout.is_loose);
    let scope = if is_global { Scope::Global } else { Scope::Project };
    let mut entry = Entry::new(format, required("text", &observe.text)?);
    entry.trigger = trigger(format, observe.when.as_deref());
    entry.reason = optional(observe.because.as_deref());
    entry.score = Some(first_score(format, observe)?);
    // A rule of this project says nothing to the others.
    if let Some(rule) = draft.covering_rule(&entry).filter(|_| !is_global) {
        let rule = draft.lesson(rule);
        let (key, message) = (rule.key, format!("Already a rule in {}: {rule}", rule.path));
        draft.notice(Code::AlreadyRule, message);
        draft.report(key);
        return Ok(());
    }
    if let Some(path) = draft.covering_instructions(&entry) {
        // Prose has no score, so evidence for it still has nowhere else to go.
        draft.notice(Code::AlreadyCovered, format!("{path} already says the same"));
    }
    let files = evidence::cited(&observe.files);
    let known = match is_global {
        true => draft.global_copy(&entry),
        false => draft.same(&lesson::statement(&entry), Kind::Instinct).first().copied(),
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
            require_clauses(&entry)?;
            entry.category = Some(category(draft, observe.category.as_deref()));
            entry.last = Some(draft.at.today());
            if let Some(id) = &observe.id {
                filing::check_id(draft, id, scope)?;
                entry.details_mut().id = Some(Id::named(id));
            }
            capture(draft, entry, scope, &files)?
        }
    };
    if observe.endorsed {
        evidence::apply(draft, key, Event::Endorsed, &Sighting::default())?;
    }
    Ok(())
}

/// Observes for a caller who cannot add the trigger and reason that a coach lesson needs. Without
/// them it is a pipe instinct, which needs neither.
pub(crate) fn observe_as_it_is(draft: &mut Draft<'_>, mut lesson: Observe) -> Result<(), Error> {
    let is_bare = lesson.when.is_none() || lesson.because.is_none();
    if is_bare && !lesson.global && usual_format(draft) == Format::Coach {
        lesson.format = Some(Format::Pipe);
    }
    observe(draft, &lesson)
}

/// A trigger as it was given, less a first "when" where the format has its own.
pub(crate) fn trigger(format: Format, given: Option<&str>) -> Option<String> {
    let given = optional(given)?;
    Some(if format == Format::Coach {
        instinct_md::internal::without_when(&given).into()
    } else {
        given
    })
}

fn require_clauses(entry: &Entry) -> Result<(), Error> {
    let missing = match (&entry.trigger, &entry.reason) {
        _ if entry.format != Format::Coach => return Ok(()),
        (Some(_), Some(_)) => return Ok(()),
        (None, Some(_)) => "--when",
        (Some(_), None) => "--because",
        (None, None) => "--when and --because",
    };
    let message = "a new coach lesson says when it applies, what to do, and why";
    Err(Error::invalid(message, format!("add {missing}, or pass --format pipe")))
}

fn capture(
    draft: &mut Draft<'_>,
    mut entry: Entry,
    scope: Scope,
    files: &[String],
) -> Result<usize, Error> {
    if entry.format == Format::Frontmatter {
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

/// The setting, else the format that holds most of the project's instincts, else pipe.
fn usual_format(draft: &Draft<'_>) -> Format {
    let held = |format: &Format| {
        draft.lessons().filter(|l| l.entry.format == *format && l.scope == Scope::Project).count()
    };
    let most = || [Format::Frontmatter, Format::Coach, Format::Pipe].into_iter().max_by_key(held);
    draft.project.layout.settings.format.or_else(most).unwrap_or(Format::Pipe)
}

fn first_score(format: Format, observe: &Observe) -> Result<Score, Error> {
    if format == Format::Frontmatter {
        let first = observe.confidence.map_or(Some(Linear::NEW), Linear::starting_at);
        let help = "give a value from 0.3 to 0.9";
        return first
            .map(Score::from)
            .ok_or_else(|| Error::invalid("a new instinct cannot start at that confidence", help));
    }
    if observe.confidence.is_some() {
        let message =
            format!("a {format} instinct takes no confidence: its score comes from events");
        return Err(Error::invalid(
            message,
            "leave out --confidence, or pass --endorsed if the user said so",
        ));
    }
    if observe.id.is_some() || observe.global {
        let message = "only a front-matter instinct has an id of its own, or is global";
        return Err(Error::invalid(message, "pass --format frontmatter"));
    }
    match format {
        Format::Pipe => Ok(Track::NEW.into()),
        Format::Coach => Ok(Tally::NEW.into()),
        _ => Err(Error::invalid(
            format!("the {format} format holds no instincts"),
            "use pipe, coach or frontmatter",
        )),
    }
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
    found.retain(|(other, _)| *other != key);
    found.sort_by_key(|(_, verdict)| *verdict == Verdict::Similar);
    for (other, verdict) in found.into_iter().take(NAMED) {
        let (lesson, other) = (draft.lesson(key), draft.lesson(other));
        let (code, relation, cure) = lesson.relation(&other, verdict);
        draft.notice(code, format!("It {relation}: {cure}"));
    }
}

pub(crate) fn log(draft: &mut Draft<'_>, log: &Log) -> Result<(), Error> {
    let mut entry = Entry::new(Format::Log, required("title", &log.title)?);
    (entry.category, entry.last) = (Some(log.kind.into()), Some(draft.at.today()));
    let details = entry.details_mut();
    details.body.clone_from(&log.body);
    details.files.clone_from(&log.files);
    details.resolution.clone_from(&log.resolution);
    let home = draft.home(Format::Log);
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
    let recurring = gotchas::candidates(draft.lessons(), &draft.ledger);
    if let Some(times) =
        recurring.iter().find(|group| group.iter().any(|l| l.key == key)).map(Vec::len)
    {
        let id = draft.lesson(key).entry.id();
        let message = format!(
            "This gotcha has come up {times} times: `instinct promote {id}` makes it a rule"
        );
        draft.notice(Code::PromotionCandidate, message);
    }
    Ok(())
}
