//! Turns changes to entries into edits, and makes sure that they read back.

use std::collections::BTreeMap;

use foldhash::HashMap;
use instinct_core::{Entry, Timestamp};

use crate::{
    Diagnostic, Document, Item,
    edit::{self, Edit},
    format::Lead,
    guard, scan,
    syntax::{Addition, Changes, ends_in_gap, stands_alone},
};

/// Changes to the entries of one [`Document`], which names each by its position in
/// [`Document::items`]. However many there are, they cost one pass over the file.
#[derive(Clone, Debug, Default)]
pub struct Revision {
    pub(crate) changed: BTreeMap<usize, Option<Entry>>,
    pub(crate) added: Vec<Entry>,
    mend: bool,
    sweep: Option<Timestamp>,
}

impl Revision {
    /// Makes an item read as `entry`. Where headings are categories, a new one moves it there.
    pub fn update(&mut self, item: usize, entry: Entry) {
        self.changed.insert(item, Some(entry));
    }

    /// Takes an item out.
    pub fn remove(&mut self, item: usize) {
        self.changed.insert(item, None);
    }

    /// Adds an entry where its format puts new ones. One from the archive gets its original text.
    pub fn add(&mut self, entry: Entry) {
        self.added.push(entry);
    }

    /// Also mends all that the format derives from its entries, such as the means in headings.
    #[doc(hidden)]
    pub fn mend(&mut self) {
        self.mend = true;
    }

    /// Mends, and does what only a sweep may: a coach file's sections are sorted, and its stamp
    /// is set to `now`.
    #[doc(hidden)]
    pub fn sweep(&mut self, now: Timestamp) {
        (self.mend, self.sweep) = (true, Some(now));
    }

    fn fitted(&self, document: &Document) -> Self {
        let mut fitted = self.clone();
        fitted.changed.retain(|item, _| *item < document.items().len());
        let entries = fitted.changed.values_mut().flatten().chain(&mut fitted.added);
        for entry in entries {
            document.dialect.fit(entry);
        }
        for (item, entry) in &mut fitted.changed {
            let item = &document.items()[*item];
            if let (Some(lead), Some(entry)) = (document.page.leads.get(&item.span.start), entry)
                && entry.category == item.entry.category
            {
                entry.text = lead.carry(&entry.text);
            }
        }
        fitted
    }
}

impl Document {
    /// The document after `revision`. No byte outside the changed spans differs.
    ///
    /// # Errors
    /// If the file has an [obstacle](Self::obstacle), or if the result would not hold exactly the
    /// entries that it should.
    pub fn revise(&self, revision: &Revision) -> Result<Self, Diagnostic> {
        if let Some(obstacle) = self.obstacle() {
            return Err(obstacle.clone());
        }
        let (text, revision) = (self.text(), revision.fitted(self));
        let revised = if text.is_empty() || text.ends_with(['\n', '\r']) {
            guard::edited(self, &revision, Self::edited)
        } else {
            // Formats may rely on a final line end, so add one and take it off again afterwards.
            let ended = self.with_text(format!("{text}{}", edit::line_end_near(text, text.len())));
            let edited = guard::edited(&ended, &revision, Self::edited);
            self.with_text(edited.text().trim_end_matches(['\n', '\r']).into())
        };
        revised.verify(self.items(), &revision)?;
        Ok(revised)
    }

