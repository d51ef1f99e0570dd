#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    instinct_fuzz::parses(instinct_core::Format::Outline, bytes);
    instinct_fuzz::parses(instinct_md::Dialect::Note, bytes);
});
