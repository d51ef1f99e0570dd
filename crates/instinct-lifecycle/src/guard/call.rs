//! The guards that a tool call meets, given the files as they are before it.

use std::path::Path;

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use instinct_hosts::hook::Action;
use instinct_md::Document;
use instinct_shell::{Script, WriteKind, WrittenPath};

use super::{
    active::{Guards, Hit},
    wildcards::Wildcards,
};
use crate::{
    rules::guard::change::{FileChange, added_lines},
    store::{Checkout, area::real_path},
};

/// No system opens a longer path, and following its links would take long.
const MAX_PATH_BYTES: usize = 4096;
/// How many of the files that one call edits are listed, so that the hook stays quick.
const MAX_EDITS: usize = 32;

/// What becomes of a file.
#[derive(Clone, Copy)]
enum Effect<'a> {
    /// It gets this text in place of all that it has.
    Write(&'a str),
    /// It gains this text at its end.
    Append(&'a str),
    Edit {
        before: &'a str,
        after: &'a str,
    },
    /// It changes in a way that only a run would tell.
    Unknown,
    Delete,
}

/// Each guard that the actions meet, with the first thing that it matched. Relative paths start
/// from the store's working folder.
pub(crate) fn hits<'g>(store: &Checkout, guards: &'g Guards, actions: &[Action]) -> Vec<Hit<'g>> {
    meet(store, guards, actions, false).0
}

/// As [`hits`], and if it `lists_edits` also the files that the actions write, from the root.
pub(crate) fn meet<'g>(
    store: &Checkout,
    guards: &'g Guards,
    actions: &[Action],
    lists_edits: bool,
) -> (Vec<Hit<'g>>, Vec<String>) {
    let mut search = Search { store, guards, hits: Vec::new(), lists_edits, edited: Vec::new() };
    let here = store.folder.as_std_path();
    for action in actions {
        match action {
            Action::Shell { command, folder } => {
                search.shell(command, &here.join(folder.as_deref().unwrap_or(here)));
            }
            Action::Write { path, before: None, after } => {
                search.file(&here.join(path), Effect::Write(after));
            }
            Action::Write { path, before: Some(before), after } => {
                search.file(&here.join(path), Effect::Edit { before, after });
            }
            Action::Delete { path } => search.file(&here.join(path), Effect::Delete),
            _ => {}
        }
    }
    (search.hits, search.edited)
}

struct Search<'s, 'g> {
    store: &'s Checkout,
    guards: &'g Guards,
    hits: Vec<Hit<'g>>,
    lists_edits: bool,
    edited: Vec<String>,
}

impl<'g> Search<'_, 'g> {
    fn add(&mut self, hits: Vec<Hit<'g>>) {
        for hit in hits {
            if !self.hits.iter().any(|known| std::ptr::eq(known.guard, hit.guard)) {
                self.hits.push(hit);
            }
        }
    }

    fn shell(&mut self, line: &str, folder: &Path) {
        if !self.lists_edits && !self.guards.may_meet(line) {
            return;
        }
        let script = Script::parse(line);
        self.add(self.guards.on_commands(&script));
        let Some(folder) = Utf8Path::from_path(folder) else { return };
        if !self.lists_edits && !self.guards.watch_files() {
            return;
        }
        let mut wildcards = Wildcards::new();
        for written in script.written_paths() {
            if written.path.len() > MAX_PATH_BYTES {
                continue;
            }
            let mut paths = Vec::new();
            if written.expands {
                paths = wildcards.expand(folder, &written.path);
            }
            // A wildcard that matches nothing is passed on as it is.
            if paths.is_empty() {
                paths.push(folder.join(&written.path));
            }
            for path in paths {
                self.written(&path, written, &mut wildcards);
            }
        }
    }

    /// `path` is one of those that `written` stands for.
    fn written(&mut self, path: &Utf8Path, written: &WrittenPath, wildcards: &mut Wildcards) {
        let store = self.store;
        let root = &store.area.root;
        let effect = match (written.kind, &written.text) {
            (WriteKind::Replace, Some(text)) => Effect::Write(text),
            (WriteKind::Append, Some(text)) => Effect::Append(text),
            (WriteKind::Replace | WriteKind::Append, None) => Effect::Unknown,
            (WriteKind::DeleteFile, _) if path.is_dir() && !path.is_symlink() => return,
            // The root has no name that a pattern could match, so its entries stand for it.
            (WriteKind::DeleteTree, _) if root.starts_with(without_dots(path)) => {
                for name in wildcards.names_in(root) {
                    self.file(root.join(name).as_std_path(), Effect::Delete);
                }
                return;
            }
            // Like a deletion, a restoring reaches below a folder and adds no line that is known.
            (WriteKind::DeleteFile | WriteKind::DeleteTree | WriteKind::Restore, _) => {
                Effect::Delete
            }
        };
        match &written.name_in_folder {
            Some(name) if path.is_dir() => self.file(path.join(name).as_std_path(), effect),
            _ => self.file(path.as_std_path(), effect),
        }
    }

    fn file(&mut self, path: &Path, effect: Effect<'_>) {
        let Some(path) = Utf8Path::from_path(path) else { return };
        if !self.lists_edits && !self.guards.watch_files() {
            return;
        }
        let path = without_dots(path);
        if path.as_str().len() > MAX_PATH_BYTES {
            return;
        }
        let mut names = Vec::from_iter(self.store.area.name(&path));
        // A write goes through a link, but a deletion takes the link itself.
        let real = match (effect, path.parent(), path.file_name()) {
            (Effect::Delete, Some(folder), Some(name)) => real_path(folder).join(name),
            _ => real_path(&path),
        };
        names.extend(self.store.area.name(&real));
        names.dedup();
        if names.is_empty() {
            return;
        }
        let (before, after) =
            if self.guards.watch_content() { texts(&real, effect) } else { Default::default() };
        for name in &names {
            let change = match effect {
                Effect::Delete => FileChange::deleting(name),
                _ => FileChange::adding(name, added_lines(&before, &after)),
            };
            self.add(self.guards.on_change(&change));
        }
        if self.lists_edits && !matches!(effect, Effect::Delete) && self.edited.len() < MAX_EDITS {
            self.edited.extend(names);
        }
    }
}

/// The part of a file that changes, before and after, in whole lines.
fn texts(file: &Utf8Path, effect: Effect<'_>) -> (String, String) {
    let on_disk = || {
        let bytes = instinct_journal::fs::read(file, Document::MAX_BYTES).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    };
    match effect {
        Effect::Write(text) => (on_disk(), text.into()),
        Effect::Append(text) | Effect::Edit { before: "", after: text } => {
            (String::new(), text.into())
        }
        Effect::Edit { before, after } => {
            // An edit may start and end in the middle of a line.
            let text = on_disk();
            let (above, below) = text.split_once(before).unwrap_or_default();
            // Of several places, the first need not be the one that is meant.
            if below.contains(before) {
                return (before.into(), after.into());
            }
            let start = above.rsplit('\n').next().unwrap_or_default();
            let end = below.lines().next().unwrap_or_default();
            ([start, before, end].concat(), [start, after, end].concat())
        }
        Effect::Unknown | Effect::Delete => Default::default(),
    }
}

fn without_dots(path: &Utf8Path) -> Utf8PathBuf {
    let mut plain = Utf8PathBuf::new();
    for part in path.components() {
        match part {
            Utf8Component::ParentDir => _ = plain.pop(),
            Utf8Component::CurDir => {}
            _ => plain.push(part),
        }
    }
    plain
}
