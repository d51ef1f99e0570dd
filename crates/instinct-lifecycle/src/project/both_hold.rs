//! The pairs of lessons that look opposed or alike, but of which a user has said that both hold.
//!
//! Each answer is a file of its own, named after the words of its two lessons. Branches that give
//! different answers therefore touch different files, and those that give the same answer write the
//! same bytes. An answer lasts when a lesson moves or is promoted, and lapses when it is reworded.

use std::cell::OnceCell;

use camino::Utf8Path;
use foldhash::HashSet;
use instinct_core::{Id, Kind};
use instinct_md::{Dialect, internal::one_line};

use super::{Project, draft::Draft, layout::Place, lesson::Lesson};

const FOLDER: &str = ".claude/both-hold";

/// A project's answers, which are read when the first pair is asked about.
pub(crate) struct Answers<'a> {
    project: &'a Project,
    names: OnceCell<HashSet<String>>,
}

impl<'a> Answers<'a> {
    pub(crate) fn of(project: &'a Project) -> Self {
        Self { project, names: OnceCell::new() }
    }

    pub(crate) fn both_hold(&self, pair: [Lesson<'_>; 2]) -> bool {
        let names = self.names.get_or_init(|| {
            let files = self.project.source.read_tree(FOLDER, Dialect::Prose, &|_| true);
            let names = files.iter().filter_map(|file| Utf8Path::new(file.path()).file_name());
            names.map(str::to_owned).collect()
        });
        !names.is_empty() && names.contains(&file_name(pair))
    }
}

impl Draft<'_> {
    /// As [`Answers::both_hold`], with the answers that this draft has added.
    pub(crate) fn both_hold(&self, keys: [usize; 2]) -> bool {
        self.text(&place(keys.map(|key| self.lesson(key)))).is_some()
    }
}

/// Where the answer about a pair is kept.
pub(crate) fn place(pair: [Lesson<'_>; 2]) -> Place {
    Place::project(format!("{FOLDER}/{}", file_name(pair)), Dialect::Prose)
}

/// The answer's file, which is for people to read: only its name counts.
pub(crate) fn text(mut pair: [Lesson<'_>; 2]) -> String {
    pair.sort_by_key(|lesson| words_id(lesson).to_string());
    let [first, second] = pair.map(|lesson| match &lesson.entry.trigger {
        // The team shares this file, so it quotes nothing from the user's own folders.
        _ if Utf8Path::new(lesson.path).is_absolute() => "(one person's own lesson)".into(),
        Some(trigger) => one_line(&format!("{trigger}: {}", lesson.entry.text)),
        None => one_line(&lesson.entry.text),
    });
    format!("# Both hold\n\n    {first}\n\n    {second}\n\nDelete this file to be asked again.\n")
}

fn file_name(pair: [Lesson<'_>; 2]) -> String {
    let mut ids = pair.map(|lesson| words_id(&lesson).to_string());
    ids.sort();
    format!("{}.md", ids.join("-"))
}

/// The id that a lesson would have as a rule.
fn words_id(lesson: &Lesson<'_>) -> Id {
    Id::derive(Kind::Rule, lesson.entry.trigger.as_deref().unwrap_or_default(), &lesson.entry.text)
}
