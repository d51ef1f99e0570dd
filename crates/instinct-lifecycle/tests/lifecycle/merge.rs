//! A merge loses nothing that a side wrote in or around an entry.

use proptest::{collection::vec, prelude::*, sample::select};

use crate::project::seeded;

/// A file with one entry, in which `{}` stands for what `values` lists: the base's, then two changes.
#[derive(Clone, Copy, Debug)]
struct Sample {
    path: &'static str,
    head: &'static str,
    entry: &'static str,
    values: [&'static str; 3],
}

const PIPE: Sample = Sample {
    path: ".claude/instincts.md",
    head: "# Instincts\n\n- Pin node | confidence: 0.5\n",
    entry: "- Use pnpm | confidence: {}\n",
    values: [
        "0.5 | seen: 2 | last: 2026-12-01",
        "0.7 | seen: 3 | last: 2026-12-02",
        "0.70 | seen: 3 | last: 2026-12-03",
    ],
};
const SAMPLES: [Sample; 6] = [
    PIPE,
    Sample {
        path: ".claude/coach-lessons.md",
        head: "# Coach Lessons\n\n## Tools\n\n",
        entry: "- `[{}]` **When** installing → **do** use pnpm → **because** it links\n",
        values: ["✓1 ✗0 · 2026-12-01", "✓2 ✗0 · 2026-12-02", "✓2 ✗0 · 2026-12-03"],
    },
    Sample {
        path: "CLAUDE.md",
        head: "# Project\n\n## Proven Instincts\n\n",
        entry: "- Use pnpm — it links{}\n",
        values: ["", " <!-- corrected 2 -->", " <!-- corrected 3 -->"],
    },
    Sample {
        path: "MEMORY.md",
        head: "# Memory\n\n",
        entry: "- Use pnpm — it links{}\n",
        values: ["", " <!-- corrected 2 -->", " <!-- corrected 3 -->"],
    },
    Sample {
        path: ".claude/instincts/pnpm.md",
        head: "",
        entry: "---\nid: pnpm\nconfidence: {}\n---\n\n# Pnpm\n\n## Action\nUse pnpm.\n",
        values: [
            "0.5\nlast_observed: 2026-12-01",
            "0.55\nlast_observed: 2026-12-02",
            "0.6\nlast_observed: 2026-12-03",
        ],
    },
    Sample {
        path: ".claude/learning-log.md",
        head: "# Log\n\n",
        entry: "## 2026-12-01 | Gotcha | Use pnpm\nIt links.\n**Files:** {}\n**Fix:** Install it.\n",
        values: ["`a`", "`a`, `b`", "`a`, `c`"],
    },
];

impl Sample {
    fn entry(&self, version: usize) -> String {
        self.entry.replace("{}", self.values[version])
    }

