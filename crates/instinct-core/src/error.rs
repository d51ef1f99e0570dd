//! The error of every `FromStr` in the libraries.

/// A piece of text that does not spell the value it was read as.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct ParseError {
    problem: String,
    help: String,
}

impl ParseError {
    #[doc(hidden)]
    pub fn new(what: &str, found: &str, problem: &str, help: impl Into<String>) -> Self {
        let shown: String = found.chars().take(40).collect();
        Self { problem: format!("{what} `{shown}` {problem}"), help: help.into() }
    }

    /// What to write instead.
    pub fn help(&self) -> &str {
        &self.help
    }
}

/// Implements serde through `Display` and `FromStr`, so that there is one way in for each value.
macro_rules! serde_as_text {
    ($($ty:ty),+) => {$(
        impl serde::Serialize for $ty {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $ty {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let text = smol_str::SmolStr::deserialize(input)?;
                text.parse().map_err($crate::ParseError::into_serde)
            }
        }
    )+};
}
pub(crate) use serde_as_text;

impl ParseError {
    pub(crate) fn into_serde<E: serde::de::Error>(self) -> E {
        E::custom(format_args!("{self}: {}", self.help))
    }
}
