//! The instincts by category, with bars, and the store's health.

use instinct_lifecycle::{Category, Confidence, EntryView, Health, Overview, Status};

use super::{
    diagnostics::of_nothing,
    entries::{HOW_TO_BEGIN, score, shown, tone, wording},
    table::{Cell, Table},
    text::{ACCENT, BAD, BOLD, DIM, GOOD, PLAIN, Text, counted},
};

const BARS: &str = "██████████░░░░░░░░░░";

pub(crate) fn status(overview: &Overview, width: Option<usize>) -> Text {
    let (mut text, health) = (Text::default(), &overview.health);
    if health.count + health.rules + health.discoveries == 0 {
        text.line(PLAIN, of_nothing(HOW_TO_BEGIN, &overview.diagnostics));
        return text;
    }
    if health.count > 0 {
        let mut table = Table::new(2, &[5, 3, 4, 1]);
        table.titles(["id", "confidence", "", "stance", "status", "last", "instinct"]);
        let general = Category::general();
        let is_beside = |a: &EntryView, b: &EntryView| {
            a.category.as_ref().unwrap_or(&general) == b.category.as_ref().unwrap_or(&general)
        };
        for group in overview.entries.chunk_by(is_beside) {
            let category = group.first().and_then(|entry| entry.category.as_ref());
            table.heading(category.unwrap_or(&general).to_string());
            group.iter().for_each(|entry| table.row(row(entry)));
        }
        table.write(&mut text, width);
        text.end_line();
    }
    let mut footer = Table::new(0, &[]);
    footer.row([(BOLD, "Health".into()), (PLAIN, totals(health).into())]);
    for [one, other] in &health.conflicts {
        let pair = if one == other {
            format!("two lessons named {one}")
        } else {
            format!("{one} and {other}")
        };
        footer.row([(BAD, "Conflict".into()), (PLAIN, pair.into())]);
    }
    health.next.iter().for_each(|step| footer.row([(BOLD, "Next".into()), (PLAIN, step.into())]));
    footer.write(&mut text, width);
    text
}

fn row(entry: &EntryView) -> [Cell<'_>; 7] {
    let status = match entry.status {
        Some(Status::PromotionCandidate) => (GOOD, "ready"),
        Some(status @ Status::Decaying) => (BAD, status.as_str()),
        status => (DIM, status.map_or("", Status::as_str)),
    };
    [
        (ACCENT, entry.id.as_str().into()),
        (tone(entry), entry.confidence.map_or("", bar).into()),
        (tone(entry), score(entry).into()),
        (PLAIN, entry.stance.map_or("", |stance| stance.as_str()).into()),
        (status.0, status.1.into()),
        (DIM, shown(entry.last).into()),
        wording(entry),
    ]
}

/// Ten cells, filled to the nearest tenth.
fn bar(confidence: Confidence) -> &'static str {
    let (cell, filled) = ('█'.len_utf8(), usize::from(confidence.hundredths() + 5) / 10);
    &BARS[(10 - filled) * cell..(20 - filled) * cell]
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
    parts.extend(
        (health.discoveries > 0).then(|| counted(health.discoveries, "discovery", "discoveries")),
    );
    parts.join(", ")
}
