//! Which files each request needs, and which method answers it.

use super::{Answer, Request, Snapshot};
use crate::{At, Error, recall};
#[cfg(feature = "store")]
use {
    super::Store,
    crate::{
        Kinds,
        store::{load::Docs, work_trees::borrowed},
    },
};

#[cfg(feature = "store")]
pub(super) fn on_disk(store: &Store, request: &Request, at: &At) -> Result<Answer, Error> {
    let kinds = match request {
        Request::Run { commands } => return store.run(commands.clone(), at).map(Answer::Outcome),
        Request::Debrief(debrief) => return store.debrief(debrief, at).map(Answer::Outcome),
        Request::Check(check) => return store.check(check, at).map(Answer::Check),
        Request::Report { since } => {
            let report = recall::report::on_disk::report(&store.0, *since, at);
            return store.worded(report).map(Answer::Report);
        }
        Request::Hook(call) => return Ok(Answer::Hook(store.hook(call, at))),
        #[cfg(feature = "guards")]
        Request::TestGuards(test) => return store.test_guards(test, at).map(Answer::GuardVerdict),
        #[cfg(feature = "guards")]
        Request::ListGuards | Request::SuggestGuards => Kinds::ALL,
        Request::List(filter) if filter.archived => Kinds::ARCHIVE,
        Request::List(filter) => filter.kind.map_or(Kinds::ALL, Kinds::from),
        Request::Search(search) if search.filter.archived => Kinds::ARCHIVE,
        Request::Context(_) | Request::Search(_) | Request::Show(_) => Kinds::ALL,
        Request::Status => Kinds::INSTINCTS | Kinds::RULES | Kinds::DISCOVERIES,
        #[cfg(feature = "learn")]
        Request::PendingProposals | Request::AppliedProposals => Kinds::RULES,
        #[cfg(feature = "learn")]
        Request::Adaptations | Request::PromptStats | Request::SmartDefaults { .. } => {
            Kinds::default()
        }
    };
    let mut project = Snapshot(borrowed::read(&store.0, kinds, Docs::Parsed)?);
    let answer = in_memory(&mut project, request, at);
    if store.0.skips_freeing {
        std::mem::forget(project);
    }
    answer
}

pub(super) fn in_memory(
    project: &mut Snapshot,
    request: &Request,
    at: &At,
) -> Result<Answer, Error> {
    Ok(match request {
        Request::Run { commands } => {
            Answer::Outcome(project.apply(project.plan(commands.clone(), at)?)?)
        }
        Request::Debrief(debrief) => {
            Answer::Outcome(project.apply(project.plan_debrief(debrief, at)?)?)
        }
        Request::Context(query) => Answer::Context(project.context(query, at)),
        Request::Search(search) => Answer::Search(project.search(search, at)?),
        Request::List(filter) => Answer::List(project.list(filter, at)),
        Request::Show(lesson) => Answer::Show(project.show(lesson, at)?),
        Request::Status => Answer::Status(project.status(at)),
        Request::Report { since } => Answer::Report(recall::report::report(&project.0, *since, at)),
        #[cfg(feature = "store")]
        Request::Check(check) if check.fix || !check.paths.is_empty() => {
            let message = "a project in memory is checked whole, and is not mended";
            return Err(Error::invalid(message, "leave out `paths` and `fix`"));
        }
        #[cfg(feature = "store")]
        Request::Check(_) => Answer::Check(project.check(at)),
        #[cfg(feature = "store")]
        Request::Hook(_) => {
            let message = "a project in memory does not know what each session has been told";
            return Err(Error::invalid(message, "answer the call's cue, and send its reply"));
        }
        #[cfg(feature = "guards")]
        Request::ListGuards => Answer::Guards(project.guards(at)),
        #[cfg(feature = "guards")]
        Request::SuggestGuards => Answer::GuardSuggestions(project.suggest_guards()),
        #[cfg(feature = "guards")]
        Request::TestGuards(_) => {
            let message = "a project in memory does not know where a call's paths lead";
            return Err(Error::invalid(message, "ask a store on disk"));
        }
        #[cfg(feature = "learn")]
        Request::PendingProposals => Answer::Proposals(project.pending_proposals(at)?),
        #[cfg(feature = "learn")]
        Request::AppliedProposals => Answer::Proposals(project.applied_proposals(at)?),
        #[cfg(feature = "learn")]
        Request::Adaptations => Answer::Adaptations { adaptations: project.adaptations()? },
        #[cfg(feature = "learn")]
        Request::PromptStats => Answer::PromptStats(project.prompt_stats()?),
        #[cfg(feature = "learn")]
        Request::SmartDefaults { prompt } => {
            Answer::SmartDefaults { defaults: project.smart_defaults(prompt.as_deref())? }
        }
    })
}
