//! One finding, whichever format it was read from.

use serde::Deserialize;

use super::captured;
use crate::model::error::Error;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(expecting = "an object with `text` and `file`")]
pub(super) struct Finding {
    pub(super) text: String,
    pub(super) file: String,
}

pub(super) fn unreadable(why: &str) -> Error {
    let help = r#"give SARIF 2.1, or one {"text": "...", "file": "..."} a line"#;
    Error::invalid(format!("the findings cannot be read: {}", captured(why)), help)
}
