//! Walks the project for a search.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use ignore::WalkBuilder;
use instinct_core::Format;

use super::{
    Seek, record,
    seek::{Census, Sieve},
    trail,
};
use crate::{
    model::{
        at::At,
        code::Code,
        error::Error,
        kinds::Kinds,
        outcome::Outcome,
        request::{MAX_REQUEST, decode_request},
    },
    project::{
        layout::{self, Layout},
        settings,
    },
    store::{Checkout, load},
};

/// Counts the files in which an instinct holds. If it holds in all, each confirms it; if in
/// fewer than half, each of the others contradicts it; otherwise the evidence is mixed.
pub(crate) fn seek(store: &Checkout, seek: &Seek, at: &At) -> Result<Outcome, Error> {
    let sieve = Sieve::new(seek)?;
    let own = own_paths(store, &load::read(store, Kinds::default())?.layout);
    let mut walk = WalkBuilder::new(store.top());
    walk.hidden(false).require_git(false).parents(false).git_global(false);
    walk.sort_by_file_name(Ord::cmp).filter_entry(move |entry| {
        entry.file_name() != ".git" && !own.iter().any(|path| path == entry.path())
    });
    let (mut census, mut unread) = (Census::default(), Vec::new());
    for entry in walk.build() {
        let Ok(entry) = entry.map_err(|cause| unread.push(cause.to_string())) else { continue };
        let is_file = entry.file_type().is_some_and(|kind| kind.is_file());
        let name = entry.path().try_into().ok().and_then(|path| store.area.name(path));
        let Some(name) = name.filter(|name| is_file && sieve.wants(name)) else { continue };
        match content(entry.path()).map(|content| sieve.holds_in(&content)) {
            Ok(Some(true)) => census.holding.push(name),
            Ok(Some(false)) => census.failing.push(name),
            Ok(None) => {}
            Err(cause) => unread.push(format!("{name}: {cause}")),
        }
    }
    record::weigh(store, Kinds::INSTINCTS, at, |draft| {
        if let Some(first) = unread.first() {
            draft.notice(Code::Unread, format!("{} not read, such as {first}", unread.len()));
        }
        super::weigh::census(draft, &seek.lesson, &census)
    })
}

/// A lesson's own words are no evidence for it.
fn own_paths(store: &Checkout, layout: &Layout) -> Vec<PathBuf> {
    let archive = layout.archive().path;
    let stores = Format::ALL.iter().flat_map(|format| layout.paths(*format));
    let others =
        [&archive, layout::STATE, layout::CLAUDE, layout::AGENTS, settings::PATH, trail::PATH];
    stores.chain(others).filter_map(|path| store.area.resolve(path).ok()).map(Into::into).collect()
}

fn content(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_REQUEST as u64 + 1).read_to_end(&mut bytes)?;
    match bytes[..] {
        _ if bytes.len() > MAX_REQUEST => Err(io::Error::other("it is over 16 MiB")),
        // A byte order mark would hide the first line's start, and UTF-16 would look binary.
        [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            decode_request(bytes).map(String::into_bytes).map_err(io::Error::other)
        }
        _ => Ok(bytes),
    }
}
