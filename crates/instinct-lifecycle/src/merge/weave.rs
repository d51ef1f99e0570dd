//! Puts the pieces of three versions in one order.

use foldhash::{HashMap, HashSet};

use super::{
    align::{self, Run},
    pick,
    piece::{Piece, Slot},
};

/// A part of the merged file.
pub(super) enum Strand<'a> {
    Piece(Piece<'a>),
    /// Our lines and theirs.
    Conflict([String; 2]),
}

/// Every entry and listing of either side is there once, also one that the other side removed.
pub(super) fn weave<'a>(versions: [&[Piece<'a>]; 3]) -> Vec<Strand<'a>> {
    let slots = versions.map(|pieces| Vec::from_iter(pieces.iter().map(|piece| &piece.slot)));
    let anywhere = versions.map(slots_of);
    let mut strands = Vec::new();
    for run in align::runs(slots.each_ref().map(Vec::as_slice)) {
        match run {
            Run::Shared(places) => {
                let [base, ours, theirs] = [0, 1, 2].map(|n| &versions[n][places[n]]);
                strands.push(Strand::Piece(Piece {
                    gap: pick(base.gap, ours.gap, theirs.gap).unwrap_or(ours.gap),
                    text: pick(base.text, ours.text, theirs.text).unwrap_or(ours.text),
                    ..ours.clone()
                }));
            }
            Run::Changed(spans) => {
                let stretch = [0, 1, 2].map(|n| &versions[n][spans[n].clone()]);
                strands.extend(interleave(stretch, &anywhere));
            }
        }
    }
    let mut placed = HashSet::default();
    strands.retain(|strand| match strand {
        Strand::Piece(piece) if is_listed(piece) => placed.insert(piece.slot.clone()),
        _ => true,
    });
    let sides = versions[1].iter().chain(versions[2]);
    let unplaced = sides.filter(|piece| is_listed(piece) && placed.insert(piece.slot.clone()));
    strands.extend(unplaced.cloned().map(Strand::Piece));
    strands
}

/// Drops each heading whose entries are all removed, though each side may have kept some.
pub(super) fn without_emptied_sections(
    strands: Vec<Strand<'_>>,
    is_removed: impl Fn(usize) -> bool,
) -> Vec<Strand<'_>> {
    let level = |heading: &Piece<'_>| heading.text.bytes().take_while(|b| *b == b'#').count();
    let (mut kept, mut next_at, mut next_level) = (Vec::<Strand<'_>>::new(), None, 0);
    let (mut has_lost, mut has_content) = (false, false);
    for strand in strands.into_iter().rev() {
        match &strand {
            Strand::Piece(piece) if piece.is_heading() => {
                // The title stays, and so does a heading with others below it.
                let is_leaf = level(piece) >= next_level.max(2);
                let is_emptied = is_leaf && has_lost && !has_content;
                (has_lost, has_content) = (false, false);
                if is_emptied {
                    if let Some(Strand::Piece(next)) =
                        next_at.and_then(|at: usize| kept.get_mut(at))
                    {
                        next.gap = piece.gap;
                    }
                    continue;
                }
                (next_at, next_level) = (Some(kept.len()), level(piece));
            }
            Strand::Piece(Piece { slot: Slot::Entry(id), .. }) if is_removed(*id) => {
                has_lost = true
            }
            _ => has_content = true,
        }
        kept.push(strand);
    }
    kept.reverse();
    kept
}

fn is_listed(piece: &Piece<'_>) -> bool {
    !piece.is_prose && !piece.is_heading()
}

fn slots_of<'p, 'a>(pieces: &'p [Piece<'a>]) -> HashSet<&'p Slot<'a>> {
    pieces.iter().map(|piece| &piece.slot).collect()
}

/// One side leads, and what the other added joins it at the end of the same section.
fn interleave<'a>(
    stretch: [&[Piece<'a>]; 3],
    anywhere: &[HashSet<&Slot<'a>>; 3],
) -> Vec<Strand<'a>> {
    let prose = stretch.map(|pieces| Vec::from_iter(pieces.iter().filter(|piece| piece.is_prose)));
    let [base, ours, theirs] =
        prose.each_ref().map(|all| Vec::from_iter(all.iter().map(|p| &p.slot)));
    let is_untouched = stretch[0].iter().map(|p| &p.slot).eq(stretch[1].iter().map(|p| &p.slot));
    let (lead, other) =
        if is_untouched || (ours == base && theirs != base) { (2, 1) } else { (1, 2) };
    let is_disputed = pick(&base, &ours, &theirs).is_none();
    let mut conflict = is_disputed.then(|| {
        Strand::Conflict([1, 2].map(|n| prose[n].iter().flat_map(|p| [p.gap, p.text]).collect()))
    });
    let here = stretch.map(slots_of);
    let was_dropped = |piece: &Piece<'a>, by: usize| {
        here[0].contains(&piece.slot) && !here[by].contains(&piece.slot)
    };
    let has_moved =
        |piece: &Piece<'a>, by: usize| was_dropped(piece, by) && anywhere[by].contains(&piece.slot);

    let mut sections = vec![Section::default()];
    let mut titled = HashMap::default();
    for piece in stretch[lead] {
        if is_disputed && piece.is_prose {
            if let Some(last) = sections.last_mut() {
                last.body.extend(conflict.take());
            }
        } else if piece.is_heading() {
            titled.insert(&piece.slot, sections.len());
            let is_wanted = piece.is_prose || !was_dropped(piece, other);
            sections.push(Section {
                heading: Some(piece.clone()),
                is_wanted,
                ..Section::default()
            });
        } else if (piece.is_prose || !has_moved(piece, other))
            && let Some(last) = sections.last_mut()
        {
            last.is_wanted |= !here[0].contains(&piece.slot);
            last.body.push(Strand::Piece(piece.clone()));
        }
    }
    let mut at = 0;
    for piece in stretch[other] {
        if piece.is_heading() && (!piece.is_prose || titled.contains_key(&piece.slot)) {
            at = *titled.entry(&piece.slot).or_insert_with(|| {
                let is_wanted = !here[0].contains(&piece.slot);
                sections.push(Section {
                    heading: Some(piece.clone()),
                    is_wanted,
                    ..Section::default()
                });
                sections.len() - 1
            });
        } else if is_listed(piece) && !here[lead].contains(&piece.slot) && !has_moved(piece, lead) {
            sections[at].is_wanted |= !here[0].contains(&piece.slot);
            sections[at].added.push(Strand::Piece(piece.clone()));
        }
    }
    sections.into_iter().flat_map(Section::strands).chain(conflict).collect()
}

#[derive(Default)]
struct Section<'a> {
    heading: Option<Piece<'a>>,
    /// A heading that one side dropped stays only for what the other added below it.
    is_wanted: bool,
    body: Vec<Strand<'a>>,
    added: Vec<Strand<'a>>,
}

impl<'a> Section<'a> {
    /// What was added goes above any footer.
    fn strands(mut self) -> impl Iterator<Item = Strand<'a>> {
        let last = self.body.iter().rposition(|s| matches!(s, Strand::Piece(p) if is_listed(p)));
        let at = last.map_or(self.body.len(), |last| last + 1);
        self.body.splice(at..at, self.added);
        let heading = if self.is_wanted { self.heading } else { None };
        heading.map(Strand::Piece).into_iter().chain(self.body)
    }
}
