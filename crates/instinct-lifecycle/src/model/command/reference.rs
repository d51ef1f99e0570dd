//! How a command points at a lesson or at files.

use instinct_core::{Format, Scope};
use serde::{Deserialize, Deserializer, Serialize};

/// Points at one entry by its id, its whole text, its `PATH:LINE`, a prefix of its id, or a piece
/// of its text, in that order and ignoring case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Ref {
    /// An id, or some of the lesson's words.
    #[serde(rename = "ref")]
    pub text: String,
    /// Looks only in this scope.
    pub scope: Option<Scope>,
    /// Looks only in this format.
    pub format: Option<Format>,
}

setters!(Ref {
    scope: Scope => Some,
    format: Format => Some,
});

impl From<String> for Ref {
    fn from(text: String) -> Self {
        Self { text, scope: None, format: None }
    }
}

impl From<&str> for Ref {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&instinct_core::Id> for Ref {
    fn from(id: &instinct_core::Id) -> Self {
        id.as_str().into()
    }
}

/// A flattened reference that may be left out. A plain `Option` would take a faulty one for none.
pub(super) fn optional<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Ref>, D::Error> {
    #[derive(Deserialize)]
    struct Parts {
        #[serde(rename = "ref")]
        text: Option<String>,
        scope: Option<Scope>,
        format: Option<Format>,
    }
    match Parts::deserialize(input)? {
        Parts { text: Some(text), scope, format } => Ok(Some(Ref { text, scope, format })),
        Parts { text: None, scope: None, format: None } => Ok(None),
        _ => {
            Err(serde::de::Error::custom("`scope` and `format` narrow a `ref`, and there is none"))
        }
    }
}

/// A flag that may be repeated is, in JSON, a string or a list of them.
pub(super) fn one_or_many<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a string or a list of strings")]
    enum Spelling {
        One(Option<String>),
        Many(Vec<String>),
    }
    Ok(match Spelling::deserialize(input)? {
        Spelling::One(one) => one.into_iter().collect(),
        Spelling::Many(many) => many,
    })
}
