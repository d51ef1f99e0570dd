//! Proposals, and the reflection that led to them.

use instinct_lifecycle::{Certainty, Proposal, Proposals, Reflection, visible};

use super::{
    guard::offered,
    outcome::outcome,
    table::Table,
    text::{BOLD, DIM, GOOD, PLAIN, Text, WARNING, counted},
};

const QUOTES_SHOWN: usize = 5;

pub(crate) fn proposals(found: &Proposals, width: Option<usize>) -> Text {
    let mut text = Text::default();
    if found.proposals.is_empty() && found.extracted.is_empty() {
        text.line(PLAIN, "No proposals");
    }
    table(&mut text, &found.proposals, width);
    for line in &found.extracted {
        text.add(DIM, &format!("{}: ", line.path)).line(PLAIN, &line.text);
    }
    text
}

pub(crate) fn reflection(found: &Reflection, width: Option<usize>) -> Text {
    let mut text = Text::default();
    let signals = counted(found.signals.len(), "signal", "signals");
    let proposals = counted(found.proposals.len(), "pending proposal", "pending proposals");
    if found.transcripts > 1 {
        text.add(BOLD, &format!("{} transcripts, ", found.transcripts));
    }
    text.line(BOLD, &format!("{signals}, {proposals}"));
    table(&mut text, &found.proposals, width);
    text.append(&outcome(&found.outcome));
    text
}

/// One proposal, with what it takes to judge it.
pub(super) fn proposal(proposal: &Proposal) -> Text {
    let Proposal { number, pattern, kind, confidence, destination, action, .. } = proposal;
    let mut text = Text::default();
    text.line(BOLD, &format!("{number}. {}", visible(pattern)));
    text.line(PLAIN, &format!("   {kind}, {confidence}, to {destination}: {action}"));
    if let Some(guard) = &proposal.guard {
        text.spaces(3).append(&offered(guard));
        text.line(DIM, &format!("   {}", proposal.reason.as_deref().unwrap_or_default()));
    }
    for quote in proposal.quotes.iter().take(QUOTES_SHOWN) {
        text.line(DIM, &format!("   \"{}\"", visible(quote)));
    }
    text
}

fn table(text: &mut Text, proposals: &[Proposal], width: Option<usize>) {
    if proposals.is_empty() {
        return;
    }
    let mut table = Table::new(0, &[3, 2]);
    table.titles(["#", "CONFIDENCE", "DESTINATION", "ACTION", "PATTERN"]);
    for proposal in proposals {
        let style = match proposal.confidence {
            Certainty::High => GOOD,
            Certainty::Med => WARNING,
            _ => DIM,
        };
        table.row([
            (BOLD, proposal.number.to_string().into()),
            (style, proposal.confidence.to_string().into()),
            (PLAIN, proposal.destination.to_string().into()),
            (PLAIN, proposal.action.to_string().into()),
            (PLAIN, visible(&proposal.pattern)),
        ]);
    }
    table.write(text, width);
}
