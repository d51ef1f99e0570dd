//! The Markdown below an instinct's keys: a title, Action, Evidence, and whatever else it has.

use instinct_core::Entry;

use super::{
    evidence::{self, Bullet},
    split,
};
use crate::{
    edit::{Edit, Span},
    escape::{self, BLOCK, Hazard},
    inline::{self, is_space},
    scan::{self, Block, Kind},
};

/// The colon that would make a line one of the keys that open a block.
const KEY: Hazard =
    Hazard::anywhere(|before, here| here.starts_with(':') && split::instinct_key(before).is_some());

/// What would open one of our sections, or hide all that is below it.
const STRUCTURE: Hazard = Hazard::anywhere(|before, here| {
    here.starts_with(['#', '`', '~', '<', '>'])
        && before.chars().rev().all(is_space)
        && match scan::opening(here) {
            Kind::Heading { title, .. } => Section::named(title).is_some(),
            kind => matches!(kind, Kind::Fence { .. } | Kind::Conflict),
        }
});

const IN_ADVICE: &[Hazard] = &[BLOCK, KEY];
const IN_REST: &[Hazard] = &[STRUCTURE, KEY];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Action,
    Evidence,
    Other,
}

impl Section {
    fn named(title: &str) -> Option<Self> {
        let name = title.trim_matches(|c| is_space(c) || matches!(c, '*' | ':' | '#'));
        let named = [("action", Self::Action), ("evidence", Self::Evidence)];
        named.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, is)| is)
    }
}

#[derive(Default)]
pub(super) struct Body<'a> {
    text: &'a str,
    /// Up to its last line that is not blank.
    pub(super) span: Span,
    title: Option<(&'a str, Span)>,
    /// What stands under Action, without the blank lines and rules around it.
    action: Option<Span>,
    /// The Evidence section, from its heading to its last line.
    pub(super) evidence: Option<Span>,
    pub(super) bullets: Vec<Bullet<'a>>,
    /// The runs of lines that are none of the above. A top heading starts a new one.
    rest: Vec<Span>,
    /// The first such run as advice: up to its last line that is neither a rule nor a heading.
    prose: Option<Span>,
}

impl<'a> Body<'a> {
    pub(super) fn find(text: &'a str, span: Span) -> Self {
        let mut body = Self { text, span: span.start..span.start, ..Self::default() };
        let mut section = Section::Other;
        let mut depth = 0;
        let mut had_action = false;
        for block in scan::scan(&text[span.clone()]).wrapping(|_, _| true) {
            let lines = span.start + block.span.start..span.start + block.span.end;
            let heading = match block.kind {
                Kind::Blank => continue,
                Kind::Heading { level, title } if block.indent < 4 => Some((level, title)),
                _ => None,
            };
            match heading.map(|(level, title)| (level, title, Section::named(title))) {
                Some((level, _, Some(Section::Action))) if !had_action => {
                    (section, depth, had_action) = (Section::Action, level, true);
                }
                Some((level, _, Some(Section::Evidence))) if body.evidence.is_none() => {
                    (section, depth) = (Section::Evidence, level);
                    body.evidence = Some(lines.clone());
                }
                Some((1, title, _)) if body.span.is_empty() => {
                    body.title = Some((title, lines.clone()));
                }
                // A top heading below the evidence is the file's own: a comment, or an appendix.
                Some((1, ..)) if section == Section::Evidence && depth > 1 && body.advises() => {
                    break;
                }
                heading => {
                    if heading.is_some_and(|(level, ..)| level <= depth) {
                        section = Section::Other;
                    }
                    body.take(section, &block, lines.clone());
                }
            }
            body.span.end = lines.end;
        }
        body
    }

    fn take(&mut self, section: Section, block: &Block<'a>, lines: Span) {
        let extend = |span: &mut Option<Span>| span.get_or_insert(lines.clone()).end = lines.end;
        match (section, block.kind) {
            (Section::Action | Section::Evidence, Kind::Rule) => {}
            (Section::Action, _) => extend(&mut self.action),
            (Section::Evidence, Kind::Bullet { marker, content }) => {
                extend(&mut self.evidence);
                if !content.is_empty() {
                    let indent = block.indent;
                    self.bullets.push(Bullet { marker, content, indent, span: lines });
                }
            }
            (_, kind) => {
                let is_top = matches!(kind, Kind::Heading { level: 1, .. });
                match self.rest.last_mut() {
                    Some(run) if run.end == self.span.end && !is_top => run.end = lines.end,
                    _ => self.rest.push(lines.clone()),
                }
                let is_prose =
                    !matches!(kind, Kind::Rule | Kind::Heading { .. } | Kind::Comment { .. });
                match (section, self.rest.as_slice()) {
                    (Section::Evidence, _) => extend(&mut self.evidence),
                    (_, [run]) if is_prose => self.prose = Some(run.clone()),
                    _ => {}
                }
            }
        }
    }

    fn advises(&self) -> bool {
        self.action.is_some() || self.prose.is_some()
    }

    pub(super) fn has_action(&self) -> bool {
        self.action.is_some()
    }

