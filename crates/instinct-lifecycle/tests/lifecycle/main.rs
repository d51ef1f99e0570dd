//! The lifecycle through its public API, on real files: text in, text out.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod apply;
mod capture;
mod coach;
mod copies;
mod correct;
mod doc;
mod evidence;
mod evolve;
mod files;
mod frontmatter;
mod learning;
mod meaning;
mod merge;
mod model;
mod next_steps;
mod project;
mod promote;
mod properties;
mod references;
mod remember;
mod reminder;
mod requests;
mod search;
mod settings;
mod share;
mod sweep;
mod undo;
