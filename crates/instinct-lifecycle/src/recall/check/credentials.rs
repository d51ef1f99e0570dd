//! Credentials in a project's files.

use instinct_core::Format;
use instinct_md::{Diagnostic, Dialect, Document, Severity};
use instinct_text::{lines::lines_in, secrets};

use super::summary;

/// An error for each credential, but a warning for those that instructions give as examples.
pub(super) fn find(document: &Document) -> Vec<Diagnostic> {
    let text = document.text();
    let found = secrets::find(text);
    if found.is_empty() {
        return Vec::new();
    }
    let fences = if may_give_examples(document) { document.fences() } else { Vec::new() };
    let (mut errors, mut examples) = (Vec::new(), Vec::new());
    let (mut line, mut counted) = (1, 0);
    for secret in found {
        let start = secret.span.start;
        line += lines_in(text.get(counted..start).unwrap_or_default());
        counted = start;
        let next_fence = fences.get(fences.partition_point(|fence| fence.end <= start));
        let is_example = next_fence.is_some_and(|fence| fence.contains(&start))
            && !secrets::has_known_shape(text.get(secret.span).unwrap_or_default());
        let at = |severity, message, help| {
            Diagnostic::new(severity, "secret", message, help).at(document.path(), line)
        };
        if is_example {
            let message = format!("this example seems to hold {}", secret.kind);
            let help = "if it is real, take it out and revoke it";
            examples.push(at(Severity::Warning, message, help));
        } else {
            let help = "take it out and revoke it: git history keeps what was committed";
            errors.push(at(Severity::Error, format!("this line holds {}", secret.kind), help));
        }
    }
    errors.extend(summary::once_a_file(examples));
    errors
}

/// What a store holds in a fence is more likely to be pasted output than a made-up example.
fn may_give_examples(document: &Document) -> bool {
    matches!(
        document.dialect(),
        Dialect::Instructions | Dialect::Prose | Dialect::Note | Dialect::Entries(Format::Outline)
    )
}
