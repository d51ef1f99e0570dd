//! Lessons in files that people and other tools keep.

use instinct_core::{Entry, Format};
use instinct_md::Dialect::{self, Archive, Instructions, Note};

use crate::{
    check::{add, adds, archived, filed, parse, reads, removes, updates},
    samples::rule,
};

const OUTLINE: Dialect = Dialect::Entries(Format::Outline);
const MEMORY: Dialect = Dialect::Entries(Format::Memory);
const TABLE: &str =
    "| Date | What went wrong | Fix |\n|---|---|---|\n| May | It hung | Set a time-out |\n";

fn texts(dialect: Dialect, text: &str) -> Vec<String> {
    parse(dialect, text).items().iter().map(|item| item.entry.text.clone()).collect()
}

fn reword(text: &str) -> impl Fn(&mut Entry) {
    move |entry| entry.text = text.into()
}

#[test]
fn advice_is_told_from_its_story() {
    let section = "## 2026-01-05 - Slow joins\n**Learning:** It scanned.\n**Action:** Index it.\n";
    reads(OUTLINE, section, &["Slow joins: Index it.; body=**Learning:** It scanned."]);
    assert_eq!(texts(OUTLINE, TABLE), ["Set a time-out"]);
    let logged =
        "## [LRN-001] tip\n### Summary\nLocks leak.\n### Details\nLong.\n### Fix\nDrop them.\n";
    assert_eq!(texts(OUTLINE, logged), ["Locks leak. Drop them."]);
}

#[test]
fn unknown_labels_go_by_position() {
    let text = "## 2026-01-05 Lukot\n**Tausta:** Jumissa.\n**Ohje:** Vapauta lukko.\n";
    assert_eq!(texts(OUTLINE, text), ["Lukot: Vapauta lukko."]);
}

#[test]
fn a_file_with_no_lessons_says_so() {
    let text = "# Lessons\n\nWhat we found out.\n\n## Template\n- Title here\n\n## Git\n\
                _(none yet)_\n- [ ] Tidy up\n- ~~Old advice~~\n\n## Key files\n- `a.rs` — the parser\n";
    let document = parse(OUTLINE, text);
    assert_eq!(document.items().len(), 0);
    assert_eq!(document.diagnostics()[0].code, "no-lessons");
}

#[test]
fn what_changes_a_bullets_sense_travels_with_it() {
    for dialect in [OUTLINE, MEMORY, Instructions] {
        let text = "## Rejected\n- Shard by day\n- Never shard by user\n\n## Git\n**Don't:**\n- Squash\n\n\
                    ## Hooks\n- Never:\n  - skip them\n  - edit them\n";
        let expected = [
            "Rejected: Shard by day",
            "Never shard by user",
            "Don't: Squash",
            "Never: skip them; edit them",
        ];
        assert_eq!(texts(dialect, text), expected);
    }
}

#[test]
fn a_dash_splits_only_before_a_reason() {
    for whole in ["`seed.sh` — wipes the data", "Editing tags — banned", "Use uv — never pip"]
    {
        reads(MEMORY, &format!("- {whole}\n"), &[whole]);
    }
    reads(MEMORY, "- Use uv — it is faster\n", &["Use uv; why=it is faster"]);
}

#[test]
fn our_own_reason_reads_back_whatever_it_says() {
    for reason in ["must be so", "Why: not", "it is small"] {
        let mut entry = Entry::new(Format::Memory, "Small commits");
        entry.reason = Some(reason.into());
        let written = add(&parse(MEMORY, ""), entry);
        assert_eq!(written.items()[0].entry.reason.as_deref(), Some(reason));
    }
}

#[test]
fn a_new_rule_stays_clear_of_a_lead_in() {
    let after = "## X\n\n- New\n\nDon't:\n- Squash\n";
    adds(MEMORY, "## X\nDon't:\n- Squash\n", filed("X", rule()), after);
}

#[test]
fn a_note_is_one_lesson() {
    let note = "---\ntype: feedback\n---\nAsk first.\n\n**Why:** no backups.\n";
    reads(Note, note, &["Ask first.; in=feedback; why=no backups."]);
    updates(Note, note, reword("Ask twice."), &note.replace("first", "twice"));
}

