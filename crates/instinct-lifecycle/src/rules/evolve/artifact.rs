//! Drafts one file from one group.

use camino::Utf8Path;
use foldhash::HashSet;
use instinct_core::{Entry, Format};
use instinct_md::{
    Dialect,
    internal::{Skill, one_line, under_trigger},
};

use super::{convention, groups::Group};
use crate::{
    model::{code::Code, command::Artifact, error::Error},
    project::{draft::Draft, layout::Place, lesson::Lesson},
};

/// How many lessons a description quotes. Hosts load every description into every session.
const QUOTED: usize = 3;
const QUOTED_CHARS: usize = 120;

/// Gives the file's path, whether it is written now or was there before.
pub(super) fn draft(
    draft: &mut Draft<'_>,
    group: &Group,
    artifact: Artifact,
) -> Result<String, Error> {
    let place = place(draft, group, artifact);
    let path = place.path.clone();
    if draft.has_file(&path) || draft.text(&place).is_some() {
        let message = format!("{path} exists and is left as it is; delete it to draft it afresh");
        draft.notice(Code::Exists, message);
        return Ok(path);
    }
    let lessons: Vec<_> = group.keys.iter().map(|key| draft.lesson(*key)).collect();
    let mut said = HashSet::default();
    let advice: Vec<_> =
        lessons.iter().map(|l| advice(l.entry)).filter(|line| said.insert(line.clone())).collect();
    let sources: Vec<_> = lessons.iter().map(|lesson| source(draft, lesson, &path)).collect();
    if artifact == Artifact::Convention {
        convention::write(draft, place.path, group, &advice, &sources)?;
    } else {
        let skill = opening(group, &lessons, artifact).bullets(advice);
        draft.write(place, skill.heading("Sources").bullets(sources).to_string());
        draft.did(Code::Drafted, format!("Drafted {path} from {} instincts", group.keys.len()));
    }
    Ok(path)
}

fn place(draft: &Draft<'_>, Group { name, .. }: &Group, artifact: Artifact) -> Place {
    let prose = |path| Place::project(path, Dialect::Prose);
    match artifact {
        Artifact::Convention => {
            let store = draft.project.layout.home(Format::Learning);
            Place { path: format!("{}/conventions/{name}.md", store.path), ..store }
        }
        Artifact::Skill => prose(format!(".claude/skills/{name}/SKILL.md")),
        Artifact::Command => prose(format!(".claude/commands/{name}.md")),
        Artifact::Agent => prose(format!(".claude/agents/{name}.md")),
    }
}

fn opening(group: &Group, lessons: &[Lesson<'_>], artifact: Artifact) -> Skill {
    let title = group.title();
    let (purpose, task) = match artifact {
        Artifact::Command => (
            format!("Apply this project's practices for {title} to the work in hand"),
            "Go through the work in hand, and bring it into line with each practice.",
        ),
        Artifact::Agent => (
            format!("Reviews changes against this project's practices. Use after work on {title}"),
            "You review changes. Report each place that departs from a practice, and how to mend it.",
        ),
        _ => (
            format!("This project's practices. Use when working on {title}"),
            "Follow each practice where it applies.",
        ),
    };
    let quote = |lesson: &Lesson<'_>| format!("{:.QUOTED_CHARS$}", clause(&lesson.entry.text));
    let quoted: Vec<_> = lessons.iter().take(QUOTED).map(quote).collect();
    let description = format!("{purpose}. Covers: {}.", quoted.join("; "));
    Skill::new(&group.name, &description).title(&title).paragraph(task).heading("Practices")
}

fn advice(entry: &Entry) -> String {
    let mut line = one_line(&entry.text);
    if let Some(trigger) = &entry.trigger {
        line = under_trigger(&one_line(trigger), &line);
    }
    match &entry.reason {
        Some(reason) => format!("{} — {}", clause(&line), one_line(reason)),
        None => line,
    }
}

fn clause(text: &str) -> String {
    one_line(text).trim_end_matches(['.', '。']).into()
}

/// A link from the file at `from`. A draft is shared with the team, so it never names the user's
/// own folders.
fn source(draft: &Draft<'_>, Lesson { entry, path, .. }: &Lesson<'_>, from: &str) -> String {
    let confidence = entry.confidence(draft.as_of()).map(|c| format!(" ({c})")).unwrap_or_default();
    if Utf8Path::new(path).is_absolute() {
        return format!("{}{confidence}", entry.id());
    }
    let mut link = "../".repeat(from.matches('/').count());
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/.-_".contains(&byte) {
            link.push(byte.into());
        } else {
            link += &format!("%{byte:02X}");
        }
    }
    format!("[{}]({link}){confidence}", entry.id())
}
