//! Removed entries, and their way back.

use instinct_core::Format;
use instinct_md::Dialect::Archive;

use crate::{
    check::{add, adds, archived, entries, parse, reads, remove},
    samples::SAMPLES,
};

const TEXT: &str = "\
# Instincts Archive

## 2026-07-01 | A

- **Reason:** stale
- **Origin:** lessons.md
- **Format:** pipe
- **Category:** X

```markdown
* A | Confidence: 30%
```
";

#[test]
fn an_entry_is_kept_with_its_text_origin_date_and_reason() {
    let document = parse(Format::Pipe.into(), "## X [0.3]\r\n* A | Confidence: 30%\r\n");
    let entry = archived(&document, 0, "stale");
    adds(Archive, "", entry.clone(), TEXT);
    assert_eq!(entries(&parse(Archive, TEXT)), [entry]);
}

#[test]
fn an_incomplete_record_is_named() {
    for part in ["- **Reason:** stale\n", "pipe", "* A | Confidence: 30%\n"] {
        reads(Archive, &TEXT.replace(part, ""), &["3: warning bad-entry"]);
    }
}

#[test]
fn restoring_gives_back_the_original_text() {
    for sample in SAMPLES.iter().filter(|sample| sample.editable) {
        let document = parse(sample.dialect, sample.text);
        for (i, item) in document.items().iter().enumerate() {
            let archive = add(&parse(Archive, ""), archived(&document, i, "stale"));
            let restored = add(&remove(&document, i), entries(&archive).remove(0));
            assert!(restored.text().contains(&document.original(item)), "{}", restored.text());
            assert!(entries(&restored).contains(&item.entry), "{}", restored.text());
        }
    }
}

#[test]
fn a_record_that_lost_its_fence_is_named() {
    let (cut, _) = TEXT.split_once("```").unwrap();
    reads(Archive, cut, &["3: warning bad-entry"]);
    reads(Archive, &format!("{cut}## Notes | more\n"), &["3: warning bad-entry"]);
}
