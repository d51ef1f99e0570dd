//! The merge driver's setting in the clone's git configuration, which is none of our files.

use std::cell::Cell;

use super::{Checkout, git::Git, transact};
use crate::{
    model::{
        at::At,
        code::Code,
        error::Error,
        kinds::Kinds,
        outcome::{Notice, Outcome},
    },
    project::{
        Project,
        plan::{DriverChange, Plan},
    },
};

const KEY: &str = "merge.instinct.driver";
/// Falls back to git's own merge: were the driver just missing, git would keep our side unmarked.
const COMMAND: &str = "if command -v instinct >/dev/null 2>&1; \
    then instinct merge-driver %O %A %B %L %P; \
    else git merge-file -L ours -L base -L theirs --marker-size=%L %A %O %B; fi";

/// A transaction whose plan may ask for a change to the setting. The journal has the change
/// only if it was needed, so that an undo leaves a setting that was there before.
pub(crate) fn transact_with_driver(
    store: &Checkout,
    at: &At,
    plan: impl Fn(&Project) -> Result<Plan, Error>,
) -> Result<Outcome, Error> {
    let planned = Cell::new(None);
    let mut outcome = transact::transact(store, Kinds::default(), at, |project| {
        let mut plan = plan(project)?;
        plan.driver = plan.driver.filter(|change| is_needed(store, *change));
        plan.is_op |= plan.driver.is_some();
        plan.outcome.actions.extend(plan.driver.map(action));
        planned.set(plan.driver);
        Ok(plan)
    })?;
    if !store.dry_run
        && let Some(change) = planned.get()
        && let Err(cause) = configure(store, change)
    {
        outcome.actions.retain(|done| *done != action(change));
        outcome.notices.push(Notice::new(Code::Git, format!("Could not change {KEY}: {cause}")));
    }
    Ok(outcome)
}

/// A driver command that the user has set is neither replaced nor removed.
fn is_needed(store: &Checkout, change: DriverChange) -> bool {
    let set = Git(store.top()).run(["config", "--local", "--get", KEY]).ok();
    match change {
        DriverChange::Add => set.is_none(),
        DriverChange::Remove => set.as_deref() == Some(COMMAND),
    }
}

fn configure(store: &Checkout, change: DriverChange) -> Result<String, String> {
    let words = match change {
        DriverChange::Add => [KEY, COMMAND],
        // The whole section goes, since git stops at a `name` that has no `driver`.
        DriverChange::Remove => ["--remove-section", "merge.instinct"],
    };
    Git(store.top()).run(["config", "--local"].into_iter().chain(words))
}

fn action(change: DriverChange) -> Notice {
    let (code, did) = match change {
        DriverChange::Add => (Code::SetUp, "Added the merge driver to"),
        DriverChange::Remove => (Code::Removed, "Removed the merge driver from"),
    };
    Notice::new(code, format!("{did} this clone's git configuration"))
}
