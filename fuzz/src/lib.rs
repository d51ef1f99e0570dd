//! What must hold for any input. Each target is one of these checks.

use instinct_core::{Entry, Event, Format};
use instinct_lifecycle::{At, Query, Snapshot};
use instinct_md::{Dialect, Document, Revision};

/// A file of each kind that holds entries, and a small sample of it to start from.
pub const STORES: [(&str, Dialect, &str); 9] = [
    (".claude/instincts.md", Dialect::Entries(Format::Pipe), include_str!("../seeds/pipe.md")),
    (
        ".claude/coach-lessons.md",
        Dialect::Entries(Format::Coach),
        include_str!("../seeds/coach.md"),
    ),
    (
        ".claude/instincts/a.md",
        Dialect::Entries(Format::Frontmatter),
        include_str!("../seeds/frontmatter.md"),
    ),
    ("MEMORY.md", Dialect::Entries(Format::Memory), include_str!("../seeds/memory.md")),
    (".claude/learning-log.md", Dialect::Entries(Format::Log), include_str!("../seeds/log.md")),
    (
        "docs/solutions/a.md",
        Dialect::Entries(Format::Solution),
        include_str!("../seeds/solution.md"),
    ),
    (
        "LEARNINGS/patterns/a.md",
        Dialect::Entries(Format::Learning),
        include_str!("../seeds/learning.md"),
    ),
    ("tasks/lessons.md", Dialect::Entries(Format::Outline), include_str!("../seeds/outline.md")),
    (".claude/instincts-archive.md", Dialect::Archive, include_str!("../seeds/archive.md")),
];

pub fn at() -> At {
    At::new("2026-06-12".parse().unwrap())
}

/// Any bytes parse, and come back as they were.
pub fn parses(dialect: impl Into<Dialect>, bytes: &[u8]) {
    let document = Document::parse(dialect.into(), "a/fuzz.md", bytes.to_vec());
    assert_eq!(document.to_bytes(), bytes);
    assert!(document.items().iter().all(|item| document.text().get(item.span.clone()).is_some()));
    document.audit();
}

/// In any file, an event or a removal is refused, or else reads back and spares the other entries.
pub fn edits(bytes: &[u8]) {
    for (path, dialect, _) in STORES {
        let before = Document::parse(dialect, path, bytes.to_vec());
        let Some((first, others)) = before.items().split_first() else { continue };
        let mut revision = Revision::default();
        let mut expected: Vec<_> = others.iter().map(|item| item.entry.score).collect();
        match first.entry.standing().filter(|_| dialect != Dialect::Archive) {
            Some(standing) => {
                let mut entry: Entry = first.entry.clone();
                entry.set_standing(
                    standing
                        .step(
                            Event::Contradicted,
                            "2026-06-12".parse::<instinct_core::Day>().unwrap(),
                            None,
                        )
                        .after,
                );
                expected.insert(0, entry.score);
                revision.update(0, entry);
            }
            None => revision.remove(0),
        }
        let Ok(after) = before.revise(&revision) else { continue };
        let after = Document::parse(dialect, path, after.to_bytes());
        let written = |score: Option<instinct_core::Score>| score.map(|score| score.written());
        let found: Vec<_> = after.items().iter().map(|item| written(item.entry.score)).collect();
        assert_eq!(found, expected.into_iter().map(written).collect::<Vec<_>>(), "{path}");
    }
}

/// Any prompt or error gets an answer, within the budget.
pub fn recalls(text: &str) {
    let project = Snapshot::from_files(STORES.map(|(path, _, sample)| (path, sample)));
    assert!(project.remind(text, &[], &at()).entries.len() <= 5);
    assert!(project.explain(text, &[], &at()).entries.len() <= 1);
    assert!(
        project.context(&Query::new(text).budget(text.len()), &at()).text.chars().count()
            <= text.len()
    );
    instinct_lifecycle::signals(text);
}
