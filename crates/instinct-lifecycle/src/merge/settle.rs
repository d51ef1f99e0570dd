//! Writes out the woven file, revises it until each entry reads as decided, and adds the markers.

use foldhash::{HashMap, HashSet};
use instinct_core::Entry;
use instinct_md::{Document, Item, Revision};

use super::{
    aside,
    entry::{self, Fate},
    lines::{self, Markers},
    pairing, pick,
    piece::{self, Cut, Piece, Slot},
    weave::{self, Strand},
};

/// The text and its number of conflicts; `None` unless it holds exactly the entries that it should,
/// and all new prose.
pub(super) fn merge(documents: &[Document; 3], markers: Markers) -> Option<(String, usize)> {
    let identities = pairing::identities(documents);
    let count = identities.iter().flatten().max().map_or(0, |last| last + 1);
    let mut versions = vec![[None; 3]; count];
    for (side, document) in documents.iter().enumerate() {
        for (item, id) in document.items().iter().zip(&identities[side]) {
            versions[*id][side] = Some(&item.entry);
        }
    }
    let mut fates: Vec<_> = versions.iter().copied().map(entry::decide).collect();
    let joined = aside::merge(documents, &identities, &versions, &mut fates)?;
    let cuts = [0, 1, 2].map(|n| piece::cut(&documents[n], &identities[n]));
    let draft = Draft::write(documents, &cuts, &identities, &fates, &joined, markers)?;
    let woven = documents[1].with_text(draft.text.clone());
    let mut revised = revise(&woven, &draft.order, &versions, &fates)?;
    // An index is rebuilt only where it is the merge that put it out of date.
    let is_stale = |document: &Document| document.audit().is_some();
    if is_stale(&revised) && !documents[1..].iter().any(is_stale) {
        let mut mend = Revision::default();
        mend.mend();
        revised = revised.revise(&mend).ok()?;
    }
    let disputes: Vec<_> = draft.order.iter().map(|id| &fates[*id]).collect();
    let (text, conflicts) = mark(&revised, &disputes, markers)?;
    let text = draft.fill(&text)?;
    has_new_prose(&text, &cuts).then(|| (text, conflicts + draft.conflicts.len()))
}

/// Whether `text` has each line that a side added between entries. Woven in below one, such a line
/// may read as a part of it, and go when that part is revised.
fn has_new_prose(text: &str, [base, ours, theirs]: &[Cut<'_>; 3]) -> bool {
    let lines: HashSet<_> = text.split(['\n', '\r']).map(str::trim_end).collect();
    let known: HashSet<_> = base.0.iter().map(|piece| &piece.slot).collect();
    let new = ours.0.iter().chain(&theirs.0).filter(|piece| !known.contains(&piece.slot));
    // The mean in a heading may have been refreshed.
    let has_mean = |piece: &Piece<'_>| piece.is_heading() && piece.text.trim_end().ends_with(']');
    let mut prose = new.filter(|piece| piece.is_prose && !has_mean(piece));
    prose.all(|piece| lines.contains(piece.text.trim_end()))
}

/// The woven file. One with conflict markers cannot be revised, so comments hold their places.
struct Draft {
    text: String,
    /// The identities of its entries.
    order: Vec<usize>,
    conflicts: Vec<String>,
}

const PLACEHOLDER: &str = "<!-- instinct merge conflict -->";

