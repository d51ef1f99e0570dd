//! The vectors of one project and one model, on disk.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use instinct_md::{Diagnostic, Severity};

use super::{Slot, slot::MAX_BYTES};
use crate::{
    project::rank::{
        meaning::{Keeper, Key, Meaning},
        vector::Vector,
    },
    store::{Checkout, area::Area, fs},
};

/// The key and the length that come before a vector, at most.
const OVERHEAD: usize = 16;

/// The meaning of a project that is being loaded. Nothing is read until a vector is needed.
pub(crate) fn meaning(store: &Checkout) -> Meaning {
    let Some(embedder) = store.active_embedder() else { return Meaning::default() };
    let area = store.keeper();
    // The user's area serves every project that has no store.
    let owner = if store.has_store() { "" } else { store.top().as_str() };
    let name = fs::hash(format!("{owner}\n{}", embedder.name()).as_bytes());
    let cache = Cache {
        place: area.map(|area| (area.clone(), format!("vectors-{name}"))),
        is_read_only: store.dry_run,
        time: store.embedding_time,
        began: None,
    };
    Meaning::new(Arc::clone(&embedder.0), Some(Box::new(cache)))
}

/// The slot has each key with its vector's bytes.
#[derive(Debug)]
struct Cache {
    place: Option<(Area, String)>,
    is_read_only: bool,
    time: Option<Duration>,
    began: Option<Instant>,
}

impl Keeper for Cache {
    fn load(&self) -> Result<Vec<(Key, Vector)>, Diagnostic> {
        let Some((area, name)) = &self.place else { return Ok(Vec::new()) };
        let slot = Slot::for_any_version(area, name);
        let path = &slot.path;
        if path.symlink_metadata().is_err() {
            return Ok(Vec::new());
        }
        slot.read().and_then(|bytes| decode(&bytes)).ok_or_else(|| {
            let message = "this cache of vectors is damaged, so they are made again";
            let help = "delete it if this comes back";
            let name = area.name(path).unwrap_or_else(|| path.to_string());
            Diagnostic::new(Severity::Warning, "damaged-cache", message, help).at(&name, 1)
        })
    }

    fn save(&self, vectors: &[(Key, &Vector)]) {
        let Some((area, name)) = self.place.as_ref().filter(|_| !self.is_read_only) else { return };
        if let Some(bytes) = encode(vectors)
            && let Some(next) = Slot::for_any_version(area, name).begin()
        {
            next.finish(&bytes);
        }
    }

    fn has_time(&mut self) -> bool {
        self.time.is_none_or(|time| self.began.get_or_insert_with(Instant::now).elapsed() < time)
    }
}

fn encode(vectors: &[(Key, &Vector)]) -> Option<Vec<u8>> {
    let mut size = 2 * OVERHEAD;
    let records = vectors.iter().map(|(key, vector)| (*key, vector.bytes()));
    let fitting = records.take_while(|(_, bytes)| {
        size += OVERHEAD + bytes.len();
        size <= MAX_BYTES
    });
    postcard::to_allocvec(&fitting.collect::<Vec<_>>()).ok()
}

fn decode(bytes: &[u8]) -> Option<Vec<(Key, Vector)>> {
    let records: Vec<(Key, &[u8])> = postcard::from_bytes(bytes).ok()?;
    records.into_iter().map(|(key, bytes)| Some((key, Vector::from_bytes(bytes)?))).collect()
}
