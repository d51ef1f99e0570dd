//! Questions, each a pure function of a snapshot.

mod check;
mod context;
mod grounding;
mod list;
mod reach;
mod search;
mod show;
mod status;

pub use check::CheckReport;
#[cfg(feature = "store")]
pub(crate) use context::MOST_FOR_A_HOST;
pub use context::{Context, Query};
pub use list::{Filter, Listing};
pub use search::{Search, SearchMatch, SearchMatches};
pub use show::{Explanation, HistoryEvent};
pub use status::{Health, Overview};

/// The line ends in a text, whichever kind it has.
fn lines_in(text: &str) -> usize {
    text.matches('\n').count().max(text.matches('\r').count())
}
