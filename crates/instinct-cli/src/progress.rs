//! A line on standard error that says how far a long job has come.

use console::Term;

use crate::output::Output;

/// It shows only to a person at a terminal, and is wiped when it is dropped.
pub(crate) struct Progress {
    doing: &'static str,
    terminal: Option<Term>,
    /// The percentage on the screen.
    shown: Option<u64>,
}

impl Progress {
    pub(crate) fn new(doing: &'static str, output: Output) -> Self {
        let terminal = Term::stderr();
        let is_shown = terminal.is_term() && !console::is_dumb() && !output.is_json();
        Self { doing, terminal: is_shown.then_some(terminal), shown: None }
    }

    /// So many bytes of the total are done.
    pub(crate) fn set(&mut self, done: u64, total: u64) {
        let Some(terminal) = &self.terminal else { return };
        let percent = (done.saturating_mul(100) / total.max(1)).min(100);
        if self.shown.replace(percent) != Some(percent) {
            _ = terminal.write_str(&format!("\r{} {percent:3}%", self.doing));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let (Some(terminal), Some(_)) = (&self.terminal, self.shown) {
            _ = terminal.clear_line();
        }
    }
}
