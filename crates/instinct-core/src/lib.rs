//! What an agent has learned, and the three machines that score it.
//!
//! Nothing here knows about files, Markdown or the clock. A machine is a pure function from a
//! [`Standing`] and an [`Event`] to a [`Step`], which carries the [`Reason`] for the new score.
//!
//! ```
//! use instinct_core::{Day, Event, Reason, Standing, Track};
//!
//! let today: Day = "2026-06-12".parse()?;
//! let guess = Standing::new(Track::NEW, Some(today));
//! let step = guess.step(Event::Confirmed, today, None);
//! assert_eq!(step.after.confidence(today).to_string(), "0.5");
//! assert_eq!(step.reason, Reason::Climbed);
//! # Ok::<(), instinct_core::ParseError>(())
//! ```
//!
//! Items that are hidden from these docs serve the other crates of this project alone. They are
//! outside the stable API, and may change in any release.

mod category;
mod confidence;
mod counts;
mod date;
mod entry;
mod error;
mod event;
mod guard;
mod id;
mod kind;
mod machine;
mod policy;
#[doc(hidden)]
pub mod spec;
mod status;
mod time;

pub use category::{Category, DiscoveryKind};
pub use confidence::Confidence;
pub use entry::{Details, Entry, Removal};
pub use error::ParseError;
pub use event::{Counted, Effect, Event, Reason};
pub use guard::{Guard, GuardLevel};
pub use id::Id;
pub use kind::{Format, Kind, Scope};
pub use machine::{AsOf, Linear, Mark, Score, Standing, Step, Tally, Track};
pub use policy::{Policy, PolicyError, Thresholds};
pub use status::{Activity, Stance, Status};
pub use time::{Day, Timestamp};
