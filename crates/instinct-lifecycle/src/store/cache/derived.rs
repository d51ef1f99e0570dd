//! A value that was worked out from a whole project, kept until one of the files behind it changes.

use std::time::Duration;

use camino::Utf8Path;
use instinct_core::Day;
use serde::{Deserialize, Serialize};

use super::{Slot, Watch, stamp::Stamp};
use crate::{
    model::{error::Error, kinds::Kinds},
    project::Project,
    store::{Checkout, area::Area, discover, fs, load::Docs, nested, work_trees::borrowed},
};

/// A value holds for one day, in any time zone.
const KEPT_FOR: Duration = Duration::from_secs(2 * 24 * 60 * 60);

/// Each watched path, and its stamp if it existed.
type Stamps<'a> = Vec<(&'a str, Option<Stamp>)>;

/// An encoded value, after the stamps of the files that it was made from.
pub(crate) struct Derived {
    bytes: Vec<u8>,
    start: usize,
}

impl Derived {
    fn new(stamps: &impl Serialize, value: &impl Serialize) -> Self {
        let bytes = postcard::to_allocvec(stamps).unwrap_or_default();
        Self { start: bytes.len(), bytes: postcard::to_extend(value, bytes).unwrap_or_default() }
    }

    /// The one in a slot, if its files are as they were.
    fn fresh(slot: &Slot<'_>) -> Option<Self> {
        let bytes = slot.read()?;
        let (stamps, value): (Stamps<'_>, _) = postcard::take_from_bytes(&bytes).ok()?;
        let start = bytes.len() - value.len();
        if Stamp::all_hold(&stamps) { Some(Self { bytes, start }) } else { None }
    }

    /// The value, as the type that it was made as.
    pub(crate) fn value<'a, T: Deserialize<'a>>(&'a self) -> Option<T> {
        postcard::from_bytes(self.bytes.get(self.start..)?).ok()
    }
}

/// Tells a derived value from the others of its project.
#[derive(Clone, Copy)]
pub(crate) struct Name<'a> {
    pub(crate) kind: &'static str,
    /// Whatever it depends on besides the project and the day.
    pub(crate) variant: &'a str,
}

/// What `derive` makes of the project today. It is kept in `keeper`'s local state.
pub(crate) fn read<T: Serialize>(
    store: &Checkout,
    keeper: &Area,
    Name { kind, variant }: Name<'_>,
    today: Day,
    derive: impl FnOnce(&Project) -> T,
) -> Result<Derived, Error> {
    // The working folder decides which packages' lessons are read.
    let packages = discover::packages(&store.area, &store.folder);
    let place = format!("{} {packages:?} {variant}", store.top());
    let name = format!("{kind}-{}", fs::hash(place.as_bytes()));
    let user = store.user.as_ref().map(|user| &user.folders);
    let premises = format!("{today} {:?} {user:?} {:?}", store.policy, store.wording);
    let slot = Slot::new(keeper, &name, premises.as_bytes());
    if let Some(kept) = Derived::fresh(&slot) {
        return Ok(kept);
    }
    let next = slot.begin();
    let watch = watch_surroundings(store, keeper);
    let project = borrowed::read(
        &Checkout { watch: Some(watch.clone()), ..store.clone() },
        Kinds::ALL,
        Docs::for_hook(store),
    )?;
    let value = derive(&project);
    let stamps = watch.stamps();
    let derived = Derived::new(&*stamps, &value);
    if let Some(next) = next
        && next.can_trust(stamps.values().flatten())
    {
        next.finish(&derived.bytes);
        remove_past(&slot.path, kind);
    }
    Ok(derived)
}

/// Removes the values of a kind that are too much older than the `latest` to be read again. Their
/// projects may be long gone.
fn remove_past(latest: &Utf8Path, kind: &str) -> Option<()> {
    let written = |path: &Utf8Path| path.symlink_metadata().and_then(|found| found.modified()).ok();
    let limit = written(latest)?.checked_sub(KEPT_FOR)?;
    for file in latest.parent()?.read_dir_utf8().ok()?.flatten() {
        let is_of_kind = file.file_name().split_once('-').is_some_and(|(first, _)| first == kind);
        if is_of_kind && written(file.path()).is_some_and(|time| time < limit) {
            _ = std::fs::remove_file(file.path());
        }
    }
    Some(())
}

/// Starts with what a load reads besides the files of lessons.
fn watch_surroundings(store: &Checkout, keeper: &Area) -> Watch {
    let watch = Watch::default();
    // The start of a session finds the instruction files that are new in folders below the root.
    watch.path(&nested::list_path(keeper, &store.area));
    // The ledger itself changes with every session, which is no reason to read all lessons again.
    for area in [Some(&store.area), store.user_area()].into_iter().flatten() {
        watch.path(&area.journal().records_folder());
        watch.path(&area.journal().pending_path());
    }
    // The remote decides which of ECC's folders are this project's.
    if let Some(ecc) = store.user.as_ref().and_then(|user| user.folders.ecc.as_ref()) {
        watch.path(&ecc.join("projects"));
        watch.path(&store.top().join(".git/config"));
    }
    watch
}
