//! Laws that hold for any commands on any files.

use instinct_lifecycle::{
    Command, Correct, DiscoveryKind, Evidence, Log, Merge, Observe, Promote, Reword, Sweep,
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::project::*;

const TEXTS: &[&str] = &[
    "Use pnpm",
    "Always use pnpm.",
    "Never use pnpm",
    "Seal a | b",
    "Évite les accès",
    "不要用锁",
];

fn command() -> impl Strategy<Value = Command> {
    (0..13, select(TEXTS), select(TEXTS)).prop_map(|(which, text, other)| match which {
        0 => observe(text),
        1 => Observe::new(text).category("Testing").when("in CI").because(other).into(),
        2 => Command::Confirm(Evidence::new(text).note(other)),
        3 => contradict(text),
        4 => Correct::new(text).into(),
        5 => Correct::new(text).replace(other).into(),
        6 => Log::new(DiscoveryKind::Gotcha, text).body(other).into(),
        7 => Command::Narrow(Reword::new(text, other)),
        8 => Merge::new(text, other).into(),
        9 => Command::Forget(text.into()),
        10 => Promote::new(text).force(true).into(),
        11 => Command::Restore(text.into()),
        _ => Sweep::default().into(),
    })
}

/// Files as people save them: any line end and encoding, with or without a final newline.
fn files() -> impl Strategy<Value = Vec<(&'static str, Vec<u8>)>> {
    let entry = (select(TEXTS), select(&["0.1", ".5", "70%", "0.9", "1.4"][..]), 0..6u32);
    let pipe_line = prop_oneof![
        4 => entry.prop_map(|(text, confidence, seen)| line(text, confidence, seen)),
        1 => select(&["\n## Testing [0.9]\n", "## Naming\n", "\nProse.  \n\n"][..]).prop_map(String::from),
    ];
    let habits = (select(&["\n", "\r\n", "\r"][..]), 0..3, any::<bool>());
    (vec(pipe_line, 0..8), select(TEXTS), habits).prop_map(
        |(lines, text, (end, encoding, trim))| {
            let save = |text: String| {
                let text = if trim { text.trim_end() } else { &text }.replace('\n', end);
                let marked = format!("\u{feff}{text}");
                match encoding {
                    0 => text.into_bytes(),
                    1 => marked.into_bytes(),
                    _ => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                }
            };
            vec![
                (PIPE, save(lines.concat())),
                (MEMORY, save(format!("# Memory\n\n* {text} — we said so\n"))),
                (LOG, save(format!("## 2025-01-01 | Gotcha | {text}\nLong ago.\n"))),
            ]
        },
    )
}

fn project(files: &[(&str, Vec<u8>)]) -> Project {
    let project = Project::new();
    files.iter().for_each(|(path, bytes)| project.write(path, bytes));
    project
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn undo_restores_every_byte(files in files(), batches in vec(vec(command(), 1..3), 1..8)) {
        let (project, mut states) = (project(&files), Vec::new());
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
        files in files(),
        commands in vec(command(), 0..5),
        sessions in 0..12usize,
        stale: bool,
    ) {
        let project = project(&files);
        // A refused command is one step less.
        commands.into_iter().for_each(|command| _ = project.store.run([command], &today()));
        project.start_sessions(sessions);
        project.run(Sweep::default().stale(stale));
        let swept = project.files();
        prop_assert_eq!(project.run(Sweep::default().stale(stale)).op, None);
        prop_assert_eq!(project.files(), swept);
    }
}
