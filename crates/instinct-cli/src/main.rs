//! The `instinct` command.

fn main() {}
