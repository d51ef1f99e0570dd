//! Keeps a guard that blocks from being set or lifted by whoever it is meant to stop.
//!
//! This looks at what a plan does to the files, so it holds for every command, present or future.

use foldhash::HashSet;
use instinct_core::{Guard, Kind};
use instinct_md::{Dialect, Document};

use crate::{
    model::{error::Error, wording::Wording},
    project::plan::Change,
};

/// Refuses changes that add, alter or remove a blocking guard, or reword or remove its rule.
pub(crate) fn refuse_changes(changes: &[Change], wording: Wording) -> Result<(), Error> {
    for change in changes {
        let (before, after) = (blocks(change.before.as_deref()), blocks(change.after.as_deref()));
        if let Some(rule) = before.symmetric_difference(&after).map(|(rule, ..)| rule).min() {
            let message = format!("this would set, change or lift a block on \"{rule:.80}\"");
            let help = wording.pick(
                "only the user may do that; a new guard can `pause` instead",
                "ask the user to do it on the command line; a new guard can `pause` instead",
            );
            return Err(Error::refused("block", message, help));
        }
    }
    Ok(())
}

/// Each blocking guard, after its rule's text and trigger.
fn blocks(file: Option<&Document>) -> HashSet<(&str, Option<&str>, &Guard)> {
    let mut found = HashSet::default();
    let Some(file) = file.filter(|file| file.dialect() != Dialect::Archive) else { return found };
    for entry in file.items().iter().map(|item| &item.entry) {
        for guard in &entry.details().guards {
            if guard.blocks() && entry.kind() == Kind::Rule {
                found.insert((entry.text.as_str(), entry.trigger.as_deref(), guard));
            }
        }
    }
    found
}
