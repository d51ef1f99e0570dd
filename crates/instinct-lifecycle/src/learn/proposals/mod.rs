//! Lessons that wait for a person's word. Nothing here changes a rule until one is accepted.

pub(crate) mod gather;
pub(crate) mod list;
pub(crate) mod queue;
pub(crate) mod review;

pub use self::{
    list::{Extracted, Proposals},
    review::{Accept, Propose, Triage},
};
