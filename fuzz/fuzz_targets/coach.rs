#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| instinct_fuzz::parses(
    instinct_core::Format::Coach,
    bytes
));
