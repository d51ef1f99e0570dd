//! Decides which sentences are remarks, and of what kind.

use super::{
    Remark, SignalKind,
    advice::{after_openers, after_rebuff},
    phrases::Role,
    prose::Sentence,
};

pub(super) fn remarks(sentences: &[Sentence<'_>]) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut in_task = false;
    let mut sentences = sentences.iter().peekable();
    while let Some(Sentence { text, folded, line }) = sentences.next() {
        // In "No. Use the replica." the second sentence finishes the first.
        if is_only_lead_in(folded)
            && let Some(next) = sentences.peek()
            && let Some(kind) = kind_of(&format!("{folded} {}", next.folded), in_task)
            && !next.folded.ends_with('?')
        {
            remarks.push(Remark { kind, said: format!("{text} {}", next.text), line: *line });
            sentences.next();
        } else if let Some(kind) = kind_of(folded, in_task) {
            remarks.push(Remark { kind, said: text.to_string(), line: *line });
        } else {
            // What follows "the log says:" or a request is material for the task.
            in_task |=
                folded.ends_with(':') || Role::Task.is_in(after_openers(folded, &[Role::Filler]));
        }
    }
    remarks
}

fn is_only_lead_in(folded: &str) -> bool {
    after_openers(folded, &[Role::Filler, Role::Rebuff, Role::Reproach, Role::Praise]).is_empty()
}

fn kind_of(folded: &str, in_task: bool) -> Option<SignalKind> {
    let whole = after_openers(folded, &[Role::Filler]);
    let rebuffed = after_rebuff(whole);
    let said = after_openers(rebuffed.unwrap_or(whole), &[Role::Filler]);
    if rebuffed.is_none() && Role::Reproach.after(said).is_none() && Role::Hearsay.is_in(said) {
        return None;
    }
    let is_harmless = Role::Harmless.is_in(said);
    let asks = said.ends_with('?') || Role::Question.is_in(said);
    let is_reproach = Role::Reproach.after(said).is_some() || Role::Correction.is_in(said);
    if is_reproach && !is_harmless && (!asks || Role::Reproach.after(said).is_some()) {
        return Some(SignalKind::Correction);
    }
    if Role::EdgeCase.is_in(said) && !is_harmless {
        return Some(SignalKind::EdgeCase);
    }
    if asks {
        return None;
    }
    let is_praise = Role::Praise.after(said).is_some() && is_only_lead_in(said);
    if is_praise || Role::Success.is_in(said) {
        return Some(SignalKind::Success);
    }
    if is_harmless {
        return None;
    }
    let is_task = in_task || Role::Task.is_in(said);
    let is_ban = Role::Ban.is_in(said);
    if rebuffed.is_some() && (is_ban || Role::Directive.is_in(said)) {
        Some(SignalKind::Correction)
    } else if Role::Preference.is_in(said) {
        Some(SignalKind::Preference)
    } else {
        (is_ban && !is_task).then_some(SignalKind::Correction)
    }
}
