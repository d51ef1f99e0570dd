//! The merge driver's setting in the clone's git configuration, which is none of our files.

use std::cell::{Cell, OnceCell};

use instinct_md::{Diagnostic, Dialect, Severity};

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
///
/// The setting does nothing without the lines in `.gitattributes`. So it is added before the files
/// are committed and removed after, and a kill between the two never leaves them without it.
pub(crate) fn transact_with_driver(
    store: &Checkout,
    at: &At,
    plan: impl Fn(&Project) -> Result<Plan, Error>,
) -> Result<Outcome, Error> {
    let planned = Cell::new(None);
    let added = OnceCell::new();
    let outcome = transact::transact(&store.as_stored(), Kinds::default(), at, |project| {
        let mut plan = plan(project)?;
        plan.driver =
            plan.driver.filter(|change| added.get().is_some() || is_needed(store, *change));
        if !store.dry_run
            && let Some(change @ DriverChange::Add) = plan.driver
            && let Err(cause) = added.get_or_init(|| configure(store, change))
        {
            plan.driver = None;
            plan.outcome.notices.push(refused(cause));
        }
        plan.is_op |= plan.driver.is_some();
        plan.outcome.actions.extend(plan.driver.map(action));
        planned.set(plan.driver);
        Ok(plan)
    });
    if outcome.is_err() && added.get().is_some_and(Result::is_ok) {
        _ = configure(store, DriverChange::Remove);
    }
    let mut outcome = outcome?;
    if !store.dry_run
        && let Some(change @ DriverChange::Remove) = planned.get()
        && let Err(cause) = configure(store, change)
    {
        outcome.actions.retain(|done| *done != action(change));
        outcome.notices.push(refused(&cause));
    }
    Ok(outcome)
}

/// Says that git would not have the setting changed.
pub(crate) fn refused(cause: &str) -> Notice {
    Notice::new(Code::Git, format!("Could not change {KEY}: {cause}"))
}

/// A warning if `.gitattributes` asks for the driver, and git does not know it in this clone.
pub(crate) fn missing(store: &Checkout, project: &Project) -> Option<Diagnostic> {
    const ATTRIBUTES: &str = ".gitattributes";
    let asks = |line: &str| {
        !line.starts_with('#') && line.split_whitespace().any(|word| word == "merge=instinct")
    };
    let line = project.source.read(ATTRIBUTES, Dialect::Prose)?.text().lines().position(asks)?;
    // In team mode no two branches change one file.
    let is_needed = !project.layout.settings.team && store.top().join(".git").exists();
    if !is_needed || Git(store.top()).run(["config", "--get", KEY]).is_ok() {
        return None;
    }
    let message =
        "this clone has no merge driver, so git merges lessons by line and may lose counts";
    let help = project.layout.wording.pick("set the project up again", "run `instinct init`");
    Some(
        Diagnostic::new(Severity::Warning, "no-merge-driver", message, help)
            .at(ATTRIBUTES, line + 1),
    )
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
