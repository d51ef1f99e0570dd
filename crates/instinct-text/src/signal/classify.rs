//! Decides which sentences are remarks, and of what kind.

use super::{
    Remark, SignalKind,
    advice::{after_openers, after_rebuff},
    phrases::Role,
    prose::Sentence,
};

/// A line of so many bytes that stops in mid-sentence was wrapped there.
const WRAPPED_LINE: usize = 60;
/// How far back a "don't do that" may reach.
const MAX_SENTENCES: usize = 8;

/// What the sentences so far make of those that follow.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Talk,
    /// After a request, a "never" mostly describes the thing to build.
    Task,
    /// What follows "the log says:" is not the user's own instruction.
    Material,
}

pub(super) fn remarks(sentences: &[Sentence<'_>]) -> Vec<Remark> {
    let mut remarks: Vec<Remark> = Vec::new();
    let mut setting = Setting::Talk;
    // Where the last remark began, and the first sentence after it.
    let mut taken = 0..0;
    for (at, Sentence { folded, .. }) in sentences.iter().enumerate() {
        if at < taken.end {
            continue;
        }
        // In "No. Use the replica." the second sentence finishes the first.
        let next = sentences
            .get(at + 1)
            .filter(|next| is_only_lead_in(folded) && !next.folded.ends_with('?'));
        let finished = next.and_then(|next| kind_of(&format!("{folded} {}", next.folded), setting));
        let Some(kind) = finished.or_else(|| kind_of(folded, setting)) else {
            if folded.ends_with(':') {
                setting = Setting::Material;
            } else if setting == Setting::Talk
                && at + 1 < sentences.len()
                && Role::Task.is_in(after_openers(folded, &[Role::Filler]))
            {
                setting = Setting::Task;
            }
            continue;
        };
        let mut start = at;
        if at > 0 && (is_elliptical(folded) || runs_on(&sentences[at - 1], &sentences[at])) {
            start = at - 1;
            if start < taken.end {
                start = taken.start.max(at.saturating_sub(MAX_SENTENCES));
                remarks.pop();
            }
        }
        let last = at + usize::from(finished.is_some());
        let sequels = sentences[last..].windows(2).take_while(|pair| continues(&pair[0], &pair[1]));
        taken = start..last + 1 + sequels.count();
        let said: Vec<_> = sentences[taken.clone()].iter().map(|sentence| sentence.text).collect();
        remarks.push(Remark { kind, said: said.join(" "), line: sentences[start].line });
    }
    remarks
}

fn is_elliptical(folded: &str) -> bool {
    Role::Elliptical.is_in(after_openers(folded, &[Role::Filler, Role::Rebuff]))
}

fn continues(first: &Sentence<'_>, second: &Sentence<'_>) -> bool {
    runs_on(first, second) || second.line <= first.line + 1 && Role::Sequel.is_in(&second.folded)
}

/// Whether the two are one sentence with a line break in it.
fn runs_on(first: &Sentence<'_>, second: &Sentence<'_>) -> bool {
    let is_wrapped =
        first.text.len() >= WRAPPED_LINE && second.text.starts_with(char::is_lowercase);
    second.line == first.line + 1
        && !second.is_item
        && !first.folded.ends_with(['.', '!', '?', ':'])
        && (is_wrapped || first.folded.ends_with(',') || Role::Unfinished.is_in(&first.folded))
}

fn is_only_lead_in(folded: &str) -> bool {
    after_openers(folded, &[Role::Filler, Role::Rebuff, Role::Reproach, Role::Praise]).is_empty()
}

fn kind_of(folded: &str, setting: Setting) -> Option<SignalKind> {
    let whole = after_openers(folded, &[Role::Filler]);
    let rebuffed = after_rebuff(whole);
    let said = after_openers(rebuffed.unwrap_or(whole), &[Role::Filler]);
    let opens_with_reproach = Role::Reproach.after(said).is_some();
    let is_reproach = opens_with_reproach || Role::Correction.is_in(said);
    let is_edge_case = Role::EdgeCase.is_in(said);
    let is_success =
        Role::Praise.after(said).is_some() && is_only_lead_in(said) || Role::Success.is_in(said);
    let (is_ban, is_preference) = (Role::Ban.is_in(said), Role::Preference.is_in(said));
    // Most sentences have none of these, and need not be searched for what would undo one.
    if !(is_reproach || is_edge_case || is_success || is_ban || is_preference || rebuffed.is_some())
    {
        return None;
    }
    if rebuffed.is_none() && !opens_with_reproach && Role::Hearsay.is_in(said) {
        return None;
    }
    let is_harmless = Role::Harmless.is_in(said);
    let asks = said.ends_with('?') || Role::Question.is_in(said);
    if is_reproach && !is_harmless && (!asks || opens_with_reproach) {
        return Some(SignalKind::Correction);
    }
    if is_edge_case && !is_harmless {
        return Some(SignalKind::EdgeCase);
    }
    if asks {
        return None;
    }
    if is_success {
        return Some(SignalKind::Success);
    }
    if is_harmless {
        return None;
    }
    let is_task = match setting {
        Setting::Talk => Role::Task.is_in(said) && !Role::Standing.is_in(said),
        Setting::Task => !(Role::Standing.is_in(said) && Role::Conduct.is_in(said)),
        Setting::Material => true,
    };
    if rebuffed.is_some() && (is_ban || Role::Directive.is_in(said)) {
        Some(SignalKind::Correction)
    } else if is_preference {
        Some(SignalKind::Preference)
    } else {
        (is_ban && !is_task).then_some(SignalKind::Correction)
    }
}
