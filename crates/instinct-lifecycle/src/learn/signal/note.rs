//! The Decisions and Learnings of a daily note.

use super::{
    Signal, SignalKind, judge,
    prose::{sentences, unfenced, without_bullet},
};
use crate::project::daily_note::EXTRACTED;
use instinct_text::secrets;

/// Each item under a Decisions or Learnings heading. Unless its wording tells otherwise, a
/// decision is a preference and a learning is a success.
pub(crate) fn signals_in_daily_note(path: &str, text: &str) -> Vec<Signal> {
    let mut items: Vec<(SignalKind, usize, String)> = Vec::new();
    let mut section: Option<(usize, SignalKind)> = None;
    let mut continues = false;
    for (number, line) in unfenced(text) {
        let line = line.trim();
        let item = without_bullet(line);
        if let Some((level, title)) = heading(line) {
            let outer = section.filter(|(outer, _)| *outer < level);
            section = usual_kind(title).map(|kind| (level, kind)).or(outer);
            continues = false;
        } else if line.starts_with(['>', '<', '|']) || !item.contains(char::is_alphabetic) {
            continues = false;
        } else if let Some((_, _, text)) = items.last_mut().filter(|_| continues && item == line) {
            text.extend([" ", item]);
        } else if let Some((_, kind)) = section {
            items.push((kind, number, item.to_owned()));
            continues = true;
        }
    }
    let signal = |(usual, line, item): (_, _, String)| {
        let item = secrets::redact(&item);
        let kind = judge::signals(&sentences(&item)).first().map_or(usual, |signal| signal.kind);
        Signal { path: path.into(), ..Signal::new(kind, &item, line) }
    };
    items.into_iter().filter(|(_, _, item)| is_content(item)).map(signal).collect()
}

/// A heading's level and title. A bold label on its own line ranks below every heading.
fn heading(line: &str) -> Option<(usize, &str)> {
    let title = line.trim_start_matches('#');
    if title.len() < line.len() && title.starts_with(' ') {
        return Some((line.len() - title.len(), title));
    }
    Some((usize::MAX, line.strip_prefix("**")?.trim_end_matches(':').strip_suffix("**")?))
}

fn usual_kind(title: &str) -> Option<SignalKind> {
    title.to_lowercase().split(|c: char| !c.is_alphabetic()).find_map(|word| match word {
        "decisions" => Some(SignalKind::Preference),
        "learnings" => Some(SignalKind::Success),
        _ => None,
    })
}

/// Whether an item is more than a template's placeholder or our own record.
fn is_content(item: &str) -> bool {
    let bare = item.trim_matches(['_', '*', '.']);
    let is_placeholder = bare.starts_with(['[', '(', '{']) && bare.ends_with([']', ')', '}']);
    let is_blank = ["none", "none yet", "n/a", "tbd"].iter().any(|b| bare.eq_ignore_ascii_case(b));
    // What accepting a proposal wrote must not be proposed again.
    !is_placeholder && !is_blank && !item.contains(EXTRACTED)
}