    fn edited(&self, revision: &Revision) -> Self {
        let (syntax, page) = (self.dialect.syntax(), &self.page);
        let mut changes = Changes {
            entries: Vec::new(),
            mend: revision.mend,
            sweep: revision.sweep,
            before: page,
        };
        let mut edits = Vec::new();
        let mut additions = Vec::new();
        for (item, new) in
            revision.changed.iter().filter_map(|(i, new)| Some((page.items.get(*i)?, new)))
        {
            changes.entries.push((Some(&item.entry), new.as_ref()));
            match new {
                Some(new) => {
                    let raw = page.slice(item.span.clone());
                    let refiled = new.category.is_some() && new.category != item.entry.category;
                    let within = match page.leads.get(&item.span.start) {
                        Some(lead) => {
                            let old = below(lead, &item.entry);
                            // An entry that moves away takes the lead's words along.
                            let new = if refiled { new.clone() } else { below(lead, new) };
                            syntax.update(raw, &old, &new)
                        }
                        None => syntax.update(raw, &item.entry, new),
                    };
                    if refiled && syntax.files_under_headings() {
                        let text = edit::with_line_feeds(&edit::apply(raw, within));
                        additions.push(Addition { entry: new, text });
                        edits.push(Edit::delete(syntax.extent(page, item)));
                    } else {
                        edits.extend(within.into_iter().map(|edit| edit.shifted(item.span.start)));
                    }
                }
                None => edits.push(Edit::delete(syntax.extent(page, item))),
            }
        }
        for entry in &revision.added {
            let text = match &entry.details().removal {
                Some(removal) if stands_alone(syntax, entry, &removal.original) => {
                    format!("{}\n", removal.original.trim_end_matches('\n'))
                }
                _ => syntax.render(entry),
            };
            additions.push(Addition { entry, text });
            changes.entries.push((None, Some(entry)));
        }
        if !additions.is_empty() {
            edits.extend(syntax.insert(page, &additions));
        }
        let mut edited = self.with_edits(edits);
        if revision.sweep.is_some() {
            let moves = syntax.sort(&edited.page);
            if !moves.is_empty() {
                edited = edited.with_edits(moves);
            }
        }
        let derived = syntax.derive(&edited.page, &changes);
        if derived.is_empty() { edited } else { edited.with_edits(derived) }
    }

    fn with_edits(&self, edits: Vec<Edit>) -> Self {
        let mut text = edit::apply(self.text(), edits);
        // A removal at the end should not leave the gap that stood above it.
        if !ends_in_gap(self.text()) && ends_in_gap(&text) {
            let last = text.trim_end_matches(['\n', '\r']).len();
            let line_end = scan::line_at(&text, last).map_or(0, |line| line.span.end);
            text.truncate(if last == 0 { 0 } else { line_end });
        }
        self.with_text(text)
    }

    /// The last guard against losing or forging an entry, whatever the text and the file.
    fn verify(&self, before: &[Item], revision: &Revision) -> Result<(), Diagnostic> {
        if let Some(obstacle) = self.obstacle() {
            return Err(obstacle.clone());
        }
        let kept =
            before.iter().enumerate().filter_map(|(i, item)| match revision.changed.get(&i) {
                Some(new) => new.as_ref(),
                None => Some(&item.entry),
            });
        let expected = kept.chain(&revision.added).map(|entry| (entry, 1));
        let has_guards = self.dialect.syntax().has_guards();
        let mut balance: HashMap<_, i64> = HashMap::default();
        for (entry, count) in expected.chain(self.items().iter().map(|item| (&item.entry, -1))) {
            let guards = if has_guards { entry.details().guards.as_slice() } else { &[] };
            let rest = (&entry.trigger, &entry.details().resolution, guards);
            *balance.entry((entry.text.as_str(), rest)).or_default() += count;
        }
        match balance.into_iter().filter(|(_, count)| *count != 0).map(|((text, _), _)| text).min()
        {
            None => Ok(()),
            Some(text) => {
                let message = format!("\"{text:.60}\" would not read back as it was given");
                let help = "reword it, or tidy the lines around it in the file";
                Err(Diagnostic::error("unwritable", message, help).at(self.path(), 1))
            }
        }
    }
}

/// `entry` as it is written below `lead`.
fn below(lead: &Lead, entry: &Entry) -> Entry {
    let mut written = entry.clone();
    written.text = lead.strip(&entry.text).into();
    written
}
