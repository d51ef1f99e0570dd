//! Which files a snapshot needs.

use std::ops::BitOr;

use instinct_core::Kind;

/// A set of kinds of entry, joined with `|`. Loading fewer is faster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(u8);

impl Kinds {
    /// Hypotheses with evidence.
    pub const INSTINCTS: Self = Self(1);
    /// Permanent rules.
    pub const RULES: Self = Self(1 << 1);
    /// The learning log.
    pub const DISCOVERIES: Self = Self(1 << 2);
    /// Write-ups.
    pub const DOCS: Self = Self(1 << 3);
    /// What was removed.
    pub const ARCHIVE: Self = Self(1 << 4);
    /// Everything but the archive.
    pub const ALL: Self = Self(0b1111);

    pub(crate) fn contains(self, other: impl Into<Self>) -> bool {
        let other = other.into();
        self.0 & other.0 == other.0
    }
}

impl From<Kind> for Kinds {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Instinct => Self::INSTINCTS,
            Kind::Rule => Self::RULES,
            Kind::Discovery => Self::DISCOVERIES,
            _ => Self::DOCS,
        }
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
