//! Ranking when there is time for only some of the vectors.

use std::{error::Error, sync::Arc};

use instinct_md::Diagnostic;

use super::{
    meaning::{Keeper, Key, Meaning},
    vector::Vector,
};
use crate::{model::embedder::Embedder, project::memory};

#[derive(Debug)]
struct AboutTests;

impl Embedder for AboutTests {
    fn name(&self) -> &str {
        "about-tests"
    }

    fn embed(&self, text: &str) -> Result<Vec<f32>, Box<dyn Error + Send + Sync>> {
        Ok(if text.contains("test") { vec![1.0, 0.0] } else { vec![0.0, 1.0] })
    }
}

/// Has time for this many lessons.
#[derive(Debug)]
struct Hurried(usize);

impl Keeper for Hurried {
    fn load(&self) -> Result<Vec<(Key, Vector)>, Diagnostic> {
        Ok(Vec::new())
    }

    fn save(&self, vectors: &[(Key, &Vector)]) {
        assert_eq!(vectors.len(), 2);
    }

    fn has_time(&mut self) -> bool {
        self.0.checked_sub(1).map(|left| self.0 = left).is_some()
    }
}

#[test]
fn a_lesson_with_no_vector_yet_ranks_between_the_near_and_the_far() {
    let rules = "- Seal classes\n- Report flaky jobs\n- Retry flaky uploads\n- Retry flaky tests\n";
    let mut project = memory::load([("MEMORY.md".into(), rules.into())].into());
    project.layout.meaning = Meaning::new(Arc::new(AboutTests), Some(Box::new(Hurried(2))));
    let hits = super::rank(&project, "retry flaky tests", project.lessons(), |_| None).hits;
    let found: Vec<_> =
        hits.iter().map(|h| (&*h.lesson.entry.text, h.nearness.is_some())).collect();
    assert_eq!(
        found,
        [("Retry flaky tests", true), ("Report flaky jobs", false), ("Retry flaky uploads", true)]
    );
}
