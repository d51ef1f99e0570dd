//! Belief in exact hundredths.

use std::{fmt, str::FromStr};

use nom::{
    Parser,
    character::complete::{digit0, one_of},
    combinator::{all_consuming, opt},
    sequence::preceded,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::ParseError;

/// Belief in a lesson, in exact hundredths from 0 to 1.
///
/// It parses the ways people write it, never through a float. Finer values round half up.
///
/// ```
/// # use instinct_core::Confidence;
/// for text in ["0.7", ".7", "0,70", "70%", "0.695", "0.7 (tested)"] {
///     assert_eq!(text.parse::<Confidence>()?.hundredths(), 70);
/// }
/// assert!("85".parse::<Confidence>().is_err());
/// # Ok::<(), instinct_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Confidence(pub(crate) u8);

impl Confidence {
    /// No belief at all.
    pub const ZERO: Self = Self(0);
    /// 0.3: a first sighting, and the least that an agent may be told of.
    pub const TENTATIVE: Self = Self(30);
    /// 0.5: worth asking about.
    pub const MODERATE: Self = Self(50);
    /// 0.7: applied without asking.
    pub const STRONG: Self = Self(70);
    /// 0.8: what the user's own word is worth.
    pub const ENDORSED: Self = Self(80);
    /// 0.9: the most that evidence can give.
    pub const PROMOTABLE: Self = Self(90);

    /// Returns `None` above 100.
    pub const fn from_hundredths(n: u8) -> Option<Self> {
        if n <= 100 { Some(Self(n)) } else { None }
    }

    /// The value from 0 to 100.
    pub const fn hundredths(self) -> u8 {
        self.0
    }

    /// Takes away `hundredths`, stopping at 0.
    #[must_use]
    #[doc(hidden)]
    pub const fn less(self, hundredths: u8) -> Self {
        Self(self.0.saturating_sub(hundredths))
    }

    /// Adds `hundredths`, stopping at 1.
    pub(crate) fn more(self, hundredths: u8) -> Self {
        Self(self.0.saturating_add(hundredths).min(100))
    }

    /// The mean to two decimals, half rounding up; `None` of no values.
    pub fn mean(values: impl IntoIterator<Item = Self>) -> Option<Self> {
        Self::mean_in_steps(values, 1)
    }

    /// The mean to one decimal, half rounding up; `None` of no values.
    #[doc(hidden)]
    pub fn mean_in_tenths(values: impl IntoIterator<Item = Self>) -> Option<Self> {
        Self::mean_in_steps(values, 10)
    }

    fn mean_in_steps(values: impl IntoIterator<Item = Self>, step: u64) -> Option<Self> {
        let (sum, count) = values.into_iter().fold((0, 0), |(s, n), c| (s + u64::from(c.0), n + 1));
        let steps = (2 * sum + count * step).checked_div(2 * count * step)?;
        u8::try_from(steps * step).ok().map(Self)
    }
}

impl fmt::Display for Confidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = |place: u8| b'0' + self.0 / place % 10;
        let digits = [digit(100), b'.', digit(10), digit(1)];
        let digits = str::from_utf8(&digits).unwrap_or_default();
        f.pad(digits.strip_suffix('0').unwrap_or(digits))
    }
}

impl FromStr for Confidence {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let bare = without_remark(text.trim());
        let fail = |problem| {
            ParseError::new("confidence", bare, problem, "write a value from 0 to 1, such as 0.7")
        };
        let (number, places) = match bare.strip_suffix('%') {
            Some(percent) => (percent.trim_end(), 0),
            None => (bare, 2),
        };
        match scaled(number.as_bytes(), places) {
            Some(n) => u8::try_from(n)
                .ok()
                .and_then(Self::from_hundredths)
                .ok_or_else(|| fail("is above 1.0")),
            None if bare.eq_ignore_ascii_case("low") => Ok(Self::TENTATIVE),
            None if bare.eq_ignore_ascii_case("medium") => Ok(Self::MODERATE),
            None if bare.eq_ignore_ascii_case("high") => Ok(Self::ENDORSED),
            None => Err(fail("is not a number from 0 to 1")),
        }
    }
}

fn without_remark(text: &str) -> &str {
    if text.ends_with(')')
        && let Some((value, _)) = text.split_once('(')
    {
        return value.trim_end();
    }
    text
}

/// A decimal number times ten to the power of `places`, rounded half up.
fn scaled(number: &[u8], places: usize) -> Option<u32> {
    let decimal = (digit0::<_, ()>, opt(preceded(one_of(".,"), digit0)));
    let (_, (whole, fraction)) = all_consuming(decimal).parse(number).ok()?;
    let fraction = fraction.unwrap_or_default();
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let kept = whole.iter().chain(fraction.iter().chain(b"00").take(places));
    let value = kept.fold(0_u32, |n, d| n.saturating_mul(10).saturating_add(u32::from(d - b'0')));
    Some(value.saturating_add(u32::from(fraction.get(places).is_some_and(|d| *d >= b'5'))))
}

impl Serialize for Confidence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(f64::from(self.0) / 100.0)
    }
}

impl<'de> Deserialize<'de> for Confidence {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a confidence from 0 to 1")]
        enum Spelling {
            Number(f64),
            Text(String),
        }
        let text = match Spelling::deserialize(input)? {
            Spelling::Number(number) => number.to_string(),
            Spelling::Text(text) => text,
        };
        text.parse().map_err(ParseError::into_serde)
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for Confidence {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Confidence".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "number", "minimum": 0, "maximum": 1})
    }
}
