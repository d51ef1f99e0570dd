//! Which text goes with which answer.

use instinct_lifecycle::{Answer, Command, Filter, Request};

use super::{
    Text, diagnostics, entries, guard, outcome, patterns, proposals, report, search, share, show,
    status,
};

pub(crate) fn answer(request: &Request, answer: &Answer, width: Option<usize>) -> Text {
    match answer {
        Answer::Outcome(done) => match request {
            Request::Debrief(_) => outcome::summary(done),
            Request::Run { commands } if matches!(commands[..], [Command::Import(_)]) => {
                share::import(done, width)
            }
            _ => outcome::outcome(done),
        },
        Answer::Context(context) => entries::context(context),
        Answer::Search(found) => search::matches(&found.entries),
        Answer::List(listing) => entries::list(&listing.entries, width),
        Answer::Show(explanation) => show::show(explanation, width),
        Answer::Status(overview) => status::status(overview, width),
        Answer::Report(counted) => report::report(counted, width),
        Answer::Check(report) => diagnostics::findings(report),
        Answer::Proposals(found) => proposals::proposals(found, width),
        Answer::Adaptations { adaptations, .. } => patterns::adaptations(adaptations, width),
        Answer::PromptStats(stats) => patterns::stats(stats),
        Answer::SmartDefaults { defaults, .. } => patterns::defaults(defaults),
        Answer::Guards(list) => guard::list(list, width),
        Answer::GuardSuggestions(found) => guard::suggestions(found, width),
        Answer::GuardVerdict(verdict) => guard::verdict(verdict, width),
        _ => Text::default(),
    }
}

/// What is said on standard error, so that the answer can be piped.
pub(crate) fn beside_answer(request: &Request, answer: &Answer) -> Vec<Text> {
    let in_brief = diagnostics::diagnostics_in_brief;
    match (request, answer) {
        (Request::Debrief(_), Answer::Outcome(done)) => vec![outcome::beside_summary(done)],
        (Request::List(filter), Answer::List(listing)) if listing.entries.is_empty() => vec![
            entries::nothing_listed(*filter != Filter::default(), &listing.diagnostics),
            in_brief(&listing.diagnostics),
        ],
        (_, Answer::List(listing)) => vec![in_brief(&listing.diagnostics)],
        (_, Answer::Search(found)) => {
            vec![search::beside_matches(found), in_brief(&found.diagnostics)]
        }
        (_, Answer::Context(context)) => vec![diagnostics::of_ranking(&context.diagnostics)],
        (_, Answer::Status(overview)) => vec![in_brief(&overview.diagnostics)],
        (_, Answer::Report(report)) => vec![in_brief(&report.diagnostics)],
        (_, Answer::Guards(list)) => vec![in_brief(&list.diagnostics)],
        (_, Answer::GuardSuggestions(found)) => vec![in_brief(&found.diagnostics)],
        (_, Answer::GuardVerdict(verdict)) => vec![in_brief(&verdict.diagnostics)],
        _ => Vec::new(),
    }
}
