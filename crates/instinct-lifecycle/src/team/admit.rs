//! What a change file may do. It comes with a clone, so it is trusted no more than an agent.

use instinct_core::{Format, Kind, spec::Storage};
use instinct_md::{Dialect, internal::hidden_in};

use super::{
    change::{ChangeFile, Step},
    earned,
};
use crate::{
    model::error::Error,
    project::{
        Project,
        files::{is_below, may_hold_instructions},
        layout::{ADAPTATIONS, AGENTS, CLAUDE, DAILY_NOTES, Place, RULE_FILES, SESSIONS, SOUL},
        settings::inside_project,
    },
    rules::admit::check_texts,
};

/// The files that changes may write in a project.
pub(super) struct Allowed<'a>(&'a Project);

impl<'a> Allowed<'a> {
    pub(super) fn new(project: &'a Project) -> Self {
        Self(project)
    }

    /// Refuses secrets, texts past the limit, and files, lines and scores that no command writes.
    pub(super) fn check(&self, change: &ChangeFile) -> Result<(), Error> {
        let is_id = (1..=64).contains(&change.id.len())
            && change.id.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if !is_id {
            return Err(Error::invalid("its id is not 1 to 64 letters and digits", "delete it"));
        }
        for step in &change.steps {
            let texts = new_texts(step);
            check_texts(texts.iter().copied(), false, self.0.layout.wording)?;
            if !self.permits(step) {
                let message = "it names a file, or holds lines, that a change may not write";
                return Err(Error::refused("outside-project", message, "edit that file by hand"));
            }
        }
        let stated = earned::sources(change).map(|(_, was)| earned::score(was));
        earned::check(self.0, change, stated.collect())
    }

    pub(super) fn permits(&self, step: &Step) -> bool {
        let Some(file) = step.file() else { return true };
        is_plain(file)
            && match step {
                Step::Add { lesson, .. } => self.store(file, lesson.format).is_some(),
                Step::Convert { to, was, now, .. } => {
                    [was, now].iter().all(|lesson| lesson.format.kind() == Kind::Instinct)
                        && self.store(to, now.format).is_some()
                }
                // These reach only lessons that the project has read.
                Step::Edit { was, now, .. } => was.format == now.format,
                Step::Remove { .. } => true,
                _ => self.permits_lines(step, file),
            }
    }

    /// Whether a command could do this to the lines of the file at `path`.
    pub(super) fn permits_lines(&self, step: &Step, path: &str) -> bool {
        let name = path.rsplit('/').next().unwrap_or(path);
        if !self.has_lines(path) || [CLAUDE, AGENTS].contains(&name) {
            return false;
        }
        if path == SOUL || is_below(path, RULE_FILES) {
            return only_adds_rules(step);
        }
        !matches!(step, Step::Delete { .. }) || ![ADAPTATIONS, SESSIONS].contains(&path)
    }

    /// The store at `path`, if it takes lessons of a format.
    pub(super) fn store(&self, path: &str, format: Format) -> Option<Place> {
        let layout = &self.0.layout;
        if path == layout.archive().path {
            return Some(layout.archive());
        }
        let holds = |store: &&str| match format.spec().storage {
            Storage::List => path.eq_ignore_ascii_case(store),
            Storage::FilePerEntry { .. } => is_below(path, store) && is_markdown(path),
        };
        let is_linked = || {
            let mut stores = layout.paths(format).into_iter();
            stores.any(|store| self.0.aliases.get(store).is_some_and(|real| real == path))
        };
        let dialect = if !is_plain(path) {
            return None;
        } else if layout.paths(format).iter().any(holds) || package(path, format).is_some() {
            format.into()
        } else if format.kind() == Kind::Rule && [CLAUDE, AGENTS].contains(&path) {
            Dialect::Instructions
        } else if is_linked() || (format == Format::Outline && self.has_lines(path)) {
            format.into()
        } else {
            return None;
        };
        Some(Place::project(path, dialect))
    }

    /// Whether it is a doc, a note, a log or a file of rules.
    fn has_lines(&self, path: &str) -> bool {
        let is_in = |folder| is_below(path, folder) && is_markdown(path);
        is_plain(path)
            && (self.is_doc(path)
                || [CLAUDE, AGENTS, SOUL, ADAPTATIONS, SESSIONS].contains(&path)
                || is_in(RULE_FILES)
                || is_in(DAILY_NOTES))
    }

    pub(super) fn is_doc(&self, path: &str) -> bool {
        let docs = Format::ALL.iter().filter(|format| format.kind() == Kind::Doc);
        let mut folders = docs.flat_map(|format| self.0.layout.paths(*format));
        is_markdown(path) && folders.any(|folder| is_below(path, folder))
    }
}

/// The package whose own store of a format is at `path`.
pub(super) fn package(path: &str, format: Format) -> Option<&str> {
    let before = |usual: &&str| match format.spec().storage {
        _ if format.kind() == Kind::Doc => None,
        Storage::List => path.strip_suffix(*usual)?.strip_suffix('/'),
        Storage::FilePerEntry { .. } if is_markdown(path) => {
            Some(path.split_once(&format!("/{usual}/"))?.0)
        }
        Storage::FilePerEntry { .. } => None,
    };
    let mut packages = format.spec().usual_paths.iter().filter_map(before);
    packages.find(|package| package.split('/').all(may_hold_instructions))
}

/// Whether it adds bullets and their headings in plain sight, or extends a bullet, and no more.
fn only_adds_rules(step: &Step) -> bool {
    let are_rules = |lines: &[String]| {
        let is_rule = |line: &str| ["- ", "* ", "+ ", "#"].iter().any(|m| line.starts_with(m));
        lines.iter().all(|line| line.trim().is_empty() || is_rule(line))
            && hidden_in(&lines.join("\n")).is_empty()
    };
    match step {
        Step::Create { lines, .. } => are_rules(lines),
        Step::Patch { hunks, .. } => hunks.iter().all(|hunk| {
            let stays = |old: &String| hunk.add.iter().any(|new| new.starts_with(old.trim_end()));
            are_rules(&hunk.add) && hunk.remove.iter().all(stays)
        }),
        _ => false,
    }
}

fn is_plain(path: &str) -> bool {
    !path.contains(char::is_control) && inside_project(path).is_some_and(|plain| plain == path)
}

fn is_markdown(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case("md"))
}

/// The texts that a step brings into the project.
fn new_texts(step: &Step) -> Vec<&str> {
    match step {
        Step::Add { lesson, .. } | Step::Convert { now: lesson, .. } => {
            lesson.remarks().chain([lesson.text.as_str()]).collect()
        }
        Step::Edit { was, now, .. } => {
            now.remarks().chain((was.text != now.text).then_some(now.text.as_str())).collect()
        }
        Step::Remove { reason, .. } => reason.as_deref().into_iter().collect(),
        Step::Create { lines, .. } => lines.iter().map(String::as_str).collect(),
        Step::Patch { hunks, .. } => {
            hunks.iter().flat_map(|hunk| &hunk.add).map(String::as_str).collect()
        }
        Step::Given { .. }
        | Step::Undo { .. }
        | Step::Stamp { .. }
        | Step::Index
        | Step::Delete { .. } => Vec::new(),
    }
}
