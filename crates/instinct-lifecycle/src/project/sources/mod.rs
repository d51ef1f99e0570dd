//! The lessons, memory and instructions that people and hosts keep outside our stores.

mod finder;
pub(crate) mod loaded;
pub(crate) mod notes;
mod origin;

use std::{collections::BTreeMap, sync::Arc};

use camino::Utf8Path;
use instinct_core::{Format, Scope};
use instinct_hosts::{
    Host, claude,
    rule_files::{self, Condition, RuleFiles, Unmarked},
};
use instinct_md::{Dialect, Document};

use self::finder::{Match, covers};
#[cfg(feature = "guards")]
pub(crate) use self::origin::names_path;
pub(crate) use self::{
    finder::Finder,
    origin::{Origin, Role},
};
use super::{
    File, Files,
    files::is_below,
    layout::{Layout, Source},
};
use crate::model::kinds::Kinds;

const LESSON_FILES: &[&str] = &[
    "tasks/lessons.md",
    ".claude/lessons.md",
    "LEARNINGS.md",
    ".learnings/*.md",
    ".jules/*.md",
    ".claude/napkin.md",
];
/// Notes that go with a memory file whether or not it links to them.
const USUAL_NOTES: &[&str] = &[".claude/memory/sessions.md", ".claude/memory/project-knowledge.md"];

/// Whether the settings leave out the file of this name.
pub(super) fn is_left_out(layout: &Layout, name: &str) -> bool {
    let globs = &layout.settings.sources.exclude;
    if globs.is_empty() {
        return false;
    }
    let name = layout.user.as_ref().and_then(|user| user.abbreviate(name)).unwrap_or(name.into());
    globs.iter().any(|glob| covers(glob, &name))
}

/// Adds the other sources to the `files` of the stores, and says how each was found.
pub(super) fn add_to(
    files: &mut Vec<File>,
    aliases: &mut BTreeMap<String, String>,
    finder: Finder<'_>,
    source: &dyn Files,
    layout: &Layout,
) -> BTreeMap<String, Origin> {
    let stores = layout.sources(Kinds::ALL | Kinds::ARCHIVE);
    let origins = BTreeMap::new();
    let mut search = Search { files, aliases, finder, source, layout, stores, origins };
    search.memory();
    for glob in LESSON_FILES {
        search.take_all(glob, Role::Lessons, &Condition::Always);
    }
    search.instructions();
    search.named_in_settings();
    search.linked_notes();
    for glob in USUAL_NOTES {
        search.take_all(glob, Role::Note, &Condition::OnRequest);
    }
    search.users_instructions();
    for (folder, problem) in search.finder.problems() {
        let is_known = search.files.iter().any(|file| file.document.path() == folder);
        if !is_known && !is_left_out(layout, &folder) {
            let document = Arc::new(Document::unreadable(Format::Outline.into(), &folder, problem));
            search.files.push(File { document, scope: Scope::Project });
        }
    }
    search.origins
}

struct Search<'a, 'f> {
    files: &'a mut Vec<File>,
    aliases: &'a mut BTreeMap<String, String>,
    finder: Finder<'f>,
    source: &'a dyn Files,
    layout: &'a Layout,
    stores: Vec<Source>,
    origins: BTreeMap<String, Origin>,
}

impl Search<'_, '_> {
    fn memory(&mut self) {
        let usual = Format::Memory.spec().usual_paths;
        for glob in self.layout.paths(Format::Memory).iter().chain(usual) {
            self.take_all(glob, Role::Memory, &Condition::Always);
        }
        // A subagent's memory is for its own kind of task.
        self.memory_folder("", claude::AGENT_MEMORY, &Condition::OnRequest, &[]);
        if let Some(folder) = self.layout.claude_memory() {
            self.memory_folder(&folder, "", &Condition::Always, &[Host::Claude]);
        }
    }

    /// `readers` load the index, and leave the notes until they are wanted.
    fn memory_folder(
        &mut self,
        base: &str,
        folder: &str,
        condition: &Condition,
        readers: &'static [Host],
    ) {
        for found in self.finder.find(base, &format!("{folder}**/*.md")) {
            let is_index = found.name.to_lowercase().ends_with("/memory.md");
            let (role, readers) =
                if is_index { (Role::Memory, readers) } else { (Role::Note, &[][..]) };
            self.take(found, role, Scope::Project, readers, |_| condition.clone());
        }
    }

    fn instructions(&mut self) {
        for place in rule_files::IN_ANY_FOLDER.iter().chain(rule_files::IN_PROJECT) {
            self.rule_files("", place, Scope::Project);
        }
        for path in self.source.nested_instructions(self.layout) {
            let Some((folder, name)) = path.rsplit_once('/') else { continue };
            let Some(place) = rule_files::named(name) else { continue };
            let below = Condition::Paths(vec![format!("{}/**", escaped(folder))]);
            let found = Match { name: path.clone(), path };
            self.take(found, Role::Instructions, Scope::Project, place.readers, |_| below);
        }
    }

