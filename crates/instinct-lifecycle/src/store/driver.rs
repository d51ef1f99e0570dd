//! The merge driver's setting in the clone's git configuration, which is none of our files.

use super::{Store, git::Git};
use crate::{
    at::At,
    error::Error,
    kinds::Kinds,
    outcome::{Notice, Outcome},
    plan::{DriverChange, Plan},
    snapshot::Snapshot,
};

const KEY: &str = "merge.instinct.driver";
/// A driver that is missing would leave our side alone, with no markers.
const COMMAND: &str = "if command -v instinct >/dev/null 2>&1; \
    then instinct merge-driver %O %A %B %L %P; \
    else git merge-file -L ours -L base -L theirs --marker-size=%L %A %O %B; fi";

impl Store {
    /// A transaction whose plan may ask for a change to the setting. The journal has the change
    /// only if it was needed, so that an undo leaves a setting that was there before.
    pub(super) fn transact_with_driver(
        &self,
        at: &At,
        plan: impl Fn(&Snapshot) -> Result<Plan, Error>,
    ) -> Result<Outcome, Error> {
        let planned = std::cell::Cell::new(None);
        let mut outcome = self.transact(Kinds::default(), at, |snapshot| {
            let mut plan = plan(snapshot)?;
            plan.driver = plan.driver.filter(|change| self.needs(*change));
            plan.is_op |= plan.driver.is_some();
            plan.outcome.actions.extend(plan.driver.map(action));
            planned.set(plan.driver);
            Ok(plan)
        })?;
        if let Some(change) = planned.get().filter(|_| !self.dry_run)
            && let Err(cause) = self.configure(change)
        {
            outcome.actions.retain(|done| *done != action(change));
            outcome.notices.push(Notice::new("git", format!("Could not change {KEY}: {cause}")));
        }
        Ok(outcome)
    }

    /// A command that the user has set stays.
    fn needs(&self, change: DriverChange) -> bool {
        let set = Git(self.top()).run(["config", "--local", "--get", KEY]).ok();
        match change {
            DriverChange::Add => set.is_none(),
            DriverChange::Remove => set.as_deref() == Some(COMMAND),
        }
    }

    fn configure(&self, change: DriverChange) -> Result<String, String> {
        let words = match change {
            DriverChange::Add => [KEY, COMMAND],
            // The whole section goes, since git stops at a `name` that has no `driver`.
            DriverChange::Remove => ["--remove-section", "merge.instinct"],
        };
        Git(self.top()).run(["config", "--local"].into_iter().chain(words))
    }
}

fn action(change: DriverChange) -> Notice {
    let (code, did) = match change {
        DriverChange::Add => ("set-up", "Added the merge driver to"),
        DriverChange::Remove => ("removed", "Removed the merge driver from"),
    };
    Notice::new(code, format!("{did} this clone's git configuration"))
}
