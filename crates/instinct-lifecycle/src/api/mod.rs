//! The public handles. They hold no rules: each method hands its work to the room that does it.

mod answer;
mod dispatch;
#[cfg(feature = "model")]
mod local_model;
mod request;
#[cfg(all(feature = "learn", feature = "guards"))]
mod review;
mod snapshot;
#[cfg(feature = "store")]
mod store;
#[cfg(feature = "store")]
mod transaction;

#[cfg(feature = "model")]
pub use local_model::{LocalModel, ModelError, ModelState, ModelStatus};
pub use request::{Answer, Request};
#[cfg(all(feature = "learn", feature = "guards"))]
pub use review::Review;
pub use snapshot::Snapshot;
#[cfg(feature = "store")]
pub use store::Store;
