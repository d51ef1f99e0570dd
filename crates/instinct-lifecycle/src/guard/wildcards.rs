//! The files that the wildcards of a command line stand for.

use camino::{Utf8Path, Utf8PathBuf};

/// How many folders and entries are read for one line, so that the hook stays quick.
const MAX_READS: usize = 10_000;
const WILDCARDS: [char; 3] = ['*', '?', '['];

pub(super) struct Wildcards {
    reads_left: usize,
}

impl Wildcards {
    pub(super) fn new() -> Self {
        Self { reads_left: MAX_READS }
    }

    /// The paths that `glob` matches from `folder`, as in bash. None if it has no wildcard.
    pub(super) fn expand(&mut self, folder: &Utf8Path, glob: &str) -> Vec<Utf8PathBuf> {
        if !glob.contains(WILDCARDS) {
            return Vec::new();
        }
        let mut paths = vec![folder.to_owned()];
        for part in Utf8Path::new(glob) {
            if part.contains(WILDCARDS) {
                paths = paths.iter().flat_map(|folder| self.matching(folder, part)).collect();
            } else {
                paths = paths.iter().map(|folder| folder.join(part)).collect();
            }
        }
        paths.retain(|path| if glob.ends_with('/') { path.is_dir() } else { path.exists() });
        paths
    }

    fn matching(&mut self, folder: &Utf8Path, part: &str) -> Vec<Utf8PathBuf> {
        // To the matcher these would mean alternatives and negation.
        let glob = part.replace('{', "\\{");
        let glob = if glob.starts_with('!') { format!("\\{glob}") } else { glob };
        let mut paths = Vec::new();
        for name in self.names_in(folder) {
            let is_hidden = name.starts_with('.') && !part.starts_with('.');
            if !is_hidden && fast_glob::glob_match(&glob, &name) {
                paths.push(folder.join(name));
            }
        }
        paths
    }

    /// The names of a folder's entries, in order.
    pub(super) fn names_in(&mut self, folder: &Utf8Path) -> Vec<String> {
        if self.reads_left == 0 {
            return Vec::new();
        }
        let entries = folder.read_dir_utf8().into_iter().flatten().take(self.reads_left);
        let mut names: Vec<_> =
            entries.flatten().map(|entry| entry.file_name().to_owned()).collect();
        self.reads_left = self.reads_left.saturating_sub(names.len() + 1);
        names.sort_unstable();
        names
    }
}
