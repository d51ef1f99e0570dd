//! Warns of citations that a later reader could not follow.

use foldhash::HashSet;

use crate::{
    model::{command::Argument, outcome::Notice},
    project::draft::Draft,
};
use instinct_text::citation::{self, Citation, Cited};

/// Checks what a command is about to store or to cite.
pub(crate) fn arguments(draft: &mut Draft<'_>, arguments: &[Argument]) {
    for argument in arguments {
        match argument {
            Argument::File(file) => {
                citation::of_file(file).iter().for_each(|found| warn(draft, "", found))
            }
            Argument::Text(text) => {
                citation::within(text).iter().for_each(|found| warn(draft, "", found))
            }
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
        citation::within(&text).iter().for_each(|found| warn(draft, &place, found));
    }
}

fn warn(draft: &mut Draft<'_>, place: &str, citation: &Citation<'_>) {
    let Some((code, fault, cure)) = crate::project::citation::fault(citation) else { return };
    if draft.cited.insert(citation::without_line(citation.text).into()) {
        let notice = Notice::new(code, format!("{place}{fault}: {cure}"));
        match citation.what {
            Cited::Path => {
                draft.doubts.push((citation::without_line(citation.text).into(), notice))
            }
            _ => draft.outcome.notices.push(notice),
        }
    }
}
