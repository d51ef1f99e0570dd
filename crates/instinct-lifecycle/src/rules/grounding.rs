//! Warns of citations that a later reader could not follow.

use foldhash::HashSet;
use instinct_text::citation::{self, Citation, Cited};

use crate::{
    model::{command::Argument, outcome::Notice},
    project::{citation::fault, draft::Draft},
};

/// Checks what a command is about to store or to cite.
pub(crate) fn arguments(draft: &mut Draft<'_>, arguments: &[Argument]) {
    for argument in arguments {
        match argument {
            Argument::File(file) => warn(draft, "", citation::of_file(file)),
            Argument::Text(text) => warn(draft, "", citation::within(text)),
        }
    }
}

/// Checks each section in which this session, or with no session this day, has touched a lesson.
pub(crate) fn touched_sections(draft: &mut Draft<'_>) {
    let advice = || draft.lessons().filter(|lesson| lesson.is_advice());
    let touched = advice().filter(|lesson| {
        draft.ledger.history(&lesson.entry.id()).iter().any(|r| r.is_from(draft.at))
    });
    let sections: HashSet<_> =
        touched.map(|lesson| (lesson.path, &lesson.entry.category)).collect();
    let neighbours =
        advice().filter(|lesson| sections.contains(&(lesson.path, &lesson.entry.category)));
    let texts: Vec<_> = neighbours
        .map(|lesson| {
            let entry = lesson.entry;
            let parts = entry
                .trigger
                .iter()
                .chain([&entry.text])
                .chain(&entry.reason)
                .chain(&entry.details().notes);
            (
                format!("In {}, ", entry.id()),
                parts.map(String::as_str).collect::<Vec<_>>().join(" "),
            )
        })
        .collect();
    for (place, text) in texts {
        warn(draft, &place, citation::within(&text));
    }
}

fn warn<'a>(draft: &mut Draft<'_>, place: &str, found: impl IntoIterator<Item = Citation<'a>>) {
    for citation in found {
        let Some((code, problem, help)) = fault(&citation) else { continue };
        let cited = citation::without_line(citation.text);
        if !draft.cited.insert(cited.into()) {
            continue;
        }
        let notice = Notice::new(code, format!("{place}{problem}: {help}"));
        if matches!(citation.what, Cited::Path) {
            // Rules never see the disk, so whether the path exists is checked later.
            draft.cited_paths.push((cited.into(), notice));
        } else {
            draft.outcome.notices.push(notice);
        }
    }
}