    fn merge(&self, entries: [&str; 3]) -> (String, usize) {
        let [base, ours, theirs] = entries.map(|entry| format!("{}{entry}", self.head));
        let merged =
            instinct_lifecycle::merge(self.path, base.as_ref(), ours.as_ref(), theirs.as_ref(), 7);
        (String::from_utf8(merged.bytes).unwrap(), merged.conflicts)
    }
}

#[test]
fn an_aside_merges_with_a_change_to_its_entry() {
    let asides: [fn(String) -> String; 2] = [
        |entry| entry + "  - except in legacy\n",
        |entry| format!("{} <!-- ask first -->\n", entry.trim_end()),
    ];
    for (sample, aside) in SAMPLES.iter().flat_map(|sample| asides.map(|aside| (sample, aside))) {
        let (base, changed, noted) = (sample.entry(0), sample.entry(1), aside(sample.entry(0)));
        let expected = (format!("{}{}", sample.head, aside(changed.clone())), 0);
        assert_eq!(sample.merge([&base, &changed, &noted]), expected);
        assert_eq!(sample.merge([&base, &noted, &changed]), expected);
    }
}

#[test]
fn a_deleted_aside_stays_deleted() {
    let [base, ours] = [0, 1].map(|version| PIPE.entry(version) + "  - except in legacy\n");
    let expected = (format!("{}{}", PIPE.head, PIPE.entry(1)), 0);
    assert_eq!(PIPE.merge([&base, &ours, &PIPE.entry(0)]), expected);
}

#[test]
fn rival_asides_conflict_around_their_entry_alone() {
    let [ours, theirs] = ["  - not in CI\n", "  - not in legacy\n"];
    let (head, new) = (PIPE.head, PIPE.entry(1));
    assert_eq!(
        PIPE.merge([&PIPE.entry(0), &(PIPE.entry(1) + ours), &(PIPE.entry(0) + theirs)]),
        (format!("{head}<<<<<<< ours\n{new}{ours}=======\n{new}{theirs}>>>>>>> theirs\n"), 1)
    );
}

#[test]
fn a_removal_wins_over_evidence_and_over_nothing_else() {
    for sample in &SAMPLES[..5] {
        let (text, conflicts) = sample.merge([&sample.entry(0), "", &sample.entry(2)]);
        assert!(conflicts == 0 && !text.contains("pnpm"), "{text}");
    }
    let coach = SAMPLES[1];
    let noted = coach.entry(1).replace("links", "links; held in CI");
    assert_eq!(coach.merge([&coach.entry(0), "", &noted]).1, 0);
    for added in [
        " | note: ask",
        "\n  - except in legacy",
        " <!-- ask -->",
        " | owner: web",
        " | NOTE: keep",
    ] {
        let theirs = format!("{}{added}\n", PIPE.entry(0).trim_end());
        let expected = format!("{}<<<<<<< ours\n=======\n{theirs}>>>>>>> theirs\n", PIPE.head);
        assert_eq!(PIPE.merge([&PIPE.entry(0), "", &theirs]), (expected, 1));
    }
}

#[test]
fn an_entry_that_both_added_keeps_the_aside_of_either() {
    let (bare, noted) = (PIPE.entry(0), PIPE.entry(0) + "  - except in legacy\n");
    assert_eq!(PIPE.merge(["", &bare, &noted]), (format!("{}{noted}", PIPE.head), 0));
}

/// What is put at the end of a line, with `{}` for a word that nothing else holds.
const ADDITIONS: &[&str] = &[
    "\n  - but {}",
    "\n  but {}",
    "\n\nAbout {}.",
    "\n# {}",
    "\n<!-- {} -->",
    " <!-- {} -->",
    "  # {}",
    " ({})",
];

/// The version of the entry, if the side keeps it, and what it adds to which line.
type Change = (usize, Vec<(usize, &'static str)>);

fn change() -> impl Strategy<Value = Change> {
    (0..4usize, vec((0..12usize, select(ADDITIONS)), 0..3))
}

/// A side's entry, and the words that it added.
fn changed(sample: &Sample, (version, additions): &Change, name: &str) -> (String, Vec<String>) {
    if *version >= sample.values.len() {
        return (String::new(), Vec::new());
    }
    let mut lines: Vec<_> = sample.entry(*version).lines().map(String::from).collect();
    let words: Vec<_> = (0..additions.len()).map(|nth| format!("{name}{nth}")).collect();
    for ((line, addition), word) in additions.iter().zip(&words) {
        let line = line % lines.len();
        lines[line] += &addition.replace("{}", word);
    }
    (lines.join("\n") + "\n", words)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn nothing_that_a_side_added_is_lost(
        sample in select(&SAMPLES[..]),
        is_new in prop::bool::weighted(0.2),
        ours in change(),
        theirs in change(),
    ) {
        let base = if is_new { String::new() } else { sample.entry(0) };
        let (ours, theirs) = (changed(&sample, &ours, "alpha"), changed(&sample, &theirs, "omega"));
        let (text, _) = sample.merge([&base, &ours.0, &theirs.0]);
        for word in ours.1.iter().chain(&theirs.1) {
            prop_assert!(text.contains(word), "{word} of\n{}\n{}\nis not in\n{text}", ours.0, theirs.0);
        }
    }
}
