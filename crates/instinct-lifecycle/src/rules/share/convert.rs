//! An instinct changes its format, and with it its machine. It reads the same on that day.

use instinct_core::{
    Activity, AsOf, Confidence, Entry, Format, Kind, Linear, Scope, Score, Standing, Tally, Track,
    spec::{Clauses, Machine},
};

use crate::{
    model::{code::Code, command::Convert, error::Error},
    project::{
        draft::Draft,
        ledger::{Happening, Record},
        select::Wanted,
    },
    rules::{capture, evidence, filing, reword},
};

pub(crate) fn convert(draft: &mut Draft<'_>, convert: &Convert) -> Result<(), Error> {
    let to = convert.to;
    if to.kind() != Kind::Instinct {
        let promote = draft.wording().pick("promotion", "`instinct promote`");
        let help = format!("use pipe, coach or frontmatter; {promote} makes a rule");
        return Err(Error::invalid(format!("the {to} format holds no instincts"), help));
    }
    match (&convert.lesson, convert.all) {
        (Some(reference), false) => {
            let key = draft.select(reference, Wanted::INSTINCT)?;
            let lesson = draft.lesson(key);
            if lesson.entry.format == to {
                draft.notice(Code::Unchanged, format!("{lesson} is in the {to} format already"));
                draft.report(key);
                return Ok(());
            }
            check(draft, key, to)?;
            move_to(draft, key, to)
        }
        (None, true) => {
            let keys = draft.keys(|l| {
                l.is(Kind::Instinct) && l.scope == Scope::Project && l.entry.format != to
            });
            for key in keys {
                match check(draft, key, to) {
                    Ok(()) => move_to(draft, key, to)?,
                    Err(why) => draft.notice(Code::NotConverted, format!("{why}: {}", why.help())),
                }
            }
            Ok(())
        }
        _ => {
            let help = draft.wording().pick("name one, or ask for all", "give a REF or --all");
            Err(Error::invalid("convert takes one instinct, or all", help))
        }
    }
}

fn check(draft: &Draft<'_>, key: usize, to: Format) -> Result<(), Error> {
    let lesson = draft.lesson(key);
    let (why, help) = if lesson.scope != Scope::Project {
        ("is global, and other projects would lose it", "only front matter can be global")
    } else if !draft.is_writable(key) {
        (
            "is in a file that cannot be written to",
            draft.wording().pick("a check says why", "`instinct check` says why"),
        )
    } else if to.spec().clauses == Clauses::Required
        && (lesson.entry.trigger.is_none() || lesson.entry.reason.is_none())
    {
        let help = draft.wording().pick(
            "rewrite it with a trigger and a reason",
            "add them with `instinct rewrite REF TEXT --when ... --because ...`",
        );
        ("does not say both when and why, as a coach lesson must", help)
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("{lesson} {why}"), help))
}

fn move_to(draft: &mut Draft<'_>, key: usize, to: Format) -> Result<(), Error> {
    let twins = draft.same(&draft.lesson(key).statement(), Kind::Instinct);
    let is_there = |twin: &usize| {
        let twin = draft.lesson(*twin);
        twin.entry.format == to && twin.scope == Scope::Project
    };
    if let Some(twin) = twins.into_iter().find(is_there) {
        return reword::absorb(draft, twin, key);
    }
    let old = draft.lesson(key).entry.clone();
    let old_stance = draft.view(draft.lesson(key)).stance;
    let activity = draft.activity(key);
    let mut entry = old.clone();
    entry.format = to;
    entry.details_mut().fields.retain(|(key, _)| !filing::is_about_place(key));
    entry.trigger = capture::trigger(to, old.trigger.as_deref());
    if old.score.is_some() || to.spec().machine == Some(Machine::Tally) {
        entry.set_standing(rescored(draft, &old, old.confirmations(&activity), to));
    }
    draft.archive(key, &format!("converted to {to}"))?;
    let key = filing::add(draft, entry, Scope::Project)?;
    let was = Some(old.id()).filter(|id| *id != draft.lesson(key).entry.id());
    let renamed = was.as_ref().map(|id| format!(" (was {id})")).unwrap_or_default();
    let record = Record {
        was,
        // The new score holds confirmations alone, or one capture beside them.
        captures: if activity.merged_captures > 0 { Some(0) } else { None },
        note: Some(format!("from {} to {to}", old.format)),
        ..draft.happening(Happening::Converted)
    };
    draft.record(key, record);
    draft.report(key);
    let lesson = draft.lesson(key);
    let named = lesson.to_string();
    let lost = lost(&old, &activity, lesson.entry, draft.as_of());
    let new_stance = draft.view(lesson).stance;
    draft.did(Code::Converted, format!("Converted {named}{renamed} to {to}, in {}", lesson.path));
    if !lost.is_empty() {
        let lost = lost.join(", ");
        let message = format!("As {to}, {named} does not keep its {lost}; the archive does");
        draft.notice(Code::NotHeld, message);
    }
    if let Some((was, is)) = old_stance.zip(new_stance)
        && was != is
    {
        draft.notice(Code::StanceChanged, format!("The stance of {named} goes from {was} to {is}"));
    }
    Ok(())
}