#[test]
fn an_edit_changes_only_the_entrys_lines() {
    let list = "## Avoid\n- Globals\n- Macros\n";
    updates(OUTLINE, list, reword("Avoid: Statics"), "## Avoid\n- Statics\n- Macros\n");
    removes(OUTLINE, list, 0, "## Avoid\n- Macros\n");
    updates(
        OUTLINE,
        TABLE,
        reword("Retry it once"),
        &TABLE.replace("Set a time-out", "Retry it once"),
    );
    let section = "## 2026-01-05 Joins\n**Context:** Slow.\n**Rule:** Index it.\n";
    updates(OUTLINE, section, reword("Joins: Cache it."), &section.replace("Index", "Cache"));
}

#[test]
fn the_archive_keeps_a_lead_in() {
    for dialect in [OUTLINE, MEMORY] {
        let document = parse(dialect, "## Git\nNever:\n- Squash\n");
        let archive = add(&parse(Archive, ""), archived(&document, 0, "old"));
        let restored = add(&parse(dialect, ""), archive.items()[0].entry.clone());
        assert_eq!(restored.items()[0].entry.text, "Never: Squash");
    }
}

#[test]
fn globs_need_not_be_valid_yaml() {
    let document = parse(OUTLINE, "---\nglobs: *.rs,**/*.md\npaths: [a, b]\n---\n- Be brief\n");
    assert_eq!(document.front_matter("globs").unwrap(), ["*.rs,**/*.md"]);
    assert_eq!(document.front_matter("paths").unwrap(), ["a", "b"]);
}

#[test]
fn a_ban_does_not_cover_its_remedy() {
    for dialect in [OUTLINE, MEMORY, Instructions] {
        for remedy in ["### Do instead", "**Good:**", "### ✅ Like this"] {
            let text =
                format!("## Avoid\n- Globals\n\n{remedy}\n- Pass the state as an argument\n");
            let [ban, advice] = texts(dialect, &text).try_into().unwrap();
            assert_eq!(ban, "Avoid: Globals");
            assert!(advice.ends_with("as an argument") && !advice.contains("Avoid"), "{advice}");
        }
    }
}

#[test]
fn a_lack_among_faults_is_no_rule() {
    let text = "## Anti-patterns\n- No error handling\n\n## Never\n- No emojis\n";
    assert_eq!(texts(OUTLINE, text), ["Anti-patterns: No error handling", "No emojis"]);
}

#[test]
fn front_matter_may_open_with_a_comment() {
    let text = "---\n# Generated\ntags:\n  - unit tests\n---\n- Be brief\n";
    assert_eq!(texts(OUTLINE, text), ["Be brief"]);
}

#[test]
fn captions_paths_and_praise_are_not_lessons() {
    let code = "```\na\nb\nc\nd\n```\n";
    let text = format!(
        "## Handler layout\n{code}\n## Always close the pool\n{code}\n## Docs\n- api/README.md\n\n\
         **Benefits:**\n- Fewer moving parts to maintain\n\n## Never edit\n- api/schema.json\n"
    );
    assert_eq!(texts(OUTLINE, &text), ["Always close the pool", "Never edit: api/schema.json"]);
}

#[test]
fn rules_about_a_record_are_lessons() {
    let text = "## Changelog\n- Shipped the parser\n\n### Rules\n- A released section is frozen\n";
    assert_eq!(texts(Instructions, text), ["A released section is frozen"]);
}

#[test]
fn the_story_above_several_lessons_is_not_one_of_them() {
    let text = "## 2026-01-05 Outage\n### Problem\nThe page was blank all day.\n\
                ### Network\n- Set a time-out\n### Cache\n- Warm it first\n";
    assert_eq!(texts(OUTLINE, text), ["Set a time-out", "Warm it first"]);
}

#[test]
fn an_index_of_notes_is_not_called_empty() {
    assert_eq!(parse(OUTLINE, "- [Build](build.md) — how to build\n").diagnostics().len(), 0);
}
