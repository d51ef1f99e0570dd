//! A team's pending changes, replayed once and kept until they or the stores change.

use instinct_core::Kind;
use instinct_md::{Dialect, Document};

use super::{Slot, Watch, slot::hash};
use crate::{
    project::Project,
    store::Checkout,
    team::{self, kept::Kept, replay::Index},
};

const NAME: &str = "replayed";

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
    let folder = store.area.resolve(team::FOLDER).ok()?;
    if let Some(of_reader) = &store.watch {
        of_reader.tree(&store.top().join(team::FOLDER));
    }
    let watch = Watch::default();
    watch.tree(&folder);
    let stamps = watch.stamps();
    let is_doc = |file: &&Document| matches!(file.dialect(), Dialect::Entries(format) if format.kind() == Kind::Doc);
    let lists = stored.documents().filter(|file| !is_doc(file));
    let texts: Vec<_> = lists.map(|file| (file.path(), hash(file.text().as_bytes()))).collect();
    let setting = format!("{:?} {:?} {:?}", stored.kinds, stored.layout.settings, stored.policy());
    let premises = (setting, &stored.layout.packages, &*stamps, texts);
    let slot = Slot::new(&store.area, NAME, &postcard::to_allocvec(&premises).ok()?);
    let known = slot.read().and_then(|bytes| postcard::from_bytes::<Kept>(&bytes).ok());
    known.filter(|kept| kept.fits(stored)).or_else(|| {
        let next = slot.begin();
        let kept = Kept::of(stored)?;
        if let Some(next) = next
            && next.can_trust(stamps.values().flatten())
            && let Ok(bytes) = postcard::to_allocvec(&kept)
        {
            next.finish(&bytes);
        }
        Some(kept)
    })
}
