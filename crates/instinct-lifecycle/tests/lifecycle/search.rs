//! Search, and what counts as clearly relevant.

use instinct_lifecycle::{Filter, Kind, Search, Snapshot};
use proptest::prelude::*;

use crate::project::{Project, line, seeded, today};

fn rules(rules: &[&str]) -> Snapshot {
    let bullets: String = rules.iter().map(|rule| format!("- {rule}\n")).collect();
    Snapshot::from_files([("MEMORY.md", bullets)])
}

fn texts(snapshot: &Snapshot, query: &str) -> Vec<String> {
    let found = snapshot.search(&Search::new(query), &today()).unwrap().entries;
    found.into_iter().map(|found| found.entry.text).collect()
}

fn paths(snapshot: &Snapshot, search: &Search) -> Vec<String> {
    snapshot
        .search(search, &today())
        .unwrap()
        .entries
        .into_iter()
        .map(|found| found.entry.path)
        .collect()
}

#[test]
fn words_are_found_however_they_are_written() {
    let cases = [
        ("Retry failed uploads", "uploading"),
        ("Add an index", "adding"),
        ("Try it twice", "tries"),
        ("Call parseHTTPHeader once", "header"),
        ("Call parse_header once", "parseHeader"),
        ("Keep src/billing/tax.rs pure", "billing"),
        ("Trace with OpenTelemetry", "opentelemetry"),
        ("Trace with opentelemetry", "OpenTelemetry"),
        ("Write it in C++", "c++"),
        ("Write it in Go", "GO"),
        ("Überall prüfen", "u\u{308}berall"),
        ("ПРОВЕРЯЙ пути", "проверяй"),
        ("提交前使用pnpm安装依赖", "pnpm"),
        ("修改数据库之前先备份", "数据库迁移"),
        ("修改数据库之前先备份", "库"),
        ("コミットの前にテストを実行する", "テスト"),
        ("데이터베이스를 백업하세요", "백업"),
    ];
    for (rule, query) in cases {
        assert_eq!(texts(&rules(&["Seal classes", rule]), query), [rule], "{query}");
    }
    let decomposed = Snapshot::from_files([("docs/solutions/a.md", "# A\n\nU\u{308}berall\n")]);
    assert_eq!(texts(&decomposed, "überall"), ["A"]);
}

#[test]
fn a_piece_of_a_word_or_a_stop_word_finds_nothing() {
    let snapshot = rules(&["Use the latest catalog"]);
    for query in ["test", "cat", "the", " ?! "] {
        assert_eq!(texts(&snapshot, query), [""; 0], "{query}");
    }
}

#[test]
fn titles_and_tags_outweigh_bodies_and_rare_words_common_ones() {
    let snapshot = Snapshot::from_files([
        ("docs/solutions/a.md", "# Slow queue\n\nThe lease ran out.\n"),
        ("docs/solutions/b.md", "# Lost lease\n\nThe queue ran dry.\n"),
        ("docs/solutions/c.md", "---\ntags: [lease]\n---\n# Stuck queue\n\nThe disk ran full.\n"),
    ]);
    assert_eq!(texts(&snapshot, "lease"), ["Lost lease", "Stuck queue", "Slow queue"]);
    assert_eq!(texts(&snapshot, "ran disk")[0], "Stuck queue");
}

#[test]
fn a_doc_is_not_buried_by_many_short_lessons() {
    let mut rules: String = (0..200).map(|n| format!("- Rule w{n}x\n")).collect();
    rules += "- Renew leases early\n- Fake the workers\n";
    let doc = format!("# Queue\n\nA worker holds a lease. {}", "Nothing of note. ".repeat(99));
    let snapshot = Snapshot::from_files([("MEMORY.md", rules), ("docs/solutions/a.md", doc)]);
    assert_eq!(texts(&snapshot, "worker lease")[0], "Queue");
}

#[test]
fn confidence_breaks_near_ties_only() {
    let lines = [line("Pin node", "0.3", 1), line("Pin rust", "0.8", 5)].join("\n");
    let snapshot = Snapshot::from_files([(".claude/instincts.md", lines)]);
    assert_eq!(texts(&snapshot, "pin"), ["Pin rust", "Pin node"]);
    assert_eq!(texts(&snapshot, "pin node"), ["Pin node", "Pin rust"]);
}

#[test]
fn the_passage_is_where_the_terms_are_thickest() {
    let filler = "Nothing of note. ".repeat(40);
    let doc = format!("# Outage\n\nA lease. {filler}\n\nThe lease expired\nat noon. {filler}");
    let snapshot = Snapshot::from_files([("docs/solutions/a.md", doc)]);
    let found = snapshot.search(&Search::new("expiring leases"), &today()).unwrap();
    let passage = &found.entries[0].passage;
    assert!(passage.starts_with("The lease expired at noon."), "{passage}");
    assert!(passage.ends_with('…') && passage.len() < 250, "{passage}");
}

#[test]
fn linked_notes_are_entries_and_never_come_from_outside_the_project() {
    let index = "- [A](build%20notes.md#top) — how\n- [B](./build%20notes.md) — again\n\
                 - [C](../../docs/up.md) — up\n- [D](../../../docs/out.md) — out\n\
                 - [E](/docs/out.md) — absolute\n- [F](../../.env) — no note\n- [G](gone.md) — gone\n\
                 - Feed the zebra\n";
    let mut notes = [
        ".claude/memory/MEMORY.md",
        ".claude/memory/build notes.md",
        ".claude/memory/project-knowledge.md",
        ".claude/memory/sessions.md",
        "docs/up.md",
    ];
    let others = ["docs/out.md", "../docs/out.md", "/docs/out.md", ".env"];
    let files = notes.iter().chain(&others).map(|path| (*path, "A zebra."));
    let snapshot = Snapshot::from_files(files.chain([(".claude/memory/MEMORY.md", index)]));
    let rules = Search::new("zebra").filter(Filter::default().kind(Kind::Rule));
    let mut found = paths(&snapshot, &rules);
    found.sort();
    notes.sort_unstable();
    assert_eq!(found, notes);
}

