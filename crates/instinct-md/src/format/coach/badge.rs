//! `` `[✓2 ✗0 · 2026-07-11]` ``, and the older `` `[0.75]` ``.

use instinct_core::{Day, Entry, Linear, Score, Tally};

use crate::{
    Diagnostic,
    edit::{Edit, span_of},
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

/// Splits a badge from the start of `content`. Brackets that hold no tick or cross may be anything,
/// so they count only as code that holds a fraction, or before a lesson's clauses.
pub(super) fn split(content: &str) -> Option<(Badge<'_>, &str)> {
    let quoted = content.strip_prefix('`');
    let (inside, rest) = quoted.unwrap_or(content).strip_prefix('[')?.split_once(']')?;
    let rest = quoted.and(rest.strip_prefix('`')).unwrap_or(rest).trim_start_matches(is_space);
    let badge = Badge { inside: trim(inside) };
    let is_number = badge.inside.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    let is_badge = match (quoted.is_some(), rest.starts_with("**")) {
        _ if badge.is_tally() => inside.contains(|c: char| c.is_ascii_digit()),
        (true, true) => true,
        (true, false) => is_number && inside.contains(['.', '%']),
        (false, before_clauses) => is_number && before_clauses,
    };
    is_badge.then_some((badge, rest))
}

/// The slices of a tally's badge.
#[derive(Default)]
struct Parts<'a> {
    confirmed: Option<&'a str>,
    violated: Option<&'a str>,
    date: &'a str,
}

fn is_separator(c: char) -> bool {
    is_space(c) || "·•∙⋅|,;/-–—".contains(c)
}

impl<'a> Badge<'a> {
    fn is_tally(&self) -> bool {
        self.inside.contains(TICKS) || self.inside.contains(CROSSES)
    }

    /// The counts and the date, in any order. `None` if a part comes twice.
    fn parts(&self) -> Option<Parts<'a>> {
        let (mut parts, mut rest) = (Parts::default(), self.inside);
        while !rest.is_empty() {
            let (count, after) = match (rest.strip_prefix(TICKS), rest.strip_prefix(CROSSES)) {
                (Some(after), _) => (&mut parts.confirmed, after),
                (_, Some(after)) => (&mut parts.violated, after),
                _ if parts.date.is_empty() => {
                    let end = rest.find(|c| TICKS.contains(&c) || CROSSES.contains(&c));
                    let (date, after) = rest.split_at(end.unwrap_or(rest.len()));
                    (parts.date, rest) = (date.trim_end_matches(is_separator), after);
                    continue;
                }
                _ => return None,
            };
            let after = after.trim_start_matches(|c| is_space(c) || c == AS_EMOJI);
            let (digits, after) =
                after.split_at(after.find(is_separator_or_sign).unwrap_or(after.len()));
            if count.replace(digits).is_some() {
                return None;
            }
            rest = after.trim_start_matches(is_separator);
        }
        Some(parts)
    }

    pub(super) fn read(&self) -> Result<(Option<Score>, Option<Day>), Diagnostic> {
        if !self.is_tally() {
            let confidence = reader::confidence(self.inside)?;
            return Ok((
                confidence.map(|confidence| Linear::NEW.confidence(confidence).into()),
                None,
            ));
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
        let (confirmed, violated) = (count('✓', parts.confirmed)?, count('✗', parts.violated)?);
        Ok((
            Some(Tally::NEW.confirmed(confirmed).violated(violated).into()),
            reader::day(parts.date)?,
        ))
    }

    /// Edits to `raw`, of which this badge is a slice. A part that stays keeps its spelling.
    pub(super) fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        let whole = |inside| vec![Edit::replace(span_of(raw, self.inside), inside)];
        match (self.parts(), old.score, new.score, new.last) {
            _ if inside(old) == inside(new) => Vec::new(),
            (
                Some(Parts { confirmed: Some(ticks), violated: Some(crosses), date }),
                Some(Score::Tally(was)),
                Some(Score::Tally(is)),
                Some(last),
            ) if old.last.is_some() => [
                (was.confirmed != is.confirmed, ticks, is.confirmed.to_string()),
                (was.violated != is.violated, crosses, is.violated.to_string()),
                (old.last != new.last, date, last.to_string()),
            ]
            .into_iter()
            .filter(|(changed, ..)| *changed)
            .map(|(_, part, value)| Edit::replace(span_of(raw, part), value))
            .collect(),
            _ => whole(inside(new)),
        }
    }
}

fn is_separator_or_sign(c: char) -> bool {
    is_separator(c) || TICKS.contains(&c) || CROSSES.contains(&c)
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
