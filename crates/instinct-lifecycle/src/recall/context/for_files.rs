//! The lessons that cite a file or are scoped to it, worded ahead for the moment that it is edited.

use std::cmp::Reverse;

use instinct_core::{Entry, Id};
use serde::{Deserialize, Serialize};

use super::{brief::Section, found, phrases, salience::Salience, section};
use crate::{
    model::at::At,
    project::{
        Project,
        files::is_below,
        grounds::{self, Exists, Grounds},
        lesson::Lesson,
        sources::names_path,
    },
};

const FOR_A_CALL: usize = 2;
const LONGEST_PART: usize = 600;
/// A lesson that names one of these says nothing about any one file in it.
const TOO_WIDE: [&str; 4] = ["src/", "lib/", "app/", "packages/"];

/// Every lesson that some file calls up, the most salient first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct FileLessons {
    list: Vec<FileLesson>,
    /// The globs of each rule file, so that they are matched once for all of its rules.
    scopes: Vec<Vec<String>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FileLesson {
    pub(crate) id: Id,
    line: String,
    is_guess: bool,
    grounds: Grounds,
    /// Files that it names with no folder, and those in which it was seen to hold.
    mentions: Vec<String>,
    /// Its place among the scopes.
    scope: Option<usize>,
}

/// How a lesson is tied to a file, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tie {
    Scope,
    Folder,
    Mention,
    Citation,
}

impl FileLessons {
    pub(crate) fn of(project: &Project, at: &At) -> Self {
        let mut lessons: Vec<_> = project.lessons().collect();
        found::drop_copies(&mut lessons);
        let salience = Salience::new(project, at);
        let (mut all, mut weighed) = (Self::default(), Vec::new());
        for lesson in &lessons {
            let section = section(project, lesson, at);
            if lesson.is_advice() && section.is_none() {
                continue;
            }
            let (grounds, mentions) = (Grounds::of(project, lesson), mentions(project, lesson));
            let scope = all.scope(found::applies_to(project, lesson));
            if grounds.paths.is_empty() && mentions.is_empty() && scope.is_none() {
                continue;
            }
            let is_guess = section == Some(Section::Check);
            let (id, line) = (lesson.entry.id(), line(project, lesson, is_guess));
            let told = FileLesson { id, line, is_guess, grounds, mentions, scope };
            weighed.push((salience.of(lesson), told));
        }
        weighed.sort_by_key(|(points, _)| Reverse(*points));
        all.list = weighed.into_iter().map(|(_, lesson)| lesson).collect();
        all
    }

    /// The place of these globs among the scopes, unless they are for every file.
    fn scope(&mut self, globs: &[String]) -> Option<usize> {
        if globs.is_empty() || names_path(globs, "any/file") {
            return None;
        }
        if self.scopes.last().is_none_or(|last| last != globs) {
            self.scopes.push(globs.into());
        }
        Some(self.scopes.len() - 1)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The one or two that are closest to these files, each with its file. They are the same at
    /// every edit, so a long file of rules is not fed to the agent two at a time.
    pub(crate) fn closest<'a>(
        &'a self,
        files: &'a [String],
        exists: Exists<'_>,
    ) -> Vec<(&'a FileLesson, &'a str)> {
        let mut tied = Vec::new();
        for file in files {
            let in_scope: Vec<_> =
                self.scopes.iter().map(|globs| names_path(globs, file)).collect();
            for lesson in &self.list {
                let is_scoped = lesson.scope.is_some_and(|at| in_scope.get(at) == Some(&true));
                let Some(tie) = lesson.tie(file, exists).or(is_scoped.then_some(Tie::Scope)) else {
                    continue;
                };
                let words = if tie == Tie::Scope { lesson.words_shared_with(file) } else { 0 };
                tied.push(((tie, !lesson.is_guess, words), lesson, file.as_str()));
            }
        }
        tied.sort_by_key(|(closeness, ..)| Reverse(*closeness));
        let mut closest: Vec<(&FileLesson, _)> = Vec::new();
        for (_, lesson, file) in tied {
            if closest.len() < FOR_A_CALL && closest.iter().all(|(had, _)| had.id != lesson.id) {
                closest.push((lesson, file));
            }
        }
        closest
    }
}

impl FileLesson {
    /// Its words for an edit of `file`, which the edit may be about to create.
    pub(crate) fn words(&self, file: &str, exists: Exists<'_>) -> String {
        let caveat = self.grounds.caveat(&|path| path == file || exists(path));
        format!("- {}{caveat} (for {file:.120})", self.line)
    }

    fn tie(&self, file: &str, exists: Exists<'_>) -> Option<Tie> {
        let by_path = |path: &String| {
            let bare = path.trim_start_matches("../").trim_end_matches('/');
            if !file.contains(bare) || TOO_WIDE.contains(&path.as_str()) {
                return None;
            }
            match self.grounds.resolve(path, exists) {
                Some(real) if real == file => Some(Tie::Citation),
                Some(real) => is_below(file, &real).then_some(Tie::Folder),
                None if is_below(file, bare) => Some(Tie::Folder),
                // It is yet to be made, or is cited from inside its package.
                None => ends_in(file, bare).then_some(Tie::Citation),
            }
        };
        let is_mentioned = self.mentions.iter().any(|name| ends_in(file, name));
        self.grounds
            .paths
            .iter()
            .filter_map(by_path)
            .chain(is_mentioned.then_some(Tie::Mention))
            .max()
    }

    fn words_shared_with(&self, file: &str) -> usize {
        let (line, file) = (self.line.to_lowercase(), file.to_lowercase());
        let words = file.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 3);
        words.filter(|word| line.contains(word.trim_end_matches('s'))).count()
    }
}

fn ends_in(file: &str, end: &str) -> bool {
    file.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('/'))
}

fn line(project: &Project, lesson: &Lesson<'_>, is_guess: bool) -> String {
    let entry = format!("{:.LONGEST_PART$}", phrases::entry(lesson));
    if is_guess {
        let how = phrases::how_to_check(&lesson.entry.id(), project.layout.wording);
        return format!("{}{entry}{how}", phrases::GUESS);
    }
    let aside =
        if lesson.is_advice() { phrases::reason(lesson) } else { phrases::resolution(lesson) };
    format!("{entry}{aside:.LONGEST_PART$}")
}

fn mentions(project: &Project, lesson: &Lesson<'_>) -> Vec<String> {
    let mut mentions: Vec<String> = file_names(lesson.entry).map(Into::into).collect();
    mentions.extend(grounds::seen_in(project, lesson));
    mentions.sort_unstable();
    mentions.dedup();
    mentions
}

/// The words that may name a file, such as `schema.prisma`. One that does not will match none.
/// A long text names many in passing, so a body's are left out.
fn file_names(entry: &Entry) -> impl Iterator<Item = &str> {
    let body = entry.details().body.as_deref();
    let texts = grounds::prose(entry).filter(move |text| Some(*text) != body);
    let words =
        texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && !"/._-*".contains(c)));
    words.map(|word| word.trim_end_matches('.')).filter(|word| {
        let is_named = word.contains('.')
            || word.len() > 4 && word.ends_with("file") && word.starts_with(char::is_uppercase);
        is_named && word.len() > 3 && !word.contains(['/', '*'])
    })
}
