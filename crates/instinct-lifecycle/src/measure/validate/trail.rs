//! The record of every attempt, as tab-separated values.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
};

use camino::Utf8Path;
use instinct_core::{Confidence, Timestamp};

use super::verdict::{Mishap, Verdict};
use crate::measure::redacted_line;

const HEADER: &str =
    "iteration\tcommit\tmetric\tdelta\tstatus\tdescription\ttimestamp\tevaluator_output\n";
/// How many characters a cell keeps, from the end, where the verdict is.
const CELL: usize = 1000;

/// One run of the evaluator, or of a step that did not get that far.
pub(super) struct Attempt {
    /// "step" or "evaluator".
    pub(super) program: &'static str,
    pub(super) commit: Option<String>,
    pub(super) result: Result<Verdict, Mishap>,
    pub(super) output: String,
}

impl Attempt {
    pub(super) fn account(&self) -> String {
        match self.result {
            Ok(Verdict { pass: true, score }) => format!("passed with {}", score.hundredths()),
            Ok(Verdict { score, .. }) => format!("failed with {}", score.hundredths()),
            Err(mishap) => format!("the {} {mishap}", self.program),
        }
    }

    /// Its row. The delta is from the score `before`.
    pub(super) fn row(
        &self,
        round: u32,
        before: Option<Confidence>,
        lesson: &str,
        now: Timestamp,
    ) -> String {
        let points = |score: Confidence| i16::from(score.hundredths());
        let metric = self.result.ok().map(|verdict| points(verdict.score));
        let delta = metric.map(|metric| before.map_or(0, |before| metric - points(before)));
        let [metric, delta] = [metric, delta].map(|n| n.map(|n| n.to_string()).unwrap_or_default());
        let status = match self.result {
            Ok(Verdict { pass: true, .. }) => "keep",
            Ok(_) | Err(Mishap::TouchedProtected) => "discard",
            Err(_) => "crash",
        };
        let commit = self.commit.as_deref().unwrap_or_default();
        let description = cell(&format!("{lesson}: {}", self.account()));
        let output = cell(&self.output);
        format!("{round}\t{commit}\t{metric}\t{delta}\t{status}\t{description}\t{now}\t{output}\n")
    }
}

/// Adds a row, after the header if the file is new.
pub(super) fn append(trail: &Utf8Path, row: &str) -> io::Result<()> {
    trail.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut file = File::options().read(true).append(true).create(true).open(trail)?;
    file.lock()?;
    let mut lead = HEADER;
    if file.metadata()?.len() > 0 {
        let mut last = [0];
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
        lead = if last == *b"\n" { "" } else { "\n" };
    }
    file.write_all(format!("{lead}{row}").as_bytes())
}

fn cell(text: &str) -> String {
    let text = redacted_line(text);
    let start = text.char_indices().nth_back(CELL - 1).map_or(0, |(start, _)| start);
    let text = instinct_md::printable(text[start..].trim_start());
    // A spreadsheet takes these for a formula, or for a quotation that swallows the next rows.
    let guard = if text.starts_with(['=', '+', '-', '@', '"']) { "'" } else { "" };
    format!("{guard}{text}")
}
