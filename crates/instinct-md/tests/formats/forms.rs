//! The ways in which people and editors save a file, in every format.

use instinct_core::{Entry, Format};
use instinct_md::{Document, Revision};

use crate::{
    check::{PATH, add, entries, parse, remove, today, update},
    samples::{SAMPLES, Sample, WRAP},
};

type Form = (&'static str, fn(&Sample, &str) -> Vec<u8>);

/// Forms that new lines take on too.
const HABITS: &[Form] = &[
    ("CRLF", |_, text| text.replace('\n', "\r\n").into()),
    ("CR", |_, text| text.replace('\n', "\r").into()),
    ("BOM", |_, text| format!("\u{feff}{text}").into()),
    ("UTF-16LE", |_, text| utf16(text, u16::to_le_bytes)),
    ("UTF-16BE", |_, text| utf16(text, u16::to_be_bytes)),
    ("no final newline", |_, text| text.trim_end().into()),
    ("stars", |_, text| text.replace("\n- ", "\n* ").into()),
    ("pluses", |_, text| text.replace("\n- ", "\n+ ").into()),
    ("prose above", |_, text| format!("# Title\n\nSome words.\n\n{text}").into()),
];

/// Forms that only the lines already there have.
const QUIRKS: &[Form] = &[
    ("mixed line ends", |_, text| {
        let ends = ["\r\n", "\r\n", "\n"].into_iter().cycle();
        text.lines().zip(ends).flat_map(<[_; 2]>::from).collect::<String>().into()
    }),
    ("trailing spaces", |_, text| text.replace('\n', " \t\n").into()),
    ("no-break spaces", |_, text| text.replace(' ', "\u{a0}").into()),
    ("decomposed accents", |_, text| text.replace('é', "e\u{301}").into()),
    ("upper-case keys", |sample, text| {
        let upper = |text: String, key: &&str| text.replace(key, &key.to_uppercase());
        sample.keys.iter().fold(text.into(), upper).into()
    }),
    ("prose between", |_, text| text.replace("\n\n## ", "\n\n---\n\nWords.\n\n## ").into()),
    ("prose below", |_, text| format!("{text}\n# Appendix\n\nSome words.\n").into()),
    ("wrapped", |_, text| text.replace(WRAP, &format!("\n{}", WRAP.trim())).into()),
    ("indented", |_, text| text.replace(WRAP, &format!("\n {WRAP}")).into()),
    ("a copy in a fence", |_, text| format!("````\n{text}````\n\n{text}").into()),
    ("a copy in a comment", |_, text| {
        format!("<!--\n{}-->\n\n{text}", text.replace("-->", "")).into()
    }),
];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

/// The entries, less the originals in an archive, which keep their form on purpose.
fn meaning(document: &Document) -> Vec<Entry> {
    let mut entries = entries(document);
    let removals = entries.iter_mut().filter_map(|entry| entry.details_mut().removal.as_mut());
    removals.for_each(|removal| removal.original.clear());
    entries
}

/// The document as it is, and after each kind of edit.
fn edits(sample: &Sample, document: &Document) -> Vec<Document> {
    let mut all = vec![document.clone(), add(document, (sample.new)())];
    for item in 0..document.items().len() {
        all.push(remove(document, item));
        if sample.editable {
            all.push(update(document, item, |entry| entry.text = "Reworded".into()));
        }
    }
    all
}

/// Makes each edit to each clean file and to its form, and has `compare` judge the two results.
fn check(forms: &[Form], compare: impl Fn(&Sample, &Form, &Document, &Document)) {
    for (sample, form) in SAMPLES.iter().flat_map(|s| forms.iter().map(move |form| (s, form))) {
        let clean = parse(sample.dialect, sample.text);
        let formed = parse(sample.dialect, form.1(sample, sample.text));
        assert_eq!((clean.items().len(), formed.items().len()), (3, 3), "{:?}", formed.text());
        for (clean, formed) in edits(sample, &clean).iter().zip(edits(sample, &formed)) {
            assert_eq!(meaning(&formed), meaning(clean), "{}: {:?}", form.0, formed.text());
            assert_eq!(formed.diagnostics(), [], "{}", form.0);
            compare(sample, form, clean, &formed);
        }
    }
}

#[test]
fn edits_keep_to_a_files_habits() {
    check(HABITS, |sample, (name, form), clean, formed| {
        let expected = parse(sample.dialect, form(sample, clean.text()));
        assert_eq!(formed.text(), expected.text(), "{name}");
        assert_eq!(formed.to_bytes(), expected.to_bytes(), "{name}");
    });
}

#[test]
fn edits_leave_the_quirks_of_other_entries() {
    check(QUIRKS, |sample, (name, form), _, formed| {
        let before = parse(sample.dialect, form(sample, sample.text));
        let after = entries(formed);
        for item in before.items().iter().filter(|item| after.contains(&item.entry)) {
            assert!(formed.text().contains(&before.text()[item.span.clone()]), "{name}");
        }
    });
}

/// A doc is one entry, and has its title where other files have prose.
#[test]
fn docs_read_alike_in_each_form_and_keep_it() {
    let solution = "---\ntitle: The café hangs\ndate: 2026-06-12\n---\n\n## Problem\n\nIt waits.\n";
    let learning = "## Pattern: The café hangs\n\n**Context**: It waits.\n**Date**: 2026-06-12\n";
    let sample = Sample { keys: &["title:", "date:", "**Date**"], ..SAMPLES[0] };
    let is_for_lists = |name: &str| name.starts_with("prose") || name.starts_with("a copy");
    for (format, text) in [(Format::Solution, solution), (Format::Learning, learning)] {
        let facts = |document: &Document| {
            entries(document).iter().map(|e| (e.id(), e.text.clone(), e.last)).collect::<Vec<_>>()
        };
        let redate = |document: &Document| update(document, 0, |entry| entry.last = Some(today()));
        let clean = parse(format.into(), text);
        assert_eq!(facts(&clean)[0].1, "The café hangs");
        for (name, form) in HABITS.iter().chain(QUIRKS).filter(|form| !is_for_lists(form.0)) {
            let formed = parse(format.into(), form(&sample, text));
            assert_eq!(facts(&formed), facts(&clean), "{format}, {name}");
            assert_eq!(formed.diagnostics(), [], "{format}, {name}");
            let (edited, expected) = (redate(&formed), redate(&clean));
            assert_eq!(facts(&edited), facts(&expected), "{format}, {name}");
            if HABITS.iter().any(|habit| habit.0 == *name) {
                assert_eq!(edited.to_bytes(), form(&sample, expected.text()), "{format}, {name}");
            }
        }
    }
}

#[test]
fn dates_and_confidences_read_in_each_spelling() {
    let dates = ["2026/6/12", "12.06.2026", "June 12, 2026", "12 Jun 2026", "2026-06-12T09:30:00Z"];
    let confidences = [".8", "0.80", "0,8", "80%", "0.8 (tested)", "high", "0.801"];
    for (plain, spellings) in [("2026-06-12", &dates[..]), ("0.8", &confidences)] {
        for sample in SAMPLES.iter().filter(|sample| sample.text.contains(plain)) {
            let clean = meaning(&parse(sample.dialect, sample.text));
            for spelling in spellings {
                let formed = parse(sample.dialect, sample.text.replace(plain, spelling));
                assert_eq!(meaning(&formed), clean, "{}", formed.text());
            }
        }
    }
}

#[test]
fn fields_read_in_any_order() {
    let neighbours = [
        (" | confidence: 0.8", " | seen: 4 | last: 2026-06-12"),
        ("id: cafe\ntrigger: \"when lunching\"\n", "confidence: 0.8\ndomain: testing\n"),
        ("**Files:** `src/queue.rs:15-30`\n", "**Resolution:** Extend the lease at noon\n"),
        ("- **Reason:** wrong\n", "- **Origin:** MEMORY.md\n- **Format:** memory\n"),
    ];
    for (first, second) in neighbours {
        let (usual, swapped) = ([first, second].concat(), [second, first].concat());
        let sample = SAMPLES.iter().find(|sample| sample.text.contains(&usual)).unwrap();
        let formed = parse(sample.dialect, sample.text.replace(&usual, &swapped));
        assert_eq!(meaning(&formed), meaning(&parse(sample.dialect, sample.text)), "{swapped}");
    }
}

#[test]
fn nothing_is_read_or_written_in_what_is_never_closed() {
    for sample in SAMPLES {
        for (opener, code) in [("~~~", "unclosed-fence"), ("<!--", "unclosed-comment")] {
            let tail = format!("{opener}\n{}", sample.text.replace("-->", ""));
            let document = parse(sample.dialect, format!("{}\n{tail}", sample.text));
            let found: Vec<_> = document.diagnostics().iter().map(|d| (d.line, d.code)).collect();
            assert_eq!(found, [(sample.text.lines().count() + 2, code)]);
            let added = add(&document, (sample.new)());
            assert_eq!(added.items().len(), 4);
            assert!(added.text().ends_with(&tail));
        }
    }
}

#[test]
fn a_damaged_file_says_where_and_is_not_written_to() {
    let overlong = vec![b'a'; (1 << 20) + 1];
    let damage: [(&[u8], _); 4] = [
        (b"caf\xE9\n", "not-text"),
        (b"a\0b\n", "not-text"),
        (b"<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n", "conflict-markers"),
        (&overlong, "limit"),
    ];
    for sample in SAMPLES {
        for (bytes, code) in damage {
            let document = parse(sample.dialect, [sample.text.as_bytes(), bytes].concat());
            let error = document.revise(&Revision::default()).unwrap_err();
            let line = sample.text.lines().count() + 1;
            assert_eq!((error.code, error.path.as_str(), error.line), (code, PATH, line));
            assert!(!error.help.is_empty());
        }
    }
}

#[test]
fn a_long_file_is_decoded_whole_in_any_encoding() {
    let text = "- Café 数 🦀\n".repeat(3000);
    let marked = format!("\u{feff}{text}").into_bytes();
    for bytes in [utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes), marked] {
        let document = parse(Format::Memory.into(), &bytes);
        assert_eq!((document.text(), document.diagnostics()), (text.as_str(), &[][..]));
        assert_eq!(document.to_bytes(), bytes);
    }
}

#[test]
fn damage_is_found_on_its_own_line_in_any_encoding() {
    let sound = "- A \u{fffd}\n- B\n";
    let wide = utf16(sound, u16::to_le_bytes);
    for (start, damage) in [
        (sound.as_bytes(), &b"\xE9\n"[..]),
        (sound.as_bytes(), b"\0\n\xE9"),
        (&wide, b"\0\0"),
        (&wide, b"\0\xD8\n\0"),
        (&wide, b"a"),
    ] {
        let document = parse(Format::Memory.into(), [start, damage].concat());
        assert_eq!(document.obstacle().map(|d| (d.code, d.line)), Some(("not-text", 3)));
        assert_eq!(document.items()[0].entry.text, "A \u{fffd}");
    }
}
