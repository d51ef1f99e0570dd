//! How entries are named.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use crate::Kind;

/// The name of an entry: its own, or 8 hex digits that follow from its words.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(Box<str>);

impl Id {
    /// An id that an entry carries itself.
    pub fn named(name: &str) -> Self {
        Self(name.into())
    }

    /// The start of the SHA-256 of the three parts, each in NFC, lower-cased and with white space
    /// collapsed, joined by line feeds. Evidence therefore never changes an id.
    ///
    /// ```
    /// # use instinct_core::{Id, Kind};
    /// assert_eq!(
    ///     Id::derive(Kind::Rule, "", "Use  PNPM"),
    ///     Id::derive(Kind::Rule, "", "use pnpm"),
    /// );
    /// ```
    pub fn derive(kind: Kind, trigger: &str, text: &str) -> Self {
        let mut hash = Sha256::new_with_prefix(kind.as_str());
        for part in [trigger, text] {
            let lower = match part.is_ascii() {
                true => part.to_ascii_lowercase(),
                false => part.nfc().collect::<String>().to_lowercase(),
            };
            hash.update("\n");
            hash.update(lower.split_whitespace().collect::<Vec<_>>().join(" "));
        }
        let [a, b, c, d, ..] = <[u8; 32]>::from(hash.finalize());
        Self(format!("{:08x}", u32::from_be_bytes([a, b, c, d])).into())
    }

    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
