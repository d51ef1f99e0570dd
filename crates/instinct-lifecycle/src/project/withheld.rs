//! Instincts that are on disk but not in force where their authors meant them to be, or at all.

use camino::Utf8Path;
use instinct_core::{Entry, Format, Scope};
use instinct_md::{Diagnostic, Dialect, Severity, internal::same_key};

use super::{
    Project,
    layout::Layout,
    lesson::{Lesson, field},
};

/// As a `status`, or as the name of a folder in the store, each takes an instinct out of force.
#[rustfmt::skip]
const STATES: [&str; 10] = [
    "pending", "archive", "archived", "retired", "deprecated", "superseded", "rejected", "disabled",
    "inactive", "pruned",
];
/// The keys that do so by being true, and those that do so by being false.
const OFF_IF_TRUE: [&str; 5] =
    ["flagged_for_removal", "archived", "retired", "deprecated", "disabled"];
const OFF_IF_FALSE: [&str; 2] = ["active", "enabled"];

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn front_matter_instincts(project: &Project) -> impl Iterator<Item = Lesson<'_>> {
    project.all().filter(|lesson| lesson.dialect == Dialect::Entries(Format::Frontmatter))
}

/// The instincts that another tool has retired or holds for review, each with what says so.
pub(super) fn instincts(project: &Project) -> impl Iterator<Item = (Lesson<'_>, String)> {
    // A folder may hold thousands, so it is judged once.
    let mut folder = ("", None);
    front_matter_instincts(project).filter_map(move |lesson| {
        let around = lesson.path.rsplit_once('/').map_or("", |(around, _)| around);
        if folder.0 != around {
            folder = (around, by_folder(&lesson, &project.layout));
        }
        Some((lesson, by_key(lesson.entry).or_else(|| folder.1.clone())?))
    })
}

/// The key or the folder that takes an instinct out of force, if there is one.
pub(super) fn mark(lesson: &Lesson<'_>, layout: &Layout) -> Option<String> {
    by_key(lesson.entry).or_else(|| by_folder(lesson, layout))
}

pub(crate) fn by_key(entry: &Entry) -> Option<String> {
    let marks = || OFF_IF_TRUE.iter().chain(&OFF_IF_FALSE).chain(&["status"]);
    // A quick way out for most instincts.
    entry.details().fields.iter().find(|(key, _)| marks().any(|mark| same_key(key, mark)))?;
    let says = |keys: &[&str], values: &[&str]| {
        keys.iter().find_map(|key| {
            let value = field(entry, key).filter(|value| is_among(value, values))?;
            Some(format!("`{key}: {value}`"))
        })
    };
    says(&OFF_IF_TRUE, &["true", "yes"])
        .or_else(|| says(&OFF_IF_FALSE, &["false", "no"]))
        .or_else(|| says(&["status"], &STATES))
}

fn by_folder(lesson: &Lesson<'_>, layout: &Layout) -> Option<String> {
    let is_state = |name: &&str| is_among(name.trim_start_matches('_'), &STATES);
    let (folder, _) = lesson.path.rsplit_once('/')?;
    folder.split('/').find(is_state)?;
    // The names of the store's own folder, and of those above it, say nothing.
    let of_user = layout.user_folders(Format::Frontmatter);
    let mut stores = layout.paths(Format::Frontmatter);
    stores.extend(of_user.iter().map(|place| place.path.as_str()));
    let below = stores.iter().find_map(|store| Utf8Path::new(folder).strip_prefix(store).ok())?;
    Some(format!("the folder `{}`", below.iter().find(is_state)?))
}

pub(super) fn diagnostics(project: &Project) -> Vec<Diagnostic> {
    let mut found = not_advised(project);
    found.extend(not_global(project));
    found
}

fn counted(count: usize) -> String {
    if count == 1 { "1 instinct is".into() } else { format!("{count} instincts are") }
}

/// One notice for each mark, at the first instinct that has it.
fn not_advised(project: &Project) -> Vec<Diagnostic> {
    // Every withheld instinct is hidden.
    if project.hidden.is_empty() {
        return Vec::new();
    }
    let mut withheld: Vec<_> = instincts(project).collect();
    withheld.sort_by(|a, b| a.1.cmp(&b.1));
    let notice = |group: &[(Lesson<'_>, String)]| {
        let (first, mark) = &group[0];
        let message = format!("{} left out because of {mark}", counted(group.len()));
        let help =
            "to put an instinct in force, take that key off it or move it out of that folder";
        Diagnostic::new(Severity::Notice, "withheld", message, help).at(first.path, first.line)
    };
    withheld.chunk_by(|a, b| a.1 == b.1).map(notice).collect()
}

/// One warning for each of the project's files that claims to hold everywhere.
fn not_global(project: &Project) -> Vec<Diagnostic> {
    let claims = |lesson: &Lesson<'_>| {
        lesson.scope == Scope::Project
            && field(lesson.entry, "scope").is_some_and(|scope| scope.parse() == Ok(Scope::Global))
    };
    let claiming: Vec<_> = front_matter_instincts(project).filter(claims).collect();
    let warning = |group: &[Lesson<'_>]| {
        let count = counted(group.len());
        let message =
            format!("{count} marked `scope: global`, but only this project reads this file");
        let promote = project
            .layout
            .wording
            .pick("promote it to the global scope", "run `instinct promote --global` on it");
        group[0].warning("scope-ignored", message, format!("write `scope: project`, or {promote}"))
    };
    claiming.chunk_by(|a, b| a.path == b.path).map(warning).collect()
}

/// The notice for ECC's folder from before version 2. It looks at the disk, so the hook does not ask.
pub(crate) fn left_by_ecc(project: &Project) -> Option<Diagnostic> {
    let user = project.layout.user.as_ref()?;
    let (former, present) = (user.former_ecc.as_ref()?, user.ecc.as_ref()?);
    let is_left = |part: &&str| project.source.has_folder(former.join(part).as_str());
    if former == present || !["instincts", "projects"].iter().any(is_left) {
        return None;
    }
    let message = "everything-claude-code no longer uses this folder, and it is not read";
    let help = format!("move its `instincts` and `projects` folders into {present}");
    Some(Diagnostic::new(Severity::Notice, "former-folder", message, help).at(former.as_str(), 1))
}
