//! The ledger as a file.
//!
//! The text is a header, `instinct-ledger <version> <last op>`, then a line for each record: its
//! op, its subject and its JSON, between tabs. A record is parsed only when its subject is asked
//! about, so a long history costs a command little. A damaged line is passed over.

use super::{DISMISSED_GUARDS, Ledger, SESSIONS};

const HEADER: &str = "instinct-ledger";
const VERSION: u32 = 1;
const MAX_BYTES: usize = 2 << 20;
const SESSIONS_KEPT: usize = instinct_core::Policy::MAX_IDLE_SESSIONS as usize;

fn split(line: &str) -> Option<(u64, &str, &str)> {
    let (op, rest) = line.split_once('\t')?;
    let (subject, json) = rest.split_once('\t')?;
    Some((op.parse().ok()?, subject, json))
}

impl Ledger {
    pub(crate) fn parse(text: &str) -> Self {
        let header: Vec<_> = text.lines().next().unwrap_or_default().split(' ').collect();
        let mut ledger = Self::default();
        if let [HEADER, version, rest @ ..] = header.as_slice() {
            ledger.too_new = version.parse().is_ok_and(|version: u32| version > VERSION);
            ledger.last_op = rest.first().and_then(|op| op.parse().ok());
        }
        if !ledger.too_new {
            ledger.copy(text, None);
        }
        ledger
    }

    /// The same ledger, as if a transaction had never happened.
    #[cfg(feature = "store")]
    pub(crate) fn without(&self, undone: u64) -> Self {
        let mut ledger = Self { last_op: self.last_op, ..Self::default() };
        ledger.copy(&self.text, Some(undone));
        ledger
    }

    /// Takes the records of a text, but for those of an `undone` transaction.
    fn copy(&mut self, text: &str, undone: Option<u64>) {
        self.text.reserve(text.len());
        for line in text.lines() {
            if let Some((op, subject, json)) = split(line)
                && Some(op) != undone
            {
                self.append(line, subject, json);
            }
        }
    }

    /// The text to store. Past its bounds, the oldest sessions and then the oldest events go.
    pub(crate) fn render(&self) -> String {
        let mut text = format!("{HEADER} {VERSION} {}\n", self.last_op.unwrap_or(0));
        let mut surplus = self.sessions.len().saturating_sub(SESSIONS_KEPT);
        let cut = if self.text.len() > MAX_BYTES { self.text.len() - MAX_BYTES / 2 } else { 0 };
        if surplus == 0 && cut == 0 {
            return text + &self.text;
        }
        let mut position = 0;
        for line in self.text.split_inclusive('\n') {
            match split(line) {
                Some((_, SESSIONS, _)) if surplus > 0 => surplus -= 1,
                Some((_, SESSIONS | DISMISSED_GUARDS, _)) => text += line,
                _ if position >= cut => text += line,
                _ => {}
            }
            position += line.len();
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_ledger_drops_old_events_but_no_dismissal() {
        let (dismissal, event) = (format!("1\t{DISMISSED_GUARDS}\t{{}}\n"), "2\tlesson\t{}\n");
        let events = event.repeat(MAX_BYTES / event.len() + 1);
        let kept = Ledger::parse(&format!("{dismissal}{events}")).render();
        assert!(kept.contains(&dismissal) && kept.len() < MAX_BYTES);
    }

    #[test]
    fn a_damaged_session_does_not_count() {
        let sessions = [
            r#"{"what":"started","day":"2026-06-01"}"#,
            r#"{"what":"sta"#,
            r#"{"day":"2026-06-02"}"#,
            r#"{"what":"started","day":"2026-06-03"}"#,
        ];
        let lines = sessions.map(|json| format!("0\t{SESSIONS}\t{json}\n")).concat();
        let ledger = Ledger::parse(&format!("{HEADER} {VERSION} 0\n{lines}"));
        let days: Vec<_> = ledger.session_days().map(|day| day.to_string()).collect();
        assert_eq!(days, ["2026-06-01", "2026-06-03"]);
    }
}
