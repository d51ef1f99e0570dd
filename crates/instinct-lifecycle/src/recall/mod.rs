//! Questions, each a pure function of a snapshot.

#[cfg(feature = "store")]
mod agent;
#[cfg(feature = "store")]
mod catalog;
pub(crate) mod check;
mod conflicts;
pub(crate) mod context;
#[cfg(feature = "learn")]
mod correction;
#[cfg(feature = "store")]
pub(crate) mod cue;
#[cfg(feature = "learn")]
pub(crate) mod defaults;
#[cfg(feature = "guards")]
mod guarding;
pub(crate) mod list;
pub(crate) mod report;
#[cfg(all(feature = "learn", feature = "guards"))]
pub(crate) mod review;
pub(crate) mod search;
pub(crate) mod shelf;
pub(crate) mod show;
#[cfg(feature = "store")]
pub(crate) mod shown;
pub(crate) mod status;
#[cfg(feature = "learn")]
mod turn_end;

pub use check::CheckReport;
pub use context::{Context, Query};
pub use list::{Filter, Listing};
pub use report::{Report, ReportCounts, ReportMark, ReportedLesson};
pub use search::{Search, SearchMatch, SearchMatches};
pub use show::{Explanation, HistoryEvent};
pub use status::{Health, Overview};
