//! Evidence from code: what to look for, and what the facts mean. `store/measure/` gathers them.
//!
//! Nothing here is a [`Command`](crate::Command), so no JSON from an agent can run a program.

mod finding;
mod findings;
pub(crate) mod rounds;
mod sarif;
pub(crate) mod seek;
pub(crate) mod trail;
mod validate;
pub(crate) mod verdict;

pub(crate) use self::findings::Fault;
pub use self::{
    findings::Findings,
    seek::Seek,
    validate::{Iterations, Validate},
};

/// Text that we capture unasked, as one line with no credential in it.
fn captured(text: &str) -> String {
    use crate::secrets::redact;
    // A key block is known by its lines, and joining lines can complete an assignment.
    redact(&instinct_md::internal::one_line(&redact(text))).into()
}
