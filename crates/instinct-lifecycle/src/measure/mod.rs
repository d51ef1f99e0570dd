//! Evidence from code: what to look for, and what the facts mean. `store/measure/` gathers them.
//!
//! Nothing here is a [`Command`](crate::Command), so no JSON from an agent can run a program.

pub(crate) mod claim;
pub(crate) mod finding;
pub(crate) mod findings;
pub(crate) mod process;
pub(crate) mod record;
pub(crate) mod rounds;
pub(crate) mod sarif;
pub(crate) mod scratch;
pub(crate) mod seek;
pub(crate) mod trail;
pub(crate) mod trial;
pub(crate) mod validate;
pub(crate) mod verdict;
pub(crate) mod walk;
pub(crate) mod weigh;

pub(crate) use self::findings::Fault;
pub use self::{
    findings::Findings,
    seek::Seek,
    validate::{Iterations, Validate},
};

/// Text that we capture unasked, as one line with no credential in it.
fn captured(text: &str) -> String {
    use instinct_text::secrets::redact;
    // A key block is known by its lines, and joining lines can complete an assignment.
    redact(&instinct_md::internal::one_line(&redact(text))).into()
}
