//! What becomes of one entry.

use foldhash::{HashMap, HashSet};
use instinct_core::{Day, Entry, spec::Notes};

use super::{lines, pick};

pub(super) enum Fate {
    Removed,
    Kept(Entry),
    /// Each side's wording with the evidence of both, or `None` for a side that removed it.
    Disputed([Option<Entry>; 2]),
    /// The other text in its lines does not merge. These are our lines and theirs.
    Clashing(Entry, [String; 2]),
}

impl Fate {
    pub(super) fn is_conflict(&self) -> bool {
        matches!(self, Self::Disputed(_) | Self::Clashing(..))
    }

    /// What the file holds until the markers go in.
    pub(super) fn entry(&self) -> Option<&Entry> {
        match self {
            Self::Removed => None,
            Self::Kept(entry) | Self::Clashing(entry, _) => Some(entry),
            Self::Disputed([ours, theirs]) => ours.as_ref().or(theirs.as_ref()),
        }
    }
}

pub(super) fn decide([base, ours, theirs]: [Option<&Entry>; 3]) -> Fate {
    match (pick(base, ours, theirs), ours, theirs) {
        (Some(entry), ..) => entry.cloned().map_or(Fate::Removed, Fate::Kept),
        (None, Some(ours), Some(theirs)) => join(base, ours, theirs),
        _ if base
            .zip(ours.or(theirs))
            .is_some_and(|(was, is)| is_reworded(was, is) || is_extended(was, is)) =>
        {
            Fate::Disputed([ours.cloned(), theirs.cloned()])
        }
        _ => Fate::Removed,
    }
}

fn is_reworded(was: &Entry, is: &Entry) -> bool {
    let (old, new) = (was.details(), is.details());
    (&was.text, &was.trigger, &old.body, &old.resolution)
        != (&is.text, &is.trigger, &new.body, &new.resolution)
        || (was.reason != is.reason && !is_noted(was, is))
}

/// A note comes with an event. Without one, a person may have written it.
fn has_event(was: &Entry, is: &Entry) -> bool {
    (was.score, was.last) != (is.score, is.last)
}

/// A line of a list of evidence, which stands for an event even if that moved no number.
fn is_dated(note: &str) -> bool {
    note.split_once(':').is_some_and(|(day, _)| day.parse::<Day>().is_ok())
}

/// Whether a coach lesson's reason only gained the note of an event, which is a clause of its own.
fn is_noted(was: &Entry, is: &Entry) -> bool {
    const STOPS: [char; 5] = ['.', '!', '?', ';', '。'];
    let was_ended = was.reason.as_ref().is_some_and(|reason| reason.ends_with(STOPS));
    let is_clause = |added: &str| was_ended || added.starts_with(STOPS);
    was.format.spec().notes == Notes::InReason
        && has_event(was, is)
        && addition(&was.reason, &is.reason).is_some_and(is_clause)
}

/// Whether it gained something that is no evidence. Other tools keep theirs in numbers and dates.
fn is_extended(was: &Entry, is: &Entry) -> bool {
    fn gained<'a, T: Eq + std::hash::Hash>(
        old: &'a [T],
        new: &'a [T],
    ) -> impl Iterator<Item = &'a T> {
        let old = HashSet::from_iter(old);
        new.iter().filter(move |one| !old.contains(one))
    }
    let (old, new) = (was.details(), is.details());
    let is_text =
        |value: &str| value.contains(char::is_alphabetic) && value.parse::<Day>().is_err();
    (new.decision.is_some() && new.decision != old.decision)
        || gained(&old.guards, &new.guards).next().is_some()
        || gained(&old.files, &new.files).chain(gained(&old.tags, &new.tags)).next().is_some()
        || (!has_event(was, is) && gained(&old.notes, &new.notes).any(|note| !is_dated(note)))
        || gained(&old.fields, &new.fields).any(|(_, value)| is_text(value))
}

/// What was written after `was`.
fn addition<'a>(was: &Option<String>, is: &'a Option<String>) -> Option<&'a str> {
    is.as_deref()?.strip_prefix(was.as_deref()?.trim_end_matches('.'))
}

fn join(base: Option<&Entry>, ours: &Entry, theirs: &Entry) -> Fate {
    if ours.details().removal.is_some() {
        // Both archived it, and the later record knows more.
        let removal =
            |entry: &&Entry| entry.details().removal.clone().map(|r| (r.day, r.original, r.reason));
        return Fate::Kept(std::cmp::max_by_key(ours, theirs, removal).clone());
    }
    let blank = Entry::new(ours.format, "");
    let mut join = Join {
        versions: [base.unwrap_or(&blank), ours, theirs],
        sides: [ours.clone(), theirs.clone()],
    };
    join.wording(base.is_none());
    join.evidence();
    join.remarks();
    match join.sides {
        [ours, theirs] if ours == theirs => Fate::Kept(ours),
        sides => Fate::Disputed(sides.map(Some)),
    }
}

/// Two sides of an entry, merged field by field. What still differs at the end is a conflict.
struct Join<'a> {
    versions: [&'a Entry; 3],
    sides: [Entry; 2],
}

