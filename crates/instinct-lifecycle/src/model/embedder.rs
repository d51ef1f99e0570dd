//! Where vectors come from.

use std::{error::Error, fmt::Debug};

/// Turns a text into a vector, so that lessons are ranked by meaning as well as by words.
///
/// It is asked only when something is ranked, so load a model on the first call, not before.
///
/// ```
/// use std::{error::Error, sync::Arc};
///
/// use instinct_lifecycle::{At, Embedder, Search, Snapshot};
///
/// /// Knows two subjects. A real one would run a model.
/// #[derive(Debug)]
/// struct Subjects;
///
/// impl Embedder for Subjects {
///     fn name(&self) -> &str {
///         "subjects-1"
///     }
///
///     fn embed(&self, text: &str) -> Result<Vec<f32>, Box<dyn Error + Send + Sync>> {
///         let about = |words: [&str; 2]| f32::from(words.iter().any(|word| text.contains(word)));
///         Ok(vec![about(["mock", "Stub"]), about(["commit", "push"])])
///     }
/// }
///
/// let rules = "- Never mock in end-to-end tests\n- Sign every commit\n";
/// let project = Snapshot::from_files([("AGENTS.md", rules)]).embedder(Arc::new(Subjects));
/// let found = project.search(&Search::new("Stub out Stripe"), &At::new("2026-06-12".parse()?))?;
/// assert_eq!(found.total, 1);
/// assert_eq!(found.entries[0].entry.text, "Never mock in end-to-end tests");
/// # Ok::<(), Box<dyn Error>>(())
/// ```
pub trait Embedder: Debug + Send + Sync {
    /// What its vectors are cached under. Change it whenever a text would get another vector.
    fn name(&self) -> &str;

    /// The vector of a lesson or a query. All must be of one length, and none need be normalised.
    ///
    /// # Errors
    /// For any reason of its own. Lessons are then ranked by words.
    fn embed(&self, text: &str) -> Result<Vec<f32>, Box<dyn Error + Send + Sync>>;
}
