//! How near lessons are to a text.

use std::{panic::AssertUnwindSafe, sync::Arc};

use super::Ranked;
use crate::model::embedder::Embedder;

/// A project's embedder, if it has one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meaning(Option<Arc<AssertUnwindSafe<Arc<dyn Embedder>>>>);

impl Meaning {
    pub(crate) fn new(embedder: Arc<dyn Embedder>) -> Self {
        Self(Some(Arc::new(AssertUnwindSafe(embedder))))
    }

    pub(super) fn measure(&self, text: &str, hits: &mut [Ranked<'_>]) {
        let Some(embedder) = &self.0 else { return };
        let Ok(query) = embedder.embed(text) else { return };
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        for hit in hits {
            let Ok(own) = embedder.embed(&hit.lesson.entry.text) else { return };
            let lengths = (dot(&query, &query) * dot(&own, &own)).sqrt();
            hit.nearness = Some(dot(&query, &own) / lengths.max(f32::MIN_POSITIVE));
        }
    }
}
