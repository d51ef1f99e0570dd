//! `.claude/instinct.yaml`, all of which is optional.

use std::{collections::BTreeMap, fmt};

use instinct_core::{AsOf, Confidence, Day, Format, Kind, Policy, PolicyError, Thresholds};
use instinct_md::{Diagnostic, Severity};
use serde::{
    Deserialize, Deserializer,
    de::{Error, IgnoredAny},
};

pub(crate) const PATH: &str = ".claude/instinct.yaml";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// The format of new instincts.
    #[serde(alias = "default_format")]
    pub(crate) format: Option<Format>,
    /// Where each store is, by format name or `archive`.
    paths: BTreeMap<String, String>,
    #[serde(deserialize_with = "or_default")]
    pub(crate) sources: Sources,
    /// The characters that a context may take.
    #[serde(deserialize_with = "budget")]
    pub(crate) budget: Option<usize>,
    /// Whether changes are written as files of their own.
    pub(crate) team: bool,
    decay: Option<Decay>,
    #[serde(alias = "worktrees", alias = "work-trees")]
    pub(crate) work_trees: Option<WorkTrees>,
    /// The `policy` section as it is written. `parse` checks it and turns it into `policy`.
    #[serde(rename = "policy")]
    thresholds: Option<Section>,
    #[serde(skip)]
    pub(crate) policy: Policy,
    #[serde(flatten)]
    unknown: BTreeMap<String, IgnoredAny>,
}

/// Whether a work tree shares rules, proposals and counts with the repository's others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum WorkTrees {
    Shared,
    Isolated,
}

