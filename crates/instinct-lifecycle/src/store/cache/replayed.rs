//! A team's pending changes, replayed once and kept until they or the stores change.

use instinct_core::Kind;
use instinct_md::{Dialect, Document};

use super::{Next, Watch, checksum};
use crate::{
    project::Project,
    store::{Checkout, lock},
    team::{self, kept::Kept, replay::Index},
};

const NAME: &str = "replayed";
const MAX_BYTES: usize = 64 << 20;

/// The project with its pending changes applied, to answer from but not to plan on.
pub(crate) fn current(store: &Checkout, stored: Project) -> Project {
    if !stored.layout.settings.team {
        return stored;
    }
    match kept(store, &stored) {
        Some(kept) => kept.over(stored),
        None => team::current(stored, Index::AsStored),
    }
}

fn kept(store: &Checkout, stored: &Project) -> Option<Kept> {
    let path = store.area.state.join(NAME);
    let folder = store.area.resolve(team::FOLDER).ok()?;
    let watch = Watch::default();
    watch.tree(&folder);
    let stamps = watch.stamps();
    let is_doc = |file: &&Document| matches!(file.dialect(), Dialect::Entries(format) if format.kind() == Kind::Doc);
    let lists = stored.documents().filter(|file| !is_doc(file));
    let texts: Vec<_> = lists.map(|file| (file.path(), checksum(file.text().as_bytes()))).collect();
    let setting = format!("{:?} {:?} {:?}", stored.kinds, stored.layout.settings, stored.policy());
    let premises = (env!("CARGO_PKG_VERSION"), setting, &stored.layout.packages, &*stamps, texts);
    let premises = checksum(&postcard::to_allocvec(&premises).ok()?);
    // The file is the premises, a checksum, and the value.
    let fresh = || {
        let bytes = store.area.read_state(&path, MAX_BYTES)?;
        let (sum, body) = bytes.strip_prefix(&premises)?.split_first_chunk()?;
        let kept: Kept = postcard::from_bytes(body).ok().filter(|_| *sum == checksum(body))?;
        kept.fits(stored).then_some(kept)
    };
    fresh().or_else(|| {
        let next = lock::create_state(&store.area).ok().and_then(|()| Next::begin(&path).ok());
        let kept = Kept::of(stored)?;
        if let Some(next) = next
            && stamps.values().flatten().all(|stamp| stamp.precedes(next.began))
            && let Ok(body) = postcard::to_allocvec(&kept)
        {
            _ = next.finish(&[&premises[..], &checksum(&body), &body].concat(), &path);
        }
        Some(kept)
    })
}