fn rescored(draft: &Draft<'_>, entry: &Entry, confirmations: u32, to: Format) -> Standing {
    let today = draft.as_of();
    let standing = evidence::standing(entry);
    let confidence = standing.confidence(today);
    let (_, against) = standing.score.counts();
    let setback = standing.score.is_set_back();
    let score: Score = match to.spec().machine {
        Some(Machine::Track) => Track::NEW
            .confidence(confidence)
            .seen(entry.sightings())
            .against(against)
            .streak(setback.into())
            .into(),
        Some(Machine::Tally) => tally(confidence, against).into(),
        Some(Machine::Linear) | None => Linear::NEW
            .confidence(confidence)
            .confirmed(confirmations)
            .contradicted(against)
            .setback(setback)
            .into(),
    };
    // The old date stays only if it brings no decay, since the confidence is already as of today.
    let dated = entry
        .last
        .filter(|last| Standing::new(score, Some(*last)).confidence(today) == score.written());
    Standing::new(score, dated.or(Some(draft.at.today())))
}

/// The tally that stands for a confidence, rounding down. It shows no violation that never was.
fn tally(confidence: Confidence, against: u32) -> Tally {
    let ahead = |confirmed| Tally::NEW.confirmed(confirmed);
    let nearest = (0..=3).map(ahead).rfind(|tally| tally.confidence() <= confidence);
    nearest.unwrap_or(Tally::NEW.violated(against.min(1)))
}

/// The parts of `old` that `new` has no place for.
fn lost(old: &Entry, activity: &Activity, new: &Entry, today: AsOf) -> Vec<&'static str> {
    let (had, has) = (old.details(), new.details());
    let counts = |entry: &Entry, activity: &Activity| {
        (entry.confirmations(activity), evidence::standing(entry).score.counts().1)
    };
    let keys = |entry: &Entry| {
        entry.details().fields.iter().filter(|(key, _)| !filing::is_about_place(key)).count()
    };
    let parts = [
        ("exact confidence", old.score.is_some() && old.confidence(today) != new.confidence(today)),
        ("counts", counts(old, activity) != counts(new, &Activity::default())),
        ("date", old.last.is_some() && old.last != new.last),
        ("cap", matches!(old.score, Some(Score::Track(Track { cap: Some(_), .. })))),
        ("id", had.id.is_some() && had.id != has.id),
        ("line breaks", old.text.contains('\n') && !new.text.contains('\n')),
        ("body", had.body.is_some() && has.body.is_none()),
        ("source", had.source.is_some() && has.source.is_none()),
        ("NOTE", had.decision.is_some() && has.decision.is_none()),
        ("tags", had.tags.len() > has.tags.len()),
        ("other keys", keys(old) > keys(new)),
    ];
    parts.into_iter().filter(|(_, is_lost)| *is_lost).map(|(part, _)| part).collect()
}