    pub(super) fn title(&self) -> Option<String> {
        self.title.as_ref().map(|(title, _)| escape::read(title, &[]))
    }

    /// The lines that are the instinct's text: Action, else the prose unless a key outranks it.
    pub(super) fn advice(&self, has_action_key: bool) -> Option<Span> {
        if self.action.is_some() || has_action_key {
            self.action.clone()
        } else {
            self.prose.clone()
        }
    }

    /// Gives `entry`, which has its id, its text, notes and body.
    pub(super) fn read(&self, advice: Option<&Span>, entry: &mut Entry) {
        if let Some(advice) = advice {
            entry.text = escape::read_advice(&self.text[advice.clone()], IN_ADVICE);
        }
        let is_own = |title: &str| title != usual_title(entry);
        let title = self.title.as_ref().filter(|(title, _)| is_own(title)).map(|(_, span)| span);
        let beside_advice = |run: &Span| match advice {
            Some(advice) if advice.start == run.start => advice.end..run.end,
            _ => run.clone(),
        };
        let mut runs: Vec<_> = title.into_iter().chain(&self.rest).map(beside_advice).collect();
        // Runs with only blank lines between them keep that gap.
        runs.dedup_by(|next, run| {
            let touch = inline::trim(&self.text[run.end..next.start]).is_empty();
            run.end = if touch { next.end } else { run.end };
            touch
        });
        let pieces = runs.into_iter().map(|run| escape::read_paragraphs(&self.text[run], IN_REST));
        let pieces = pieces.filter(|piece| !piece.is_empty());
        let details = entry.details_mut();
        details.body = pieces.reduce(|body, piece| body + "\n\n" + &piece);
        details.notes = self.bullets.iter().map(|bullet| evidence::read(bullet.content)).collect();
    }

    pub(super) fn note_edits(&self, old: &[String], new: &[String]) -> Vec<Edit> {
        let kept = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let gone = self.bullets.iter().skip(kept);
        let mut edits: Vec<_> = gone.map(|bullet| Edit::delete(bullet.span.clone())).collect();
        let added = &new[kept..];
        if added.is_empty() {
            return edits;
        }
        let margin = self.bullets.first().map_or(0, |first| first.indent);
        let model = self.bullets.iter().rfind(|bullet| bullet.indent <= margin);
        edits.push(match (&self.evidence, model) {
            (Some(evidence), Some(model)) => {
                let end = self.bullets.last().map_or(evidence.end, |last| last.span.end);
                Edit::insert(end, evidence::bullets(added, model.indent.min(8), model.marker))
            }
            (Some(evidence), None) => {
                Edit::insert(evidence.end, format!("\n{}", evidence::bullets(added, 0, "-")))
            }
            (None, _) => Edit::insert(self.span.end, evidence::section(added)),
        });
        edits
    }
}

/// The title that we write for an id: `Use Pnpm` for `use-pnpm`. Any other belongs to the body.
fn usual_title(entry: &Entry) -> String {
    let id = entry.details().id.as_ref().map_or("", |id| id.as_str());
    let mut title = String::with_capacity(id.len() + 1);
    for word in id.split(|c: char| !c.is_alphanumeric()) {
        let mut letters = word.chars();
        let Some(first) = letters.next() else { continue };
        title.extend(first.to_uppercase());
        title.extend([letters.as_str(), " "]);
    }
    title.pop();
    title
}

pub(super) fn write_advice(text: &str) -> String {
    escape::write_advice(text, IN_ADVICE) + "\n"
}

/// All that goes below the keys. A body's opening words go above Action, and its sections below.
pub(super) fn render(entry: &Entry) -> String {
    let details = entry.details();
    let rest = escape::write_paragraphs(details.body.as_deref().unwrap_or_default(), IN_REST);
    let is_title = |block: &Block<'_>| {
        block.span.start == 0 && matches!(block.kind, Kind::Heading { level: 1, .. })
    };
    let opens_section = |block: &Block<'_>| {
        let above = &rest[..block.span.start];
        let has_gap = above.is_empty() || (above.ends_with("\n\n") && !above.ends_with("\n\n\n"));
        matches!(block.kind, Kind::Heading { level: 1 | 2, .. }) && block.indent == 0 && has_gap
    };
    let first = scan::scan(&rest).find(|block| opens_section(block) && !is_title(block));
    let (opening, sections) = rest.split_at(first.map_or(rest.len(), |block| block.span.start));

    let mut text = String::new();
    let title = usual_title(entry);
    let has_title = scan::scan(opening).next().is_some_and(|block| is_title(&block));
    if !has_title && !title.is_empty() && Section::named(&title).is_none() {
        text += &format!("\n# {title}\n");
    }
    let spaced = |part: &str| {
        if part.is_empty() { String::new() } else { format!("\n{}\n", part.trim_end()) }
    };
    text += &spaced(opening);
    text += &format!("\n## Action\n{}", write_advice(&entry.text));
    text += &spaced(sections);
    text + &evidence::section(&details.notes)
}
