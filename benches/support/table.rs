//! A Markdown table of ratios and their targets, printed a row at a time.

#![expect(clippy::print_stdout, reason = "the figures are the result")]

use std::time::Duration;

#[derive(Clone, Copy)]
pub(crate) enum Target {
    AtMost(f64),
    AtLeast(f64),
    Below(f64),
    /// The figure is given beside one that has a target.
    None,
}

pub(crate) fn header() {
    println!("| Work | Measured | Ratio | Target | Result |\n|---|---|--:|---|---|");
}

pub(crate) fn row(work: &str, measured: &str, ratio: f64, target: Target) {
    let (bound, limit, is_met) = match target {
        Target::AtMost(limit) => ("at most", limit, ratio <= limit),
        Target::AtLeast(limit) => ("at least", limit, ratio >= limit),
        Target::Below(limit) => ("below", limit, ratio < limit),
        Target::None => return println!("| {work} | {measured} | {ratio:.2} | | |"),
    };
    let result = if is_met { "met" } else { "missed" };
    println!("| {work} | {measured} | {ratio:.2} | {bound} {limit} | {result} |");
}

pub(crate) fn times(work: &str, time: Duration, base: Duration, target: Target) {
    row(work, &format!("{time:.2?} / {base:.2?}"), time.div_duration_f64(base), target);
}

pub(crate) fn memory(work: &str, bytes: Option<f64>, base: Option<f64>, target: Target) {
    const MIB: f64 = 1024.0 * 1024.0;
    let Some((bytes, base)) = bytes.zip(base) else {
        return println!("| {work} | needs GNU time | | | not measured |");
    };
    row(work, &format!("{:.1} MiB / {:.1} MiB", bytes / MIB, base / MIB), bytes / base, target);
}
