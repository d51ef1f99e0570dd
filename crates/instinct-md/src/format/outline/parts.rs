//! One lesson's lines, divided into advice, reason and story.

use instinct_core::{Entry, Format};

use super::{
    title::without_tags,
    words::{self, Role},
};
use crate::{
    edit::{Edit, span_of},
    escape, grammar,
    inline::{self, non_empty, through, trim},
    scan::{self, Kind},
};

const MAX_LABEL_BYTES: usize = 60;
/// Longer code is kept in the body only.
const MAX_CODE_LINES: usize = 3;

/// The role and value of `**Label:** value`, and of `Label: value` or `**Label.** value` if the
/// label is a known one.
pub(super) fn labelled(line: &str) -> Option<(Role, &str)> {
    labelled_by(line, words::role)
}

fn labelled_by(line: &str, role: fn(&str) -> Role) -> Option<(Role, &str)> {
    if let Some((name, value)) = grammar::label(line) {
        return Some((role(name), value));
    }
    let (name, value) = match line.strip_prefix("**") {
        Some(rest) => rest.split_once("**")?,
        None => line.split_once([':', '：']).filter(|(name, _)| !name.contains(['*', '`']))?,
    };
    if name.len() > MAX_LABEL_BYTES {
        return None;
    }
    match role(name) {
        Role::Unknown => None,
        role => Some((role, trim(value))),
    }
}

/// A label and what it covers. Both are slices of the lesson's text.
pub(super) struct Part<'a> {
    pub(super) role: Role,
    pub(super) whole: &'a str,
    pub(super) value: &'a str,
}

/// What a lesson's lines are the lines of, which decides what text with no known label is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Frame {
    /// A bullet, a paragraph or a note: it is advice.
    Passage,
    /// A section: it is the story, if a label marks the advice.
    Section,
}

pub(super) struct Parts<'a> {
    title: Option<&'a str>,
    parts: Vec<Part<'a>>,
}

impl<'a> Parts<'a> {
    pub(super) fn new(frame: Frame, title: Option<&'a str>, text: &'a str) -> Self {
        let mut parts = split(text, words::role);
        let summary = parts.iter().find(|part| part.role == Role::Title).map(|part| part.value);
        let has = |role| parts.iter().any(|part| part.role == role && !part.value.is_empty());
        let is_marked = has(Role::Advice);
        let is_passage = frame == Frame::Passage;
        let takes_all = is_passage || (!is_marked && has(Role::Plain));
        if takes_all {
            for (index, part) in parts.iter_mut().enumerate() {
                // A label such as "Do instead" says how its advice relates to the words before it.
                let follows_words = index > 0 && part.role == Role::Advice;
                if follows_words || matches!(part.role, Role::Plain | Role::Unknown) {
                    *part = Part { role: Role::Advice, whole: part.whole, value: part.whole };
                }
            }
        }
        // With no label to go by, the conclusion comes last.
        if summary.is_none() && !parts.iter().any(|part| part.role == Role::Advice) {
            let may_conclude =
                |part: &&mut Part<'_>| matches!(part.role, Role::Unknown | Role::Story);
            if let Some(last) = parts.iter_mut().rfind(may_conclude) {
                last.role = Role::Advice;
                let label = last.whole.strip_suffix(last.value).unwrap_or_default();
                if is_passage || words::is_ban(label) {
                    last.value = last.whole;
                }
            }
        }
        Self { title: summary.or(title.map(without_tags)), parts }
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &Part<'a>> {
        self.parts.iter().filter(move |part| part.role == role && !part.value.is_empty())
    }

    fn joined(&self, role: Role) -> String {
        self.with_role(role).fold(String::new(), |text, part| join(text, &flatten(part.value)))
    }

    fn title(&self) -> String {
        self.title.map(flatten).unwrap_or_default()
    }

