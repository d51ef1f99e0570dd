//! A lesson that holds in several projects may be made global, but only on request.

use foldhash::HashMap;
use instinct_core::{
    Activity, Confidence, Entry, Id, Kind, Linear, Policy, Scope, Standing, spec::GlobalFolder,
};
use instinct_text::{Index, Verdict};

use super::{admit::optional, evidence, filing};
use crate::{
    model::{
        code::Code,
        command::{Promote, Ref},
        error::Error,
        wording::plural,
    },
    project::{
        draft::Draft,
        identity::{Identity, Peer},
        ledger::{Happening, Record},
        lesson::{self, Lesson},
        select::Wanted,
    },
};

/// The instincts of other projects that count as evidence, each with its project's id.
#[derive(Default)]
struct Witnesses<'a> {
    copies: Vec<(&'a str, &'a Entry)>,
    by_text: Index,
    by_id: HashMap<&'a Id, Vec<usize>>,
}

/// A copy that was imported and never confirmed only repeats where it came from.
fn is_evidence(entry: &Entry, activity: &Activity) -> bool {
    entry.imported_from().next().is_none() || entry.was_confirmed(activity)
}

impl<'a> Witnesses<'a> {
    fn new(peers: &'a [Peer], own: &Identity) -> Self {
        let mut witnesses = Self::default();
        for peer in peers {
            let Peer::Read { project, instincts } = peer else { continue };
            let Some(id) = project.id() else { continue };
            // Work trees and clones of one repository are one project.
            if own.id() == Some(id) {
                continue;
            }
            for (entry, _) in
                instincts.iter().filter(|(entry, activity)| is_evidence(entry, activity))
            {
                let key = witnesses.copies.len();
                witnesses.by_text.insert(key, lesson::statement(entry));
                if let Some(own_id) = &entry.details().id {
                    witnesses.by_id.entry(own_id).or_default().push(key);
                }
                witnesses.copies.push((id, entry));
            }
        }
        witnesses
    }

    /// The confidence that each project, this one included, has in a lesson.
    fn confidences(&self, draft: &Draft<'_>, key: usize) -> Vec<Confidence> {
        let entry = draft.lesson(key).entry;
        let today = draft.as_of();
        let statement = lesson::statement(entry);
        let agrees = |copy: &usize| {
            lesson::statement(self.copies[*copy].1).compare(&statement) != Some(Verdict::Conflict)
        };
        let namesakes = self.by_id.get(&entry.id()).into_iter().flatten().copied().filter(agrees);
        let mut best: HashMap<&str, Confidence> = HashMap::default();
        for (project, copy) in
            self.by_text.same(&statement).into_iter().chain(namesakes).map(|copy| self.copies[copy])
        {
            let confidence = evidence::standing(copy).confidence(today);
            best.entry(project)
                .and_modify(|best| *best = confidence.max(*best))
                .or_insert(confidence);
        }
        let mut confidences: Vec<_> = best.into_values().collect();
        if is_evidence(entry, &draft.activity(key)) {
            confidences.push(evidence::standing(entry).confidence(today));
        }
        confidences
    }
}

/// The exact mean decides, so that 0.795 does not round its way in.
fn is_proven(confidences: &[Confidence], policy: &Policy) -> bool {
    confidences.len() >= policy.global_after_projects as usize
        && hundredths(confidences) >= usize::from(policy.global_at.hundredths()) * confidences.len()
}

fn hundredths(confidences: &[Confidence]) -> usize {
    confidences.iter().map(|confidence| usize::from(confidence.hundredths())).sum()
}

/// The mean in hundredths, unless that rounds it up to a threshold which it misses.
fn shown_mean(confidences: &[Confidence], threshold: Confidence) -> Option<String> {
    let rounded = Confidence::mean(confidences.iter().copied())?;
    let thousandths = hundredths(confidences) * 10 / confidences.len();
    let misses = thousandths < usize::from(threshold.hundredths()) * 10;
    Some(if misses && rounded >= threshold {
        format!("0.{thousandths:03}")
    } else {
        rounded.to_string()
    })
}

fn describe(confidences: &[Confidence], policy: &Policy) -> String {
    let mean =
        shown_mean(confidences, policy.global_at).map(|mean| format!(", at a mean of {mean}"));
    format!("it counts in {}{}", plural(confidences.len(), "project"), mean.unwrap_or_default())
}

pub(super) fn choose(draft: &Draft<'_>, reference: &Ref) -> Result<usize, Error> {
    draft.select(reference, Wanted::new("instinct of this project", is_own_instinct))
}

pub(crate) fn promote(draft: &mut Draft<'_>, promote: &Promote) -> Result<(), Error> {
    let chosen = promote.lesson.as_ref().filter(|_| promote.to.is_none());
    promote_chosen(draft, promote, chosen.map(|lesson| choose(draft, lesson)).transpose()?)
}

