//! A line for each debrief, in a project that keeps `sessions.md`.

use instinct_md::Dialect;

use super::{config::Config, file};
use crate::model::outcome::Notice;
use crate::project::{draft::Draft, layout::Place};

const PATH: &str = ".claude/memory/sessions.md";

/// Nobody asked for this, so nothing that is wrong with it may stop the debrief.
pub(crate) fn append(draft: &mut Draft<'_>, summary: &str) {
    let place = Place::project(PATH, Dialect::Prose);
    let Some(text) = draft.text(&place) else { return };
    let is_wanted = Config::read(draft.project).is_ok_and(|config| config.enabled);
    if is_wanted && file::text(draft.project, PATH).is_ok() {
        let title = format!("Session: {}", draft.at.today());
        match instinct_md::internal::with_note(&text, &title, summary) {
            Ok(text) => draft.write(place, text),
            Err(problem) => {
                let message =
                    format!("Left the summary out of {PATH}:{}: {}", problem.line, problem.message);
                draft.outcome.notices.push(Notice::of_problem(&problem, message));
            }
        }
    }
}
