//! One lesson given as labelled lines: `Decision: …`, then such as `Trigger: …` and `Why: …`.

use std::str::FromStr;

use super::{
    parts::{self, flatten},
    words::Role,
};
use crate::{
    format::LearningFolder,
    inline::{non_empty, trim},
    outline,
    scan::{self, Kind},
};

/// What a field is to its lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// The lesson in a line, under a label such as `Decision` or under none.
    Headline,
    /// When it applies.
    Trigger,
    /// What to do.
    Action,
    /// Why it holds.
    Reason,
    /// How sure its author is.
    Confidence,
    /// Whom it is for.
    Scope,
    /// What to file it under.
    Category,
    /// The files concerned.
    Files,
    /// Anything else, such as its evidence.
    Other,
}

impl Label {
    fn named(name: &str) -> Option<Self> {
        Some(match outline::name(name).as_str() {
            "title" | "lesson" | "learning" | "instinct" | "preference" | "rule" => Self::Headline,
            "trigger" | "when" => Self::Trigger,
            "action" => Self::Action,
            "why" | "because" | "reason" | "rationale" => Self::Reason,
            "confidence" => Self::Confidence,
            "scope" => Self::Scope,
            "category" | "domain" => Self::Category,
            "file" | "files" | "relatedfiles" => Self::Files,
            "evidence"
            | "context"
            | "alternatives"
            | "alternativesconsidered"
            | "tradeoffs"
            | "references"
            | "source"
            | "tags"
            | "date" => Self::Other,
            _ => return LearningFolder::named(name).map(|_| Self::Headline),
        })
    }
}

#[derive(Debug)]
struct Field<'a> {
    label: Label,
    name: &'a str,
    value: &'a str,
}

/// The fields of a text that have not been taken yet.
#[derive(Debug)]
pub struct Labelled<'a>(Vec<Field<'a>>);

impl<'a> Labelled<'a> {
    /// `None` for prose, for a whole document, and for fields that hold no advice.
    pub fn read(text: &'a str) -> Option<Self> {
        let text = trim(text.trim_start_matches('\u{feff}'));
        if scan::scan(text).any(|block| matches!(block.kind, Kind::Heading { .. } | Kind::Rule)) {
            return None;
        }
        let role = |name: &str| Label::named(name).map_or(Role::Unknown, |_| Role::Story);
        let mut fields = Vec::new();
        for part in parts::split(text, role).into_iter().filter(|part| !part.value.is_empty()) {
            let name = part.whole.strip_suffix(part.value).unwrap_or_default();
            let name = name.trim_matches(|c: char| !c.is_alphabetic());
            let label = match Label::named(name) {
                None if part.role == Role::Plain => Label::Headline,
                // Below a headline, `Pattern:` or `Solution:` says what to do.
                Some(Label::Headline)
                    if !fields.is_empty() && LearningFolder::named(name).is_some_and(is_advice) =>
                {
                    Label::Action
                }
                label => label.unwrap_or(Label::Other),
            };
            fields.push(Field { label, name, value: part.value });
        }
        let advises = fields.iter().any(|f| matches!(f.label, Label::Headline | Label::Action));
        (advises && fields.iter().any(|field| !field.name.is_empty())).then_some(Self(fields))
    }

    /// The sort of learning that its first label announces.
    pub fn folder(&self) -> Option<LearningFolder> {
        LearningFolder::named(self.0.first()?.name)
    }

    /// Whether its first line has a label.
    pub fn opens_with_label(&self) -> bool {
        self.0.first().is_some_and(|field| !field.name.is_empty())
    }

    /// Takes the first field with this label, as one line.
    pub fn take(&mut self, label: Label) -> Option<String> {
        let at = self.0.iter().position(|field| field.label == label)?;
        non_empty(flatten(self.0.remove(at).value))
    }

    /// Takes every field with this label, as one line.
    pub fn take_all(&mut self, label: Label) -> Option<String> {
        let all: Vec<_> = std::iter::from_fn(|| self.take(label)).collect();
        non_empty(all.join("; "))
    }

    /// Takes a field if it reads as a `T`. One that does not stays, so that it is not lost.
    pub fn take_as<T: FromStr>(&mut self, label: Label) -> Option<(T, &'a str)> {
        let at = self.0.iter().position(|field| field.label == label)?;
        let word = self.0[at].value.trim_end_matches('.');
        let value = word.parse().ok()?;
        self.0.remove(at);
        Some((value, word))
    }

    /// The files that it lists, which stay among its fields.
    pub fn files(&self) -> Vec<String> {
        let lists = self.0.iter().filter(|field| field.label == Label::Files);
        let items = lists.flat_map(|field| field.value.split([',', ';', '\n']));
        let names = items.map(|item| item.trim_matches([' ', '\r', '`', '-', '*', '[', ']', '"']));
        names.filter(|name| !name.is_empty()).map(Into::into).collect()
    }

    /// The name and the Markdown of each field that is left.
    pub fn rest(&self) -> impl Iterator<Item = (&'a str, &'a str)> + '_ {
        self.0.iter().map(|field| (field.name, field.value))
    }
}

fn is_advice(folder: LearningFolder) -> bool {
    folder != LearningFolder::AntiPatterns
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_are_read_however_they_are_spelled() {
        for text in [
            "Decision: Pin it\nWhy: it drifts: see #4\nFiles: a.rs, `b.rs`",
            "\u{feff}**Decision:** Pin it\r\n\r\n**why**: it drifts:\r\nsee #4\r\nFiles:\r\n- a.rs\r\n- b.rs\r\n",
            "Pin it\n- Rationale: it drifts: see #4\n- Files: [a.rs, b.rs]",
        ] {
            let mut fields = Labelled::read(text).unwrap();
            assert_eq!(fields.take(Label::Headline).as_deref(), Some("Pin it"), "{text}");
            assert_eq!(fields.take(Label::Reason).as_deref(), Some("it drifts: see #4"), "{text}");
            assert_eq!(fields.files(), ["a.rs", "b.rs"], "{text}");
        }
    }

    #[test]
    fn prose_and_documents_have_no_fields() {
        for text in ["", "Pin it", "Note: pin it", "Why: it drifts", "# Pin it\nAction: pin"] {
            assert!(Labelled::read(text).is_none(), "{text}");
        }
    }
}
