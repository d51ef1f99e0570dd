//! How entries are named.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use smol_str::SmolStr;
use unicode_normalization::UnicodeNormalization;

use crate::Kind;

/// The name of an entry: its own, or 8 hex digits that follow from its words.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(SmolStr);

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
        let mut source = String::with_capacity(16 + trigger.len() + text.len());
        source += kind.as_str();
        for part in [trigger, text] {
            source.push('\n');
            if is_collapsed_ascii(part) {
                source += part;
            } else {
                let lower = part.nfc().collect::<String>().to_lowercase();
                source += &lower.split_whitespace().collect::<Vec<_>>().join(" ");
            }
        }
        source.make_ascii_lowercase();
        let [a, b, c, d, ..] = <[u8; 32]>::from(Sha256::digest(source));
        // Formatting the number would take longer than hashing.
        let digits = [a, b, c, d].map(|byte| [byte >> 4, byte & 15].map(hex_digit));
        Self::named(str::from_utf8(digits.as_flattened()).unwrap_or_default())
    }

    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

fn hex_digit(value: u8) -> u8 {
    if value < 10 { b'0' + value } else { b'a' + value - 10 }
}

/// Whether the text needs only lower-casing, as most do.
fn is_collapsed_ascii(text: &str) -> bool {
    // With no early way out, these compile to vector code.
    let bytes = text.as_bytes();
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    bytes.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'))
        && !pairs.fold(false, |any, (a, b)| any | (*a == b' ') & (*b == b' '))
        && text.trim_ascii().len() == text.len()
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
