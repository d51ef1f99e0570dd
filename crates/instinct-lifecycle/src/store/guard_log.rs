//! The file in which the hook notes each call that a guard met, one line of JSON each.

use camino::{Utf8Path, Utf8PathBuf};

use super::{area::Area, fs};

/// Past this, the older half is dropped. That leaves a few thousand lines.
const MAX_BYTES: usize = 1 << 20;

/// The user's area keeps a log for each project that has no store.
fn path(keeper: &Area, root: &Utf8Path) -> Utf8PathBuf {
    if keeper.root == root {
        return keeper.state.join("guard-log");
    }
    keeper.state.join(format!("guard-log-{}", fs::hash(root.as_str().as_bytes())))
}

/// What `keeper` has noted for the project at `root`.
pub(super) fn read(keeper: &Area, root: &Utf8Path) -> Vec<u8> {
    instinct_journal::fs::read(&path(keeper, root), 2 * MAX_BYTES).unwrap_or_default()
}

/// Adds lines to the log. It has a lock of its own, so the hook never queues behind a transaction.
#[cfg(feature = "guards")]
pub(crate) fn append(store: &super::Checkout, keeper: &Area, lines: &[u8]) -> Option<()> {
    use std::{fs::File, io::Write};

    let path = path(keeper, store.top());
    super::lock::create_state(keeper).ok()?;
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return None;
    }
    let mut file = File::options().create(true).append(true).open(&path).ok()?;
    super::lock::wait(&file, &path, store.lock_timeout).ok()?;
    if file.metadata().ok()?.len() > MAX_BYTES as u64 {
        let old = read(keeper, store.top());
        let mut newer_half = old[old.len() / 2..].splitn(2, |byte| *byte == b'\n');
        file.set_len(0).ok()?;
        file.write_all(newer_half.nth(1).unwrap_or_default()).ok()?;
    }
    file.write_all(lines).ok()
}
