//! The table of all lessons, and the controls that the script brings to life.

use instinct_lifecycle::{Report, ReportedLesson};

use super::{
    html::{Html, grouped},
    named::{marked, tone},
};
use crate::render::report::SECTIONS;

/// A column that counts something for each lesson.
struct Counted {
    head: &'static str,
    count: fn(&ReportedLesson) -> usize,
}

const COUNTED: [Counted; 5] = [
    Counted { head: "Recalled", count: |lesson| lesson.counts.recalled },
    Counted { head: "Reminded", count: |lesson| lesson.counts.guards.reminded },
    Counted {
        head: "Stopped",
        count: |lesson| lesson.counts.guards.heeded + lesson.counts.guards.blocked,
    },
    Counted { head: "Overridden", count: |lesson| lesson.counts.guards.overridden },
    Counted { head: "Repeated", count: |lesson| lesson.counts.repeated_corrections },
];

pub(super) fn lessons(html: &mut Html, report: &Report) {
    html.add("<h2 id=\"all\">All lessons</h2>\n<section class=\"card\">");
    controls(html, report);
    html.add(
        "<table id=\"lessons\" aria-labelledby=\"all\"><thead><tr>\
         <th data-sort=\"text\">Lesson</th><th data-sort=\"text\">Kind</th>\
         <th data-sort=\"number\">Score</th>",
    );
    for column in &COUNTED {
        html.fill("<th class=\"number\" data-sort=\"number\">{}</th>", &[&column.head]);
    }
    html.add("<th data-sort=\"date\">Since</th></tr></thead><tbody>\n");
    for lesson in &report.lessons {
        row(html, lesson);
    }
    html.add(
        "</tbody></table><p id=\"shown\" class=\"note\" role=\"status\"></p>\
         <button id=\"more\" hidden>Show all</button></section>\n",
    );
}

fn controls(html: &mut Html, report: &Report) {
    html.add(
        "<div id=\"controls\" class=\"controls\" role=\"search\" hidden>\
         <label><small>Filter</small><input id=\"words\" type=\"search\" autocomplete=\"off\" \
         placeholder=\"Words, an id or a file\"></label>\
         <label><small>Kind</small><select id=\"kind\" autocomplete=\"off\">\
         <option value=\"\">any</option>",
    );
    let mut kinds = Vec::new();
    for kind in report.lessons.iter().map(|lesson| lesson.entry.kind) {
        if !kinds.contains(&kind) {
            kinds.push(kind);
            html.fill("<option>{}</option>", &[&kind]);
        }
    }
    html.add(
        "</select></label><label><small>Standing</small>\
         <select id=\"standing\" autocomplete=\"off\"><option value=\"\">any</option>",
    );
    for (mark, ..) in SECTIONS {
        if !marked(report, mark).is_empty() {
            html.fill("<option>{}</option>", &[&mark.label()]);
        }
    }
    html.add("</select></label></div>\n");
}

fn row(html: &mut Html, lesson: &ReportedLesson) {
    let entry = &lesson.entry;
    let names: Vec<_> = lesson.marks.iter().map(|mark| mark.label()).collect();
    html.fill(
        "<tr data-kind=\"{}\" data-standing=\"{}\"><td><p dir=\"auto\">{}</p> <small>",
        &[&entry.kind, &names.join(","), &entry.text],
    );
    for mark in &lesson.marks {
        html.fill("<span class=\"tag {}\">{}</span> ", &[&tone(*mark), &mark.label()]);
    }
    html.fill("<code>{}</code> · {}:{}", &[&entry.id, &entry.path, &entry.line]);
    if !lesson.missing_files.is_empty() {
        html.fill(" · gone: {}", &[&lesson.missing_files.join(", ")]);
    }
    let (before, after) = (lesson.counts.failures_before, lesson.counts.failures_after);
    if before + after > 0 {
        html.fill(" · failures: {} before, {} after", &[&before, &after]);
    }
    html.fill("</small></td><td>{}</td>", &[&entry.kind]);
    scores(html, lesson);
    for Counted { head, count } in &COUNTED {
        let count = count(lesson);
        let class = if count == 0 { "number zero" } else { "number" };
        html.fill(
            "<td class=\"{}\" data-label=\"{}\" data-value=\"{}\">{}</td>",
            &[&class, head, &count, &grouped(count)],
        );
    }
    match lesson.since {
        Some(day) => html.fill("<td data-label=\"Since\">{}</td></tr>\n", &[&day]),
        None => html.add("<td></td></tr>\n"),
    }
}

/// Today's score and a line through the earlier ones, which opens to list them.
fn scores(html: &mut Html, lesson: &ReportedLesson) {
    let (Some((_, first)), Some((_, now))) = (lesson.scores.first(), lesson.scores.last()) else {
        return html.add("<td></td>");
    };
    // A point for each event, since many events share a day. A lone score is a level line.
    let gaps = (lesson.scores.len() - 1).max(1);
    let mut points = String::new();
    for (index, (_, score)) in lesson.scores.iter().enumerate() {
        points += &format!("{},{} ", index * 360 / gaps, 100 - score.hundredths());
    }
    let end = 100 - now.hundredths();
    html.fill(
        "<td data-value=\"{}\"><details><summary><span>{}</span>\
         <svg class=\"spark\" viewBox=\"0 0 360 100\" role=\"img\" aria-label=\"from {}\">\
         <path class=\"base\" d=\"M0 100H360\"/><polyline points=\"{}360,{}\"/>\
         <circle cx=\"360\" cy=\"{}\" r=\"12\"/></svg></summary><ul>",
        &[now, now, first, &points, &end, &end],
    );
    for (day, score) in &lesson.scores {
        html.fill("<li>{} on {}</li>", &[score, day]);
    }
    html.add("</ul></details></td>");
}
