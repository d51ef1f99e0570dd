//! Any bytes parse in every dialect, and come back as they were.

#![no_main]

use instinct_core::Format;
use instinct_md::{Dialect, Document};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let formats = Format::ALL.iter().copied().map(Dialect::from);
    for dialect in formats.chain([Dialect::Instructions, Dialect::Archive, Dialect::Prose]) {
        let document = Document::parse(dialect, "fuzz.md", bytes.to_vec());
        assert_eq!(document.to_bytes(), bytes, "{dialect:?}");
        for item in document.items() {
            assert!(document.text().get(item.span.clone()).is_some(), "{dialect:?}: {item:?}");
        }
    }
});
