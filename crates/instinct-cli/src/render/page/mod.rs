//! The report as one web page, which needs no other file and can request none.

mod charts;
mod html;
mod lessons;
mod named;
mod policy;
mod timeline;

use std::path::Path;

use instinct_lifecycle::Report;

use self::html::{Html, grouped};
use super::{
    report::closing,
    text::{PLAIN, Text, counted},
};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// How every such page begins.
pub(crate) const PAGE_START: &str = "<!doctype html>\n<html lang=\"en\">\n<head>\n\
    <meta charset=\"utf-8\">\n<meta name=\"generator\" content=\"instinct\">\n";

pub(crate) fn page(report: &Report, project: &str) -> String {
    let mut html = Html::default();
    html.add(PAGE_START);
    policy::policy(&mut html, STYLE, SCRIPT);
    html.add("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    html.fill("<title>{}: instinct report</title>\n<style>", &[&project]);
    html.add(STYLE);
    html.add("</style>\n</head>\n<body>\n");
    header(&mut html, report, project);
    html.add("<main>\n");
    if report.lessons.is_empty() {
        html.add("<p class=\"card welcome\">");
        html.prose(&closing(report));
        html.add("</p>\n");
    }
    charts::charts(&mut html, report);
    if !report.lessons.is_empty() {
        named::named(&mut html, report);
        lessons::lessons(&mut html, report);
    }
    html.add("</main>\n");
    footer(&mut html, report);
    html.add("<script>");
    html.add(SCRIPT);
    html.add("</script>\n</body>\n</html>\n");
    html.finish()
}

pub(crate) fn page_saved(file: &Path, dry_run: bool) -> Text {
    let verb = if dry_run { "Would write" } else { "Wrote" };
    let mut text = Text::default();
    text.line(PLAIN, &format!("{verb} {}", file.display()));
    text
}

fn header(html: &mut Html, report: &Report, project: &str) {
    let period = match report.since {
        Some(since) => format!("{since} to {}", report.until),
        None => format!("up to {}", report.until),
    };
    let sessions = counted(report.sessions, "session", "sessions");
    html.fill(
        "<header><div><h1>Is it helping?</h1>\
         <p>What instinct counted in <b>{}</b>: <span>{},</span> <span>{}</span></p></div>",
        &[&project, &sessions, &period],
    );
    if !report.lessons.is_empty() {
        let count = grouped(report.lessons.len());
        html.fill("<nav><a href=\"#all\">All lessons ({})</a></nav>", &[&count]);
    }
    html.add("</header>\n");
}

fn footer(html: &mut Html, report: &Report) {
    html.add("<footer><p>");
    if !report.lessons.is_empty() {
        html.add("A call was stopped if it was blocked, or paused and heeded. ");
        html.prose(&closing(report));
    }
    if !report.diagnostics.is_empty() {
        html.add(" Some lines could not be read: <code>instinct check</code> lists them.");
    }
    html.add("</p></footer>\n");
}
