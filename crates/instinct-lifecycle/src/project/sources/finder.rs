//! Finds files by glob, in any letter case. Each folder is listed once, which is quicker than
//! trying every name that a source may have.

use std::{collections::BTreeMap, rc::Rc};

use camino::Utf8Path;
use instinct_md::Diagnostic;

use crate::project::files::{Files, Listing, join};

pub(crate) struct Finder<'a> {
    source: &'a dyn Files,
    listings: BTreeMap<String, Result<Rc<Listing>, Diagnostic>>,
}

/// A file that a glob matched.
pub(super) struct Match {
    /// The path by which it was found.
    pub(super) name: String,
    /// The same, unless a link to a folder is on the way.
    pub(super) path: String,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(source: &'a dyn Files) -> Self {
        Self { source, listings: BTreeMap::new() }
    }

    fn list(&mut self, folder: &str) -> Option<Rc<Listing>> {
        if !self.listings.contains_key(folder) {
            self.listings.insert(folder.into(), self.source.list(folder).map(Rc::new));
        }
        self.listings.get(folder)?.as_ref().ok().cloned()
    }

    /// Whether the listings show that the project has nothing at `path`, in any letter case.
    pub(crate) fn rules_out(&mut self, path: &str) -> bool {
        // A file system may have its own ideas of which other letters are the same.
        if !path.is_ascii() || Utf8Path::new(path).is_absolute() {
            return false;
        }
        let mut folder = String::new();
        for part in path.split('/') {
            let Some(listing) = self.list(&folder) else { return false };
            if !listing.children.iter().any(|child| child.name.eq_ignore_ascii_case(part)) {
                return true;
            }
            folder = join(&folder, part);
        }
        false
    }

    /// The files below `base` that match, in order of path. Wildcards pass over hidden names, and
    /// `**` over links to folders.
    pub(super) fn find(&mut self, base: &str, glob: &str) -> Vec<Match> {
        let mut found = Vec::new();
        let parts: Vec<_> = glob.split('/').collect();
        let mut pending = vec![(base.to_owned(), parts.as_slice())];
        while let Some((folder, parts)) = pending.pop() {
            let [part, rest @ ..] = parts else { continue };
            let Some(listing) = self.list(&folder) else { continue };
            if *part == "**" {
                let below = listing
                    .children
                    .iter()
                    .filter(|c| c.is_folder && !c.is_link && fits("*", &c.name));
                pending.extend(below.map(|child| (join(&folder, &child.name), parts)));
                pending.push((folder, if rest.is_empty() { &["*"] } else { rest }));
                continue;
            }
            for child in listing.children.iter().filter(|child| fits(part, &child.name)) {
                let name = join(&folder, &child.name);
                if !rest.is_empty() {
                    pending.push((name, rest));
                } else if !child.is_folder {
                    found.push(Match { name, path: join(&listing.folder, &child.name) });
                }
            }
        }
        found.sort_by(|a, b| a.name.cmp(&b.name));
        found
    }

    /// Each folder that could not be listed, and why.
    pub(super) fn problems(self) -> impl Iterator<Item = (String, Diagnostic)> {
        self.listings.into_iter().filter_map(|(folder, listing)| Some((folder, listing.err()?)))
    }
}

/// Whether one part of a glob matches a name.
fn fits(part: &str, name: &str) -> bool {
    if name.eq_ignore_ascii_case(part) {
        return true;
    }
    let is_wild = part.contains(['*', '?', '[', '{']);
    is_wild && name.starts_with('.') == part.starts_with('.') && matches(part, name)
}

/// Whether a glob matches a whole path, in any letter case.
pub(super) fn matches(glob: &str, path: &str) -> bool {
    fast_glob::glob_match(glob.to_lowercase(), path.to_lowercase())
}

/// Whether a glob matches a path, or a folder that it is in.
pub(super) fn covers(glob: &str, path: &str) -> bool {
    Utf8Path::new(path).ancestors().any(|path| matches(glob, path.as_str()))
}
