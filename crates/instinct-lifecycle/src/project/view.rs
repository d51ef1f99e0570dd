//! How a lesson looks to callers.

use instinct_core::{AsOf, Score};

use super::{ledger::Ledger, lesson::Lesson, sources::Origin};
use crate::model::view::EntryView;

pub(crate) fn view(
    lesson: Lesson<'_>,
    ledger: &Ledger,
    origin: Option<&Origin>,
    today: AsOf,
) -> EntryView {
    let Lesson { entry, path, line, scope, .. } = lesson;
    let id = entry.id();
    let activity = entry.score.map(|_| ledger.activity(&id, entry)).unwrap_or_default();
    let (held, failed) = entry.score.map(Score::counts).unzip();
    let (seen, against, confirmed, violated) = match entry.score {
        Some(Score::Track(_)) => (held, failed, None, None),
        Some(Score::Tally(_)) => (None, None, held, failed),
        _ => (None, failed, held, None),
    };
    let repeats = entry.details().repeats;
    EntryView {
        id,
        kind: entry.kind(),
        format: entry.format,
        scope,
        text: entry.text.clone(),
        trigger: entry.trigger.clone(),
        reason: entry.reason.clone(),
        category: entry.category.clone(),
        confidence: entry.confidence(today),
        stance: entry.stance(today, &activity),
        status: entry.status(today, &activity),
        seen,
        against,
        confirmed,
        violated,
        corrected: (repeats > 0).then(|| repeats.saturating_add(1)),
        outdated: super::lesson::outdated(entry),
        last: entry.last,
        path: path.into(),
        line,
        applies_to: origin.map(Origin::applies_to).unwrap_or_default().into(),
        guards: entry.details().guards.clone(),
    }
}
