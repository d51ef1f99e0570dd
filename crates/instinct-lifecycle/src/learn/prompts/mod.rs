//! Records of how prompts were refined, and the patterns in them.

mod counts;
pub(crate) mod defaults;
mod record;
pub(crate) mod stats;

pub use defaults::SmartDefault;
use instinct_md::{Dialect, internal::PatternsFile};
pub use stats::PromptStats;

use super::{config::Config, file};
use crate::{
    model::{
        code::Code,
        command::{ClearPrompts, PromptRecord},
        error::Error,
    },
    project::{draft::Draft, layout::Place},
    rules::admit,
};

pub(crate) fn add(draft: &mut Draft<'_>, new: &PromptRecord) -> Result<(), Error> {
    let config = Config::read(draft.project)?;
    record::check(new)?;
    // A topic and its choice may be harmless apart, and a credential side by side.
    record::choices(new).try_for_each(|choice| admit::no_secret(draft, &choice))?;
    let text = draft.text(&place(&config)).unwrap_or_default();
    let (title, fields) = record::write(new, draft.at.today(), config.track_modifications);
    let before = PatternsFile::parse(&text);
    let text = PatternsFile::parse(&before.completed()).with_record(&title, &fields);
    let count = PatternsFile::parse(&text).records().len();
    if count != before.records().len() + 1 {
        return Err(file::unclosed(&config.pattern_storage));
    }
    file::ignore_in_git(draft, &config.pattern_storage);
    save(draft, &config, &text);
    draft.did(Code::PromptRecorded, format!("Recorded prompt {count}: {title}"));
    Ok(())
}

/// A computed section is wiped by taking what it is computed from out of each record.
pub(crate) fn clear(draft: &mut Draft<'_>, clear: &ClearPrompts) -> Result<(), Error> {
    let config = Config::read(draft.project)?;
    let section = clear.section.as_deref().map_or(Ok(0), section)?;
    // Refuses a file that cannot be read.
    file::text(draft.project, &config.pattern_storage)?;
    let text = draft.text(&place(&config)).unwrap_or_default();
    if text.trim().is_empty() {
        return Ok(());
    }
    let file = PatternsFile::parse(&text);
    let (cleared, what) = match section.checked_sub(1) {
        Some(computed) => {
            (file.without_fields(record::SOURCES[computed]), PatternsFile::SECTIONS[section])
        }
        None => (file.without_records(), "every record"),
    };
    save(draft, &config, &cleared);
    if cleared != text {
        draft.did(Code::PromptsCleared, format!("Cleared {what}"));
    }
    Ok(())
}

/// The index of the section that `name` stands for. Section 0 holds the records themselves.
fn section(name: &str) -> Result<usize, Error> {
    let wanted = name.trim().to_lowercase().replace(['-', '_'], " ");
    let wanted = if wanted == "all" || wanted == "records" { "1" } else { &wanted };
    let stem = wanted.trim_end_matches('s');
    let fits = |index: &usize| {
        wanted == (index + 1).to_string()
            || (stem.len() > 3 && PatternsFile::SECTIONS[*index].to_lowercase().contains(stem))
    };
    match (0..PatternsFile::SECTIONS.len()).filter(fits).collect::<Vec<_>>()[..] {
        [index] => Ok(index),
        _ => Err(Error::invalid(
            format!("\"{name:.80}\" names no one section"),
            "use transformations, missing, preferences, complexity or agents, or 1 to 5",
        )),
    }
}

fn place(config: &Config) -> Place {
    Place::project(&config.pattern_storage, Dialect::Prose)
}

fn save(draft: &mut Draft<'_>, config: &Config, text: &str) {
    let figures = PromptStats::new(&record::read_all(text), config).figures();
    draft.write(place(config), PatternsFile::parse(text).with_figures(&figures));
}
