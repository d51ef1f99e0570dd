//! The lessons that the report names, a card for each reason.

use instinct_lifecycle::{Report, ReportMark, ReportedLesson};

use super::html::{Html, grouped};
use crate::render::report::{SECTIONS, evidence};

/// A card names this many lessons. The table has them all.
const MOST_NAMED: usize = 3;

/// A mark's class in the style sheet.
pub(super) fn tone(mark: ReportMark) -> &'static str {
    match mark {
        ReportMark::EarnsItsPlace => "green",
        ReportMark::NeverNeeded => "quiet",
        _ => "amber",
    }
}

pub(super) fn marked(report: &Report, mark: ReportMark) -> Vec<&ReportedLesson> {
    report.lessons.iter().filter(|lesson| lesson.marks.contains(&mark)).collect()
}

pub(super) fn named(html: &mut Html, report: &Report) {
    if report.lessons.iter().all(|lesson| lesson.marks.is_empty()) {
        return;
    }
    html.add("<h2>Lessons that stand out</h2>\n<div class=\"columns\">\n");
    for (mark, _, heading, advice) in SECTIONS {
        let lessons = marked(report, mark);
        if lessons.is_empty() {
            continue;
        }
        let count = grouped(lessons.len());
        html.fill(
            "<section class=\"card named {}\"><h3>{} <small>{}</small></h3><p class=\"note\">",
            &[&tone(mark), &heading, &count],
        );
        html.prose(advice);
        html.add("</p><ul>");
        for lesson in lessons.iter().take(MOST_NAMED) {
            html.fill(
                "<li><p dir=\"auto\">{}</p><small>{}</small></li>",
                &[&lesson.entry.text, &evidence(lesson, mark)],
            );
        }
        if lessons.len() > MOST_NAMED {
            html.fill(
                "<li><a href=\"#all\" data-standing=\"{}\">See all {} in the table</a></li>",
                &[&mark.label(), &count],
            );
        }
        html.add("</ul></section>\n");
    }
    html.add("</div>\n");
}
