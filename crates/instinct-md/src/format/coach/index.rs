//! Keeps the index right with the least change: a line that finds its lesson is never touched.

use std::{collections::BTreeMap, ptr};

use foldhash::{HashMap, HashSet};
use instinct_core::{Category, Entry};

use super::{
    listing::{Listing, Pointer, Target},
    lookup::{self, Found},
    phrase,
};
use crate::{
    Diagnostic,
    edit::{Edit, span_of},
    page::Page,
    scan::{self, Kind},
    section::List,
    syntax::{self, Changes},
};

const MAX_TAG: usize = 16;

/// What to do with one line of the index.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    /// It finds this target.
    Keep(usize),
    /// It found this target before the revision, and needs new words to do so again.
    Reword(usize),
    /// Its lesson is now this target, in another section, whose tag it takes.
    Refile(usize),
    /// It was wrong before the revision, so only a rebuild may touch it.
    Leave,
    /// It sums up a section, in someone's own words.
    Summary,
    Drop,
}

/// The warning for an index that a rebuild would change.
pub(super) fn staleness(page: &Page) -> Option<Diagnostic> {
    if page.items.is_empty() {
        return None;
    }
    let listing = Listing::new(page);
    let (heading, _) = listing.index?;
    let found = lookup::resolve(&listing);
    let lines = listing.pointers.iter().zip(first_actions(&listing, &found));
    let astray: Vec<_> = lines.filter(|(_, action)| *action == Action::Leave).collect();
    let listed: HashSet<_> = found.iter().flatten().map(|found| found.target).collect();
    let unlisted: Vec<_> = lessons(&listing).filter(|target| !listed.contains(target)).collect();
    let missing = phrase::choose(&unlisted, &listing.targets).len();
    let faults = [
        (astray.len(), "line finds no lesson, or several", "lines find no lesson, or several"),
        (missing, "lesson has no line", "lessons have no line"),
    ];
    let faults: Vec<_> = faults
        .into_iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(count, one, more)| format!("{count} {}", if count == 1 { one } else { more }))
        .collect();
    if faults.is_empty() {
        return None;
    }
    let line = astray.first().map_or(heading, |(pointer, _)| pointer.line);
    let message = format!("the index is out of date: {}", faults.join("; "));
    let problem =
        Diagnostic::warning("stale-index", message, "bring it into line with the entries");
    Some(problem.at(&page.path, line))
}

/// What to do with each line if no lesson has changed.
fn first_actions(listing: &Listing<'_>, found: &[Option<Found>]) -> Vec<Action> {
    let action = |(found, is_summary): (&Option<Found>, bool)| match found {
        Some(found) => Action::Keep(found.target),
        None if is_summary => Action::Summary,
        None => Action::Leave,
    };
    found.iter().zip(listing.summaries()).map(action).collect()
}

fn lessons(listing: &Listing<'_>) -> impl Iterator<Item = usize> {
    (0..listing.targets.len()).filter(|target| listing.targets[*target].entry.is_some())
}

type Wording<'a> = (&'a str, Option<&'a str>, Option<&'a str>);

fn wording(entry: &Entry) -> Wording<'_> {
    (&entry.text, entry.trigger.as_deref(), entry.reason.as_deref())
}

fn wording_of<'a>(target: &'a Target<'_>) -> Wording<'a> {
    target.entry.map_or((&target.words, None, None), wording)
}

/// Whether only the evidence changed, which the index does not show.
fn keeps_words(change: &(Option<&Entry>, Option<&Entry>)) -> bool {
    let (Some(was), Some(is)) = change else { return false };
    (wording(was), &was.category, &was.details().decision)
        == (wording(is), &is.category, &is.details().decision)
}

pub(super) fn update(page: &Page, changes: &Changes<'_>) -> Vec<Edit> {
    let reworded = !changes.entries.iter().all(keeps_words);
    if !reworded && !changes.mend {
        return Vec::new();
    }
    let listing = Listing::new(page);
    let found = lookup::resolve(&listing);
    let targets = listing.targets.iter().enumerate().rev();
    let places: HashMap<_, _> = targets.map(|(at, target)| (wording_of(target), at)).collect();
    let mut actions = first_actions(&listing, &found);
    let mut former_tags = Tags::default();
    if reworded {
        former_tags = follow(changes, &listing, &found, &places, &mut actions);
    }
    let wanted: Vec<_> = if changes.mend {
        lessons(&listing).collect()
    } else {
        let added = changes.entries.iter().filter(|(was, _)| was.is_none());
        added.filter_map(|(_, is)| places.get(&wording((*is)?)).copied()).collect()
    };
    edits(page, &listing, &actions, wanted, &former_tags, changes.mend)
}

/// The tag that each section uses.
type Tags = HashMap<Category, String>;

