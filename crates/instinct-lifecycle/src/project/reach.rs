//! Whether the rules reach the agent at all.

use std::collections::BinaryHeap;

use camino::Utf8Path;
use foldhash::HashSet;
use instinct_core::{Format, Kind};
use instinct_hosts::{claude, codex, hook, host_names, rule_files};
use instinct_md::{Diagnostic, Dialect, Document, Severity, internal::MarkedBlock};

use super::{
    Project,
    layout::{AGENTS, CLAUDE, RULE_FILES},
    sources::loaded::imported_by,
};
use crate::model::{code::Code, outcome::Notice, wording::plural};

/// Says so if the memory file has rules that nothing brings to the agent.
pub(crate) fn not_loaded(project: &Project) -> Option<Diagnostic> {
    let memory = Dialect::from(Format::Memory);
    let rule = project
        .lessons()
        .find(|l| l.dialect == memory && l.is(Kind::Rule) && !l.is_from_elsewhere())?;
    let (message, help) = why_unseen(project, rule.path)?;
    Some(
        Diagnostic::new(Severity::Notice, Code::NotLoaded.as_str(), message, help)
            .at(rule.path, rule.line),
    )
}

/// The same, for a file that is gaining a rule.
pub(crate) fn would_not_load(project: &Project, path: &str) -> Option<Notice> {
    let (message, help) = why_unseen(project, path)?;
    Some(Notice::new(Code::NotLoaded, format!("{message}: {help}")))
}

/// A warning for each file whose rules or index lines go on past the point where a host stops reading.
pub(crate) fn beyond_limits(project: &Project) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let personal = project.layout.personal_rules().map(|place| place.path);
    let [agents, claude] = [AGENTS, CLAUDE].map(|path| real_path(project, path));
    for file in project.documents().filter(|file| Some(file.path()) != personal.as_deref()) {
        let limit = match file.path() {
            // There may be thousands, and no host loads them.
            _ if file.dialect() == Format::Frontmatter.into() => continue,
            path if path == agents => codex::INSTRUCTIONS_LIMIT,
            path if path == claude => continue,
            _ if file.dialect() == Format::Memory.into() => claude::MEMORY_LIMIT,
            path if is_named_memory(path) => claude::MEMORY_LIMIT,
            _ => continue,
        };
        let loaded = limit.last_whole_line(file.text());
        let rules = file.items().iter().map(|item| item.line);
        let mut past: Vec<_> = rules.filter(|line| *line > loaded).collect();
        let mut what = Vec::new();
        if !past.is_empty() {
            what.push(plural(past.len(), "rule"));
        }
        let links = file.links_with_lines().map(|(line, _)| line);
        let links: Vec<_> = links.filter(|line| *line > loaded && !past.contains(line)).collect();
        if !links.is_empty() {
            what.push(plural(links.len(), "index line"));
        }
        past.extend(links);
        let Some(&first) = past.iter().min() else { continue };
        // An import loads a memory file whole.
        if file.path() != agents && is_any_loaded(project, &|path, _| path == file.path()) {
            continue;
        }
        let message = format!("this file has {} beyond {}", what.join(" and "), limit.description);
        let help = "move up what matters most, or shorten what is above it";
        let warning = Diagnostic::new(Severity::Warning, "beyond-limit", message, help);
        found.push(warning.at(file.path(), first));
    }
    found
}

fn is_named_memory(path: &str) -> bool {
    Utf8Path::new(path).file_name().is_some_and(|name| name.eq_ignore_ascii_case("MEMORY.md"))
}

/// The name under which a file was loaded, which differs if `path` is a link.
pub(super) fn real_path<'a>(project: &'a Project, path: &'a str) -> &'a str {
    project.aliases.get(path).map_or(path, String::as_str)
}

/// A message and its help, if no agent is shown the file at `path`.
fn why_unseen(project: &Project, path: &str) -> Option<(String, String)> {
    if has_hook(project) || instructions_lead_to(project, path) {
        return None;
    }
    let help = project
        .layout
        .wording
        .pick("set up a host: one of", "run `instinct init --host claude`, or name another of");
    Some((format!("no agent is shown the rules in {path}"), format!("{help} {}", host_names())))
}

fn prose(project: &Project, path: &str) -> Option<Document> {
    project.source.read(path, Dialect::Prose)
}

fn has_hook(project: &Project) -> bool {
    let mut settings = hook::settings_files().filter_map(|path| prose(project, path));
    settings.any(|file| hook::is_registered_in(file.text()))
}

/// Whether a file that hosts load is the memory file, imports it, or has our instructions.
fn instructions_lead_to(project: &Project, memory: &str) -> bool {
    is_any_loaded(project, &|path, file| {
        path == memory
            || file.is_some_and(|file| matches!(MarkedBlock::find(file.text()), Ok(Some(_))))
    })
}

/// Whether `is_wanted` holds for an instruction file, or for a file that its host imports from it.
/// It is given the real path, and the file unless that is yet to be written.
fn is_any_loaded(project: &Project, is_wanted: &dyn Fn(&str, Option<&Document>) -> bool) -> bool {
    let read = |path: &str| Some(prose(project, path)?.text().to_owned());
    let topics = project.documents().map(Document::path).filter(|p| p.starts_with(RULE_FILES));
    let topics = topics.map(|path| (path.to_owned(), claude::IMPORT_HOPS));
    // With the most hops left first, the first visit to a file is the one that gets furthest.
    let starts = topics.chain(rule_files::instruction_files(&read));
    let mut waiting: BinaryHeap<_> = starts.map(|(path, hops)| (hops, path)).collect();
    let mut seen = HashSet::default();
    while let Some((hops, path)) = waiting.pop() {
        if !seen.insert(path.clone()) {
            continue;
        }
        let file = prose(project, &path);
        let name = file.as_ref().map_or(path.as_str(), Document::path);
        if is_wanted(real_path(project, name), file.as_ref()) {
            return true;
        }
        if let Some(file) = file
            && hops > 0
        {
            waiting
                .extend(imported_by(&path, file.text()).into_iter().map(|next| (hops - 1, next)));
        }
    }
    false
}
