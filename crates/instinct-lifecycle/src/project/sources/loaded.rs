//! What a host shows its agent by itself, so that the hook need not.

use camino::Utf8Path;
use foldhash::{HashMap, HashSet};
use instinct_core::Kind;
use instinct_hosts::{Host, claude, rule_files::Session};
use instinct_md::{Dialect, internal::imports};

use super::Role;
use crate::project::{Project, lesson::Lesson, settings::inside_project};

/// The rules that an agent has from its host. The default is none.
#[derive(Default)]
pub(crate) struct Loaded<'a> {
    /// By their words, since a rule is often copied into the file of each host.
    rules: HashSet<(&'a str, Option<&'a str>)>,
}

impl<'a> Loaded<'a> {
    /// `folder` is where the agent works, from the project's root.
    #[cfg_attr(not(feature = "store"), expect(dead_code))]
    pub(crate) fn by(host: Host, folder: &str, project: &'a Project) -> Self {
        // A host knows nothing of pending changes.
        let project = project.team.as_ref().map_or(project, |team| &team.stored);
        let last_lines = files(host, folder, project);
        let mut rules = HashSet::default();
        for file in project.documents() {
            let Some(&last_line) = last_lines.get(file.path()) else { continue };
            let items = file.items().iter().filter(|item| item.line <= last_line);
            rules.extend(items.map(|item| (&*item.entry.text, item.entry.trigger.as_deref())));
        }
        Self { rules }
    }

    pub(crate) fn has(&self, lesson: &Lesson<'_>) -> bool {
        let entry = lesson.entry;
        lesson.is(Kind::Rule) && self.rules.contains(&(&*entry.text, entry.trigger.as_deref()))
    }
}

/// The paths of the files that a host loads, each with the last line that it loads.
fn files(host: Host, folder: &str, project: &Project) -> HashMap<String, usize> {
    let text_of = |path: &str| {
        let path = project.aliases.get(path).map_or(path, String::as_str);
        let known = project.documents().find(|file| file.path() == path);
        match known {
            Some(file) => Some((file.path().to_owned(), file.text().to_owned())),
            None => {
                let file = project.source.read(path, Dialect::Prose)?;
                Some((file.path().to_owned(), file.text().to_owned()))
            }
        }
    };
    let session = Session { host, folder, read: &|path| Some(text_of(path)?.1) };
    let mut last_lines = HashMap::default();
    let mut imported = Vec::new();
    for file in project.documents() {
        let Some(origin) = project.origins.get(file.path()) else { continue };
        let loads = |(name, readers): &&(String, &[Host])| session.loads(name, readers);
        let Some((name, _)) = origin.names.iter().find(loads) else { continue };
        let limit = match origin.role {
            Role::Memory if Utf8Path::new(name).is_absolute() => Some(claude::MEMORY_LIMIT),
            _ => host.instructions_limit(),
        };
        let last_line = limit.map_or(usize::MAX, |limit| limit.last_whole_line(file.text()));
        last_lines.insert(file.path().to_owned(), last_line);
        if host.import_hops() > 0 {
            imported.extend(imported_by(name, file.text()));
        }
    }
    for _ in 0..host.import_hops() {
        for name in std::mem::take(&mut imported) {
            let Some((path, text)) = text_of(&name) else { continue };
            if last_lines.insert(path, usize::MAX).is_none() {
                imported.extend(imported_by(&name, &text));
            }
        }
    }
    last_lines
}

/// The files of the project that the file at `path` imports.
pub(crate) fn imported_by(path: &str, text: &str) -> Vec<String> {
    if !text.contains('@') {
        return Vec::new();
    }
    let beside = |import| inside_project(Utf8Path::new(path).with_file_name(import).as_str());
    imports(text).into_iter().filter_map(beside).collect()
}
