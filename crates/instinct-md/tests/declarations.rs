//! Each format's syntax keeps what its declaration says that it can hold, and nothing else.

use instinct_core::{
    Entry, Format,
    spec::{Clauses, Notes},
};
use instinct_md::Dialect;

/// An entry with a reason, two notes and a source, after it has been fitted to `format`.
fn fitted(format: Format) -> Entry {
    let mut entry = Entry::new(Format::Pipe, "Use pnpm");
    entry.reason = Some("it is faster".into());
    entry.details_mut().notes = vec!["seen in CI".into(), "seen locally".into()];
    entry.details_mut().source = Some("imported".into());
    Dialect::from(format).fit(&mut entry);
    entry
}

#[test]
fn each_format_is_registered_with_its_own_syntax() {
    for &format in Format::ALL {
        assert_eq!(fitted(format).format, format);
    }
}

#[test]
fn a_reason_and_a_source_are_kept_as_declared() {
    for &format in Format::ALL {
        let entry = fitted(format);
        assert_eq!(entry.reason.is_some(), format.spec().clauses != Clauses::None, "{format}");
        assert_eq!(entry.details().source.is_some(), format.spec().has_source, "{format}");
    }
}

#[test]
fn notes_are_kept_as_declared() {
    for &format in Format::ALL {
        let entry = fitted(format);
        let is_in_reason =
            entry.reason.as_ref().is_some_and(|reason| reason.contains("seen in CI"));
        let expected = match format.spec().notes {
            Notes::None => (0, false),
            Notes::OneField => (1, false),
            Notes::InReason => (0, true),
            Notes::DatedLines => (2, false),
        };
        assert_eq!((entry.details().notes.len(), is_in_reason), expected, "{format}");
    }
}
