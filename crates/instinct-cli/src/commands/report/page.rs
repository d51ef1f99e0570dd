//! Saves the report as a web page.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::Path,
};

use instinct_lifecycle::Report;

use crate::{app::App, failure::Failure, render};

pub(super) fn deliver(
    app: &App,
    report: &Report,
    file: &Path,
    dry_run: bool,
) -> Result<(), Failure> {
    let project = app.store.root().file_name().unwrap_or("this project".as_ref());
    let page = render::page(report, &project.to_string_lossy());
    if file == Path::new("-") {
        if app.output.is_json() {
            let help = "give --html a file, or leave out --json";
            return Err(Failure::usage("the page and the JSON cannot both be printed", help));
        }
        return Ok(app.output.verbatim(&page)?);
    }
    if holds_something_else(file) {
        let message = format!("{} exists, and is not a web page", file.display());
        return Err(Failure::new("io", message, "name a new file, or one that ends in .html"));
    }
    write(file, &page, dry_run).map_err(|cause| {
        let message = format!("{} could not be written: {cause}", file.display());
        Failure::new("io", message, "give --html a file in a folder that you can write to")
    })?;
    Ok(app.output.answer(report, |_| render::page_saved(file, dry_run))?)
}

/// A dry run, too, fails where that can be told without writing.
fn write(file: &Path, page: &str, dry_run: bool) -> io::Result<()> {
    if file.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
    }
    if file.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir()) {
        return Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist"));
    }
    if dry_run { Ok(()) } else { fs::write(file, page) }
}

/// No `undo` brings back what a page replaces, so a slip such as `--html CLAUDE.md` is refused.
fn holds_something_else(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
    if !file.is_file() || ending == "html" || ending == "htm" {
        return false;
    }
    let expected = render::PAGE_START.as_bytes();
    let mut start = Vec::new();
    let read = File::open(file).and_then(|file| file.take(1024).read_to_end(&mut start));
    read.is_err() || !(start.is_empty() || start.starts_with(expected))
}
