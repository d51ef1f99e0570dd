//! Walks the project for a search.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use ignore::WalkBuilder;
use instinct_core::Format;

use super::patterns::Patterns;
use crate::{
    measure::TRAIL,
    model::{
        error::Error,
        kinds::Kinds,
        request::{MAX_REQUEST, decode_request},
    },
    project::{
        layout::{self, Layout},
        settings,
    },
    store::{Checkout, load},
};

/// The files that a search counted.
#[derive(Default)]
pub(super) struct Census {
    pub(super) holding: Vec<String>,
    pub(super) failing: Vec<String>,
    /// Why each of the others could not be read.
    pub(super) unread: Vec<String>,
}

pub(super) fn census(store: &Checkout, patterns: &Patterns) -> Result<Census, Error> {
    let own = own_paths(store, &load::read(store, Kinds::default())?.layout);
    let mut walk = WalkBuilder::new(store.top());
    walk.hidden(false).require_git(false).parents(false).git_global(false);
    walk.sort_by_file_name(Ord::cmp).filter_entry(move |entry| {
        entry.file_name() != ".git" && !own.iter().any(|path| path == entry.path())
    });
    let mut census = Census::default();
    for entry in walk.build() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(cause) => {
                census.unread.push(cause.to_string());
                continue;
            }
        };
        let is_file = entry.file_type().is_some_and(|kind| kind.is_file());
        let name = entry.path().try_into().ok().and_then(|path| store.area.name(path));
        let Some(name) = name.filter(|name| is_file && patterns.wants(name)) else { continue };
        match content(entry.path()).map(|content| patterns.holds_in(&content)) {
            Ok(Some(true)) => census.holding.push(name),
            Ok(Some(false)) => census.failing.push(name),
            Ok(None) => {}
            Err(cause) => census.unread.push(format!("{name}: {cause}")),
        }
    }
    Ok(census)
}

/// The files that hold lessons, which must not count as evidence for themselves.
fn own_paths(store: &Checkout, layout: &Layout) -> Vec<PathBuf> {
    let archive = layout.archive().path;
    let stores = Format::ALL.iter().flat_map(|format| layout.paths(*format));
    let others = [&archive, layout::STATE, layout::CLAUDE, layout::AGENTS, settings::PATH, TRAIL];
    let own = stores.chain(others).chain([crate::team::FOLDER]);
    own.filter_map(|path| store.area.resolve(path).ok()).map(Into::into).collect()
}

fn content(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_REQUEST as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_REQUEST {
        return Err(io::Error::other("it is over 16 MiB"));
    }
    match bytes[..] {
        // A byte order mark would hide the first line's start, and UTF-16 would look binary.
        [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            decode_request(bytes).map(String::into_bytes).map_err(io::Error::other)
        }
        _ => Ok(bytes),
    }
}
