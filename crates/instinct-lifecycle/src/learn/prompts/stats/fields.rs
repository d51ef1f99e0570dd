//! The figures in words, as the file and the terminal show them.

use instinct_md::internal::Field;

use super::{Accuracy, Adjustment, Count, Effectiveness, Missing, Preference, SHOWN};

impl Missing {
    pub(super) fn fields(&self) -> Vec<Field> {
        let mut fields = vec![
            Field::new("Prompt Type", &self.kind),
            Field::new("Occurrences", self.occurrences.to_string()),
        ];
        fields.extend(list("Frequently Missing", self.items.iter().map(times)));
        fields.extend(self.question.as_ref().map(|q| Field::new("Smart Default Suggestion", q)));
        fields
    }
}

impl Preference {
    pub(super) fn fields(&self) -> [Field; 5] {
        [
            Field::new("Preference Type", &self.topic),
            Field::new("Pattern", format!("{} ({}/{} times)", self.choice, self.count, self.of)),
            Field::new("Confidence", format!("{:.2}", self.confidence)),
            Field::new("Occurrences", self.count.to_string()),
            Field::new("Evidence", "").items(&self.evidence),
        ]
    }
}

impl Accuracy {
    pub(super) fn fields(&self) -> Vec<Field> {
        let parts =
            [("Correct", self.correct), ("Over-scored", self.over), ("Under-scored", self.under)];
        let changes = self.adjustments.iter().map(|Adjustment { trigger, change, count }| {
            let way = if *change < 0 { "over" } else { "under" };
            format!("{trigger}: {change:+} ({way}-scored {count} times)")
        });
        let mut fields = Vec::new();
        if self.total > 0 {
            fields.push(Field::new("Total Prompts", self.total.to_string()));
        }
        fields.extend(list("Accuracy Metrics", shares(parts)));
        fields.extend(list("Weight Adjustment Suggestions", changes));
        fields
    }
}

impl Effectiveness {
    pub(super) fn fields(&self) -> Vec<Field> {
        let parts = [
            ("Relevant findings", self.relevant),
            ("User satisfaction", self.satisfied),
            ("Cache hit rate", self.cached),
        ];
        let time = self.mean_seconds.map(|seconds| format!("Time to complete: {seconds:.1}s"));
        let mut fields = vec![
            Field::new("Agent Type", &self.agent),
            Field::new("Template", &self.template),
            Field::new("Usage Count", self.uses.to_string()),
        ];
        fields.extend(list("Effectiveness Metrics", shares(parts).chain(time)));
        fields.extend(list("Common Findings", self.findings.iter().take(SHOWN).map(times)));
        fields
    }
}

fn list(label: &str, items: impl Iterator<Item = String>) -> Option<Field> {
    let field = Field::new(label, "").items(items);
    if field.items.is_empty() { None } else { Some(field) }
}

fn shares(parts: [(&'static str, Option<f64>); 3]) -> impl Iterator<Item = String> {
    parts.into_iter().filter_map(|(name, share)| Some(format!("{name}: {}", percent(share?))))
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

fn times(Count { text, count }: &Count) -> String {
    format!("{text} - {count} {}", if *count == 1 { "time" } else { "times" })
}
