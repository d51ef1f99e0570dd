//! A lesson that holds in several projects may be made global. It never is unasked.

use foldhash::HashMap;
use instinct_core::{Activity, Confidence, Entry, Format, Id, Kind, Linear, Scope, Standing};

use super::{admit::optional, evidence, filing};
use crate::{
    model::{code::Code, command::Promote, error::Error},
    project::{
        draft::Draft,
        identity::{Identity, Peer},
        ledger::{Happening, Record},
        lesson,
        select::Wanted,
    },
};
use instinct_text::{Index, Verdict};

const PROJECTS_NEEDED: usize = 2;
const MEAN_NEEDED: Confidence = Confidence::ENDORSED;

/// The instincts of other projects that count as evidence, each with its project's id.
#[derive(Default)]
struct Witnesses<'a> {
    copies: Vec<(&'a str, &'a Entry)>,
    by_text: Index,
    by_id: HashMap<&'a Id, Vec<usize>>,
}

/// A copy that was imported and never confirmed only repeats where it came from.
fn counts(entry: &Entry, activity: &Activity) -> bool {
    entry.imported_from().next().is_none() || entry.was_confirmed(activity)
}

impl<'a> Witnesses<'a> {
    fn new(peers: &'a [Peer], own: &Identity) -> Self {
        let mut witnesses = Self::default();
        for peer in peers {
            let Peer::Read { project, instincts } = peer else { continue };
            // Work trees and clones of one repository are one project.
            let Some(id) = project.id().filter(|id| own.id() != Some(id)) else { continue };
            for (entry, _) in instincts.iter().filter(|(entry, activity)| counts(entry, activity)) {
                let key = witnesses.copies.len();
                witnesses.by_text.insert(key, lesson::statement(entry));
                entry
                    .details()
                    .id
                    .iter()
                    .for_each(|id| witnesses.by_id.entry(id).or_default().push(key));
                witnesses.copies.push((id, entry));
            }
        }
        witnesses
    }

    /// The confidence that each project, this one included, has in a lesson.
    fn of(&self, draft: &Draft<'_>, key: usize) -> Vec<Confidence> {
        let (entry, today) = (draft.lesson(key).entry, draft.as_of());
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
        let own = counts(entry, &draft.activity(key))
            .then(|| evidence::standing(entry).confidence(today));
        best.into_values().chain(own).collect()
    }
}

/// The exact mean decides, so that 0.795 does not round its way in.
fn is_proven(confidences: &[Confidence]) -> bool {
    let sum: usize =
        confidences.iter().map(|confidence| usize::from(confidence.hundredths())).sum();
    confidences.len() >= PROJECTS_NEEDED
        && sum >= usize::from(MEAN_NEEDED.hundredths()) * confidences.len()
}

fn describe(confidences: &[Confidence]) -> String {
    let mean =
        Confidence::mean(confidences.iter().copied()).map(|mean| format!(", at a mean of {mean}"));
    let projects = if confidences.len() == 1 { "project" } else { "projects" };
    format!("it counts in {} {projects}{}", confidences.len(), mean.unwrap_or_default())
}

pub(crate) fn promote(draft: &mut Draft<'_>, promote: &Promote) -> Result<(), Error> {
    if promote.to.is_some() {
        return Err(Error::invalid("a global instinct goes to the global store", "leave out --to"));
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
    let own = Wanted::new("instinct of this project", |l| {
        l.is(Kind::Instinct) && l.scope == Scope::Project
    });
    let keys = match &promote.lesson {
        Some(reference) => vec![draft.select(reference, own)?],
        None => draft.keys(|l| l.is(Kind::Instinct) && l.scope == Scope::Project),
    };
    let mut found = false;
    for key in keys {
        let (lesson, confidences) = (draft.lesson(key), witnesses.of(draft, key));
        let (ready, evidence) =
            (is_proven(&confidences) && !lesson.is_held(), describe(&confidences));
        found |= ready || promote.lesson.is_some();
        match &promote.lesson {
            Some(_) if !ready && !promote.force => {
                let lack = match lesson.is_held() {
                    true => "its NOTE: holds it back".into(),
                    false => format!(
                        "{evidence}, and needs {PROJECTS_NEEDED} at a mean of {MEAN_NEEDED}"
                    ),
                };
                let help = "confirm it in another project, or pass --force";
                return Err(Error::refused(
                    "not-ready",
                    format!("{lesson} is not ready to be global: {lack}"),
                    help,
                ));
            }
            None if !ready => {}
            None if !promote.all => {
                let message = format!(
                    "{lesson} is ready ({evidence}): `instinct promote {} --global`",
                    lesson.entry.id()
                );
                draft.notice(Code::PromotionCandidate, message);
                draft.report(key);
            }
            _ => make_global(draft, key, &confidences, promote)?,
        }
    }
    if !found {
        draft.notice(Code::NoCandidates, "Nothing is ready to become global".into());
    }
    Ok(())
}

fn make_global(
    draft: &mut Draft<'_>,
    key: usize,
    confidences: &[Confidence],
    promote: &Promote,
) -> Result<(), Error> {
    let (name, own) = (draft.lesson(key).to_string(), draft.lesson(key).entry);
    let (was, standing, mut entry) = (own.id(), evidence::standing(own), own.clone());
    let confidence =
        Confidence::mean(confidences.iter().copied()).unwrap_or(standing.confidence(draft.as_of()));
    let (confirmed, contradicted) =
        (own.confirmations(&draft.activity(key)), standing.score.counts().1);
    entry.format = Format::Frontmatter;
    entry.text = optional(promote.wording.as_deref()).unwrap_or(entry.text);
    entry.set_standing(Standing::new(
        Linear::NEW.confidence(confidence).confirmed(confirmed).contradicted(contradicted),
        Some(draft.at.today()),
    ));
    // Its evidence names this project's files, and stays in this project's archive.
    entry.details_mut().notes =
        vec![format!("{}: made global; {}", draft.at.today(), describe(confidences))];
    draft.archive(key, "promoted to the global store")?;
    // An earlier attempt, or another project, may have put it there.
    let global = match draft.global_copy(&entry) {
        Some(known) => known,
        None => filing::add(draft, entry, Scope::Global)?,
    };
    draft.record(global, Record { was: Some(was), ..draft.happening(Happening::Promoted) });
    draft.did(
        Code::Promoted,
        format!("Promoted {name} to the global store, as {}", draft.lesson(global).path),
    );
    draft.report(global);
    Ok(())
}
