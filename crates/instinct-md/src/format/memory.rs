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

use super::outline::{self, Lead, Lessons, Style};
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

/// `CLAUDE.md` and `AGENTS.md`, where the bullets of one section are. The rest is an outline.
pub(crate) struct Instructions;

const PROVEN: &str = "Proven Instincts (coach)";
/// Marks a reason that would otherwise be read as a part of the rule.
const WHY: &str = "Why: ";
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

/// Bullets such as `(none yet)`, tasks, struck-out lines and the lines of a link index are not rules.
pub(super) fn is_placeholder_or_link(text: &str) -> bool {
    let bare = text.trim_matches(|c| "_*.".contains(c) || is_space(c));
    let enclosed = |open, close| bare.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
    let aside =
        [('(', ')'), ('{', '}'), ('（', '）')].into_iter().find_map(|(a, b)| enclosed(a, b));
    let stand_ins = ["", "…", "none", "none yet", "nothing yet", "empty", "n/a", "tbd", "todo"];
    aside.is_some_and(|inside| !inside.contains(['(', ')']))
        || stand_ins.iter().any(|word| word.eq_ignore_ascii_case(bare))
        || ["[ ]", "[x]", "[X]"].iter().any(|task| text.starts_with(task))
        || bare.strip_prefix("~~").is_some_and(|rest| rest.contains("~~"))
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
    /// In the proven-instincts section, a dash always comes before a reason.
    fn parse(content: &'a str, is_proven: bool) -> Self {
        let (words, comments) = inline::trailing_comments(content);
        let corrected = comments.into_iter().find_map(|comment| {
            Some((comment, inline::comment_value(comment, "corrected")?.parse().ok()?))
        });
        let dash = words.match_indices(DASHES).find(|(at, dash)| {
            words[..*at].ends_with(is_space) && words[at + dash.len()..].starts_with(is_space)
        });
        let whole = Self { words, text: words, reason: None, corrected };
        let Some((at, dash)) = dash else { return whole };
        let (text, tail) = (trim(&words[..at]), trim(&words[at + dash.len()..]));
        match tail.strip_prefix(WHY) {
            Some(reason) if !is_proven => Self { text, reason: Some(reason), ..whole },
            _ if is_proven || outline::gives_reason(text, tail) => {
                Self { text, reason: Some(tail), ..whole }
            }
            _ => whole,
        }
    }

    fn read(bullet: &Bullet<'_>, with_clauses: bool) -> Option<Entry> {
        let rule = Rule::parse(bullet.content, with_clauses);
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
        let rule = Rule::parse(LAYOUT.content(raw), with_clauses);
        let text = span_of(raw, rule.text);
        let end = span_of(raw, rule.words).end;
        let mut edits = Vec::new();
        if let Some(clauses) = rule.clauses(with_clauses) {
            edits = clauses.update(raw, old, new);
        } else if with_clauses && needs_clauses(new) {
            edits.push(Edit::replace(text.start..end, Clauses::render(new)));
        } else if !with_clauses && is_finished_below(raw) {
            if (&old.text, &old.reason) != (&new.text, &new.reason) {
                let all = text.start..inline::trim_end(raw).len();
                return vec![Edit::replace(all, line(new, false))];
            }
        } else {
            if old.text != new.text {
                edits.push(Edit::replace(text.clone(), escape::write(&new.text, TEXT_HAZARDS)));
            }
            if reason(old, with_clauses) != reason(new, with_clauses) {
                edits.push(Edit::replace(text.end..end, reason(new, with_clauses)));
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

fn reason(entry: &Entry, is_proven: bool) -> String {
    let Some(why) = entry.reason.as_deref() else { return String::new() };
    let (text, why) = (escape::write(&entry.text, TEXT_HAZARDS), escape::write(why, &[]));
    let is_clear = is_proven || (outline::gives_reason(&text, &why) && !why.starts_with(WHY));
    format!(" — {}{why}", if is_clear { "" } else { WHY })
}

/// A rule's bullet, without its marker.
fn line(entry: &Entry, is_proven: bool) -> String {
    let text = escape::write(&entry.text, TEXT_HAZARDS);
    format!("{text}{}{}", reason(entry, is_proven), corrected(entry))
}

fn corrected(entry: &Entry) -> String {
    match entry.details().repeats {
        0 => String::new(),
        repeats => format!(" <!-- corrected {} -->", repeats.saturating_add(1)),
    }
}

/// What hangs below the bullet of `raw`.
fn below(raw: &str) -> &str {
    let first = LAYOUT.scan(raw).next();
    trim(&raw[first.map_or(raw.len(), |bullet| bullet.span.end)..])
}

/// Whether the bullet of `raw`, such as `Never:`, says nothing without its children.
fn is_finished_below(raw: &str) -> bool {
    if !outline::is_bullet(below(raw)) {
        return false;
    }
    let rule = Rule::parse(LAYOUT.content(raw), false);
    let ends_in_colon = rule.text.trim_end_matches('*').ends_with([':', '：']);
    rule.reason.is_none() && (ends_in_colon || outline::is_subject(rule.text))
}

/// The rule of one bullet and what hangs below it.
pub(super) fn rule(raw: &str) -> Option<Entry> {
    let bullet = Bullet { content: LAYOUT.content(raw), heading: "", nested: false };
    let mut entry = Rule::read(&bullet, false)?;
    let below = below(raw);
    if is_finished_below(raw) {
        entry.text = outline::below_title(entry.text, &outline::flatten(below));
    } else if !below.is_empty() {
        entry.details_mut().body = Some(inline::paragraphs(below));
    }
    Some(entry)
}

/// A heading that changes a rule's sense is a part of its text.
fn carry_heading(entry: &mut Entry, heading: Option<&Category>) {
    if let Some(lead) = heading.and_then(|heading| Lead::new(heading.as_str())) {
        entry.text = lead.carry(&entry.text);
    }
}

/// A body is never written: lines that hang below a rule stay as their author left them.
fn fit_rule(entry: &mut Entry) {
    syntax::narrow(entry, Format::Memory, |entry, was| {
        entry.details_mut().repeats = was.details().repeats;
        (entry.trigger, entry.reason) = (was.trigger, was.reason);
    });
}

pub(super) fn is_proven(heading: &str) -> bool {
    let mut words = heading.split(is_space);
    let mut next_is = |word| words.next().and_then(|next| inline::strip_prefix_ci(next, word));
    next_is("Proven") == Some("") && next_is("Instincts").is_some()
}

impl Syntax for Memory {
    fn read(&self, reader: &mut Reader<'_>) {
        outline::read(reader, Style::Memory);
        if reader.page.items.is_empty() && linked_notes(reader.text).next().is_none() {
            reader.notice_if_foreign("rules");
        }
    }

    /// A rule has no field for a trigger, so the trigger goes into its text.
    fn fit(&self, entry: &mut Entry) {
        syntax::fit_lines(entry);
        if let Some(trigger) = entry.trigger.take() {
            entry.text = under_trigger(&trigger, &entry.text);
        }
        fit_rule(entry);
        let heading = entry.category.take();
        carry_heading(entry, heading.as_ref());
        // Below a heading such as "Roadmap", it might not be read as a rule.
        entry.category = heading.filter(|name| !outline::hides(name.as_str(), &entry.text));
    }

    fn read_alone(&self, _: &str, raw: &str, category: Option<&Category>) -> Option<Entry> {
        let heading = category.map_or("", Category::as_str);
        if is_proven(heading) {
            return Rule::read(
                &Bullet { content: LAYOUT.content(raw), heading, nested: false },
                true,
            );
        }
        if !outline::is_bullet(raw) {
            return None;
        }
        let mut entry = rule(raw)?;
        carry_heading(&mut entry, category);
        Some(entry)
    }

    fn files_under_headings(&self) -> bool {
        true
    }

    fn render(&self, entry: &Entry) -> String {
        format!("- {}\n", line(entry, false))
    }

    fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        if old.format == Format::Outline {
            return Lessons.update(raw, old, new);
        }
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
        if reader.text.to_ascii_lowercase().contains("proven") {
            let mut proven = Reader::new(&reader.page.path, reader.text);
            LAYOUT.read(&mut proven, rule, |_| None);
            reader.page.items = proven.page.items;
        }
        outline::read(reader, Style::Instructions);
        reader.page.items.sort_by_key(|item| item.span.start);
    }

    fn read_alone(&self, path: &str, raw: &str, category: Option<&Category>) -> Option<Entry> {
        if category.is_some_and(|heading| is_proven(heading.as_str())) {
            return Memory.read_alone(path, raw, category);
        }
        Lessons.read_alone(path, raw, category)
    }

    fn fit(&self, entry: &mut Entry) {
        if entry.format == Format::Outline {
            return Lessons.fit(entry);
        }
        syntax::fit_lines(entry);
        fit_rule(entry);
        let section = entry.category.take().filter(|name| is_proven(name.as_str()));
        entry.category = section.or_else(|| Some(Category::new(PROVEN)));
    }

    fn render(&self, entry: &Entry) -> String {
        if !needs_clauses(entry) {
            return format!("- {}\n", line(entry, true));
        }
        format!("- {}{}\n", Clauses::render(entry), corrected(entry))
    }

    fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        if old.format == Format::Outline {
            return Lessons.update(raw, old, new);
        }
        Rule::update(raw, old, new, true)
    }

    fn insert(&self, page: &Page, additions: &[Addition<'_>]) -> Vec<Edit> {
        if additions.iter().all(|addition| addition.entry.format == Format::Outline) {
            return Lessons.insert(page, additions);
        }
        let mut names = LAYOUT.sections(page).into_iter().filter_map(|section| section.category);
        let known = names.find(|name| is_proven(name.as_str()));
        let section = known.unwrap_or_else(|| Category::new(PROVEN));
        Layout { title: "", gap_below_heading: true, ..LAYOUT }
            .insert(page, additions, |_| section.clone())
    }
}
