//! `` `[✓2 ✗0 · 2026-07-11]` ``, and the older `` `[0.75]` ``.

use instinct_core::{Day, Entry, Linear, Score, Tally};
use nom::{
    Parser,
    branch::alt,
    bytes::complete::{take_till, take_till1, take_while},
    character::complete::{char, satisfy},
    combinator::{iterator, opt},
    sequence::{delimited, preceded, terminated},
};

use crate::{
    Diagnostic,
    edit::{Edit, span_of},
    grammar::{Parsed, between, space, starts_bold},
    inline::{is_space, trim},
    reader,
};

const TICKS: [char; 3] = ['✓', '✔', '✅'];
const CROSSES: [char; 5] = ['✗', '✘', '✕', '×', '❌'];
/// What an editor puts after a sign to have it drawn as an emoji.
const AS_EMOJI: char = '\u{fe0f}';

pub(super) struct Badge<'a> {
    /// What the brackets hold.
    inside: &'a str,
}

/// Splits a badge from the start of `content`. Brackets with no tick or cross may be anything, so
/// they count only if they are code that holds a fraction, or if a lesson's clauses follow.
pub(super) fn split(content: &str) -> Option<(Badge<'_>, &str)> {
    let (rest, inside) = brackets(content).ok()?;
    let badge = Badge { inside: trim(inside) };
    let is_number = badge.inside.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    let before_clauses = starts_bold(rest);
    let is_badge = if badge.is_tally() {
        inside.contains(|c: char| c.is_ascii_digit())
    } else if content.starts_with('`') {
        before_clauses || (is_number && inside.contains(['.', '%']))
    } else {
        before_clauses && is_number
    };
    if is_badge { Some((badge, rest)) } else { None }
}

/// `[…]`, as code or not.
fn brackets(input: &str) -> Parsed<'_, &str> {
    let in_code = delimited(char('`'), between("[", "]"), opt(char('`')));
    terminated(alt((in_code, between("[", "]"))), space).parse(input)
}

enum Part<'a> {
    Confirmed(&'a str),
    Violated(&'a str),
    Date(&'a str),
}

/// `✓2`, `✗0` or a date, and the separators after it.
fn part(input: &str) -> Parsed<'_, Part<'_>> {
    let confirmed = count_after(&TICKS).map(Part::Confirmed);
    let violated = count_after(&CROSSES).map(Part::Violated);
    let date =
        take_till1(is_sign).map(|date: &str| Part::Date(date.trim_end_matches(is_separator)));
    terminated(alt((confirmed, violated, date)), take_while(is_separator)).parse(input)
}

fn count_after<'a>(signs: &'static [char]) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| {
        let sign = (satisfy(|c| signs.contains(&c)), take_while(|c| is_space(c) || c == AS_EMOJI));
        preceded(sign, take_till(|c| is_separator(c) || is_sign(c))).parse(input)
    }
}

fn is_sign(c: char) -> bool {
    TICKS.contains(&c) || CROSSES.contains(&c)
}

fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, '·' | '•' | '∙' | '⋅' | '|' | ',' | ';' | '/' | '-' | '–' | '—')
}

/// The slices of a tally's badge.
#[derive(Default)]
struct Parts<'a> {
    confirmed: Option<&'a str>,
    violated: Option<&'a str>,
    date: &'a str,
}

impl<'a> Badge<'a> {
    fn is_tally(&self) -> bool {
        self.inside.contains(is_sign)
    }

    /// The counts and the date, in any order. `None` if a part comes twice.
    fn parts(&self) -> Option<Parts<'a>> {
        let mut parts = Parts::default();
        for part in iterator(self.inside, part) {
            match part {
                Part::Confirmed(count) if parts.confirmed.is_none() => {
                    parts.confirmed = Some(count)
                }
                Part::Violated(count) if parts.violated.is_none() => parts.violated = Some(count),
                Part::Date(date) if parts.date.is_empty() => parts.date = date,
                _ => return None,
            }
        }
        Some(parts)
    }

    pub(super) fn read(&self) -> Result<(Option<Score>, Option<Day>), Diagnostic> {
        if !self.is_tally() {
            let confidence = reader::confidence(self.inside)?;
            return Ok((confidence.map(|value| Linear::NEW.confidence(value).into()), None));
        }
        let help = "write it as `[✓2 ✗0 · 2026-07-11]`";
        let parts = self
            .parts()
            .ok_or_else(|| Diagnostic::error("bad-entry", "this badge cannot be read", help))?;
        let count = |sign, digits: Option<&str>| {
            digits.map_or(Ok(0), str::parse).map_err(|_| {
                Diagnostic::error("bad-count", format!("no count follows the {sign}"), help)
            })
        };
        let confirmed = count('✓', parts.confirmed)?;
        let violated = count('✗', parts.violated)?;
        let tally = Tally::NEW.confirmed(confirmed).violated(violated);
        Ok((Some(tally.into()), reader::day(parts.date)?))
    }

    /// Edits to `raw`, of which this badge is a slice. A part that stays keeps its spelling.
    pub(super) fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        if inside(old) == inside(new) {
            return Vec::new();
        }
        let replace = |part, value: String| Edit::replace(span_of(raw, part), value);
        let (Some(Score::Tally(was)), Some(Score::Tally(is)), Some(was_last), Some(last)) =
            (old.score, new.score, old.last, new.last)
        else {
            return vec![replace(self.inside, inside(new))];
        };
        let Some(Parts { confirmed: Some(ticks), violated: Some(crosses), date }) = self.parts()
        else {
            return vec![replace(self.inside, inside(new))];
        };
        let mut edits = Vec::new();
        if was.confirmed != is.confirmed {
            edits.push(replace(ticks, is.confirmed.to_string()));
        }
        if was.violated != is.violated {
            edits.push(replace(crosses, is.violated.to_string()));
        }
        if was_last != last {
            edits.push(replace(date, last.to_string()));
        }
        edits
    }
}

fn inside(entry: &Entry) -> String {
    match (entry.score, entry.last) {
        (Some(score), Some(last)) => format!("{score} · {last}"),
        (Some(score), None) => score.to_string(),
        (None, _) => "n.a.".into(),
    }
}

pub(super) fn render(entry: &Entry) -> String {
    format!("`[{}]` ", inside(entry))
}
