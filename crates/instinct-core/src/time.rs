//! Days and instants. The only module that knows chrono, so that it can be replaced.

use std::{fmt, str::FromStr};

use chrono::{DateTime, Datelike, Months, NaiveDate, NaiveDateTime, NaiveTime, Timelike};

use crate::{ParseError, date, error::serde_as_text};

/// A calendar day from the year 1000 to 9999, shown as `2026-06-12`.
///
/// ```
/// # use instinct_core::Day;
/// for text in ["2026/6/12", "12.06.2026", "June 12, 2026", "12 Jun 2026", "2026-06-12T09:30:00Z"] {
///     assert_eq!(text.parse::<Day>()?.to_string(), "2026-06-12");
/// }
/// assert!("03/04/2026".parse::<Day>().is_err(), "March or April?");
/// # Ok::<(), instinct_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day(NaiveDate);

impl Day {
    /// Returns `None` for a day that the calendar does not have.
    pub fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let year = i32::try_from(year).ok().filter(|year| (1000..=9999).contains(year))?;
        NaiveDate::from_ymd_opt(year, month, day).map(Self)
    }

    /// Whole days from `earlier` to this day; 0 if `earlier` is in fact later.
    pub fn days_since(self, earlier: Self) -> u32 {
        u32::try_from((self.0 - earlier.0).num_days()).unwrap_or(0)
    }

    /// Whether `months` calendar months have passed. Six months after 31 August is the last day
    /// of February.
    pub(crate) fn is_months_after(self, earlier: Self, months: u32) -> bool {
        earlier.0.checked_add_months(Months::new(months)).is_some_and(|due| self.0 >= due)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl FromStr for Day {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let fail = |problem| ParseError::new("date", text, problem, "write it as 2026-06-12");
        let (year, month, day) = date::read(text).map_err(fail)?;
        Self::new(year, month, day).ok_or_else(|| fail("is not a day of the calendar"))
    }
}

/// An instant, to the second, and the day that it is for the user.
///
/// It parses RFC 3339, a time with no zone (taken as UTC) or a bare day (its midnight), and shows
/// as UTC.
///
/// ```
/// # use instinct_core::Timestamp;
/// let evening: Timestamp = "2026-06-12T23:30:00-07:00".parse()?;
/// assert_eq!(evening.day().to_string(), "2026-06-12");
/// assert_eq!(evening.to_string(), "2026-06-13T06:30:00Z");
/// # Ok::<(), instinct_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp {
    utc: NaiveDateTime,
    day: Day,
}

impl Timestamp {
    /// From seconds since 1970 and the user's offset from UTC in seconds; `None` out of range.
    pub fn from_unix(seconds: i64, utc_offset: i32) -> Option<Self> {
        let local = DateTime::from_timestamp(seconds.checked_add(utc_offset.into())?, 0)?;
        let day = Day::new(local.year().try_into().ok()?, local.month(), local.day())?;
        Some(Self { utc: DateTime::from_timestamp(seconds, 0)?.naive_utc(), day })
    }

    /// Seconds since 1970.
    pub fn unix(self) -> i64 {
        self.utc.and_utc().timestamp()
    }

    /// The user's calendar day.
    pub fn day(self) -> Day {
        self.day
    }
}

impl From<Day> for Timestamp {
    fn from(day: Day) -> Self {
        Self { utc: day.0.and_time(NaiveTime::MIN), day }
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (day, time) = (Day(self.utc.date()), self.utc.time());
        write!(f, "{day}T{:02}:{:02}:{:02}Z", time.hour(), time.minute(), time.second())
    }
}

impl FromStr for Timestamp {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        if !text.contains(':') {
            return text.parse::<Day>().map(Self::from);
        }
        ["", "Z", ":00Z"]
            .iter()
            .find_map(|rest| DateTime::parse_from_rfc3339(&format!("{text}{rest}")).ok())
            .and_then(|time| Self::from_unix(time.timestamp(), time.offset().local_minus_utc()))
            .ok_or_else(|| {
                ParseError::new("time", text, "cannot be read", "write it as 2026-06-12T09:30:00Z")
            })
    }
}

serde_as_text!(Day, Timestamp);
