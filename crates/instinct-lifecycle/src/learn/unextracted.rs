//! What today's note has learned that no lesson says yet.

use instinct_core::{Entry, Kind};

use super::{file, note_signals::signals_in_daily_note};
use crate::{
    model::code::Code,
    project::{draft::Draft, layout::DAILY_NOTES, lesson},
};

const NAMED: usize = 5;

/// Tells a debrief of the first few, after its own commands have added their lessons.
pub(crate) fn name(draft: &mut Draft<'_>) {
    let path = format!("{DAILY_NOTES}/{}.md", draft.at.today());
    let note = file::text(draft.project, &path).unwrap_or_default();
    let signals =
        signals_in_daily_note(&path, &note).into_iter().filter(|signal| signal.reach.lasts());
    let open: Vec<_> =
        signals.filter(|signal| !is_kept(draft, &signal.quote)).take(NAMED).collect();
    for signal in open {
        let message =
            format!("Worth extracting, from {path}:{}: \"{}\"", signal.line, signal.quote);
        draft.notice(Code::WorthExtracting, message);
    }
}

fn is_kept(draft: &mut Draft<'_>, words: &str) -> bool {
    let entry = Entry::new(Kind::Rule.default_format(), words);
    draft.covering_rule(&entry).is_some()
        || draft.covering_found(&entry).is_some()
        || !draft.same(&lesson::statement(&entry), Kind::Instinct).is_empty()
}