#[test]
fn a_note_is_read_however_it_was_saved() {
    let text = "\u{feff}# Build\r\n\r\nFeed the zebra.\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), text.replace("\r\n", "\r").into_bytes(), utf16] {
        let project = Project::with(&[("MEMORY.md", "- [Build](build.md) — how to build\n")]);
        project.write("build.md", bytes);
        assert_eq!(texts(&project.snapshot(), "zebra"), ["Build: Feed the zebra."]);
    }
}

#[cfg(unix)]
#[test]
fn a_note_that_links_out_of_the_project_is_not_read() {
    let project = Project::with(&[("MEMORY.md", "- [Build](build.md) — how to build\n")]);
    let outside = Project::with(&[("private.md", "A zebra.")]);
    std::os::unix::fs::symlink(outside.path("private.md"), project.path("build.md")).unwrap();
    assert_eq!(texts(&project.snapshot(), "zebra"), [""; 0]);
}

/// A few entries of each kind, among `others` rules about something else.
fn store(others: usize) -> Snapshot {
    let mut rules = String::from("- Use pnpm over npm\n- Never mock the database in tests\n");
    rules.extend((0..others).map(|n| format!("- Make sure that the w{n}x file stays small\n")));
    let instinct = |id: &str, trigger: &str, advice: &str| {
        let head = format!("---\nid: {id}\ntrigger: when {trigger}\nconfidence: 0.8\n---\n");
        (format!(".claude/instincts/{id}.md"), format!("{head}\n## Action\n{advice}\n"))
    };
    let log = "## 2026-06-01 | Gotcha | Leases outlive their workers\nA killed worker keeps it.\n\
               **Files:** `src/queue/lease.rs:15`\n";
    let doc = "---\ntitle: Stale socket\nsymptoms:\n  - \"EADDRINUSE: address already in use\"\n---\n\
               Stop the old process first.\n";
    Snapshot::from_files([
        ("MEMORY.md".into(), rules),
        instinct("subject", "writing a commit message", "Be imperative"),
        instinct("wrap", "handling errors", "Add a cause"),
        (".claude/learning-log.md".into(), log.into()),
        ("docs/solutions/socket.md".into(), doc.into()),
    ])
}

#[test]
fn what_is_clear_does_not_depend_on_the_size_of_the_store() {
    let cases = [
        ("install lodash with npm", Some("Use pnpm over npm")),
        ("mock the database for this test", Some("Never mock the database in tests")),
        ("commit this", Some("Be imperative")),
        ("handle the errors in the uploader", Some("Add a cause")),
        ("tidy up src/queue/lease.rs", Some("Leases outlive their workers")),
        ("why does a worker still hold its lease?", Some("Leases outlive their workers")),
        ("make sure that this file works", None),
        ("use a smaller font", None),
        ("there is an error in the first address", None),
        ("tidy up src/billing/tax.rs", None),
        ("thanks, go on", None),
    ];
    for snapshot in [store(0), store(3000)] {
        for (prompt, expected) in cases {
            let told = snapshot.remind(prompt, &[], &today()).entries;
            let told: Vec<_> = told.iter().map(|entry| entry.text.as_str()).collect();
            assert_eq!(told, Vec::from_iter(expected), "{prompt}");
        }
    }
}

#[test]
fn an_error_is_recognised_at_the_end_of_a_long_output() {
    let noise: String = (0..5000).map(|n| format!("Compiling crate{n} v1.{n}\n")).collect();
    let explained = |error| store(0).explain(&format!("{noise}{error}"), &[], &today()).entries;
    assert_eq!(
        explained("listen EADDRINUSE: address already in use :::80")[0].text,
        "Stale socket"
    );
    assert_eq!(explained("ENOENT: no such file or directory"), []);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn any_text_can_be_searched_for_any_other(
        body in "(\\PC|[ \nİẞe\u{301}数'._/A-Ca-c]){0,300}",
        query in "(\\PC|[ İẞé数'._/A-Ca-c]){0,20}",
    ) {
        let snapshot = Snapshot::from_files([("docs/solutions/a.md", format!("# Zebra\n\n{body}"))]);
        prop_assert_eq!(texts(&snapshot, &format!("zebra {query}")), ["Zebra"]);
        prop_assert!(snapshot.remind(&body, &[], &today()).entries.len() <= 1);
    }
}

#[test]
fn among_many_docs_a_prompt_recalls_what_each_says_now() {
    let project = crate::project::Project::new();
    (0..40).for_each(|n| project.write(&format!("docs/solutions/{n}.md"), format!("# Note {n}\n")));
    let cue = instinct_lifecycle::Cue::Prompt("the kafka rebalance stalls".into());
    for (title, is_recalled) in
        [("Kafka rebalance stalls", true), ("Redis evictions spiked", false)].repeat(3)
    {
        project.write("docs/solutions/7.md", format!("# {title}\n"));
        for _ in 0..3 {
            let told = project.store.recall(&cue, &crate::project::today()).unwrap();
            assert_eq!(
                told.map(|told| told.entries[0].text.clone()),
                is_recalled.then(|| title.into())
            );
        }
    }
}