impl Draft {
    fn write(
        documents: &[Document; 3],
        cuts: &[Cut<'_>; 3],
        identities: &[Vec<usize>; 3],
        fates: &[Fate],
        joined: &[Option<String>],
        markers: Markers,
    ) -> Option<Self> {
        let pieces = cuts.each_ref().map(|(pieces, _)| pieces.as_slice());
        let texts = pieces.map(|all| HashMap::from_iter(all.iter().map(|p| (&p.slot, p.text))));
        let their_entries: HashMap<_, _> =
            identities[2].iter().zip(documents[2].items().iter().map(|item| &item.entry)).collect();
        let mut draft = Self { text: String::new(), order: Vec::new(), conflicts: Vec::new() };
        let openers: HashSet<_> = pieces.into_iter().flat_map(openers).collect();
        let mut is_below_entry = false;
        let mut strands = weave::weave(pieces);
        if piece::shows_means(documents[1].dialect()) {
            let is_removed = |id: usize| matches!(fates.get(id), Some(Fate::Removed));
            strands = weave::without_emptied_sections(strands, is_removed);
        }
        for strand in strands {
            let piece = match strand {
                Strand::Piece(piece) => piece,
                Strand::Conflict([ours, theirs]) => {
                    draft.hold(markers.around(&ours, &theirs), markers);
                    continue;
                }
            };
            let found @ [base, ours, theirs] =
                texts.each_ref().map(|t| t.get(&piece.slot).copied());
            let picked = pick(base, ours, theirs);
            let text = match &piece.slot {
                Slot::Entry(id) => {
                    let Some(wanted) = fates.get(*id)?.entry() else { continue };
                    draft.order.push(*id);
                    match joined.get(*id)?.as_deref().or(picked.flatten()) {
                        Some(text) => text.into(),
                        _ if their_entries.get(id) == Some(&wanted) => theirs?.into(),
                        _ => ours.or(theirs)?.into(),
                    }
                }
                Slot::Stamp => picked.unwrap_or(ours.max(theirs)).unwrap_or_default().into(),
                Slot::Listing(_) => match (picked, ours.and(theirs)) {
                    (Some(Some(text)), _) => text.into(),
                    (Some(None), _) | (None, None) => continue,
                    (None, Some(_)) => {
                        match lines::merge_text(found.map(Option::unwrap_or_default), Some(markers))
                        {
                            (text, 0) => text,
                            _ => {
                                draft.text += piece.gap;
                                draft.hold(markers.around(ours?, theirs?), markers);
                                continue;
                            }
                        }
                    }
                },
                Slot::Heading(_) | Slot::Line(_) => String::from(piece.text),
            };
            let is_block = !piece.is_prose && text.starts_with('#') && !piece.is_heading();
            let is_crowded =
                !draft.text.is_empty() && !draft.text.ends_with(&markers.end.repeat(2));
            // What opened a file or a section had no gap of its own, but needs one below an entry.
            let needs_gap = (is_block || piece.is_heading())
                && is_below_entry
                && is_crowded
                && openers.contains(&piece.slot);
            is_below_entry = !piece.is_prose && !piece.is_heading();
            draft.text += if needs_gap && piece.gap.is_empty() { markers.end } else { piece.gap };
            draft.text += &text;
        }
        let [base, ours, theirs] = cuts.each_ref().map(|(_, tail)| *tail);
        draft.text += pick(base, ours, theirs).unwrap_or(ours);
        Some(draft)
    }

    fn hold(&mut self, conflict: String, markers: Markers) {
        self.text.extend([PLACEHOLDER, markers.end]);
        self.conflicts.push(conflict);
    }

    fn fill(&self, text: &str) -> Option<String> {
        let mut parts = text.split(PLACEHOLDER);
        let mut filled = String::from(parts.next()?);
        for conflict in &self.conflicts {
            filled.extend([conflict.trim_end_matches(['\n', '\r']), parts.next()?]);
        }
        parts.next().is_none().then_some(filled)
    }
}

/// The first piece, and each that stands right below a heading.
fn openers<'p, 'a>(pieces: &'p [Piece<'a>]) -> impl Iterator<Item = &'p Slot<'a>> {
    let below = pieces.windows(2).filter(|pair| pair[0].is_heading()).map(|pair| &pair[1]);
    pieces.first().into_iter().chain(below).map(|piece| &piece.slot)
}

fn revise(
    woven: &Document,
    order: &[usize],
    versions: &[[Option<&Entry>; 3]],
    fates: &[Fate],
) -> Option<Document> {
    if woven.items().len() != order.len() {
        return None;
    }
    let changed = versions.iter().filter(|[base, ours, theirs]| base != ours || base != theirs);
    let mut changed_categories: HashSet<_> =
        changed.flatten().flatten().map(|entry| &entry.category).collect();
    let has_means = piece::shows_means(woven.dialect());
    let mut revision = Revision::default();
    for (at, (item, id)) in woven.items().iter().zip(order).enumerate() {
        let wanted = fates[*id].entry()?;
        // Touching one entry of a section refreshes the mean in its heading.
        if item.entry != *wanted || (has_means && changed_categories.remove(&wanted.category)) {
            revision.update(at, wanted.clone());
        }
    }
    woven.revise(&revision).ok()
}

/// Puts markers around each disputed entry. `fates` are those of the document's entries.
fn mark(document: &Document, fates: &[&Fate], markers: Markers) -> Option<(String, usize)> {
    if !fates.iter().any(|fate| fate.is_conflict()) {
        return Some((document.text().into(), 0));
    }
    let names = fates.iter().filter_map(|fate| fate.entry()).map(pairing::name);
    let mut by_key: HashMap<_, _> = pairing::numbered(names).into_iter().zip(fates).collect();
    let keys = pairing::numbered(document.items().iter().map(|item| pairing::name(&item.entry)));
    let (mut disputes, mut revision) = (Vec::new(), Revision::default());
    for (at, key) in keys.iter().enumerate() {
        let fate = *by_key.remove(key)?;
        if let Fate::Disputed([_, Some(theirs)]) = fate {
            revision.update(at, theirs.clone());
        }
        if fate.is_conflict() {
            disputes.push((at, fate));
        }
    }
    let reworded = document.revise(&revision).ok()?;
    let (mut text, mut done) = (String::new(), 0);
    for (at, fate) in &disputes {
        let raw = |side: &Option<Entry>, document: &'_ Document| {
            let Item { span, .. } = document.items().get(*at)?;
            Some(if side.is_some() { document.text()[span.clone()].into() } else { String::new() })
        };
        let span = &document.items().get(*at)?.span;
        let ([ours, theirs], span) = match fate {
            Fate::Disputed([ours, theirs]) => {
                ([raw(ours, document)?, raw(theirs, &reworded)?], span.clone())
            }
            Fate::Clashing(_, texts) => (texts.clone(), piece::filled(document.text(), span)),
            Fate::Removed | Fate::Kept(_) => return None,
        };
        // A difference that the format cannot write back would be lost.
        if ours == theirs {
            return None;
        }
        text.extend([document.text().get(done..span.start)?, &markers.around(&ours, &theirs)]);
        done = span.end;
    }
    Some((text + &document.text()[done..], disputes.len()))
}
