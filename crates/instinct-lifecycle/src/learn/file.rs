//! What the files that hold no lessons have in common.

use instinct_md::Dialect;

use crate::{model::error::Error, project::Project};

/// Empty if there is no such file.
pub(super) fn text(project: &Project, path: &str) -> Result<String, Error> {
    let Some(file) = project.source.read(path, Dialect::Prose) else { return Ok(String::new()) };
    file.obstacle().map_or_else(|| Ok(file.text().into()), |obstacle| Err(obstacle.clone().into()))
}

/// For a file from which what was just added does not read back.
pub(super) fn swallows(path: &str) -> Error {
    let message = format!("{path} has a fence or a comment that is never closed");
    Error::refused("unclosed", message, "close it, then try again")
}
