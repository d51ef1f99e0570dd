//! `learning-config.json`, flat or with its keys in groups. All of it is optional.

use camino::Utf8PathBuf;
use instinct_core::Format;
use instinct_md::{Diagnostic, Severity};
use instinct_text::json;
use serde_json::Value;

use super::file;
use crate::{
    model::error::Error,
    project::{Project, layout, settings},
};

const PATH: &str = ".claude/config/learning-config.json";
const PATTERNS: &str = ".claude/memory/prompt-patterns.md";

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Config {
    /// Whether anything is captured unasked.
    pub(super) enabled: bool,
    /// The patterns file, below the project's root.
    pub(super) pattern_storage: String,
    /// The occurrences that make a pattern.
    pub(super) learning_threshold: usize,
    pub(super) smart_defaults_enabled: bool,
    /// The occurrences that make a default.
    pub(super) smart_defaults_threshold: usize,
    /// The share of a topic's choices that makes a default.
    pub(super) confidence_threshold: f64,
    /// Whether the hook offers defaults and proposals unasked.
    pub(super) auto_suggest: bool,
    /// Whether the end of a turn asks for an instruction that was left unrecorded.
    pub(super) ask_at_turn_end: bool,
    pub(super) track_modifications: bool,
    pub(super) reflection_enabled: bool,
    pub(super) min_signals_to_report: usize,
}

impl Config {
    /// # Errors
    /// If the file cannot be followed. Whatever acts unasked must then do nothing.
    pub(super) fn read(project: &Project) -> Result<Self, Error> {
        let text = file::text(project, PATH)?;
        let keys = Keys::parse(if text.trim().is_empty() { "{}" } else { &text })?;
        Ok(Self::new(&keys, project)?)
    }

    fn new(keys: &Keys, project: &Project) -> Result<Self, Diagnostic> {
        let occurrences = ["smart_defaults_threshold", "min_pattern_occurrences"];
        let share = |value: &Value| number(value).filter(|share| (0.0..=1.0).contains(share));
        let storage = keys.get(&["pattern_storage"], "a path", Value::as_str)?;
        Ok(Self {
            // A group's own `enabled` applies to that group only.
            enabled: keys.flag(&["enabled"])? && keys.flag(&["learning_settings/enabled"])?,
            pattern_storage: pattern_storage(storage.unwrap_or(PATTERNS), project)?,
            learning_threshold: keys.count(&["learning_threshold"], 3)?,
            smart_defaults_enabled: keys.flag(&["smart_defaults/enabled"])?,
            smart_defaults_threshold: keys.count(&occurrences, 3)?,
            confidence_threshold: keys
                .get(&["confidence_threshold"], "a number from 0 to 1", share)?
                .unwrap_or(0.75),
            auto_suggest: keys.flag(&["auto_suggest_improvements"])?,
            ask_at_turn_end: keys.flag(&["ask_at_turn_end"])?,
            track_modifications: keys.flag(&["track_modifications", "track_user_modifications"])?,
            reflection_enabled: keys.flag(&["reflection_analysis/enabled"])?,
            min_signals_to_report: keys.count(
                &["reflection_analysis/min_signals_to_report", "min_signals_to_report"],
                2,
            )?,
        })
    }
}

struct Keys(Value);

impl Keys {
    fn parse(text: &str) -> Result<Self, Diagnostic> {
        let help = "mend the file, or delete it to use the defaults";
        match serde_json::from_str(&json::plain(text)) {
            Ok(object @ Value::Object(_)) => Ok(Self(json::lower_keys(object, 2))),
            Ok(_) => Err(wrong("bad-setting", "the settings are no JSON object".into(), help)),
            Err(cause) => {
                Err(wrong("bad-setting", format!("invalid JSON: {cause}"), help)
                    .at(PATH, cause.line()))
            }
        }
    }

    /// The first of a key's names that is set, in whichever group.
    fn get<'a, T>(
        &'a self,
        names: &[&str],
        expected: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, Diagnostic> {
        let groups = [&self.0, &self.0["learning_settings"], &self.0["smart_defaults"]];
        let found = names.iter().find_map(|name| {
            let groups = groups.iter().take(if *name == "enabled" { 1 } else { groups.len() });
            let mut values = groups.map(|group| name.split('/').fold(*group, |at, key| &at[key]));
            Some((name, values.find(|value| !value.is_null())?))
        });
        let Some((name, value)) = found else { return Ok(None) };
        read(value).map(Some).ok_or_else(|| {
            let message = format!("`{}` is not {expected}", name.replace('/', "."));
            wrong("bad-setting", message, "mend it, or remove it to use the default")
        })
    }

    fn flag(&self, names: &[&str]) -> Result<bool, Diagnostic> {
        let read = |value: &Value| value.as_bool().or_else(|| value.as_str()?.parse().ok());
        Ok(self.get(names, "true or false", read)?.unwrap_or(true))
    }

    fn count(&self, names: &[&str], usual: usize) -> Result<usize, Diagnostic> {
        let read = |value: &Value| number(value)?.to_string().parse().ok();
        Ok(self.get(names, "a whole number", read)?.unwrap_or(usual))
    }
}

/// With or without quotes.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

fn pattern_storage(path: &str, project: &Project) -> Result<String, Diagnostic> {
    let inside = settings::inside_project(path).ok_or_else(|| {
        let message = format!("`pattern_storage` is `{path}`, which leaves the project");
        wrong("outside-project", message, "give a path below the project's root")
    })?;
    let folded = Utf8PathBuf::from(inside.to_lowercase());
    let stores = Format::ALL.iter().flat_map(|format| project.layout.paths(*format));
    let mut taken = stores.chain([layout::STATE, layout::CLAUDE, layout::AGENTS]);
    if folded.extension() != Some("md") || taken.any(|path| folded.starts_with(path.to_lowercase()))
    {
        let message = format!("`pattern_storage` is `{path}`, which is for other content");
        return Err(wrong("bad-setting", message, "give the patterns a `.md` file of their own"));
    }
    Ok(inside)
}

fn wrong(code: &'static str, message: String, help: &str) -> Diagnostic {
    Diagnostic::new(Severity::Error, code, message, help).at(PATH, 1)
}
