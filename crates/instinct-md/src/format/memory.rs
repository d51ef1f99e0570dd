//! Rules, one a line: `- Text — reason`.

use instinct_core::{Category, Entry, Format};
use nom::{
    Parser,
    branch::alt,
    bytes::complete::take_while,
    character::complete::one_of,
    combinator::{eof, recognize},
    sequence::delimited,
};

use crate::{
    clauses::Clauses,
    edit::{Edit, span_of},
    escape::{self, Hazard},
    grammar::{self, between, space},
    inline::{self, is_space, trim},
    page::Page,
    reader::Reader,
    scan::Kind,
    section::{Bullet, Layout},
    syntax::{self, Addition, Syntax},
    trigger::under_trigger,
};

/// `MEMORY.md`, where every bullet is a rule.
pub(crate) struct Memory;

/// `CLAUDE.md` and `AGENTS.md`, where only the bullets of one section are.
pub(crate) struct Instructions;

const PROVEN: &str = "Proven Instincts (coach)";
const DASHES: [char; 2] = ['—', '–'];

pub(super) const LAYOUT: Layout = Layout {
    title: "# Project Memory",
    name: |title| title,
    suffix: "",
    hazards: &[],
    gap_below_heading: false,
    wraps: |last, next| {
        !last.is_empty()
            && !last.ends_with(['.', '。', '>'])
            && !next.starts_with(['|', '>', '<', '_'])
            && grammar::label(next).is_none()
    },
};

const TEXT_HAZARDS: &[Hazard] = &[
    Hazard::anywhere(|before, here| {
        here.starts_with(DASHES) && (before.is_empty() || before.ends_with(is_space))
    }),
    escape::BLOCK,
    Hazard::anywhere(|before, here| before.is_empty() && is_placeholder_or_link(here)),
];

/// Bullets such as `(none yet)`, and the lines of a link index, are not rules.
fn is_placeholder_or_link(text: &str) -> bool {
    let bare = text.trim_matches(|c| "_*.".contains(c) || is_space(c));
    let enclosed = |open, close| bare.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
    let aside =
        [('(', ')'), ('{', '}'), ('（', '）')].into_iter().find_map(|(a, b)| enclosed(a, b));
    let stand_ins = ["", "…", "none", "none yet", "nothing yet", "empty", "n/a", "tbd", "todo"];
    aside.is_some_and(|inside| !inside.contains(['(', ')']))
        || stand_ins.iter().any(|word| word.eq_ignore_ascii_case(bare))
        || index_link(text).is_some()
}

/// The target of `[Build](build.md) — how to build`.
fn index_link(text: &str) -> Option<&str> {
    let stars = || take_while(|c| c == '*');
    let name = (stars(), between("[", "]"));
    let end = (stars(), space, alt((eof, recognize(one_of("—–-:")))));
    delimited(name, between("(", ")"), end).parse(text).ok().map(|(_, target)| target)
}

/// The notes that a link index points to.
pub(crate) fn linked_notes(text: &str) -> impl Iterator<Item = (usize, &str)> {
    LAYOUT.scan(text).filter_map(|block| match block.kind {
        Kind::Bullet { content, .. } => Some((block.line, index_link(content)?)),
        _ => None,
    })
}

/// One bullet, in slices.
struct Rule<'a> {
    words: &'a str,
    text: &'a str,
    reason: Option<&'a str>,
    /// The comment `<!-- corrected 2 -->` and its count.
    corrected: Option<(&'a str, u32)>,
}

impl<'a> Rule<'a> {
    fn parse(content: &'a str) -> Self {
        let (words, comments) = inline::trailing_comments(content);
        let corrected = comments.into_iter().find_map(|comment| {
            Some((comment, inline::comment_value(comment, "corrected")?.parse().ok()?))
        });
        let dash = words.match_indices(DASHES).find(|(at, dash)| {
            words[..*at].ends_with(is_space) && words[at + dash.len()..].starts_with(is_space)
        });
        match dash {
            Some((at, dash)) => {
                let reason = Some(trim(&words[at + dash.len()..]));
                Self { words, text: trim(&words[..at]), reason, corrected }
            }
            None => Self { words, text: words, reason: None, corrected },
        }
    }

    fn read(bullet: &Bullet<'_>, with_clauses: bool) -> Option<Entry> {
        let rule = Rule::parse(bullet.content);
        if bullet.nested || is_placeholder_or_link(rule.text) {
            return None;
        }
        let mut entry = match rule.clauses(with_clauses) {
            Some(clauses) => clauses.entry(Format::Memory),
            None => {
                let mut entry = Entry::new(Format::Memory, escape::read(rule.text, TEXT_HAZARDS));
                entry.reason = rule.reason.map(|reason| escape::read(reason, &[]));
                entry
            }
        };
        if let Some((_, times @ 2..)) = rule.corrected {
            entry.details_mut().repeats = times - 1;
        }
        Some(entry)
    }