/// Sets each line's action from what became of the lesson that it found before the revision. Returns
/// the earlier tags, so that a section keeps its tag even if all its lines are replaced.
fn follow(
    changes: &Changes<'_>,
    listing: &Listing<'_>,
    found: &[Option<Found>],
    places: &HashMap<Wording<'_>, usize>,
    actions: &mut [Action],
) -> Tags {
    let mut tags = Tags::default();
    let before = Listing::new(changes.before);
    let owners =
        before.pointers.iter().map(|pointer| pointer.content).zip(lookup::resolve(&before));
    let owners: HashMap<_, _> = owners.collect();
    // Keyed by address, because two equal lessons may be changed in different ways.
    let changed =
        changes.entries.iter().filter_map(|(was, is)| Some((ptr::from_ref((*was)?), *is)));
    let changed: HashMap<_, _> = changed.collect();
    for ((pointer, found), action) in listing.pointers.iter().zip(found).zip(actions) {
        let Some(Some(owner)) = owners.get(pointer.content) else { continue };
        let was = &before.targets[owner.target];
        tags.extend(category(was).cloned().zip(pointer.tag.map(String::from)));
        let now = match was.entry.and_then(|entry| changed.get(&ptr::from_ref(entry))) {
            Some(is) => is.map(wording),
            None => Some(wording_of(was)),
        };
        let Some(&successor) = now.and_then(|wording| places.get(&wording)) else {
            *action = Action::Drop;
            continue;
        };
        let stayed = category(was) == category(&listing.targets[successor]);
        let holds = found.is_some_and(|f| f.target == successor && (f.literal || !owner.literal));
        *action = if !stayed {
            Action::Refile(successor)
        } else if holds {
            Action::Keep(successor)
        } else {
            Action::Reword(successor)
        };
    }
    tags
}

fn category<'a>(target: &Target<'a>) -> Option<&'a Category> {
    target.entry?.category.as_ref()
}

/// Carries out `actions`, and gives a line to each `wanted` target that is left without one.
fn edits(
    page: &Page,
    listing: &Listing<'_>,
    actions: &[Action],
    mut wanted: Vec<usize>,
    former_tags: &Tags,
    rebuild: bool,
) -> Vec<Edit> {
    let lines = || listing.pointers.iter().zip(actions);
    let section = |target: usize| category(&listing.targets[target]);
    let mut listed = HashSet::default();
    let mut last_of_section = HashMap::default();
    for (pointer, action) in lines() {
        match *action {
            Action::Keep(target) => {
                listed.insert(target);
                last_of_section.insert(section(target), pointer);
            }
            Action::Reword(target) => {
                wanted.push(target);
                last_of_section.entry(section(target)).or_insert(pointer);
            }
            Action::Refile(target) => wanted.push(target),
            Action::Leave | Action::Summary | Action::Drop => {}
        }
    }
    // A line that finds no lesson still shows its section's tag and place.
    for (pointer, section) in listing.pointers.iter().zip(listing.tagged_sections()) {
        if section.is_some() {
            last_of_section.entry(section).or_insert(pointer);
        }
    }
    wanted.retain(|target| !listed.contains(target));
    wanted.sort_unstable();
    wanted.dedup();
    let phrases = phrase::choose(&wanted, &listing.targets);
    let content = |target: usize| {
        let known = last_of_section.get(&section(target)).and_then(|pointer| pointer.tag);
        let known = known.or_else(|| former_tags.get(section(target)?).map(String::as_str));
        let tag = known.map_or_else(|| new_tag(section(target)), Into::into);
        Some(format!("[{tag}] {}", phrases.get(&target)?))
    };
    let mut edits = Vec::new();
    let mut gone = Vec::new();
    for (pointer, action) in lines() {
        match *action {
            Action::Reword(target) if listed.insert(target) => match content(target) {
                Some(new) => edits.push(Edit::replace(span_of(&page.text, pointer.content), new)),
                None if rebuild => gone.push(pointer),
                None => {}
            },
            Action::Keep(_) | Action::Summary => {}
            Action::Leave if !rebuild => {}
            Action::Leave | Action::Reword(_) | Action::Refile(_) | Action::Drop => {
                gone.push(pointer)
            }
        }
    }
    let mut groups: BTreeMap<_, (_, Vec<_>)> = BTreeMap::new();
    for target in wanted.into_iter().filter(|target| !listed.contains(target)) {
        let above = last_of_section.get(&section(target)).copied().or(listing.pointers.last());
        if let Some(content) = content(target) {
            let group = groups.entry(above.map(|above| above.line)).or_insert((above, Vec::new()));
            group.1.push(format!("- {content}\n"));
        }
    }
    for Pointer { span, line, .. } in gone {
        let is_replaced = groups.contains_key(&Some(*line));
        let span =
            if is_replaced { span.clone() } else { syntax::with_gap(&page.text, span.clone()) };
        edits.push(Edit::delete(span));
    }
    edits.extend(groups.into_values().map(|(above, lines)| insert(page, listing, above, &lines)));
    edits
}

/// Puts new lines below the line `above`, or starts the list, and the index if need be.
fn insert(
    page: &Page,
    listing: &Listing<'_>,
    above: Option<&Pointer<'_>>,
    lines: &[String],
) -> Edit {
    let lines: Vec<_> = lines.iter().map(String::as_str).collect();
    let list =
        above.map_or(List::for_file(page), |above| List::like(page.slice(above.span.clone())));
    let list = list.render(&lines);
    match (above, listing.index) {
        (Some(above), _) => {
            let next = scan::line_at(&page.text, above.span.end).map(|l| scan::opening(l.content));
            let gap = if matches!(next, Some(Kind::Text(_))) { "\n" } else { "" };
            Edit::insert(above.span.end, list + gap)
        }
        (None, Some((_, end))) => syntax::insert_block(page, end, &list),
        // Above lessons that have no heading of their own, the index would become their section.
        (None, None) => {
            let at = listing.first_section.unwrap_or(page.open_text().len());
            syntax::insert_block(page, at, &format!("## Index\n\n{list}"))
        }
    }
}

/// The first word of a section's name.
fn new_tag(section: Option<&Category>) -> String {
    let mut words = section.map_or("", Category::as_str).split(|c: char| !c.is_alphanumeric());
    let word = words.find(|word| word.starts_with(char::is_alphabetic));
    word.unwrap_or("General").chars().take(MAX_TAG).collect()
}
