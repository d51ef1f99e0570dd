//! Writes a pipe instinct: a new line, or edits to one that was read.

use foldhash::HashSet;
use instinct_core::{Confidence, Day, Entry, Score};

use super::line::{HAZARDS, KEYS, Key, Line};
use crate::{
    edit::{Edit, span_of},
    escape, inline, remark,
};

impl Key {
    /// The field's value as we write it; `None` if the entry does not need the field.
    fn value(self, entry: &Entry) -> Option<String> {
        let track = if let Some(Score::Track(track)) = entry.score { Some(track) } else { None };
        let above_zero = |count: u32| if count > 0 { Some(count.to_string()) } else { None };
        let text = |text: Option<&String>| text.map(|text| escape::write(text, HAZARDS));
        match self {
            Self::Confidence => {
                Some(track.map_or("n.a.".into(), |track| track.confidence.to_string()))
            }
            Self::Seen => Some(track?.seen.to_string()),
            Self::Last => Some(entry.last?.to_string()),
            Self::Against => above_zero(track?.against),
            Self::Streak => above_zero(track?.streak),
            Self::Cap => Some(track?.cap?.to_string()),
            Self::When => text(entry.trigger.as_ref()),
            Self::Because => text(entry.reason.as_ref()),
            Self::Note => text(entry.details().notes.first()),
            Self::Source => text(entry.details().source.as_ref()),
            Self::Reinforced => Some(entry.details().reinforced?.to_string()),
        }
    }

    /// `new` with the remark that `old` has. A count stays for its remark, even at zero.
    fn in_place_of(self, old: &str, new: Option<String>) -> Option<String> {
        match self {
            Self::Confidence | Self::Cap => Some(remark::on::<Confidence>(old, &new?)),
            Self::Last | Self::Reinforced => Some(remark::on::<Day>(old, &new?)),
            Self::Against | Self::Streak if new.is_none() && old.contains('(') => {
                Some(remark::on_count(old, "0"))
            }
            Self::Seen | Self::Against | Self::Streak => Some(remark::on_count(old, &new?)),
            Self::When | Self::Because | Self::Note | Self::Source => new,
        }
    }
}

impl Line<'_> {
    /// Edits to `raw`, of which this line is a slice. A value that stays keeps its spelling.
    pub(super) fn update(&self, raw: &str, old: &Entry, new: &Entry) -> Vec<Edit> {
        let end = span_of(raw, self.end).end;
        let mut edits = Vec::new();
        if old.text != new.text {
            edits.push(Edit::replace(span_of(raw, self.text), escape::write(&new.text, HAZARDS)));
        }
        for (key, name) in KEYS {
            let value = key.value(new);
            // A line with no confidence has no score in `old`, so keep the counts that it shows.
            let unread =
                old.score.is_none() && matches!(key, Key::Seen | Key::Against) && self.has(key);
            if value == key.value(old) || unread {
                continue;
            }
            edits.extend(match (self.known[key as usize], value) {
                (Some(field), Some(value)) if field.value.is_empty() => {
                    Some(Edit::insert(span_of(raw, field.whole).end, format!(" {value}")))
                }
                (Some(field), value) => Some(match key.in_place_of(field.value, value) {
                    Some(value) => Edit::replace(span_of(raw, field.value), value),
                    None => Edit::delete(span_of(raw, field.whole)),
                }),
                (None, value) => {
                    value.map(|value| Edit::insert(end, format!(" | {name}: {value}")))
                }
            });
        }
        let had: HashSet<_> = old.details().fields.iter().map(|(key, _)| key).collect();
        let added = new.details().fields.iter().filter(|(key, _)| !had.contains(key));
        edits.extend(added.map(|field| Edit::insert(end, unknown_field(field))));
        if old.details().decision != new.details().decision {
            let note = self.decision.map_or(end, |note| span_of(raw, note).end);
            edits.push(Edit::replace(end..note, decision(new)));
        }
        edits
    }
}

fn unknown_field((key, value): &(String, String)) -> String {
    format!(" | {key}: {}", escape::write(&inline::one_line(value), HAZARDS))
}

fn decision(entry: &Entry) -> String {
    let note = entry.details().decision.as_deref();
    note.map(|note| format!(" | NOTE: {}", escape::write(note, HAZARDS))).unwrap_or_default()
}

pub(super) fn render(entry: &Entry) -> String {
    let mut line = escape::write(&entry.text, HAZARDS);
    for (key, name) in KEYS {
        if let Some(value) = key.value(entry) {
            line += &format!(" | {name}: {value}");
        }
    }
    line.extend(entry.details().fields.iter().map(unknown_field));
    line + &decision(entry)
}
