//! `.claude/instinct.yaml`, all of which is optional.

use std::collections::BTreeMap;

use instinct_core::{AsOf, Confidence, Day, Format, Kind};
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
    /// The characters that a context may take.
    #[serde(deserialize_with = "count")]
    pub(crate) budget: Option<usize>,
    decay: Option<Decay>,
    #[serde(flatten)]
    unknown: BTreeMap<String, IgnoredAny>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "`decay` is true, false, or a weekly loss such as 0.02")]
enum Decay {
    On(bool),
    PerWeek(Confidence),
}

/// A whole number, with or without quotes.
fn count<'de, D: Deserializer<'de>>(input: D) -> Result<Option<usize>, D::Error> {
    const EXPECTED: &str = "`budget` is a whole number, such as 2000";
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Spelling {
        Number(usize),
        Text(String),
    }
    let number = |spelling| match spelling {
        Spelling::Number(number) => Ok(number),
        Spelling::Text(text) => text.trim().parse().map_err(|_| D::Error::custom(EXPECTED)),
    };
    Option::deserialize(input).map_err(|_| D::Error::custom(EXPECTED))?.map(number).transpose()
}

impl Settings {
    /// # Errors
    /// If following the settings could put a lesson in the wrong place.
    pub(crate) fn parse(bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let mut settings: Self = instinct_md::internal::read_yaml(PATH, bytes)?;
        let wrong = |code, message: String, help: &str| {
            Err(Diagnostic::new(Severity::Error, code, message, help).at(PATH, 1))
        };
        if let Some(format) = settings.format.filter(|format| format.kind() != Kind::Instinct) {
            let message = format!("`format` is {format}, which holds no instincts");
            return wrong("bad-setting", message, "use pipe, coach or frontmatter");
        }
        for (store, path) in std::mem::take(&mut settings.paths) {
            let store = store.to_lowercase();
            if store != "archive" && !Format::ALL.iter().any(|format| format.as_str() == store) {
                let message = format!("`paths` names `{store}`, which is no store");
                return wrong("bad-setting", message, "use the name of a format, or `archive`");
            }
            let Some(inside) = inside_project(&path) else {
                let message = format!("the path `{path}` leaves the project");
                return wrong("outside-project", message, "give a path below the project's root");
            };
            settings.paths.insert(store, inside);
        }
        Ok(settings)
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.unknown.keys().map(|key| {
            let (message, help) =
                (format!("`{key}` is no setting"), "use format, paths, budget or decay");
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
    (!parts.is_empty()).then(|| parts.join("/"))
}
