//! The public handles. They hold no rules: each method hands its work to the room that does it.

mod answer;
mod dispatch;
mod request;
mod snapshot;
#[cfg(feature = "store")]
mod store;
#[cfg(feature = "store")]
mod transaction;

pub use request::{Answer, Request};
pub use snapshot::Snapshot;
#[cfg(feature = "store")]
pub use store::Store;
