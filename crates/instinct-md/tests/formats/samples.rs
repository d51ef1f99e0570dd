//! One row a format. The tests of forms, laws and the corpus run over every row.

use instinct_core::{Entry, Format, Id, Linear, Tally};
use instinct_md::Dialect;

use crate::check::{self, filed, today, track};

pub(crate) struct Sample {
    pub(crate) dialect: Dialect,
    /// A clean file of three entries. The first says "the café", and can be wrapped at [`WRAP`].
    pub(crate) text: &'static str,
    /// The keys and labels, which may be in any case.
    pub(crate) keys: &'static [&'static str],
    /// An entry to add.
    pub(crate) new: fn() -> Entry,
    /// Whether an entry can be changed once it is written.
    pub(crate) editable: bool,
}

pub(crate) const WRAP: &str = " at noon";

pub(crate) const SAMPLES: &[Sample] = &[
    Sample {
        dialect: Dialect::Entries(Format::Pipe),
        text: "\
## Testing [0.7]
- Test the café at noon | confidence: 0.8 | seen: 4 | last: 2026-06-12
- Use the factory | confidence: 0.5 | seen: 2 | last: 2026-06-10 | when: seeding | because: speed

## Tooling [0.3]
- Use pnpm | confidence: 0.3 | seen: 1 | last: 2026-06-01
",
        keys: &["confidence:", "seen:", "last:", "when:", "because:"],
        new: instinct,
        editable: true,
    },
    Sample {
        dialect: Dialect::Entries(Format::Coach),
        text: "\
## Index

- [Test] lunching
- [Test] seeding: the factory
- [Tools] installing

## Testing

- `[✓2 ✗0 · 2026-06-12]` **When** lunching → **do** visit the café at noon → **because** it is busy
- `[✓0 ✗1 · 2026-06-10]` **When** seeding → **do** use the factory <!-- violated 2026-06-10 -->

## Tooling

- `[0.75]` **When** installing → **do** use pnpm → **because** speed NOTE: agreed
",
        keys: &["**When**", "**do**", "**because**", "violated"],
        new: lesson,
        editable: true,
    },
    Sample {
        dialect: Dialect::Entries(Format::Frontmatter),
        text: "\
---
id: cafe
trigger: \"when lunching\"
confidence: 0.8
domain: testing
scope: project
last_observed: 2026-06-12
---
# Lunch
## Action
Test the café
## Evidence
- It is busy at noon

---
id: factory
confidence: 0.5
domain: testing
---
Use the factory
## Evidence
- Seen twice

---
id: pnpm
confidence: 0.3
because: speed
---
## Action
Use pnpm
## Evidence
- 2026-06-01: contradicted
",
        keys: &["id:", "trigger:", "confidence:", "domain:", "scope:", "## Action", "## Evidence"],
        new: front_matter,
        editable: true,
    },
    Sample {
        dialect: Dialect::Entries(Format::Memory),
        text: "\
## Testing
- Test the café at noon — it is busy then
- Use the factory — speed <!-- corrected 2 -->

## Tooling
- Use pnpm
",
        keys: &["corrected"],
        new: || filed("Testing", rule()),
        editable: true,
    },
    Sample {
        dialect: Dialect::Instructions,
        text: "\
## Proven Instincts (coach)

- **When** testing → **do** visit the café at noon → **because** it is busy then
- **When** seeding → **do** use the factory
- Use pnpm — speed

## Build

Run make
",
        keys: &["**When**", "**do**", "**because**"],
        new: || filed("Proven Instincts (coach)", rule()),
        editable: true,
    },
    Sample {
        dialect: Dialect::Entries(Format::Log),
        text: "\
## 2026-06-10 | Gotcha | Queues at the café
Slow handlers ran twice.
**Files:** `src/queue.rs:15-30`
**Resolution:** Extend the lease at noon

## 2026-06-11 | Pattern Found | Factories
They are quick.
**Files:**
- `a.rs`
- `b.rs`
**Resolution:** Use them.

## 2026-06-12 | Gotcha | Locks
",
        keys: &["**Files:**", "**Resolution:**"],
        new: discovery,
        editable: true,
    },
    Sample {
        dialect: Dialect::Archive,
        text: "\
## 2026-06-10 | One

- **Reason:** stale at noon
- **Origin:** MEMORY.md
- **Format:** memory

```markdown
1. Test the café
```

## 2026-06-11 | Two

- **Reason:** wrong
- **Origin:** MEMORY.md
- **Format:** memory

```markdown
2. Use the factory
```

## 2026-06-12 | Three

- **Reason:** merged
- **Origin:** MEMORY.md
- **Format:** memory

```markdown
3. Use pnpm
```
",
        keys: &["**Reason:**", "**Origin:**", "**Format:**"],
        new: || check::archived(&check::parse(Format::Memory.into(), "1. New\n"), 0, "stale"),
        editable: false,
    },
];

pub(crate) fn instinct() -> Entry {
    let mut entry = filed("Testing", Entry::new(Format::Pipe, "New"));
    (entry.score, entry.last) = (Some(track("0.3", 1).into()), Some(today()));
    entry
}

pub(crate) fn lesson() -> Entry {
    let mut entry = filed("Testing", Entry::new(Format::Coach, "New"));
    (entry.trigger, entry.reason) = (Some("starting".into()), Some("it helps".into()));
    (entry.score, entry.last) = (Some(Tally::NEW.into()), Some(today()));
    entry
}

pub(crate) fn front_matter() -> Entry {
    let mut entry = filed("Data Access", Entry::new(Format::Frontmatter, "New"));
    (entry.score, entry.last) = (Some(Linear::NEW.into()), Some(today()));
    entry.details_mut().id = Some(Id::named("new-one"));
    entry
}

pub(crate) fn rule() -> Entry {
    Entry::new(Format::Memory, "New")
}

pub(crate) fn discovery() -> Entry {
    let mut entry = filed("Gotcha", Entry::new(Format::Log, "New"));
    entry.last = Some(today());
    entry
}
