//! The ways that people write a date.

use nom::{
    IResult, Parser,
    bytes::complete::{take, take_till, take_while1},
    character::complete::char,
    combinator::eof,
    sequence::{preceded, terminated},
};

type Parsed<'a, T> = IResult<&'a str, T, ()>;
type YearMonthDay = (u32, u32, u32);

const UNREADABLE: &str = "cannot be read";
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// The numbers of a date, or what is wrong with it. They may not be a day of the calendar.
pub(crate) fn read(text: &str) -> Result<YearMonthDay, &'static str> {
    if let Ok((_, date)) = iso(text.as_bytes()) {
        return Ok(date);
    }
    let text = without_time(text);
    let (_, (a, b, c)) = three_words(text).map_err(|_| UNREADABLE)?;
    match (month_named(a), month_named(b)) {
        // 2026/6/12, 2026 Jun 12
        (None, month) if a.len() == 4 && number(a)? > 31 => {
            Ok((number(a)?, month.map_or_else(|| number(b), Ok)?, number(c)?))
        }
        _ if c.len() != 4 => Err("needs a year of four digits"),
        // June 12th, 2026
        (Some(month), _) => Ok((number(c)?, month, number(b)?)),
        // 12 Jun 2026
        (_, Some(month)) => Ok((number(c)?, month, number(a)?)),
        (None, None) => match (number(a)?, number(b)?) {
            // 12.06.2026, 13/06/2026
            (day, month) if text.contains('.') || day > 12 || day == month => {
                Ok((number(c)?, month, day))
            }
            // 06/13/2026
            (month, day @ 13..) => Ok((number(c)?, month, day)),
            _ => Err("is ambiguous: the day or the month could come first"),
        },
    }
}

/// `2026-06-12`: the form that we write, and so nearly every date that we read.
fn iso(input: &[u8]) -> IResult<&[u8], YearMonthDay, ()> {
    let digits = |count: usize| take(count).map_opt(decimal);
    (digits(4), char('-'), digits(2), char('-'), digits(2), eof)
        .map(|(year, _, month, _, day, _)| (year, month, day))
        .parse(input)
}

fn decimal(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0, |number, digit| Some(number * 10 + char::from(*digit).to_digit(10)?))
}

/// Three runs of letters or digits, with anything else around them.
fn three_words(input: &str) -> Parsed<'_, (&str, &str, &str)> {
    terminated((word, word, word), (gap, eof)).parse(input)
}

fn word(input: &str) -> Parsed<'_, &str> {
    preceded(gap, take_while1(char::is_alphanumeric)).parse(input)
}

fn gap(input: &str) -> Parsed<'_, &str> {
    take_till(char::is_alphanumeric)(input)
}

/// `12` or `12th`.
fn number(word: &str) -> Result<u32, &'static str> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end));
    digits.unwrap_or(word).parse().map_err(|_| UNREADABLE)
}

/// The month whose name starts with `word`, of three letters or more.
fn month_named(word: &str) -> Option<u32> {
    let word = word.to_ascii_lowercase();
    let is_named = |month: &str| word.len() >= 3 && month.starts_with(&word);
    (1..).zip(MONTHS).find(|(_, month)| is_named(month)).map(|(number, _)| number)
}

/// Cuts a time of day from the end. The day stays as its writer saw it, whatever the zone.
fn without_time(text: &str) -> &str {
    let Some((up_to_hour, _)) = text.split_once(':') else { return text };
    up_to_hour.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['T', 't', ' ', ','])
}
