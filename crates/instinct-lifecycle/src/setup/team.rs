//! Turns team mode on in the project's settings, and off again.

use instinct_md::internal::with_setting;

use super::{
    Planner, in_file,
    text::{unless_blank, unusable},
};
use crate::{
    model::{code::Code, error::Error},
    project::settings::{self, Settings},
    team::{FOLDER, pending},
};

/// It also keeps the folder alive, or git would take a fold for a renaming of it.
const README: &str = "# Pending lessons\n\n\
    Each file here is one change to this project's lessons. Commit it with your work, and never\n\
    edit it. `instinct` reads the lessons with these changes applied.\n\n\
    On the default branch, `instinct fold` writes them into the stores and deletes them.\n";

impl Planner<'_> {
    pub(super) fn set_team(&mut self, is_on: bool) -> Result<(), Error> {
        let project = self.draft.project;
        let readme = self.place(&format!("{FOLDER}/README.md"));
        if is_on && self.draft.text(&readme).is_none() {
            self.draft.write(readme, README.into());
        }
        if project.layout.settings.team == is_on {
            return Ok(());
        }
        if !is_on && !pending::pending(project).changes.is_empty() {
            let message = "without team mode, the pending changes would no longer count";
            return Err(Error::refused(
                "fold-first",
                message,
                "run `instinct fold`, then try again",
            ));
        }
        let place = self.place(settings::PATH);
        let before = self.draft.text(&place).unwrap_or_default();
        let after = with_setting(&before, &["team"], is_on.then_some("true"));
        if !Settings::parse(&after).is_ok_and(|read| read.team == is_on) {
            let help = format!("set `team: {is_on}` by hand, or write one key a line");
            return Err(in_file(&place)(unusable("`team` cannot be set in this layout", &help, 1)));
        }
        let (code, state) = if is_on { (Code::SetUp, "on") } else { (Code::Removed, "off") };
        self.draft.did(code, format!("Turned team mode {state} in {}: commit it", place.path));
        match unless_blank(after) {
            Some(text) => self.draft.write(place, text),
            None => self.draft.delete(place),
        }
        Ok(())
    }
}
