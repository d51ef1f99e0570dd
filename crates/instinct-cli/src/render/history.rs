//! The changes that can be undone.

use instinct_lifecycle::Undoable;

use super::{
    entries::one_line,
    table::Table,
    text::{ACCENT, DIM, PLAIN, Text},
};

pub(crate) fn history(ops: &[Undoable], width: Option<usize>) -> Text {
    let mut text = Text::default();
    if ops.is_empty() {
        text.line(DIM, "There is nothing to undo.");
        return text;
    }
    let mut table = Table::new(0, &[1]);
    table.titles(["OP", "WHEN", "CHANGE"]);
    for Undoable { op, time, summary, .. } in ops {
        let summary = one_line(summary);
        table.row([
            (ACCENT, op.to_string().into()),
            (DIM, time.to_string().into()),
            (PLAIN, summary.into()),
        ]);
    }
    table.write(&mut text, width);
    text
}
