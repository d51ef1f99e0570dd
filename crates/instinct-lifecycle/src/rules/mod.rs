//! The lifecycle's rules, each written once against the domain model.

mod adherence;
pub(crate) mod admit;
pub(crate) mod capture;
pub(crate) mod correct;
#[cfg(feature = "store")]
pub(crate) mod curate;
pub(crate) mod daily;
pub(crate) mod debrief;
pub(crate) mod destination;
pub(crate) mod doc;
pub(crate) mod evidence;
pub(crate) mod evolve;
pub(crate) mod filing;
pub(crate) mod global;
pub(crate) mod gotchas;
pub(crate) mod grounding;
#[cfg(feature = "guards")]
pub(crate) mod guard;
pub(crate) mod guarded;
pub(crate) mod nearest;
pub(crate) mod pair;
pub(crate) mod promote;
pub(crate) mod remember;
pub(crate) mod restore;
pub(crate) mod reword;
pub(crate) mod session;
pub(crate) mod share;
pub(crate) mod sweep;