impl Join<'_> {
    /// Merges one part. `both` is asked only if the sides changed it differently.
    fn part<T: Clone + PartialEq>(
        &mut self,
        get: fn(&Entry) -> &T,
        set: fn(&mut Entry) -> &mut T,
        both: impl FnOnce([&T; 3]) -> Option<T>,
    ) {
        let versions @ [base, ours, theirs] = self.versions.map(get);
        if let Some(value) = pick(base, ours, theirs).cloned().or_else(|| both(versions)) {
            for side in &mut self.sides {
                *set(side) = value.clone();
            }
        }
    }

    fn wording(&mut self, is_new: bool) {
        let [_, ours, theirs] = self.versions;
        // Added on both sides with one derived id, they differ only in how they are spelled.
        let is_respelled = is_new && ours.details().id.is_none();
        let has_notes_in_reason = ours.format.spec().notes == Notes::InReason;
        self.part(
            |e| &e.text,
            |e| &mut e.text,
            |[base, ours, theirs]| {
                if is_respelled {
                    Some(ours.min(theirs).clone())
                } else {
                    by_line([base, ours, theirs].map(String::as_str))
                }
            },
        );
        self.part(
            |e| &e.trigger,
            |e| &mut e.trigger,
            |v| is_respelled.then(|| v[1].min(v[2]).clone()),
        );
        // A coach lesson's notes follow its reason.
        self.part(
            |e| &e.reason,
            |e| &mut e.reason,
            |v| if has_notes_in_reason { appended(v).map(Some) } else { None },
        );
        self.part(|e| &e.details().body, |e| &mut e.details_mut().body, prose);
        self.part(|e| &e.details().resolution, |e| &mut e.details_mut().resolution, prose);
        self.part(|e| &e.details().decision, |e| &mut e.details_mut().decision, |_| None);
        let name = |entry: &&Entry| entry.category.as_ref().map(|name| name.as_str().to_owned());
        let filed = &std::cmp::max_by_key(ours, theirs, name).category;
        self.part(|e| &e.category, |e| &mut e.category, |_| Some(filed.clone()));
    }

    fn evidence(&mut self) {
        let [base, ours, theirs] = self.versions;
        let is_same =
            ours.standing() == theirs.standing() && ours.details().notes == theirs.details().notes;
        match ours.standing().zip(theirs.standing()) {
            Some(_) if is_same => {}
            Some((ours, theirs)) => {
                if let Some(merged) = ours.merge(theirs, base.standing()) {
                    for side in &mut self.sides {
                        side.set_standing(merged);
                    }
                }
            }
            None => self.part(|e| &e.last, |e| &mut e.last, |v| Some(*v[1].max(v[2]))),
        }
        self.part(
            |e| &e.details().reinforced,
            |e| &mut e.details_mut().reinforced,
            |v| Some(*v[1].max(v[2])),
        );
        self.part(
            |e| &e.details().repeats,
            |e| &mut e.details_mut().repeats,
            |[base, ours, theirs]| Some(ours.saturating_add(*theirs).saturating_sub(*base)),
        );
    }

    fn remarks(&mut self) {
        let is_one_line = self.versions[1].format.spec().notes == Notes::OneField;
        self.part(
            |e| &e.details().notes,
            |e| &mut e.details_mut().notes,
            |notes| {
                if is_one_line {
                    Some(Vec::from_iter(clauses(notes.map(|notes| notes.join("; ")))))
                } else {
                    Some(union(notes.map(Vec::as_slice)))
                }
            },
        );
        self.part(
            |e| &e.details().source,
            |e| &mut e.details_mut().source,
            |sources| Some(clauses(sources.map(|source| source.clone().unwrap_or_default()))),
        );
        let list = |lists: [&Vec<String>; 3]| Some(union(lists.map(Vec::as_slice)));
        self.part(|e| &e.details().files, |e| &mut e.details_mut().files, list);
        self.part(|e| &e.details().tags, |e| &mut e.details_mut().tags, list);
        self.part(
            |e| &e.details().guards,
            |e| &mut e.details_mut().guards,
            |lists| Some(union(lists.map(Vec::as_slice))),
        );
        self.part(
            |e| &e.details().fields,
            |e| &mut e.details_mut().fields,
            |lists| {
                let merged = union(lists.map(Vec::as_slice));
                let mut values = HashMap::default();
                let agree =
                    merged.iter().all(|(key, value)| *values.entry(key).or_insert(value) == value);
                agree.then(|| merged.clone())
            },
        );
    }
}

fn appended([base, ours, theirs]: [&Option<String>; 3]) -> Option<String> {
    let (first, second) = (ours.min(theirs), ours.max(theirs));
    addition(base, first)?;
    Some(format!("{}{}", first.as_deref()?.trim_end_matches('.'), addition(base, second)?))
}

fn by_line(texts: [&str; 3]) -> Option<String> {
    let ended = texts.map(|text| format!("{text}\n"));
    let (text, conflicts) = lines::merge_text(ended.each_ref().map(String::as_str), None);
    (conflicts == 0).then(|| text.trim_end_matches('\n').into())
}

fn prose(texts: [&Option<String>; 3]) -> Option<Option<String>> {
    by_line(texts.map(|text| text.as_deref().unwrap_or_default())).map(Some)
}

/// Merges lists that are written on one line.
fn clauses(texts: [String; 3]) -> Option<String> {
    let lists = texts.each_ref().map(|text| Vec::from_iter(text.split_terminator("; ")));
    Some(union(lists.each_ref().map(Vec::as_slice)).join("; ")).filter(|text| !text.is_empty())
}

/// What both kept, and what either added.
fn union<T: Clone + Eq + std::hash::Hash>(lists @ [_, ours, theirs]: [&[T]; 3]) -> Vec<T> {
    let [in_base, in_ours, in_theirs] = lists.map(HashSet::from_iter);
    let kept = ours.iter().filter(|one| in_theirs.contains(one) || !in_base.contains(one));
    let added = theirs.iter().filter(|one| !in_ours.contains(one) && !in_base.contains(one));
    kept.chain(added).cloned().collect()
}
