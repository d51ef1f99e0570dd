//! Random policies, commands, and files in every format of instincts.

use instinct_lifecycle::{
    Command, Confidence, Convert, Correct, DiscoveryKind, Evidence, Format, Log, Merge, Observe,
    Policy, Promote, Reword, Sweep, Thresholds,
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{COACH, FRONT_MATTER, project::*};

const TEXTS: &[&str] = &[
    "Use pnpm",
    "Always use pnpm.",
    "Never use pnpm",
    "Seal a | b",
    "Évite les accès",
    "不要用锁",
];
const DAYS: &[&str] = &["2025-01-01", "2026-04-01", "2026-06-01", "2026-06-12"];
const FORMATS: &[Format] = &[Format::Pipe, Format::Coach, Format::Frontmatter];

pub(crate) fn confidence() -> impl Strategy<Value = Confidence> {
    (0..=100u8).prop_map(|hundredths| Confidence::from_hundredths(hundredths).unwrap())
}

/// It offers each threshold any value, and keeps the changes that `Policy::new` accepts. So it
/// knows no ranges of its own, and would find a policy that is wrongly accepted.
pub(crate) fn policy() -> impl Strategy<Value = Policy> {
    let count = prop_oneof![4 => 0..8u32, 2 => 0..600u32, 1 => select(&[36_500, u32::MAX][..])];
    vec((select(Thresholds::KEYS), confidence(), count), 0..120).prop_map(|changes| {
        let mut policy = Policy::default();
        for (key, confidence, count) in changes {
            let mut changed = *policy;
            if changed.set(key, &confidence.to_string()).is_ok()
                || changed.set(key, &count.to_string()).is_ok()
            {
                policy = Policy::new(changed).unwrap_or(policy);
            }
        }
        policy
    })
}

pub(crate) fn command() -> impl Strategy<Value = Command> {
    let parts = (0..16, select(TEXTS), select(TEXTS), select(FORMATS));
    parts.prop_map(|(which, text, other, format)| match which {
        0 => observe(text),
        1 => Observe::new(text).format(format).when("in CI").because(other).into(),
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
        12 => Convert::everything(format).into(),
        13 => Promote::default().all(true).into(),
        14 => Command::Sometimes(Evidence::new(text)),
        _ => Sweep::default().into(),
    })
}

fn pipe_file() -> impl Strategy<Value = String> {
    let written = select(&["0.1", "0.25", ".5", "70%", "0.9", "1.4"][..]);
    let entry = (select(TEXTS), written, 0..6u32, any::<bool>());
    let entry = entry.prop_map(|(text, confidence, seen, has_trigger)| {
        let line = line(text, confidence, seen);
        if has_trigger { line.replace('\n', " | when: in CI\n") } else { line }
    });
    let other = select(&["\n## Testing [0.9]\n", "## Naming\n", "\nProse.  \n\n"][..]);
    vec(prop_oneof![4 => entry, 1 => other.prop_map(String::from)], 0..5)
        .prop_map(|lines| lines.concat())
}

fn coach_file() -> impl Strategy<Value = String> {
    let tally =
        (0..5, 0..3, select(DAYS)).prop_map(|(yes, no, day)| format!("✓{yes} ✗{no} · {day}"));
    let badge = prop_oneof![4 => tally, 1 => Just("0.75".to_owned())];
    let tails = &["", "", " NOTE: keep", " <!-- violated 2026-06-01 -->", "\n\n## More\n"][..];
    let lesson = (badge, select(TEXTS), select(tails)).prop_map(|(badge, text, tail)| {
        format!("- `[{badge}]` **When** in CI → **do** {text} → **because** it broke{tail}\n")
    });
    let head = select(&["", "# Coach\n\n", "## Index\n\n- [Ops] long gone\n\n"][..]);
    (head, vec(lesson, 0..6))
        .prop_map(|(head, lessons)| format!("{head}## Ops\n\n{}", lessons.concat()))
}

fn front_matter_file(name: &'static str) -> impl Strategy<Value = String> {
    let keys = &["", "trigger: in CI\n", "trigger: \"when in CI\"\nowner: web # ours\n"][..];
    let instinct = (select(TEXTS), confidence(), select(DAYS), 0..3, select(keys));
    vec(instinct, 1..4).prop_map(move |instincts| {
        let blocks = instincts.iter().enumerate().map(|(n, (text, confidence, day, count, keys))| {
            format!(
                "---\nid: {name}-{n}\n{keys}confidence: {confidence}\nconfirmed_count: {count}\n\
                 last_observed: {day}\n---\n\n## Action\n{text}\n"
            )
        });
        blocks.collect::<Vec<_>>().join("\n")
    })
}

/// A file of instincts in any format.
pub(crate) fn instincts() -> impl Strategy<Value = String> {
    prop_oneof![pipe_file(), coach_file(), front_matter_file("theirs")]
}

/// A file as people save it: any line end and encoding, with or without a final newline.
fn saved(text: impl Strategy<Value = String>) -> impl Strategy<Value = Vec<u8>> {
    let habits = (select(&["\n", "\r\n", "\r"][..]), 0..3, any::<bool>());
    (text, habits).prop_map(|(text, (line_end, encoding, is_trimmed))| {
        let text = if is_trimmed { text.trim_end() } else { &text }.replace('\n', line_end);
        let marked = format!("\u{feff}{text}");
        match encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            _ => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    })
}

pub(crate) type Files = Vec<(&'static str, Vec<u8>)>;

/// Some or all of a project's stores.
pub(crate) fn files() -> impl Strategy<Value = Files> {
    let rule = select(TEXTS).prop_map(|text| format!("# Memory\n\n* {text} — we said so\n"));
    let gotcha = (select(DAYS), select(TEXTS))
        .prop_map(|(day, text)| format!("## {day} | Gotcha | {text}\nIt bit us.\n"));
    let stores = [
        (PIPE, pipe_file().boxed()),
        (COACH, coach_file().boxed()),
        (FRONT_MATTER, front_matter_file("team").boxed()),
        (".claude/instincts/mine.md", front_matter_file("mine").boxed()),
        (MEMORY, rule.boxed()),
        (LOG, gotcha.boxed()),
    ];
    let files =
        stores.map(|(path, text)| proptest::option::weighted(0.7, (Just(path), saved(text))));
    files.prop_map(|files| files.into_iter().flatten().collect())
}
