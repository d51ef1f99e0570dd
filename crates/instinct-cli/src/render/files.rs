//! The files that hold lessons, each with a count.

use instinct_lifecycle::{FileSummary, Kind};

use super::{
    table::Table,
    text::{BOLD, DIM, PLAIN, Text, counted},
};

const FILES_SHOWN: usize = 40;

pub(super) fn files(text: &mut Text, files: &[FileSummary], width: Option<usize>) {
    if files.is_empty() {
        return;
    }
    let mut table = Table::new(2, &[]);
    for file in files.iter().take(FILES_SHOWN) {
        let count = match file.kind {
            Kind::Instinct => counted(file.count, "instinct", "instincts"),
            Kind::Rule => counted(file.count, "rule", "rules"),
            Kind::Discovery => counted(file.count, "discovery", "discoveries"),
            _ => counted(file.count, "doc", "docs"),
        };
        table.row([(DIM, count.into()), (PLAIN, file.path.as_str().into())]);
    }
    table.write(text.line(BOLD, "Files"), width);
    if files.len() > FILES_SHOWN {
        let more = files.len() - FILES_SHOWN;
        text.spaces(2).line(DIM, &format!("and {more} more: `instinct status --json`"));
    }
    text.end_line();
}
