//! What is wrong with citing something that a later reader could not follow.

use instinct_text::citation::{Citation, Cited, without_line};

use crate::model::code::Code;

/// A code, the fault and the cure. For a path, that is the fault if it does not exist.
pub(crate) fn fault(citation: &Citation<'_>) -> Option<(Code, String, &'static str)> {
    let text = citation.text;
    Some(match citation.what {
        Cited::FormerPath => return None,
        Cited::Path => {
            let cure = "correct the path, or mark it as \"removed\" or \"pre-#12\"";
            (Code::MissingPath, format!("`{}` does not exist", without_line(text)), cure)
        }
        Cited::BareCommit => {
            let cure = "cite the pull request or issue, which survives a rebase";
            (Code::BareCommit, format!("`{text}` looks like a bare commit hash"), cure)
        }
        Cited::InternalUrl => {
            let cure = "say what is there, since others may not reach it";
            (Code::InternalUrl, format!("`{text:.80}` is an internal URL"), cure)
        }
    })
}
