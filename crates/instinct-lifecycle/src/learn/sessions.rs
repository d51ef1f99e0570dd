//! A line for each debrief, in a project that keeps `sessions.md`.

use instinct_md::{Dialect, internal::with_note};

use super::{config::Config, file};
use crate::{
    model::outcome::Notice,
    project::{draft::Draft, layout::Place},
};

const PATH: &str = crate::project::layout::SESSIONS;

/// The line is a side effect of the debrief, so a problem with it is a notice and never an error.
pub(crate) fn append(draft: &mut Draft<'_>, summary: &str) {
    let place = Place::project(PATH, Dialect::Prose);
    let Some(text) = draft.text(&place) else { return };
    let is_wanted = Config::read(draft.project).is_ok_and(|config| config.enabled);
    if is_wanted && file::text(draft.project, PATH).is_ok() {
        let title = format!("Session: {}", draft.at.today());
        match with_note(&text, &title, summary) {
            Ok(text) => draft.write(place, text),
            Err(problem) => {
                let message =
                    format!("Left the summary out of {PATH}:{}: {}", problem.line, problem.message);
                draft.outcome.notices.push(Notice::of_problem(&problem, message));
            }
        }
    }
}
