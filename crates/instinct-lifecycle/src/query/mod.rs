//! Questions, each a pure function of a snapshot.

mod check;
mod list;
mod show;
mod status;

pub use check::Findings;
pub use list::{Filter, Listing};
pub use show::{Explanation, HistoryEvent};
pub use status::{Health, Overview};
