//! The lifecycle.

mod secrets;
mod text;
