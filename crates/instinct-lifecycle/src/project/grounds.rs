//! What a lesson rests on: the files that it cites, and evidence that may have grown old.

use std::collections::BTreeSet;

use camino::Utf8Path;
use instinct_core::{Entry, Scope};
use instinct_md::internal::one_line;
use instinct_text::citation::{self, Citation, Cited, without_line};
use serde::{Deserialize, Serialize};

use super::{Project, absence, lesson::Lesson, settings::inside_project};

/// How many missing files are named.
const NAMED: usize = 2;
/// How many of a lesson's paths are tried as the start of another.
const STARTS: usize = 8;

/// Whether there is a file or a folder at a path from the root.
pub(crate) type Exists<'a> = &'a dyn Fn(&str) -> bool;

/// It holds nothing about the cited files themselves, so it can be cached while they come and go.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Grounds {
    /// The files and folders that it cites, with no line. A folder ends with `/`.
    pub(crate) paths: Vec<String>,
    /// Those of them that it takes to exist.
    presumed: Vec<String>,
    /// The lesson's own file. A path may start from any folder around that.
    home: String,
    /// Whether others keep the file. Their paths may be examples, or start from a package.
    is_found: bool,
    is_stale: bool,
}

impl Grounds {
    pub(crate) fn of(project: &Project, lesson: &Lesson<'_>) -> Self {
        let entry = lesson.entry;
        // A global lesson may cite the files of any project.
        if lesson.scope != Scope::Project {
            return Self::default();
        }
        let is_stale = entry.score.is_some()
            && entry.is_stale(&project.ledger.activity(&entry.id(), entry), project.policy());
        let is_found = lesson.is_found();
        let (mut paths, mut presumed) = (Vec::new(), Vec::new());
        for (path, is_presumed) in cited_paths(entry) {
            paths.push(path.to_owned());
            if is_presumed {
                presumed.push(path.to_owned());
            }
        }
        paths.dedup();
        Self { paths, presumed, home: lesson.path.into(), is_found, is_stale }
    }

    /// Where a cited path leads, from the root, if anywhere.
    pub(crate) fn resolve(&self, path: &str, exists: Exists<'_>) -> Option<String> {
        let folders = Utf8Path::new(&self.home).ancestors().skip(1).filter(|f| f.is_relative());
        let root = Utf8Path::new("");
        let folders = folders.filter(|folder| *folder != root).chain([root]);
        folders.filter_map(|folder| inside_project(folder.join(path).as_str())).find(|p| exists(p))
    }

    /// Why an agent should doubt the lesson, to follow its words. Empty if there is no reason.
    pub(crate) fn caveat(&self, exists: Exists<'_>) -> String {
        let gone = self.presumed.iter().filter(|path| self.is_gone(path, exists)).take(NAMED);
        let gone: Vec<_> = gone.map(|path| format!("{:.120}", one_line(path))).collect();
        let mut caveat = match gone.as_slice() {
            [] => String::new(),
            [one] => format!(" (cites {one}, which no longer exists)"),
            several => format!(" (cites {}, which no longer exist)", several.join(" and ")),
        };
        if self.is_stale {
            caveat += " (stale: no recent evidence)";
        }
        caveat
    }

    /// A missing folder says little, since most that lessons name are made by a build.
    fn is_gone(&self, path: &str, exists: Exists<'_>) -> bool {
        let is_here = |path: &str| self.resolve(path, exists).is_some();
        let folder = path.rsplit_once('/').map(|(folder, _)| folder);
        !path.ends_with('/')
            && inside_project(path).is_some()
            && !is_here(path)
            && (!self.is_found || folder.is_some_and(is_here))
            && !self.starts_for(path).any(|start| is_here(start.join(path).as_str()))
    }

    /// A lesson that names a package, or a file in it, may give other paths from there.
    fn starts_for(&self, path: &str) -> impl Iterator<Item = &Utf8Path> {
        let others = self.paths.iter().take(STARTS).filter(move |other| *other != path);
        let folders = others.flat_map(|other| Utf8Path::new(other).ancestors());
        folders.filter(|folder| !folder.as_str().is_empty())
    }
}

/// The files in which an instinct's evidence was recorded in this checkout.
pub(crate) fn seen_in(project: &Project, lesson: &Lesson<'_>) -> impl Iterator<Item = String> {
    let has_evidence = lesson.entry.score.is_some() && lesson.scope == Scope::Project;
    let history = has_evidence.then(|| project.ledger.history(&lesson.entry.id()));
    history.into_iter().flatten().filter_map(|record| Some(without_line(&record.file?).into()))
}

/// The parts of an entry that are written in sentences.
pub(crate) fn prose(entry: &Entry) -> impl Iterator<Item = &str> {
    let details = entry.details();
    let others = [&entry.trigger, &entry.reason, &details.body, &details.resolution];
    [&entry.text].into_iter().chain(others.into_iter().flatten()).map(String::as_str)
}

/// The paths of its list of files and of its prose, in order, each with whether it is taken to exist.
fn cited_paths(entry: &Entry) -> BTreeSet<(&str, bool)> {
    let is_path = |found: &Citation<'_>| found.what == Cited::Path;
    let listed = entry.details().files.iter().filter_map(|file| citation::of_file(file));
    let in_prose = prose(entry).filter(|text| text.contains('/')).flat_map(|text| {
        let paths = citation::within(text).into_iter().filter(is_path);
        paths.map(|found| (found.text, !absence::is_expected(text, found.span)))
    });
    let all = listed.filter(is_path).map(|found| (found.text, true)).chain(in_prose);
    all.map(|(path, is_presumed)| (without_line(path).trim_start_matches("./"), is_presumed))
        .collect()
}
