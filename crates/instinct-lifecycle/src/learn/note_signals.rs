//! The Decisions and Learnings of a daily note.

use instinct_text::{
    secrets,
    signal::{Advice, Remark, SignalKind, remarks, unfenced, without_bullet},
};

use crate::{model::signal::Signal, project::daily_note::EXTRACTED};

/// Each item under a Decisions or Learnings heading. Unless its wording tells otherwise, a
/// decision is a preference and a learning is a success.
pub(crate) fn signals_in_daily_note(path: &str, text: &str) -> Vec<Signal> {
    let mut items: Vec<Remark> = Vec::new();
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
        } else if continues
            && item == line
            && let Some(last) = items.last_mut()
        {
            last.said.extend([" ", item]);
        } else if let Some((_, kind)) = section {
            items.push(Remark { kind, said: item.to_owned(), line: number });
            continues = true;
        }
    }
    let signal = |item: Remark| {
        let said = secrets::redact(&item.said).into_owned();
        let kind = remarks(&said).first().map_or(item.kind, |remark| remark.kind);
        Signal {
            path: path.into(),
            ..Signal::new(Remark { kind, said, line: item.line }, Advice::in_note)
        }
    };
    items.into_iter().filter(|item| is_content(&item.said)).map(signal).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_gives_its_decisions_and_learnings() {
        let note = "\u{feff}# Today\r\n- Never mind\r\n## Decisions\r\n- Keep money\r\n  in cents\r\n\
            - [Decision]\r\n```\r\n- code\r\n```\r\n**Learnings:**\r\n1. Never mock time\r\n\
            - Extracted pattern: x → MEMORY.md\r\n## Next\r\n- Ship";
        let found = signals_in_daily_note("note.md", note);
        let found: Vec<_> = found.iter().map(|s| (s.kind, s.line, s.quote.as_str())).collect();
        let decision = (SignalKind::Preference, 4, "Keep money in cents");
        assert_eq!(found, [decision, (SignalKind::Correction, 11, "Never mock time")]);
    }
}
