//! The files in which the hook notes what it did, one line of JSON each.

use std::{fs::File, io::Write};

use camino::{Utf8Path, Utf8PathBuf};
use serde::Serialize;

use super::{Checkout, area::Area, fs, work_trees::Shared};
use crate::project::files::Log;

/// Past this, the older half is dropped. That leaves a few thousand lines.
const MAX_BYTES: usize = 1 << 20;

fn name(log: Log) -> &'static str {
    match log {
        Log::Guards => "guard-log",
        Log::Recalls => "recall-log",
    }
}

/// The user's area keeps a log for each project that has no store.
fn path(log: Log, keeper: &Area, root: &Utf8Path) -> Utf8PathBuf {
    let name = name(log);
    if keeper.root == root {
        return keeper.state.join(name);
    }
    keeper.state.join(format!("{name}-{}", fs::hash(root.as_str().as_bytes())))
}

/// What `keeper` has noted for the project at `root`.
pub(super) fn read(log: Log, keeper: &Area, root: &Utf8Path) -> Vec<u8> {
    keeper.read_state(&path(log, keeper, root), 2 * MAX_BYTES).unwrap_or_default()
}

/// What the repository's linked work trees have noted, those that are gone included.
pub(super) fn read_shared(log: Log, project: &Area) -> Vec<u8> {
    let read = |shared: Shared| project.read_state(&shared.path(name(log)), 2 * MAX_BYTES);
    Shared::of(project).and_then(read).unwrap_or_default()
}

/// Adds lines to the log. It has a lock of its own, so the hook never queues behind a transaction.
/// A log that cannot be written only loses a count.
pub(crate) fn append(store: &Checkout, log: Log, events: &[impl Serialize]) -> Option<()> {
    let keeper = store.notebook().filter(|_| !events.is_empty())?;
    let lines: String =
        events.iter().flat_map(serde_json::to_string).map(|line| line + "\n").collect();
    // A linked work tree's own state goes with it. A sandbox may leave it nothing else, though.
    let shared = Shared::of(&store.area).filter(Shared::is_linked);
    let in_shared = |shared: Shared| add(store, &shared.prepare(name(log)).ok()?, &lines);
    shared.and_then(in_shared).or_else(|| {
        super::lock::create_state(keeper).ok()?;
        add(store, &path(log, keeper, store.top()), &lines)
    })
}

fn add(store: &Checkout, path: &Utf8Path, lines: &str) -> Option<()> {
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return None;
    }
    let mut file = File::options().create(true).append(true).open(path).ok()?;
    super::lock::wait(&file, path, store.lock_timeout).ok()?;
    if file.metadata().ok()?.len() > MAX_BYTES as u64 {
        let old = instinct_journal::fs::read_plain(path, 2 * MAX_BYTES).unwrap_or_default();
        let mut newer_half = old[old.len() / 2..].splitn(2, |byte| *byte == b'\n');
        file.set_len(0).ok()?;
        file.write_all(newer_half.nth(1).unwrap_or_default()).ok()?;
    }
    file.write_all(lines.as_bytes()).ok()
}
