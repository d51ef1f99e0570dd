//! A project's files, parsed, at one moment.

mod absence;
pub(crate) mod both_hold;
pub(crate) mod citation;
pub(crate) mod daily_note;
pub(crate) mod draft;
pub(crate) mod files;
pub(crate) mod grounds;
pub(crate) mod guard_log;
mod hiding;
pub(crate) mod identity;
pub(crate) mod inventory;
pub(crate) mod layout;
pub(crate) mod ledger;
pub(crate) mod lesson;
pub(crate) mod memory;
pub(crate) mod plan;
pub(crate) mod rank;
pub(crate) mod reach;
pub(crate) mod recall_log;
pub(crate) mod select;
pub(crate) mod settings;
pub(crate) mod sources;
mod view;
pub(crate) mod withheld;

use std::{collections::BTreeMap, mem, sync::Arc};

use foldhash::{HashMap, HashMapExt, HashSet};
use instinct_core::{AsOf, Day, Format, Policy, Scope, Timestamp, spec::Spec};
use instinct_md::{Diagnostic, Dialect, Document};

use self::files::is_below;
pub(crate) use self::files::{Files, Overlay};
use self::{
    identity::Peer,
    layout::{Layout, Place, Source},
    ledger::Ledger,
    lesson::Lesson,
    settings::Settings,
    sources::{Finder, Origin},
};
use crate::model::{at::At, kinds::Kinds, view::EntryView};

#[derive(Clone, Debug)]
pub(crate) struct File {
    pub(crate) document: Arc<Document>,
    pub(crate) scope: Scope,
}

impl File {
    pub(crate) fn place(&self) -> Place {
        Place {
            path: self.document.path().into(),
            dialect: self.document.dialect(),
            scope: self.scope,
        }
    }
}

/// A project's lessons at one moment. Queries and plans are pure functions of it.
#[derive(Clone, Debug)]
pub(crate) struct Project {
    pub(crate) files: Vec<File>,
    /// The paths that are another name for one of the files, with that file's own.
    pub(crate) aliases: BTreeMap<String, String>,
    /// How each file of lessons, memory or instructions was found, by its path.
    pub(crate) origins: BTreeMap<String, Origin>,
    /// For the few files that only a rule can name, such as one that it is about to create.
    pub(crate) source: Overlay,
    /// The keys of the withheld instincts, and of the global ones that this project does not see.
    pub(crate) hidden: HashSet<usize>,
    /// The other known projects, if a command needs them.
    pub(crate) peers: Arc<[Peer]>,
    pub(crate) kinds: Kinds,
    pub(crate) layout: Layout,
    pub(crate) ledger: Ledger,
    /// Why the settings cannot be followed. Reading goes on without them; writing does not.
    pub(crate) bad_settings: Option<Diagnostic>,
    /// Set in team mode, once the pending changes are applied.
    pub(crate) team: Option<Arc<Team>>,
}

/// What lies behind a project whose pending changes are applied.
#[derive(Debug)]
pub(crate) struct Team {
    /// The project as its files have it.
    pub(crate) stored: Project,
    /// The changes that are damaged, or no longer apply.
    pub(crate) problems: Vec<Diagnostic>,
    /// The day of each change that waits to be folded.
    pub(crate) waiting: Vec<Day>,
    /// The time and turn of the last change.
    pub(crate) latest: Option<(Timestamp, u32)>,
}

impl Project {
    pub(crate) fn load(source: Arc<dyn Files>, mut layout: Layout, kinds: Kinds) -> Self {
        let bad_settings = read_settings(&*source, &mut layout).err();
        let single_files = layout.single_files();
        let mut found: Vec<(Claim, File)> = Vec::new();
        let mut aliases = BTreeMap::new();
        let mut finder = Finder::new(&*source);
        for wanted in layout.sources(kinds) {
            match wanted {
                Source::File(place) => {
                    if finder.rules_out(&place.path) {
                        continue;
                    }
                    // The first file of a format takes its new entries, so it is never left out.
                    let is_store = matches!(place.dialect, Dialect::Entries(_) | Dialect::Archive)
                        && !found.iter().any(|(_, file)| file.document.dialect() == place.dialect);
                    if !is_store && sources::is_left_out(&layout, &place.path) {
                        continue;
                    }
                    let Some(document) = read_any_case(&*source, &place) else { continue };
                    if document.path() != place.path {
                        aliases.insert(place.path, document.path().to_owned());
                    }
                    let document = Arc::new(document);
                    found.push((Claim::Named, File { document, scope: place.scope }));
                }
                Source::Tree(Place { path: folder, dialect, scope }, extensions) => {
                    let belongs = |path: &str| {
                        let extension = path.rsplit_once('.').map_or("", |(_, end)| end);
                        extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
                            && !single_files.iter().any(|single| single == path)
                    };
                    for document in source.read_tree(&folder, dialect, &belongs) {
                        let claim = Claim::of_folder(&folder, document.path());
                        found.push((claim, File { document, scope }));
                    }
                }
            }
        }
        let mut files = once_each(found);
        let mut origins = BTreeMap::new();
        if kinds.contains(Kinds::RULES) {
            origins = sources::add_to(&mut files, &mut aliases, finder, &*source, &layout);
        }
        let mut project = Self {
            files,
            origins,
            aliases,
            source: Overlay::new(source),
            hidden: HashSet::default(),
            peers: Arc::default(),
            kinds,
            layout,
            ledger: Ledger::default(),
            bad_settings,
            team: None,
        };
        project.hide();
        project
    }

    /// The files of these kinds, read again with the changes that are held in memory.
    pub(crate) fn reloaded(&self, kinds: Kinds) -> Self {
        Self::load(Arc::new(self.source.clone()), self.layout.clone(), kinds)
    }

