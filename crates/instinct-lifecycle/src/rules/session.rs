//! Counting sessions.

use crate::{model::code::Code, project::draft::Draft};

pub(crate) fn start(draft: &mut Draft<'_>) {
    if draft.ledger.to_mut().start_session(draft.at.today(), draft.at.session.as_ref()) {
        draft.did(Code::SessionStarted, "Started a session".into());
    } else {
        draft.notice(Code::Repeat, "This session has already started, and counts once".into());
    }
}