/// Which files are read beside the stores, as globs from the project's root.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "`sources` holds `include` and `exclude`")]
pub(crate) struct Sources {
    #[serde(deserialize_with = "globs")]
    pub(crate) include: Vec<String>,
    #[serde(deserialize_with = "globs")]
    pub(crate) exclude: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`include` and `exclude` are lists of paths, such as [notes/*.md]")]
enum Globs {
    One(String),
    Many(Vec<String>),
}

fn or_default<'de, D: Deserializer<'de>>(input: D) -> Result<Sources, D::Error> {
    Ok(Option::deserialize(input)?.unwrap_or_default())
}

fn globs<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    let globs = match Option::deserialize(input)? {
        None => Vec::new(),
        Some(Globs::One(glob)) => vec![glob],
        Some(Globs::Many(globs)) => globs,
    };
    let plain = |glob: &String| {
        glob.trim().replace('\\', "/").trim_start_matches("./").trim_end_matches('/').to_owned()
    };
    Ok(globs.iter().map(plain).collect())
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "`decay` is true, false, or a weekly loss such as 0.02")]
enum Decay {
    On(bool),
    PerWeek(Confidence),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "`policy` holds indented lines such as `stale_after_sessions: 20`")]
enum Section {
    Keys(BTreeMap<String, Option<Value>>),
}

/// Any YAML value. It displays as its text, so a number reads the same with or without quotes.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
enum Value {
    Whole(u64),
    Number(f64),
    Flag(bool),
    Text(String),
    Nested(IgnoredAny),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(number) => number.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => text.trim().fmt(f),
            Self::Nested(_) => "a list or a mapping".fmt(f),
        }
    }
}

fn budget<'de, D: Deserializer<'de>>(input: D) -> Result<Option<usize>, D::Error> {
    let Some(value) = Option::<Value>::deserialize(input)? else { return Ok(None) };
    match value.to_string().parse() {
        Ok(budget) => Ok(Some(budget)),
        Err(_) => Err(D::Error::custom("`budget` is a whole number, such as 2000")),
    }
}

impl Settings {
    /// # Errors
    /// If following the settings could put a lesson in the wrong place, or promote or archive it at
    /// the wrong time.
    pub(crate) fn parse(text: &str) -> Result<Self, Diagnostic> {
        let mut settings: Self = instinct_md::internal::read_yaml(PATH, text.into())?;
        let wrong = |code, key: &str, message: String, help: &str| {
            Diagnostic::new(Severity::Error, code, message, help).at(PATH, line_of(key, text))
        };
        if let Some(format) = settings.format
            && format.kind() != Kind::Instinct
        {
            let message = format!("`format` is {format}, which holds no instincts");
            return Err(wrong("bad-setting", "format", message, "use pipe, coach or frontmatter"));
        }
        for (store, path) in std::mem::take(&mut settings.paths) {
            let store = store.to_lowercase();
            if store != "archive" && !Format::ALL.iter().any(|format| format.as_str() == store) {
                let message = format!("`paths` names `{store}`, which is no store");
                let help = "use the name of a format, or `archive`";
                return Err(wrong("bad-setting", &store, message, help));
            }
            let Some(inside) = inside_project(&path) else {
                let message = format!("the path `{path}` leaves the project");
                let help = "give a path below the project's root";
                return Err(wrong("outside-project", &store, message, help));
            };
            settings.paths.insert(store, inside);
        }
        for glob in &mut settings.sources.include {
            let Some(inside) = inside_project(glob) else {
                let message = format!("the source `{glob}` is not inside the project");
                let help = "give a path below the project's root";
                return Err(wrong("outside-project", "include", message, help));
            };
            *glob = inside;
        }
        if let Some(section) = settings.thresholds.take() {
            settings.policy = section.into_policy().map_err(|error| {
                wrong("bad-setting", error.key(), error.to_string(), error.help())
            })?;
        }
        Ok(settings)
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.unknown.keys().map(|key| {
            let help = if Thresholds::KEYS.contains(&normalize(key).as_str()) {
                "indent it below a `policy:` line"
            } else {
                "use format, paths, sources, budget, decay, team, work_trees or policy"
            };
            let message = format!("`{key}` is no setting");
            Diagnostic::new(Severity::Warning, "unknown-setting", message, help).at(PATH, 1)
        })
    }

    pub(crate) fn path(&self, store: &str) -> Option<&str> {
        self.paths.get(store).map(String::as_str)
    }

    pub(crate) fn as_of(&self, today: Day) -> AsOf {
        match self.decay {
            None | Some(Decay::On(true)) => today.into(),
            Some(Decay::On(false)) => AsOf::with_decay(today, Confidence::ZERO),
            Some(Decay::PerWeek(loss)) => AsOf::with_decay(today, loss),
        }
    }
}

impl Section {
    /// A key with no value keeps its default.
    fn into_policy(self) -> Result<Policy, PolicyError> {
        let Self::Keys(keys) = self;
        let mut thresholds = Thresholds::default();
        let mut seen = Vec::new();
        for (key, value) in keys {
            let key = normalize(&key);
            if seen.contains(&key) {
                return Err(PolicyError::repeated(&key));
            }
            thresholds.set(&key, &value.map(|value| value.to_string()).unwrap_or_default())?;
            seen.push(key);
        }
        Policy::new(thresholds)
    }
}

/// Keys ignore case, and may have hyphens for underscores.
fn normalize(key: &str) -> String {
    key.to_lowercase().replace('-', "_")
}

/// The first line that sets `key`, else the file's first. The YAML parser keeps no positions.
fn line_of(key: &str, text: &str) -> usize {
    let sets_key = |line: &str| {
        let setting = line.split('#').next().unwrap_or_default();
        let mut names = setting.split([',', '{']).filter_map(|pair| pair.split_once(':'));
        names.any(|(name, _)| normalize(name.trim().trim_matches(['"', '\''])) == key)
    };
    text.replace("\r\n", "\n").split(['\n', '\r']).position(sets_key).map_or(1, |index| index + 1)
}

/// `path` with `/` and no `.` or `..`; `None` if it is not below the root, or is git's own.
pub(crate) fn inside_project(path: &str) -> Option<String> {
    if path.starts_with(['/', '\\', '~']) || path.get(1..2) == Some(":") {
        return None;
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ if part.eq_ignore_ascii_case(".git") => return None,
            _ => parts.push(part),
        }
    }
    if parts.is_empty() { None } else { Some(parts.join("/")) }
}
