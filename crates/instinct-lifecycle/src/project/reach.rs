//! Whether the rules reach the agent at all.

use crate::model::code::Code;
use foldhash::HashSet;
use instinct_core::{Format, Kind};
use instinct_md::{Diagnostic, Dialect, Document, Severity, internal::MarkedBlock};
use instinct_text::lines::lines_in;

use super::{
    Project,
    host::{self, Host},
    layout::{AGENTS, CLAUDE, RULE_FILES},
    settings::inside_project,
};
use crate::model::outcome::Notice;

/// What one host or another loads unasked.
const INSTRUCTIONS: [&str; 6] =
    [CLAUDE, AGENTS, "GEMINI.md", ".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.override.md"];
const PERSONAL_HOOKS: &str = ".claude/settings.local.json";
const IMPORT_HOPS: usize = 4;

/// How much of a file a host loads.
struct Limit {
    lines: usize,
    bytes: usize,
    words: &'static str,
}

const OF_MEMORY: Limit = Limit {
    lines: 200,
    bytes: 25_000,
    words: "the 200 lines or 25 KB that Claude Code loads of a memory file",
};
const OF_AGENTS: Limit =
    Limit { lines: usize::MAX, bytes: 32 << 10, words: "the 32 KiB that Codex loads of AGENTS.md" };

impl Limit {
    fn whole_lines_of(&self, text: &str) -> usize {
        let fits = (0..=self.bytes).rev().find_map(|end| text.get(..end));
        let cut = fits.filter(|fits| fits.len() < text.len());
        cut.map_or(self.lines, |fits| lines_in(fits).min(self.lines))
    }
}

/// Says so if the memory file has rules that nothing brings to the agent.
pub(crate) fn not_loaded(project: &Project) -> Option<Diagnostic> {
    let memory = Dialect::from(Format::Memory);
    let rule = project.lessons().find(|l| l.dialect == memory && l.is(Kind::Rule))?;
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

/// A warning for each rule that lies past the point where a host stops reading.
pub(crate) fn beyond_limits(project: &Project) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for file in project.documents() {
        let limit = match file.path() {
            path if own_name(project, AGENTS) == path => OF_AGENTS,
            path if own_name(project, CLAUDE) == path => continue,
            _ if file.dialect() == Format::Memory.into() => OF_MEMORY,
            _ => continue,
        };
        let loaded = limit.whole_lines_of(file.text());
        let past = project.lessons().filter(|l| l.line > loaded && l.path == file.path());
        found.extend(past.filter(|l| l.is(Kind::Rule)).map(|rule| {
            let message = format!("the rule {rule} lies beyond {}", limit.words);
            rule.warning("beyond-limit", message, "move it up, or shorten what is above it")
        }));
    }
    found
}

fn own_name<'a>(project: &'a Project, path: &'a str) -> &'a str {
    project.aliases.get(path).map_or(path, String::as_str)
}

/// The cause and the cure.
fn why_unseen(project: &Project, path: &str) -> Option<(String, String)> {
    (!has_hook(project) && !instructions_lead_to(project, path)).then(|| {
        let help =
            format!("run `instinct init --host claude`, or name another of {}", Host::choices());
        (format!("no agent is shown the rules in {path}"), help)
    })
}

fn prose(project: &Project, path: &str) -> Option<Document> {
    project.source.read(path, Dialect::Prose)
}

fn has_hook(project: &Project) -> bool {
    let paths = Host::ALL.iter().filter_map(|host| host.hooks_file()).chain([PERSONAL_HOOKS]);
    paths.filter_map(|path| prose(project, path)).any(|file| {
        let live = file.text().lines().filter(|line| !line.trim_start().starts_with("//"));
        // Each piece is at most one JSON value, even in a file of one line.
        live.flat_map(|line| line.split([',', '{'])).any(host::runs_hook)
    })
}

fn instructions_lead_to(project: &Project, memory: &str) -> bool {
    let topics = project.documents().map(Document::path).filter(|p| p.starts_with(RULE_FILES));
    let mut paths: Vec<String> = topics.chain(INSTRUCTIONS).map(Into::into).collect();
    let mut seen = HashSet::default();
    for _ in 0..=IMPORT_HOPS {
        let mut next = Vec::new();
        for path in paths.into_iter().filter(|path| seen.insert(path.clone())) {
            if own_name(project, &path) == memory {
                return true;
            }
            let Some(file) = prose(project, &path) else { continue };
            if file.path() == memory || matches!(MarkedBlock::find(file.text()), Ok(Some(_))) {
                return true;
            }
            let beside = |import| camino::Utf8Path::new(&path).with_file_name(import);
            let imports = instinct_md::internal::imports(file.text()).into_iter();
            next.extend(imports.filter_map(|import| inside_project(beside(import).as_str())));
        }
        paths = next;
    }
    false
}