    fn clauses(&self, allowed: bool) -> Option<Clauses<'a>> {
        if !allowed {
            return None;
        }
        Some(Clauses::parse(self.words)).filter(Clauses::is_marked)
    }

    fn update(raw: &str, old: &Entry, new: &Entry, with_clauses: bool) -> Vec<Edit> {
        let rule = Rule::parse(LAYOUT.content(raw));
        let text = span_of(raw, rule.text);
        let end = span_of(raw, rule.words).end;
        let mut edits = Vec::new();
        if let Some(clauses) = rule.clauses(with_clauses) {
            edits = clauses.update(raw, old, new);
        } else if with_clauses && needs_clauses(new) {
            edits.push(Edit::replace(text.start..end, Clauses::render(new)));
        } else {
            if old.text != new.text {
                edits.push(Edit::replace(text.clone(), escape::write(&new.text, TEXT_HAZARDS)));
            }
            if old.reason != new.reason {
                edits.push(Edit::replace(text.end..end, reason(new)));
            }
        }
        if old.details().repeats != new.details().repeats {
            edits.push(match rule.corrected {
                Some((comment, _)) => Edit::replace(span_of(raw, comment), trim(&corrected(new))),
                None => Edit::insert(end, corrected(new)),
            });
        }
        edits
    }
}

/// Only a clause can hold a trigger, or escape the marks of a clause.
fn needs_clauses(entry: &Entry) -> bool {
    let has_marks = |text: &String| Clauses::parse(text).is_marked();
    entry.trigger.is_some() || entry.reason.iter().chain([&entry.text]).any(has_marks)
}

fn reason(entry: &Entry) -> String {
    entry.reason.as_deref().map(|why| format!(" — {}", escape::write(why, &[]))).unwrap_or_default()
}

fn corrected(entry: &Entry) -> String {
    match entry.details().repeats {
        0 => String::new(),
        repeats => format!(" <!-- corrected {} -->", repeats.saturating_add(1)),
    }
}

/// Takes what hangs below the bullet of `raw` as the entry's body.
fn read_body(entry: &mut Entry, raw: &str) {
    let below = trim(&raw[span_of(raw, LAYOUT.content(raw)).end..]);
    if !below.is_empty() {
        entry.details_mut().body = Some(inline::paragraphs(below));
    }
}

/// A body is never written: lines that hang below a rule stay as their author left them.
fn fit_rule(entry: &mut Entry) {
    syntax::narrow(entry, Format::Memory, |entry, was| {
        entry.details_mut().repeats = was.details().repeats;
        (entry.trigger, entry.reason) = (was.trigger, was.reason);
    });
}

fn is_proven(heading: &str) -> bool {
    let mut words = heading.split(is_space);
    let mut next_is = |word| words.next().and_then(|next| inline::strip_prefix_ci(next, word));
    next_is("Proven") == Some("") && next_is("Instincts").is_some()
}

impl Syntax for Memory {
    fn read(&self, reader: &mut Reader<'_>) {
        LAYOUT.read(reader, |bullet| Rule::read(&bullet, false).map(Ok), |_| None);
        let text = reader.text;
        for item in &mut reader.page.items {
            read_body(&mut item.entry, &text[item.span.clone()]);
        }
    }

    /// A rule has no field for a trigger, so the trigger goes into its text.
    fn fit(&self, entry: &mut Entry) {
        syntax::fit_lines(entry);
        if let Some(trigger) = entry.trigger.take() {
            entry.text = under_trigger(&trigger, &entry.text);
        }
        fit_rule(entry);
    }

    fn read_alone(&self, _: &str, raw: &str, category: Option<&Category>) -> Option<Entry> {
        let heading = category.map_or("", Category::as_str);
        let bullet = Bullet { content: LAYOUT.content(raw), heading, nested: false };
        let mut entry = Rule::read(&bullet, is_proven(heading))?;
        read_body(&mut entry, raw);
        Some(entry)
    }

    fn files_under_headings(&self) -> bool {
        true
    }

    fn render(&self, entry: &Entry) -> String {
        let text = escape::write(&entry.text, TEXT_HAZARDS);
        format!("- {text}{}{}\n", reason(entry), corrected(entry))
    }

    fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        Rule::update(raw, old, new, false)
    }

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        LAYOUT.insert_by_category(page, additions)
    }
}

impl Syntax for Instructions {
    fn read(&self, reader: &mut Reader<'_>) {
        let rule = |bullet: Bullet<'_>| {
            if is_proven(bullet.heading) { Rule::read(&bullet, true).map(Ok) } else { None }
        };
        LAYOUT.read(reader, rule, |_| None);
    }

    fn fit(&self, entry: &mut Entry) {
        syntax::fit_lines(entry);
        fit_rule(entry);
        let section = entry.category.take().filter(|name| is_proven(name.as_str()));
        entry.category = section.or_else(|| Some(Category::new(PROVEN)));
    }

    fn render(&self, entry: &Entry) -> String {
        if !needs_clauses(entry) {
            return Memory.render(entry);
        }
        format!("- {}{}\n", Clauses::render(entry), corrected(entry))
    }

    fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        Rule::update(raw, old, new, true)
    }

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        let mut names = LAYOUT.sections(page).into_iter().filter_map(|section| section.category);
        let known = names.find(|name| is_proven(name.as_str()));
        let section = known.unwrap_or_else(|| Category::new(PROVEN));
        Layout { title: "", gap_below_heading: true, ..LAYOUT }
            .insert(page, additions, |_| section.clone())
    }
}
