//! The lifecycle.

mod text;
