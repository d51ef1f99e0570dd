//! Workflow commands, which GitHub Actions shows beside the lines of a pull request.

use std::fmt::Write;

use instinct_lifecycle::{GuardHit, GuardReport, printable};

use super::{message, severity};

pub(crate) fn annotations(report: &GuardReport) -> String {
    let mut commands = String::new();
    for GuardHit { guard, path, line, .. } in &report.hits {
        let title = format!("instinct guard {}", guard.id);
        commands += &command(severity(guard), path, *line, &title, &message(guard));
    }
    for fault in &report.diagnostics {
        let title = format!("instinct {}", fault.code);
        commands += &command("warning", &fault.path, Some(fault.line), &title, &fault.message);
    }
    commands
}

fn command(severity: &str, path: &str, line: Option<usize>, title: &str, message: &str) -> String {
    let mut properties = format!("file={}", escape_property(path));
    if let Some(line) = line {
        _ = write!(properties, ",line={line}");
    }
    format!("::{severity} {properties},title={}::{}\n", escape_property(title), escape(message))
}

fn escape(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into()
}

fn escape_property(text: &str) -> String {
    escape(text).replace(':', "%3A").replace(',', "%2C")
}