    /// Works out afresh which instincts this project does not see.
    pub(crate) fn hide(&mut self) {
        self.hidden = withheld::instincts(self).map(|(lesson, _)| lesson.key).collect();
        if self.files.iter().any(|file| file.scope == Scope::Global) {
            let foreign =
                self.lessons().filter(|lesson| hiding::is_foreign(lesson, &self.layout.identity));
            let mut unseen = hiding::overruled(self);
            unseen.extend(foreign.map(|lesson| lesson.key));
            self.hidden.extend(unseen);
        }
    }

    pub(crate) fn documents(&self) -> impl Iterator<Item = &Document> {
        self.files.iter().map(|file| &*file.document)
    }

    /// The file that records the commit of its last sweep, if the project has one.
    pub(crate) fn stamped_file(&self) -> Option<&Document> {
        self.documents().find(|file| dialect_has(file.dialect(), |spec| spec.has_sweep_stamp))
    }

    /// The path of the memory file that takes new rules, if there is one yet.
    pub(crate) fn own_memory(&self) -> Option<&str> {
        let own = self.files.iter().filter(|file| file.scope == Scope::Project);
        let mut memories = own.filter(|file| file.document.dialect() == Format::Memory.into());
        memories.next().map(|file| file.document.path()).filter(|path| *path != layout::BORROWED)
    }

    /// Every entry, those of the archive included.
    pub(crate) fn all(&self) -> impl Iterator<Item = Lesson<'_>> {
        let own_memory = self.own_memory();
        let items = self.files.iter().flat_map(move |file| {
            let in_own_memory = file.document.dialect() == Format::Memory.into()
                && own_memory == Some(file.document.path());
            file.document.items().iter().map(move |item| (file, item, in_own_memory))
        });
        items.enumerate().map(|(key, (file, item, in_own_memory))| Lesson {
            hidden: self.hidden.contains(&key),
            in_own_memory,
            ..Lesson::stored(key, &file.document, item, file.scope)
        })
    }

    /// The live entries, and the hidden ones that asking for their scope reaches.
    pub(crate) fn reachable(&self) -> impl Iterator<Item = Lesson<'_>> {
        self.all().filter(|lesson| lesson.dialect != Dialect::Archive)
    }

    pub(crate) fn lessons(&self) -> impl Iterator<Item = Lesson<'_>> {
        self.reachable().filter(|lesson| !lesson.hidden)
    }

    pub(crate) fn policy(&self) -> &Policy {
        self.layout.policy.as_ref().unwrap_or(&self.layout.settings.policy)
    }

    pub(crate) fn as_of(&self, at: &At) -> AsOf {
        self.layout.settings.as_of(at.today()).policy(*self.policy())
    }

    pub(crate) fn view(&self, lesson: Lesson<'_>, at: &At) -> EntryView {
        view::view(lesson, &self.ledger, self.origins.get(lesson.path), self.as_of(at))
    }

    /// What could not be read.
    pub(crate) fn diagnostics(&self) -> Vec<Diagnostic> {
        let of_settings = self.bad_settings.iter().cloned().chain(self.layout.settings.warnings());
        let all = of_settings.chain(self.documents().flat_map(Document::diagnostics).cloned());
        // The model's come first, since a list may be cut short and a check cannot find them again.
        let of_model = self.layout.meaning.problems().into_iter();
        let all = of_model.chain(all).chain(withheld::diagnostics(self));
        let all = all.chain(self.team.iter().flat_map(|team| team.problems.clone()));
        all.map(|problem| self.layout.wording.diagnostic(problem)).collect()
    }
}

/// Whether a dialect is that of a format whose declaration passes a test.
pub(crate) fn dialect_has(dialect: Dialect, test: fn(&Spec) -> bool) -> bool {
    matches!(dialect, Dialect::Entries(format) if test(format.spec()))
}

/// Gives `layout` the project's settings. If they cannot be followed, it keeps those that it has.
fn read_settings(source: &dyn Files, layout: &mut Layout) -> Result<(), Diagnostic> {
    let Some(file) = source.read(settings::PATH, Dialect::Prose) else { return Ok(()) };
    if let Some(obstacle) = file.obstacle() {
        return Err(obstacle.clone());
    }
    let configured = Layout { settings: Settings::parse(file.text())?, ..layout.clone() };
    configured.check()?;
    *layout = configured;
    Ok(())
}

/// Why a store takes a file for its own, from the weakest reason.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// A link in its folder leads there.
    Linked,
    /// It lies below its folder, whose path is this long. The innermost folder wins.
    Below(usize),
    /// The store is that one file.
    Named,
}

impl Claim {
    fn of_folder(folder: &str, path: &str) -> Self {
        if is_below(path, folder) { Self::Below(folder.len()) } else { Self::Linked }
    }
}

/// Links and nested folders lead several stores to one file. The first with the best claim has it.
fn once_each(found: Vec<(Claim, File)>) -> Vec<File> {
    let mut owners = HashMap::with_capacity(found.len());
    let mut kept = vec![true; found.len()];
    for (index, (claim, file)) in found.iter().enumerate() {
        let owner = owners.entry(file.document.path()).or_insert(index);
        if *owner != index {
            let loser = if *claim > found[*owner].0 { mem::replace(owner, index) } else { index };
            kept[loser] = false;
        }
    }
    found.into_iter().zip(kept).filter_map(|((_, file), kept)| kept.then_some(file)).collect()
}

fn read_any_case(source: &dyn Files, place: &Place) -> Option<Document> {
    source.read(&place.path, place.dialect).or_else(|| {
        let stem = place.path.strip_suffix(".md")?;
        ["MD", "Md"].iter().find_map(|ext| source.read(&format!("{stem}.{ext}"), place.dialect))
    })
}
