//! The formats, through the public API: text in, text out.

#![cfg(test)]

mod archive;
mod check;
mod coach;
mod corpus;
mod formatters;
mod forms;
mod frontmatter;
mod guards;
mod instructions;
mod laws;
mod learning;
mod log;
mod memory;
mod outline;
mod pipe;
mod samples;
mod scale;
mod solution;
mod wrapped;
