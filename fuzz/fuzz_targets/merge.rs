//! Any two sides merge with each sample as their base, and a side that is the base changes nothing.

#![no_main]

use instinct_lifecycle::merge;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (ours, theirs) =
        bytes.split_at(bytes.iter().position(|byte| *byte == 1).unwrap_or(bytes.len() / 2));
    for (path, _, base) in instinct_fuzz::STORES {
        let base = base.as_bytes();
        assert_eq!(merge(path, base, bytes, base, 7).bytes, bytes, "{path}");
        merge(path, base, ours, theirs.get(1..).unwrap_or_default(), 7);
        merge(path, base, bytes, &[base, b"\n", ours].concat(), 7);
    }
});
