//! Keeps what a person wrote after a value, as in `0.7 (tested)` and `4 times`, when it changes.

use std::str::FromStr;

use crate::inline;

/// The count `new`, with whatever follows the digits of `old`.
pub(crate) fn on_count(old: &str, new: &str) -> String {
    let remark = old.trim_start_matches(|c: char| c.is_ascii_digit());
    [new, if remark.len() < old.len() { remark } else { "" }].concat()
}

/// `new` with the parenthesis that ends `old`, if the two still read as a `T`.
pub(crate) fn on<T: FromStr>(old: &str, new: &str) -> String {
    let value = old.split_once('(').map_or(old, |(value, _)| inline::trim_end(value));
    let remarked = [new, &old[value.len()..]].concat();
    if remarked.parse::<T>().is_ok() { remarked } else { new.into() }
}
