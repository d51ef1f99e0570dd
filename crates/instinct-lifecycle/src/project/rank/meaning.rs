//! The vectors of a project's lessons: made when first needed, and then kept.

use std::{
    fmt::Debug,
    hash::BuildHasher,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use foldhash::HashMap;
use instinct_core::Entry;
use instinct_md::{Diagnostic, Severity};

use super::{fields, vector::Vector};
use crate::{model::embedder::Embedder, project::layout::STATE};

/// More of a query than this fits no model's window.
const QUERY_BYTES: usize = 4096;
/// Vectors that were not asked for are dropped, the oldest first, once there are this many in all.
const KEPT: usize = 10_000;

/// The hash of a text.
pub(crate) type Key = u64;

/// Keeps vectors between processes, and says how long making them may take.
pub(crate) trait Keeper: Debug + Send {
    fn load(&self) -> Result<Vec<(Key, Vector)>, Diagnostic>;
    fn save(&self, vectors: &[(Key, &Vector)]);
    /// Asked before each lesson is embedded.
    fn has_time(&mut self) -> bool;
}

/// A project's embedder and vectors, if it has any. Clones share them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meaning(Option<Arc<Mutex<State>>>);

/// An embedder that leaves the handle which holds it as safe to unwind as it was without.
#[cfg(feature = "store")]
pub(crate) type SharedEmbedder = Arc<std::panic::AssertUnwindSafe<Arc<dyn Embedder>>>;

#[derive(Debug)]
struct State {
    embedder: Arc<dyn Embedder>,
    keeper: Option<Box<dyn Keeper>>,
    is_loaded: bool,
    /// Each with its age: zero if it has been asked for, else its place in the keeper's order.
    known: HashMap<Key, (usize, Vector)>,
    /// One prompt is ranked for more than one purpose.
    last_query: Option<(Key, Vector)>,
    damage: Option<Diagnostic>,
    failure: Option<Diagnostic>,
}

impl Meaning {
    pub(crate) fn new(embedder: Arc<dyn Embedder>, keeper: Option<Box<dyn Keeper>>) -> Self {
        Self(Some(Arc::new(Mutex::new(State {
            embedder,
            keeper,
            is_loaded: false,
            known: HashMap::default(),
            last_query: None,
            damage: None,
            failure: None,
        }))))
    }

    pub(crate) fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// The cosine of each entry with `text`. The entries are embedded in their order, and those
    /// that there was no time for have none. It is empty if there is no embedder, or that failed.
    pub(super) fn nearness(&self, text: &str, entries: &[&Entry]) -> Vec<Option<f32>> {
        self.attempt(entries, |state| {
            let query = state.query(fields::cut(text, QUERY_BYTES))?;
            let vectors = state.vectors(entries, Some(query.bytes().len()))?;
            Ok(vectors.iter().map(|own| Some(own.as_ref()?.cosine(&query))).collect())
        })
    }

    /// The vector of each entry, on the terms of [`Self::nearness`].
    pub(crate) fn vectors(&self, entries: &[&Entry]) -> Vec<Option<Vector>> {
        self.attempt(entries, |state| state.vectors(entries, None))
    }

    /// What has gone wrong with the cache, and with the latest use of the embedder.
    pub(crate) fn problems(&self) -> Vec<Diagnostic> {
        let Some(state) = self.state() else { return Vec::new() };
        state.damage.iter().chain(&state.failure).cloned().collect()
    }

    fn state(&self) -> Option<MutexGuard<'_, State>> {
        Some(self.0.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn attempt<T>(
        &self,
        entries: &[&Entry],
        work: impl FnOnce(&mut State) -> Result<Vec<T>, String>,
    ) -> Vec<T> {
        let Some(mut state) = self.state().filter(|_| !entries.is_empty()) else {
            return Vec::new();
        };
        let result = work(&mut state);
        state.failure = result.as_ref().err().map(|why| {
            let message = format!("the model failed, so lessons are ranked by words: {why}");
            let help = "install the model again, or remove it";
            Diagnostic::new(Severity::Warning, "model-failed", message, help).at(STATE, 1)
        });
        result.unwrap_or_default()
    }
}

impl State {
    fn query(&mut self, text: &str) -> Result<Vector, String> {
        let key = key(text);
        let vector = match self.last_query.take() {
            Some((last, vector)) if last == key => vector,
            _ => self.embed(text, None)?,
        };
        self.last_query = Some((key, vector.clone()));
        Ok(vector)
    }

    fn vectors(
        &mut self,
        entries: &[&Entry],
        dimensions: Option<usize>,
    ) -> Result<Vec<Option<Vector>>, String> {
        self.load();
        let mut has_new = false;
        let vector = |entry: &&Entry| {
            let text = fields::gist(entry, "");
            let key = key(&text);
            if let Some((age, vector)) = self.known.get_mut(&key)
                && dimensions.is_none_or(|wanted| wanted == vector.bytes().len())
            {
                *age = 0;
                return Ok(Some(vector.clone()));
            }
            if self.keeper.as_mut().is_some_and(|keeper| !keeper.has_time()) {
                return Ok(None);
            }
            let vector = self.embed(&text, dimensions)?;
            self.known.insert(key, (0, vector.clone()));
            has_new = true;
            Ok(Some(vector))
        };
        let vectors = entries.iter().map(vector).collect();
        if has_new {
            self.save();
        }
        vectors
    }

    fn embed(&self, text: &str, dimensions: Option<usize>) -> Result<Vector, String> {
        let numbers = self.embedder.embed(text).map_err(|error| error.to_string())?;
        if dimensions.is_some_and(|wanted| wanted != numbers.len()) {
            return Err("its vectors differ in length".into());
        }
        Vector::new(&numbers).ok_or_else(|| "it gave a vector that has no direction".into())
    }

    fn load(&mut self) {
        let is_first = !std::mem::replace(&mut self.is_loaded, true);
        match self.keeper.as_ref().filter(|_| is_first).map(|keeper| keeper.load()) {
            Some(Ok(kept)) => {
                let aged = kept.into_iter().zip(1..).map(|((key, own), age)| (key, (age, own)));
                self.known.extend(aged);
            }
            Some(Err(damage)) => self.damage = Some(damage),
            None => {}
        }
    }

    fn save(&self) {
        let Some(keeper) = &self.keeper else { return };
        let mut all: Vec<_> = self.known.iter().collect();
        all.sort_unstable_by_key(|(key, (age, _))| (*age, **key));
        all.truncate(all.partition_point(|(_, (age, _))| *age == 0).max(KEPT));
        keeper.save(&all.into_iter().map(|(key, (_, own))| (*key, own)).collect::<Vec<_>>());
    }
}

fn key(text: &str) -> Key {
    foldhash::quality::FixedState::default().hash_one(text)
}