    pub(super) fn entry(&self) -> Entry {
        let (title, advice) = (self.title(), self.joined(Role::Advice));
        let text = if advice.starts_with(&title) { advice } else { below_title(title, &advice) };
        let mut entry = Entry::new(Format::Outline, text);
        entry.reason = non_empty(self.joined(Role::Reason));
        let is_story = |part: &&Part<'_>| match part.role {
            Role::Title | Role::Reason => false,
            Role::Advice => part.value.contains("```") || part.value.contains("~~~"),
            Role::Story | Role::Record | Role::Unknown | Role::Plain => true,
        };
        let story: Vec<_> = self.parts.iter().filter(is_story).map(|part| part.whole).collect();
        if !story.is_empty() {
            entry.details_mut().body = Some(inline::paragraphs(&story.join("\n\n")));
        }
        entry
    }

    /// Edits to `raw`, which these parts are slices of, that give it the text and reason of `new`.
    pub(super) fn reword(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        let mut edits = Vec::new();
        let mut end = inline::trim_end(raw).len();
        if old.text != new.text {
            let has_advice = self.with_role(Role::Advice).next().is_some();
            let title = self.title();
            let rest =
                new.text.strip_prefix(&title).map(|rest| rest.trim_start_matches([':', ' ']));
            let kept =
                rest.filter(|rest| has_advice && below_title(title.clone(), rest) == new.text);
            if let (Some(title), None) = (self.title, kept) {
                edits.push(Edit::replace(span_of(raw, title), written(&new.text)));
            }
            edits.extend(self.replace(raw, Role::Advice, Some(kept.unwrap_or(&new.text))));
        }
        if old.reason != new.reason {
            edits.extend(self.replace(raw, Role::Reason, new.reason.as_deref()));
            if let (None, Some(reason)) = (&old.reason, &new.reason) {
                end = end.max(edits.iter().map(|edit| edit.span.end).max().unwrap_or(0));
                edits.push(Edit::insert(end, format!("\n  **Why:** {}", written(reason))));
            }
        }
        edits
    }

    /// Puts `text` in the first part of a role, and deletes the others.
    fn replace(&self, raw: &str, role: Role, mut text: Option<&str>) -> Vec<Edit> {
        let edit = |part: &Part<'_>| match text.take() {
            Some(text) => Edit::replace(span_of(raw, part.value), written(text)),
            None => {
                let span = span_of(raw, part.whole);
                let line_start = raw[..span.start].rfind(['\n', '\r']).unwrap_or(span.start);
                Edit::delete(inline::trim_end(&raw[..line_start]).len()..span.end)
            }
        };
        self.with_role(role).map(edit).collect()
    }
}

pub(super) fn written(text: &str) -> String {
    escape::write(text, &[escape::BLOCK])
}

/// Starts a part at each label. A label that is a heading covers all up to the next heading.
pub(super) fn split(text: &str, role: fn(&str) -> Role) -> Vec<Part<'_>> {
    let mut parts: Vec<Part<'_>> = Vec::new();
    let mut under_heading = false;
    let mut after_gap = false;
    let mut fence = None;
    for scan::Line { content: line, .. } in scan::lines(text) {
        let mut start = None;
        match (&fence, scan::opening(line)) {
            (Some(opener), _) => {
                let closes: &dyn Fn(&str) -> bool = opener;
                if closes(line) {
                    fence = None;
                }
            }
            (_, Kind::Blank | Kind::Rule) => {
                after_gap = true;
                continue;
            }
            (_, Kind::Fence { .. }) => fence = Some(scan::closes_fence(line)),
            (_, Kind::Heading { title, .. }) => {
                under_heading = true;
                start = Some((role(title), &line[line.len()..]));
            }
            _ if under_heading => {}
            (_, Kind::Bullet { content, .. }) => {
                let is_in_list = parts.last().is_some_and(|last| last.role == Role::Advice);
                start = labelled_by(content, role)
                    .filter(|(role, _)| *role != Role::Unknown || !is_in_list);
            }
            _ => {
                let ends_at_gap = |last: &Part<'_>| {
                    matches!(last.role, Role::Reason | Role::Record) && !last.value.is_empty()
                };
                start = labelled_by(line, role);
                if start.is_none() && after_gap && parts.last().is_some_and(ends_at_gap) {
                    start = Some((Role::Plain, line));
                }
            }
        }
        after_gap = false;
        match (start, parts.last_mut()) {
            (Some((role, value)), _) => parts.push(Part { role, whole: line, value }),
            (None, None) => parts.push(Part { role: Role::Plain, whole: line, value: line }),
            (None, Some(_)) if line.is_empty() => {}
            (None, Some(last)) => {
                last.whole = through(text, last.whole, line);
                last.value =
                    if last.value.is_empty() { line } else { through(text, last.value, line) };
            }
        }
    }
    parts
}

/// Markdown on one line. Bullets follow each other behind semicolons, and only short
/// code is kept.
pub(crate) fn flatten(markdown: &str) -> String {
    let mut text = String::new();
    for block in scan::scan(markdown) {
        match block.kind {
            Kind::Bullet { content, .. } | Kind::Heading { title: content, .. } => {
                text = join(text, inline::trailing_comments(content).0);
            }
            Kind::Text(line) => {
                text.push(' ');
                text.push_str(inline::trailing_comments(line).0.trim_start_matches("> "));
            }
            Kind::Fence { .. } => {
                let lines: Vec<_> = scan::lines(&markdown[block.span]).collect();
                if let [_, code @ .., _] = &lines[..]
                    && code.len() <= MAX_CODE_LINES
                {
                    for line in code.iter().filter(|line| !line.content.is_empty()) {
                        text.extend([" `", line.content, "`"]);
                    }
                }
            }
            _ => {}
        }
    }
    escape::read(&text, &[escape::BLOCK])
}

fn ends_in_stop(text: &str) -> bool {
    text.trim_end_matches(['*', '_']).ends_with(['.', ':', ';', ',', '!', '?', '。', '：', '；'])
}

fn joined_by(mut text: String, joint: &str, next: &str) -> String {
    if !text.is_empty() && !next.is_empty() {
        text.push_str(if ends_in_stop(&text) { " " } else { joint });
    }
    text + next
}

fn join(text: String, next: &str) -> String {
    joined_by(text, "; ", next)
}

pub(crate) fn below_title(title: String, text: &str) -> String {
    joined_by(title, ": ", text)
}
