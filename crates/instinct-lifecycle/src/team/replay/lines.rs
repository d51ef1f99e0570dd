//! Applies the steps that are about the lines of docs, notes and files of rules.

use std::sync::Arc;

use instinct_core::Format;
use instinct_md::{Dialect, Document};

use super::{Replayed, is_log};
use crate::{
    model::{error::Error, kinds::Kinds},
    project::{Project, draft::blocks, layout::Place, plan::Change},
    team::{
        admit::Allowed,
        change::{ChangeFile, Step},
        lessons, patch,
    },
};

impl Replayed {
    pub(super) fn lines(&mut self, step: &Step, change: &ChangeFile) -> Result<(), Error> {
        let allowed = Allowed::new(&self.project);
        let refuse = |why: &str| Error::refused("changed", why, "make the change again");
        let named = step.file().unwrap_or_default();
        let mut before = self.project.source.read(named, Dialect::Prose);
        let mut path = before.as_ref().map_or(named, Document::path).to_owned();
        if let Some(obstacle) = before.as_ref().and_then(Document::obstacle) {
            return Err(obstacle.clone().into());
        }
        if !allowed.permits_lines(step, &path) {
            return Err(refuse("a link leads to a file that a change may not write"));
        }
        let text = match (step, before.as_ref().map(Document::text)) {
            (Step::Create { lines, .. }, None) => Some(patch::joined(lines, "\n")),
            (Step::Create { lines, .. }, Some(text)) if patch::lines(text) == *lines => {
                return Ok(());
            }
            (Step::Create { lines, .. }, Some(_)) if allowed.is_doc(&path) => {
                (path, before) = (lessons::beside(&path, change), None);
                if self.project.source.read(&path, Dialect::Prose).is_some() {
                    return Err(refuse("its name is taken"));
                }
                Some(patch::joined(lines, "\n"))
            }
            (Step::Create { lines, .. }, Some(text)) => Some(patch::continued(text, lines)),
            (Step::Patch { hunks, .. }, Some(text)) => {
                Some(patch::apply(text, hunks).ok_or_else(|| refuse("the lines have changed"))?)
            }
            (Step::Delete { digest, .. }, Some(text)) if patch::digest(text) == *digest => None,
            (Step::Delete { .. }, Some(_)) => return Err(refuse("the file has changed")),
            (Step::Delete { .. }, None) => return Ok(()),
            _ => return Err(refuse("the file is gone")),
        };
        let after = text.map(|text| match &before {
            Some(before) => before.with_text(text),
            None => Document::parse(Dialect::Prose, &path, text.into()),
        });
        let is_doc = allowed.is_doc(&path);
        if !self.allow_block {
            refuse_blocks(&self.project, &path, [before.as_ref(), after.as_ref()])?;
        }
        let is_read = || self.project.documents().any(|file| file.path() == path);
        self.is_stale |= match (is_doc, is_log(&path)) {
            (true, _) => self.project.kinds.contains(Kinds::DOCS),
            (_, true) => is_read(),
            _ => self.project.kinds.contains(Kinds::RULES),
        };
        self.project.source.set(path.clone(), after.map(Arc::new));
        self.places.insert(path.clone(), Place::project(path, Dialect::Prose));
        Ok(())
    }
}

/// Lines may hold rules, whichever way their file is read.
fn refuse_blocks(
    project: &Project,
    path: &str,
    files: [Option<&Document>; 2],
) -> Result<(), Error> {
    if !files.iter().flatten().any(|file| file.text().contains("<!--")) {
        return Ok(());
    }
    let read_as = |dialect: Dialect| {
        let parse = |file: &Document| Arc::new(Document::parse(dialect, path, file.to_bytes()));
        let [before, after] = files.map(|file| file.map(parse));
        Change { place: Place::project(path, dialect), before, after }
    };
    let readings = [Format::Memory.into(), Format::Outline.into(), Dialect::Instructions];
    blocks::refuse_changes(&readings.map(read_as), project.layout.wording)
}
