//! The built binary, as people and agents use it.
#![allow(clippy::unwrap_used, reason = "a helper's panic is the test's failure")]

mod any_text;
mod branch_evidence;
mod branches;
mod curate;
mod debrief;
mod destinations;
mod doc;
mod ecc;
mod evolve;
mod fixes;
mod fold;
mod found;
mod global;
mod grounding;
mod guard_check;
mod guard_hook;
mod guard_reach;
mod guard_suggest;
mod guard_tools;
mod guarded;
mod helping;
mod hidden_text;
mod history;
mod hook_cache;
mod hook_input;
mod hosts;
mod imports;
mod install;
mod labelled;
mod lifecycle;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod manual;
#[cfg(feature = "mcp")]
mod mcp;
#[cfg(feature = "mcp")]
mod mcp_protocol;
mod measure;
#[cfg(feature = "model")]
mod model;
mod moments;
mod paraphrase;
mod patterns;
mod personal;
mod proposals;
mod pull_requests;
mod reading;
mod recall;
#[cfg(unix)]
mod recorded;
#[cfg(unix)]
mod releases;
mod report_page;
mod reports;
#[cfg(unix)]
mod review;
mod saved;
mod search;
mod setup;
mod share;
#[cfg(feature = "mcp")]
mod short_answers;
mod sources;
mod team;
mod team_trust;
mod terminal;
#[cfg(unix)]
mod trust;
mod unconfirmed;
mod usage;
#[cfg(unix)]
mod validate;
#[cfg(feature = "mcp")]
mod work_trees;
mod writers;
