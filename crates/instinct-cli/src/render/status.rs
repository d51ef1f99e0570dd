//! The instincts by category, with bars, then the rules, their files, and the store's health.

use instinct_lifecycle::{Category, Confidence, EntryView, Health, Overview, Status};

use super::{
    diagnostics::empty_message,
    entries::{HOW_TO_BEGIN, or_blank, score, stance_style, wording},
    files::files,
    table::{Cell, Table},
    text::{ACCENT, BAD, BOLD, DIM, GOOD, PLAIN, Text, counted},
};

const RULES_SHOWN: usize = 20;
const CONFLICTS_SHOWN: usize = 10;
/// In characters. A found rule may be a whole paragraph.
const LONGEST_RULE: usize = 120;

pub(crate) fn status(overview: &Overview, width: Option<usize>) -> Text {
    let health = &overview.health;
    let mut text = Text::default();
    if health.count + health.rules + health.discoveries + health.docs + health.proposals == 0 {
        text.line(PLAIN, empty_message(HOW_TO_BEGIN, &overview.diagnostics));
        return text;
    }
    if health.count > 0 {
        let mut table = Table::new(2, &[5, 3, 4, 1]);
        table.titles(["id", "confidence", "", "stance", "status", "last", "instinct"]);
        let general = Category::general();
        let same_category = |a: &EntryView, b: &EntryView| {
            a.category.as_ref().unwrap_or(&general) == b.category.as_ref().unwrap_or(&general)
        };
        for group in overview.entries.chunk_by(same_category) {
            let category = group.first().and_then(|entry| entry.category.as_ref());
            table.heading(category.unwrap_or(&general).to_string());
            for entry in group {
                table.row(row(entry));
            }
        }
        table.write(&mut text, width);
        text.end_line();
    }
    rules(&mut text, &overview.rules, width);
    files(&mut text, &overview.files, width);
    let mut footer = Table::new(0, &[]);
    footer.row([(BOLD, "Health".into()), (PLAIN, totals(health).into())]);
    for [one, other] in health.conflicts.iter().take(CONFLICTS_SHOWN) {
        let pair = if one == other {
            format!("two lessons named {one}")
        } else {
            format!("{one} and {other}")
        };
        footer.row([(BAD, "Conflict".into()), (PLAIN, pair.into())]);
    }
    if health.conflicts.len() > CONFLICTS_SHOWN {
        let more = format!("and {} more", health.conflicts.len() - CONFLICTS_SHOWN);
        footer.row([(BAD, "Conflict".into()), (PLAIN, more.into())]);
    }
    for step in &health.next {
        footer.row([(BOLD, "Next".into()), (PLAIN, step.into())]);
    }
    footer.write(&mut text, width);
    text
}

fn rules(text: &mut Text, rules: &[EntryView], width: Option<usize>) {
    if rules.is_empty() {
        return;
    }
    let mut table = Table::new(2, &[]);
    for rule in rules.iter().take(RULES_SHOWN) {
        let (style, mut words) = wording(rule);
        if words.chars().nth(LONGEST_RULE).is_some() {
            words = format!("{words:.LONGEST_RULE$}…").into();
        }
        table.row([(ACCENT, rule.id.as_str().into()), (style, words)]);
    }
    table.write(text.line(BOLD, "Rules"), width);
    if rules.len() > RULES_SHOWN {
        let more = rules.len() - RULES_SHOWN;
        text.spaces(2).line(DIM, &format!("and {more} more: `instinct list --kind rule`"));
    }
    text.end_line();
}

fn row(entry: &EntryView) -> [Cell<'_>; 7] {
    let (status_style, status) = match entry.status {
        Some(Status::PromotionCandidate) => (GOOD, "ready"),
        Some(status @ Status::Decaying) => (BAD, status.as_str()),
        status => (DIM, status.map_or("", Status::as_str)),
    };
    [
        (ACCENT, entry.id.as_str().into()),
        (stance_style(entry), entry.confidence.map_or("", bar).into()),
        (stance_style(entry), score(entry).into()),
        (PLAIN, entry.stance.map_or("", |stance| stance.as_str()).into()),
        (status_style, status.into()),
        (DIM, or_blank(entry.last).into()),
        wording(entry),
    ]
}

/// Ten cells, filled to the nearest tenth.
fn bar(confidence: Confidence) -> &'static str {
    const CELLS: &str = "██████████░░░░░░░░░░";
    const CELL: usize = CELLS.len() / 20;
    let empty = 10 - usize::from(confidence.hundredths() + 5) / 10;
    &CELLS[empty * CELL..(empty + 10) * CELL]
}

fn totals(health: &Health) -> String {
    let mut parts = vec![counted(health.count, "instinct", "instincts")];
    parts.extend(health.mean.map(|mean| format!("mean {mean}")));
    parts.extend([
        format!("{} reinforced", health.reinforced),
        format!("{} decaying", health.decaying),
        counted(health.conflicts.len(), "conflict", "conflicts"),
        counted(health.rules, "rule", "rules"),
    ]);
    if health.discoveries > 0 {
        parts.push(counted(health.discoveries, "discovery", "discoveries"));
    }
    if health.docs > 0 {
        parts.push(counted(health.docs, "doc", "docs"));
    }
    if health.proposals > 0 {
        parts.push(counted(health.proposals, "pending proposal", "pending proposals"));
    }
    if let Some(changes @ 1..) = health.pending_changes {
        parts.push(counted(changes, "pending change", "pending changes"));
    }
    parts.join(", ")
}
