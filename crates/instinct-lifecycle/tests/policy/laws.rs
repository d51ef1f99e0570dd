//! Laws that hold under any accepted policy, for files in every format of instincts.

use instinct_core::{Activity, AsOf, Day, Entry, Event, Linear, Score, Standing, Tally, Track};
use instinct_lifecycle::{Confidence, Format, Import, Policy, Stance, Sweep};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{generate::*, project::*};

const EVENTS: &[Event] = {
    use Event::*;
    &[
        Confirmed,
        Confirmed,
        Confirmed,
        Contradicted,
        Mixed,
        Endorsed,
        Sometimes,
        Narrowed,
        Rewritten,
        Corrected,
    ]
};

fn score() -> impl Strategy<Value = Score> {
    prop_oneof![
        confidence().prop_map(|confidence| Track::NEW.confidence(confidence).into()),
        confidence().prop_map(|confidence| Linear::NEW.confidence(confidence).into()),
        Just(Tally::NEW.into()),
    ]
}

fn stance(standing: Standing, today: AsOf) -> Stance {
    let mut entry = Entry::new(Format::Pipe, "Use pnpm");
    entry.set_standing(standing);
    entry.stance(today, &Activity::default()).unwrap()
}

fn project(files: &Files, policy: Policy) -> Project {
    let mut project = Project::new();
    project.store = project.store.clone().policy(policy);
    for (path, bytes) in files {
        project.write(path, bytes);
    }
    project
}

proptest! {
    #![proptest_config(seeded(1024))]

    /// Each event comes in a later month than the last, so decay has its part.
    #[test]
    fn the_machines_keep_their_laws(
        policy in policy(),
        start in score(),
        events in vec((select(EVENTS), 0..4u8), 1..12),
    ) {
        let day = |month: u8| -> Day { format!("{}-{:02}-12", 2026 + u32::from(month / 12), month % 12 + 1).parse().unwrap() };
        let mut month = 0;
        let mut standing = Standing::new(start, Some(day(month)));
        for (event, idle_months) in events {
            month += idle_months;
            let today = AsOf::from(day(month)).policy(policy);
            let next = standing.step(event, today, None).after;
            let was = standing.confidence(today);
            let is = next.confidence(today);
            prop_assert!(was <= standing.score.written());
            prop_assert!(is <= was.max(Confidence::PROMOTABLE));
            match event {
                Event::Confirmed | Event::Endorsed => {
                    prop_assert!(is >= was && stance(next, today) >= stance(standing, today));
                }
                Event::Contradicted | Event::Corrected | Event::Sometimes => {
                    prop_assert!(is <= was && stance(next, today) <= stance(standing, today));
                }
                Event::Mixed | Event::Rewritten => prop_assert_eq!(is, was),
                _ => {}
            }
            let (held, failed) = next.score.counts();
            match standing.score {
                Score::Track(_) if was < Confidence::PROMOTABLE && is >= Confidence::PROMOTABLE => {
                    prop_assert!(event == Event::Confirmed && held >= 5 && failed == 0);
                }
                Score::Linear(linear) => {
                    prop_assert!(is >= linear.confidence.min(Confidence::TENTATIVE));
                }
                Score::Tally(tally) => {
                    let total = tally.confirmed + tally.violated;
                    prop_assert!((total..=total + 1).contains(&(held + failed)));
                }
                _ => {}
            }
            standing = next;
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_new_guess_is_neither_promoted_nor_swept(policy in policy()) {
        let project = project(&Vec::new(), policy);
        project.run(observe("Use pnpm"));
        project.run(Sweep::default().stale(true));
        prop_assert_eq!(project.entry("pnpm").stance, Some(Stance::Note));
    }

    #[test]
    fn an_import_never_raises_confidence_or_makes_a_candidate(
        policy in policy(),
        theirs in instincts(),
        format in select(&[Format::Pipe, Format::Frontmatter][..]),
    ) {
        let project = project(&Vec::new(), policy);
        let import = Import::from_bytes("../shop/.claude/theirs.md", theirs.clone()).format(format);
        let source = instinct_md::Document::detect("theirs.md", theirs.into_bytes());
        prop_assume!(source.items().iter().any(|item| item.entry.score.is_some()));
        project.run(import.clone());
        let day: Day = "2026-06-12".parse()?;
        let best = source.items().iter().filter_map(|item| item.entry.confidence(AsOf::from(day).policy(policy))).max();
        for arrived in project.entries() {
            prop_assert!(arrived.confidence <= best);
            prop_assert!(arrived.confidence <= Some(policy.import_cap));
            prop_assert!(arrived.stance < Some(Stance::Promote));
        }
        let imported = project.files();
        project.run(import);
        prop_assert_eq!(project.files(), imported);
    }

    #[test]
    fn undo_restores_every_byte(
        policy in policy(),
        files in files(),
        batches in vec(vec(command(), 1..3), 1..8),
    ) {
        let project = project(&files, policy);
        let mut states = Vec::new();
        for batch in batches {
            let before = project.files();
            match project.store.run(batch, &today()).ok().and_then(|outcome| outcome.op) {
                Some(_) => states.push(before),
                None => prop_assert_eq!(project.files(), before),
            }
        }
        while let Some(state) = states.pop() {
            project.store.undo(None, &today())?;
            prop_assert_eq!(project.files(), state);
        }
    }

    #[test]
    fn a_second_sweep_does_nothing(
        policy in policy(),
        files in files(),
        commands in vec(command(), 0..5),
        sessions in 0..12usize,
        stale: bool,
    ) {
        let project = project(&files, policy);
        for command in commands {
            // A refused command is one step less.
            _ = project.store.run([command], &today());
        }
        project.start_sessions(sessions);
        let first = project.run(Sweep::default().stale(stale));
        let swept = project.files();
        let second = project.run(Sweep::default().stale(stale));
        prop_assert_eq!(project.files(), swept, "{:?}, then {:?}", first.actions, second.actions);
        prop_assert_eq!(second.op, None);
    }
}