/// Makes the `chosen` instinct global. With none, it goes through all that are proven.
pub(super) fn promote_chosen(
    draft: &mut Draft<'_>,
    promote: &Promote,
    chosen: Option<usize>,
) -> Result<(), Error> {
    if promote.to.is_some() {
        let help = draft.wording().pick("leave out the destination", "leave out --to");
        return Err(Error::invalid("a global instinct goes to the global store", help));
    }
    let project = draft.project;
    for peer in project.peers.iter() {
        if let Peer::Gone(root) = peer {
            draft.notice(
                Code::ProjectGone,
                format!("Skipped the known project {root}, which is no longer there"),
            );
        }
    }
    let witnesses = Witnesses::new(&project.peers, &project.layout.identity);
    let policy = draft.policy();
    if let Some(key) = chosen {
        let confidences = witnesses.confidences(draft, key);
        let is_ready = is_proven(&confidences, &policy) && !draft.lesson(key).is_held();
        if !is_ready && !promote.force {
            return Err(not_ready(draft, key, &confidences));
        }
        return make_global(draft, key, &confidences, promote);
    }
    let mut found = false;
    for key in draft.keys(is_own_instinct) {
        let lesson = draft.lesson(key);
        let confidences = witnesses.confidences(draft, key);
        if !is_proven(&confidences, &policy) || lesson.is_held() {
            continue;
        }
        found = true;
        if promote.all {
            make_global(draft, key, &confidences, promote)?;
        } else {
            let command = format!("`instinct promote {} --global`", lesson.entry.id());
            let how = draft.wording().pick("make it global", &command);
            let message = format!("{lesson} is ready ({}): {how}", describe(&confidences, &policy));
            draft.notice(Code::PromotionCandidate, message);
            draft.report(key);
        }
    }
    if !found {
        draft.notice(Code::NoCandidates, "Nothing is ready to become global".into());
    }
    Ok(())
}

fn is_own_instinct(lesson: &Lesson<'_>) -> bool {
    lesson.is(Kind::Instinct) && lesson.scope == Scope::Project
}

fn not_ready(draft: &Draft<'_>, key: usize, confidences: &[Confidence]) -> Error {
    let lesson = draft.lesson(key);
    let policy = draft.policy();
    let why = if lesson.is_held() {
        "its NOTE: holds it back".into()
    } else {
        let needs = format!("{} at a mean of {}", policy.global_after_projects, policy.global_at);
        format!("{}, and needs {needs}", describe(confidences, &policy))
    };
    let force = draft.wording().pick("force it", "pass --force");
    let help = format!("confirm it in another project, or {force}");
    Error::refused("not-ready", format!("{lesson} is not ready to be global: {why}"), help)
}

fn make_global(
    draft: &mut Draft<'_>,
    key: usize,
    confidences: &[Confidence],
    promote: &Promote,
) -> Result<(), Error> {
    let name = draft.lesson(key).to_string();
    let mut entry = draft.lesson(key).entry.clone();
    let was = entry.id();
    let standing = evidence::standing(&entry);
    let confidence =
        Confidence::mean(confidences.iter().copied()).unwrap_or(standing.confidence(draft.as_of()));
    let confirmed = entry.confirmations(&draft.activity(key));
    let (_, contradicted) = standing.score.counts();
    entry.format = GlobalFolder::Instincts.format();
    entry.text = optional(promote.wording.as_deref()).unwrap_or(entry.text);
    entry.set_standing(Standing::new(
        Linear::NEW.confidence(confidence).confirmed(confirmed).contradicted(contradicted),
        Some(draft.at.today()),
    ));
    // Its evidence names this project's files, and stays in this project's archive.
    entry.details_mut().notes = vec![format!(
        "{}: made global; {}",
        draft.at.today(),
        describe(confidences, &draft.policy())
    )];
    draft.archive(key, "promoted to the global store")?;
    // An earlier attempt, or another project, may have put it there.
    let global = match draft.global_copy(&entry) {
        Some(known) => known,
        None => filing::add(draft, entry, Scope::Global)?,
    };
    super::guarded::hand_on(draft, key, global);
    draft.record(global, Record { was: Some(was), ..draft.happening(Happening::Promoted) });
    draft.did(
        Code::Promoted,
        format!("Promoted {name} to the global store, as {}", draft.lesson(global).path),
    );
    draft.report(global);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_never_shows_as_the_threshold_that_it_missed() {
        let shown = |values: &[u8]| {
            let values: Vec<_> =
                values.iter().filter_map(|n| Confidence::from_hundredths(*n)).collect();
            shown_mean(&values, "0.8".parse().unwrap()).unwrap()
        };
        assert_eq!(shown(&[79, 80]), "0.795");
        assert_eq!(shown(&[79, 80, 80]), "0.796");
        assert_eq!(shown(&[70, 90]), "0.8");
        assert_eq!(shown(&[70, 75]), "0.73");
    }
}