    fn users_instructions(&mut self) {
        let Some(user) = &self.layout.user else { return };
        for (folder, place) in rule_files::IN_HOME {
            let Some(base) = user.host_folder(folder) else { continue };
            // In a project that is the home folder, these were found as its own.
            let is_own = base == Utf8Path::new(&self.layout.identity.main_tree).join(folder);
            if !(is_own && *folder == claude::FOLDER) {
                self.rule_files(base.as_str(), place, Scope::Global);
            }
        }
    }

    fn rule_files(&mut self, base: &str, place: &RuleFiles, scope: Scope) {
        for found in self.finder.find(base, place.pattern) {
            let condition = |text: &str| Condition::read(text, place.unmarked);
            self.take(found, Role::Instructions, scope, place.readers, condition);
        }
    }

    fn named_in_settings(&mut self) {
        for glob in &self.layout.settings.sources.include {
            let mut found = self.finder.find("", glob);
            found.extend(self.finder.find("", &format!("{glob}/**/*.md")));
            for found in found {
                let condition = |text: &str| Condition::read(text, Unmarked::Always);
                self.take(found, Role::Lessons, Scope::Project, &[], condition);
            }
        }
    }

    fn linked_notes(&mut self) {
        let memories = self.origins.iter().filter(|(_, origin)| origin.role == Role::Memory);
        let indexes: Vec<_> = memories
            .filter_map(|(path, origin)| Some((self.known(path)?, origin.condition.clone())))
            .collect();
        for (index, inherited) in indexes {
            for path in index.links().filter_map(|link| notes::resolve(index.path(), link)) {
                // An index may also point to the project's manual, which is no standing advice.
                let lower = path.to_lowercase();
                let is_manual = ["docs/", "doc/", "readme."].iter().any(|s| lower.starts_with(s));
                let condition = if is_manual { Condition::OnRequest } else { inherited.clone() };
                let found = Match { name: path.clone(), path };
                self.take(found, Role::Note, Scope::Project, &[], |_| condition);
            }
        }
    }

    fn take_all(&mut self, glob: &str, role: Role, condition: &Condition) {
        for found in self.finder.find("", glob) {
            self.take(found, role, Scope::Project, &[], |_| condition.clone());
        }
    }

    /// Notes how a file was found, and reads it unless another name has led to it already.
    fn take(
        &mut self,
        Match { name, path }: Match,
        role: Role,
        scope: Scope,
        readers: &'static [Host],
        condition: impl FnOnce(&str) -> Condition,
    ) {
        if is_left_out(self.layout, &name) {
            return;
        }
        let Some(document) = self.open(&path, role, scope) else { return };
        if document.path() != name {
            self.aliases.insert(name.clone(), document.path().into());
        }
        let origin = self.origins.entry(document.path().into()).or_insert_with(|| Origin {
            role,
            condition: condition(document.text()),
            names: Vec::new(),
        });
        origin.names.push((name, readers));
    }

    fn open(&mut self, path: &str, role: Role, scope: Scope) -> Option<Arc<Document>> {
        let path = self.aliases.get(path).map_or(path, String::as_str);
        if self.belongs_to_other_store(path) {
            return None;
        }
        if let Some(known) = self.known(path) {
            return Some(known);
        }
        let dialect = if role == Role::Note { Dialect::Note } else { Format::Outline.into() };
        let document = Arc::new(self.source.read(path, dialect)?);
        // A link takes the name of its target.
        if document.path() != path {
            if self.belongs_to_other_store(document.path()) {
                return None;
            }
            if let Some(known) = self.known(document.path()) {
                return Some(known);
            }
        }
        self.files.push(File { document: Arc::clone(&document), scope });
        Some(document)
    }

    fn known(&self, path: &str) -> Option<Arc<Document>> {
        let file = self.files.iter().rev().find(|file| file.document.path() == path)?;
        Some(Arc::clone(&file.document))
    }

    /// Whether a store of anything but rules has the file, even if that store is not being loaded.
    fn belongs_to_other_store(&self, path: &str) -> bool {
        let holds_rules =
            |dialect| [Dialect::Instructions, Format::Memory.into()].contains(&dialect);
        self.stores.iter().any(|store| match store {
            Source::File(place) => place.path == path && !holds_rules(place.dialect),
            Source::Tree(place, _) => {
                is_below(path, &place.path) && !self.layout.paths(Format::Memory).contains(&path)
            }
        })
    }
}

/// A path as a glob that matches only itself.
fn escaped(path: &str) -> String {
    let mut glob = String::new();
    for letter in path.chars() {
        if "*?[]{}!".contains(letter) {
            glob.push('\\');
        }
        glob.push(letter);
    }
    glob
}
