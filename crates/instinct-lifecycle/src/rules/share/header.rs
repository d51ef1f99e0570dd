//! The lines above an export's instincts, which say where they come from.

use instinct_core::Day;
use instinct_md::{Document, internal::one_line};

const TITLE: &str = "# Exported Instincts";
/// How far down a header may reach, in lines.
const HEAD: usize = 12;
/// What comes before the project's name: in our header, then in those of other tools.
const LABELS: [&str; 6] = [
    "exported from",
    "exported instincts from",
    "instincts exported from",
    "source project:",
    "project:",
    "source:",
];

pub(super) fn write(project: &str, day: Day) -> String {
    format!("{TITLE}\n\n> Exported from {} on {day}\n", plain(project))
}

/// Whether a file's title calls it an export of instincts.
#[cfg(feature = "store")]
pub(crate) fn is_export(file: &Document) -> bool {
    let title = lines(file).next().filter(|line| line.starts_with('#')).unwrap_or_default();
    let title = title.trim_start_matches(['#', ' ']).to_lowercase();
    ["exported instincts", "instincts export", "instinct export"]
        .iter()
        .any(|known| title.starts_with(known))
}

/// The project that a file's instincts come from: the one that it names, else the one that it lies
/// in. Failing both, the file's own name stands for it.
pub(super) fn project(file: &Document) -> String {
    let first = file.items().first().map_or(0, |item| item.span.start);
    let above = file.text().get(..first).unwrap_or_default().split(['\n', '\r']);
    let stated = above.filter(|line| !line.trim().is_empty()).take(HEAD).find_map(named_in);
    let keyed = || {
        let fields = &file.items().first()?.entry.details().fields;
        fields.iter().find(|(key, _)| key == "project_name").map(|(_, name)| plain(name))
    };
    let mut parts = file.path().rsplit(['/', '\\']);
    let name = parts.next().unwrap_or_default();
    let folder = parts.skip_while(|part| *part != ".claude").nth(1);
    let folder = folder.filter(|folder| !matches!(*folder, "" | "." | ".."));
    let known = stated.or_else(keyed).filter(|name| !name.is_empty());
    known.unwrap_or_else(|| plain(folder.unwrap_or(name)))
}

#[cfg(feature = "store")]
fn lines(file: &Document) -> impl Iterator<Item = &str> {
    file.text().split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

fn named_in(line: &str) -> Option<String> {
    let line = one_line(&line.replace("**", ""));
    let line = line.trim_start_matches(['#', '>', ' ']);
    let rest = LABELS.iter().find_map(|label| {
        let (start, rest) = line.split_at_checked(label.len())?;
        start.eq_ignore_ascii_case(label).then_some(rest)
    })?;
    let dated = rest.rsplit_once(" on ").filter(|(_, day)| day.parse::<Day>().is_ok());
    let name = dated.map_or(rest, |(name, _)| name).split(" | ").next()?;
    Some(plain(name.trim_start_matches(':'))).filter(|name| !name.is_empty())
}

/// A name that reads back as it was written, in a header and in a list of sources.
fn plain(name: &str) -> String {
    one_line(&format!("{name:.100}").replace([';', '|', '<', '>', '`', '"', '*', '\\'], " "))
}
