//! Asides: the text within an entry's lines that is no part of the entry, such as a comment or a
//! nested bullet.
//!
//! Only a format knows which text that is. So each version is revised to read as one and the same
//! entry, and what still differs merges by line.

use instinct_core::{Entry, spec::Categories};
use instinct_md::{Document, Revision};

use super::{entry::Fate, lines, pick, piece, words::Words};

/// The text of each entry that both sides touched, where one can be found that loses no aside.
/// Where none can, the entry's fate becomes a conflict. `None` if a version cannot be revised.
pub(super) fn merge(
    documents: &[Document; 3],
    identities: &[Vec<usize>; 3],
    versions: &[[Option<&Entry>; 3]],
    fates: &mut [Fate],
) -> Option<Vec<Option<String>>> {
    let texts = |side: usize, target: &dyn Fn(usize) -> Option<Entry>| {
        texts_as(&documents[side], &identities[side], fates.len(), target)
    };
    let written = [texts(0, &|_| None)?, texts(1, &|_| None)?, texts(2, &|_| None)?];
    let is_touched = |id: usize| {
        let [base, ours, theirs] = written.each_ref().map(|texts| &texts[id]);
        // Of two records in the archive, one stands for both.
        let is_record = versions[id].iter().flatten().any(|one| one.details().removal.is_some());
        pick(base, ours, theirs).is_none() && !is_record
    };
    let decided = |id: usize| if is_touched(id) { fates[id].entry().cloned() } else { None };
    let alike = [texts(0, &decided)?, texts(1, &decided)?, texts(2, &decided)?];
    // What a side would have if it had changed the entry alone. Where the base lacks the entry,
    // the other side stands in.
    let expected = |side: usize| {
        let own = |id: usize| if is_touched(id) { versions[id][side].cloned() } else { None };
        let from_base = texts(0, &own)?;
        let from_other =
            texts(3 - side, &|id| if versions[id][0].is_none() { own(id) } else { None })?;
        Some(Vec::from_iter(
            from_base.into_iter().zip(from_other).map(|(base, other)| base.or(other)),
        ))
    };
    let expected = [expected(1)?, expected(2)?];

    let mut merged = vec![None; fates.len()];
    for (id, fate) in fates.iter_mut().enumerate().filter(|(id, _)| is_touched(*id)) {
        let (base, base_alike) = (written[0][id].as_deref(), alike[0][id].as_deref());
        let [ours, theirs] = [1, 2].map(|side| {
            Some(Side {
                written: written[side][id].as_deref()?,
                alike: alike[side][id].as_deref()?,
                base: base.unwrap_or_default(),
                expected: expected[side - 1][id].as_deref()?,
            })
        });
        match (ours, theirs) {
            (Some(ours), Some(theirs)) => {
                merged[id] = join(base_alike, &ours, &theirs);
                if merged[id].is_none() {
                    let is_agreed = matches!(fate, Fate::Kept(_));
                    let shown = [ours, theirs].map(|side| {
                        let is_whole = is_agreed && side.survives(base_alike);
                        String::from(if is_whole { side.alike } else { side.written })
                    });
                    *fate = Fate::Clashing(fate.entry()?.clone(), shown);
                }
            }
            (Some(side), None) | (None, Some(side)) if side.has_added() => {
                let [_, ours, theirs] = versions[id];
                *fate = Fate::Disputed([ours.cloned(), theirs.cloned()]);
            }
            _ => {}
        }
    }
    Some(merged)
}

/// By identity, the text of each entry once it reads as its `target`, if it has one.
fn texts_as(
    document: &Document,
    identities: &[usize],
    count: usize,
    target: &dyn Fn(usize) -> Option<Entry>,
) -> Option<Vec<Option<String>>> {
    let mut revision = None::<Revision>;
    for (at, (item, id)) in document.items().iter().zip(identities).enumerate() {
        let Some(mut entry) = target(*id) else { continue };
        // Under headings, a new category would move it.
        if entry.format.spec().categories != Categories::InEntry {
            entry.category.clone_from(&item.entry.category);
        }
        if entry != item.entry {
            revision.get_or_insert_default().update(at, entry);
        }
    }
    let revised = revision.map(|revision| document.revise(&revision)).transpose().ok()?;
    let (revised, mut texts) = (revised.as_ref().unwrap_or(document), vec![None; count]);
    for (item, id) in revised.items().iter().zip(identities) {
        texts[*id] = Some(revised.text()[piece::filled(revised.text(), &item.span)].into());
    }
    Some(texts)
}

/// One side's text of an entry.
struct Side<'a> {
    written: &'a str,
    /// Once it reads as the merged entry.
    alike: &'a str,
    base: &'a str,
    /// What it would be if this side had added no aside.
    expected: &'a str,
}

impl Side<'_> {
    /// Each word that its changes to the entry do not account for: how often it was there, and is.
    fn additions(&self) -> Vec<(String, usize, usize)> {
        let [base, expected, written] = [self.base, self.expected, self.written].map(Words::of);
        let counts = written
            .iter()
            .map(|(word, is)| (word.into(), base.count(word).max(expected.count(word)), is));
        counts.filter(|(_, was, is)| is > was).collect()
    }

    /// A line of its own counts even if it reads as the end of a note.
    fn has_added(&self) -> bool {
        let height = |text: &str| text.split(['\n', '\r']).filter(|l| !l.trim().is_empty()).count();
        height(self.written) > height(self.base).max(height(self.expected))
            || !self.additions().is_empty()
    }

    /// Whether what it added is still there in `alike`, where a part may have been written anew.
    fn survives(&self, base_alike: Option<&str>) -> bool {
        let [base, alike] = [base_alike.unwrap_or_default(), self.alike].map(Words::of);
        let is_kept = |(word, was, is): &(String, usize, usize)| {
            alike.count(word) >= base.count(word).min(*was) + is - was
        };
        self.additions().iter().all(is_kept)
    }

    fn yields_to(&self, other: &Self) -> bool {
        !self.has_added() || Words::of(other.alike).includes(&Words::of(self.alike))
    }
}

fn join(base: Option<&str>, ours: &Side<'_>, theirs: &Side<'_>) -> Option<String> {
    if !ours.survives(base) || !theirs.survives(base) {
        return None;
    }
    match lines::merge_text([base.unwrap_or_default(), ours.alike, theirs.alike], None) {
        (text, 0) => Some(text),
        _ if theirs.yields_to(ours) => Some(ours.alike.into()),
        _ => ours.yields_to(theirs).then(|| theirs.alike.into()),
    }
}
