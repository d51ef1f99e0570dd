//! The state of the model, or what was done to it.

use instinct_lifecycle::{ModelState, ModelStatus};

use super::{
    table::Table,
    text::{BAD, BOLD, DIM, GOOD, PLAIN, Text},
};

/// Ends the status of a user who has no model.
pub(crate) fn offer_model(mut status: Text, width: Option<usize>) -> Text {
    let mut footer = Table::new(0, &[]);
    let offer = "by words; `instinct model install` adds meaning";
    footer.row([(BOLD, "Recall".into()), (PLAIN, offer.into())]);
    footer.write(&mut status, width);
    status
}

/// `verb` says what has changed, if anything has.
pub(crate) fn model(status: &ModelStatus, verb: Option<&str>) -> Text {
    let ModelStatus { name, path, .. } = status;
    let model = format!("{name} ({} MB)", status.bytes / 1_000_000);
    let mut text = Text::default();
    match (verb, status.state) {
        (Some(verb), _) => text.line(GOOD, &format!("{verb} {model} in {path}")),
        (None, ModelState::Ready) => text.line(PLAIN, &format!("{model} is installed in {path}")),
        (None, ModelState::Damaged) => text
            .line(BAD, &format!("{model} in {path} is damaged, so recall is by words"))
            .line(DIM, "`instinct model install` replaces it"),
        (None, _) => text
            .line(PLAIN, "No model is installed, so recall is by words")
            .line(DIM, &format!("`instinct model install` downloads {model}")),
    };
    text
}
