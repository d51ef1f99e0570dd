//! The ways in which people and editors save a file, in every format.

use instinct_core::{Entry, Format};
use instinct_md::{Document, Revision};

use crate::{
    check::{PATH, add, entries, parse, remove, update},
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
