//! Lessons that wait for a person to review them. Nothing here changes a rule until one is accepted.

pub(crate) mod fixes;
pub(crate) mod gather;
pub(crate) mod list;
mod queue;
pub(crate) mod recorded;
mod retention;
pub(crate) mod review;
pub(crate) mod unconfirmed;

pub use self::{
    list::{Extracted, Proposals},
    review::{Accept, Chosen, Propose, Triage},
};
