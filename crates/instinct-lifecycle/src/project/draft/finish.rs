//! Writes a draft's changes into its files, in memory.

use std::{borrow::Cow, sync::Arc};

use foldhash::{HashMap, HashSet};
use instinct_core::{Entry, Format};
use instinct_md::Document;

use super::{Draft, Slot};
use crate::{
    model::error::Error,
    project::{
        lesson::Lesson,
        plan::{Change, Plan},
    },
};

impl Draft<'_> {
    pub(crate) fn finish(mut self) -> Result<Plan, Error> {
        for Slot { sheet, item, entry, removed } in &self.slots {
            let revision = &mut self.sheets[*sheet].revision;
            match (*item, entry, removed) {
                (Some(item), _, true) => revision.get_or_insert_default().remove(item),
                (Some(item), Cow::Owned(entry), _) => {
                    revision.get_or_insert_default().update(item, entry.clone())
                }
                (None, entry, false) => revision.get_or_insert_default().add(Entry::clone(entry)),
                _ => {}
            }
        }
        let mut changes = Vec::new();
        let mut revised = HashMap::default();
        for (index, sheet) in self.sheets.iter().enumerate() {
            let before = &sheet.file.document;
            if sheet.deleted {
                before.obstacle().cloned().map_or(Ok(()), Err)?;
                let (place, before) = (sheet.file.place(), Some(before.clone()));
                changes.extend(sheet.existed.then_some(Change { place, before, after: None }));
                continue;
            }
            let written = sheet
                .text
                .clone()
                .map(|text| {
                    before.obstacle().cloned().map_or_else(|| Ok(before.with_text(text)), Err)
                })
                .transpose()?;
            let after = Arc::new(match (&sheet.revision, written) {
                (Some(revision), written) => written.as_ref().unwrap_or(before).revise(revision)?,
                (None, Some(written)) => written,
                (None, None) => continue,
            });
            if after.text() != before.text() || (sheet.text.is_some() && !sheet.existed) {
                revised.insert(index, after.clone());
                let goes = sheet.text.is_none()
                    && after.text().trim().is_empty()
                    && !(sheet.existed && is_list(before));
                changes.push(Change {
                    place: sheet.file.place(),
                    before: sheet.existed.then(|| before.clone()),
                    after: (!goes).then_some(after),
                });
            }
        }
        let lines: HashMap<_, _> =
            revised.iter().flat_map(|(sheet, document)| lines(*sheet, document)).collect();
        let mut listed = HashSet::default();
        let reported =
            self.reported.iter().filter(|key| self.is_live(**key) && listed.insert(**key));
        let entries = reported.map(|key| {
            let lesson = self.lesson(*key);
            let moved = lines.get(&wording(self.slots[*key].sheet, lesson.entry));
            self.view(Lesson { line: moved.copied().unwrap_or(lesson.line), ..lesson })
        });
        self.outcome.entries = entries.collect();
        let ledger =
            (self.ledger.len() != self.project.ledger.len()).then(|| self.ledger.into_owned());
        let basis = Some(self.project.ledger.extent());
        Ok(Plan {
            basis,
            doubts: self.doubts,
            ..Plan::new(changes, ledger, self.recorded, self.outcome)
        })
    }
}

/// A list outlives its last entry, with its mode and any link to it. A lesson's own file does not.
fn is_list(document: &Document) -> bool {
    let own_file = [Format::Frontmatter, Format::Solution, Format::Learning];
    !own_file.map(Into::into).contains(&document.dialect())
}

type Wording<'a> = (usize, &'a str, Option<&'a str>, Option<instinct_core::Day>);

fn wording(sheet: usize, entry: &Entry) -> Wording<'_> {
    (sheet, &entry.text, entry.trigger.as_deref(), entry.last)
}

fn lines(sheet: usize, document: &Document) -> impl Iterator<Item = (Wording<'_>, usize)> {
    document.items().iter().rev().map(move |item| (wording(sheet, &item.entry), item.line))
}
