//! Finds every transcript that a host has kept of one project.

use std::{
    fs::{self, File},
    io::{BufReader, Read},
    path::{Path, PathBuf},
};

use instinct_text::digest;
use serde_json::Value;

use super::{claude::folder_name, lines::Lines, record};
use crate::Host;

/// A transcript says where it was made within this many bytes, or not at all.
const HEAD: u64 = 8 << 20;
/// Deeper than any host nests its transcripts. It also ends a loop of links.
const MAX_DEPTH: usize = 5;

/// The transcripts of sessions that were started in one of `roots` or below it, in no order.
/// `home` is the host's own folder, such as `~/.claude`. What cannot be listed is left out.
pub fn history(host: Host, home: &Path, roots: &[PathBuf]) -> Vec<PathBuf> {
    let project = Project { roots };
    match host {
        Host::Claude => project.in_claude(home),
        Host::Codex => project.in_codex(home),
        Host::Gemini => project.in_gemini(home),
        _ => Vec::new(),
    }
}

struct Project<'a> {
    roots: &'a [PathBuf],
}

impl Project<'_> {
    /// A repository that lies inside this one is another project.
    fn holds(&self, folder: &Path) -> bool {
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
        let is_root = |above: &Path| self.roots.iter().any(|root| root == above);
        let top = folder.ancestors().find(|above| is_root(above) || above.join(".git").is_dir());
        top.is_some_and(is_root)
    }

    /// `/a/b-c` and `/a/b/c` share a folder, so its name decides only where a transcript does not.
    fn in_claude(&self, home: &Path) -> Vec<PathBuf> {
        let mut found = Vec::new();
        for folder in entries(&home.join("projects")) {
            let is_named_for = |start: &Path| folder.ends_with(folder_name(start));
            let is_ours = |file: &PathBuf| match stated(file, "/cwd").map(PathBuf::from) {
                Some(start) if self.holds(&start) => true,
                Some(start) if is_named_for(&start) => false,
                _ => self.roots.iter().any(|root| is_named_for(root)),
            };
            found.extend(transcripts(&folder, MAX_DEPTH).into_iter().filter(is_ours));
        }
        found
    }

    /// Codex keeps all projects together, by date.
    fn in_codex(&self, home: &Path) -> Vec<PathBuf> {
        let folders = ["sessions", "archived_sessions"].map(|name| home.join(name));
        let files = folders.iter().flat_map(|folder| transcripts(folder, MAX_DEPTH));
        let is_ours = |file: &PathBuf| {
            stated(file, "/payload/cwd").is_some_and(|start| self.holds(start.as_ref()))
        };
        files.filter(is_ours).collect()
    }

    /// Gemini names a project in a marker file, in its registry, or by the hash of its path.
    fn in_gemini(&self, home: &Path) -> Vec<PathBuf> {
        let hash = |root: &PathBuf| digest::hex(root.to_string_lossy().as_bytes(), 32);
        let mut names: Vec<String> = self.roots.iter().map(hash).collect();
        let registry = fs::read_to_string(home.join("projects.json")).unwrap_or_default();
        let registry: Value = record::parse(&registry).unwrap_or_default();
        for (start, name) in registry["projects"].as_object().into_iter().flatten() {
            names.extend(name.as_str().filter(|_| self.holds(start.as_ref())).map(Into::into));
        }
        let has_our_hash =
            |file: &PathBuf| stated(file, "/projectHash").is_some_and(|hash| names.contains(&hash));
        let mut found = Vec::new();
        for folder in entries(&home.join("tmp")) {
            let is_ours = match fs::read_to_string(folder.join(".project_root")) {
                Ok(start) => self.holds(start.trim().as_ref()),
                Err(_) => names.iter().any(|name| folder.ends_with(name)),
            };
            let files = transcripts(&folder.join("chats"), MAX_DEPTH).into_iter();
            found.extend(files.filter(|file| is_ours || has_our_hash(file)));
        }
        found
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

fn transcripts(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in entries(folder) {
        if path.is_file() && path.extension().is_some_and(|extension| extension == "jsonl") {
            found.push(path);
        } else if depth > 0 {
            found.extend(transcripts(&path, depth - 1));
        }
    }
    found
}

/// The text at a JSON pointer, in the first line of `file` that has any there.
fn stated(file: &Path, pointer: &str) -> Option<String> {
    let mut lines = Lines::new(BufReader::new(File::open(file).ok()?.take(HEAD)));
    loop {
        let line = String::from_utf8_lossy(lines.next().ok()??);
        let json: Value = record::parse(line.trim_start_matches('\u{feff}')).unwrap_or_default();
        if let Some(text) = json.pointer(pointer).and_then(Value::as_str) {
            return Some(text.into());
        }
    }
}
