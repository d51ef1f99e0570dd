//! Which advice is opposed. Reading every lesson's claims is the dearest part of a hook, so what
//! follows from the words alone is kept while they stay the same.

use std::hash::{BuildHasher, Hash, Hasher};

use instinct_text::{Index, Sketch, Statement, Verdict, parallel};

use crate::project::{Project, both_hold::Answers, files::Memo, lesson::Lesson};

pub(super) const LESSONS_FOR_A_THREAD: usize = 500;
/// Fewer lessons than this are read sooner than they are looked up.
const FEWEST_KEPT: usize = 32;

/// The copies, near copies and conflicts that nobody has answered. A stored lesson comes before
/// one that was found.
pub(crate) fn pairs(project: &Project) -> Vec<([Lesson<'_>; 2], Verdict)> {
    let advice: Vec<_> = all_advice(project).collect();
    let index = Index::from(statements(&advice));
    let answers = Answers::of(project);
    let mut pairs = Vec::new();
    for (a, b, verdict) in index.pairs() {
        let mut pair = [advice[a], advice[b]];
        if !answers.both_hold(pair) {
            pair.sort_by_key(Lesson::is_found);
            pairs.push((pair, verdict));
        }
    }
    pairs
}

/// The pairs that conflict, but for those of which the user has said that both hold.
pub(crate) fn all(project: &Project) -> Vec<[Lesson<'_>; 2]> {
    let advice = all_advice(project).collect::<Vec<_>>();
    let positions = kept(project, Memo::Conflicts, &advice, &|| {
        let pairs = Index::conflicts(statements(&advice));
        pairs.into_iter().flat_map(|(a, b)| [a as u32, b as u32]).collect()
    });
    let lesson = |position: u32| advice.get(position as usize).copied();
    let pairs = positions.as_chunks().0.iter().filter_map(|&[a, b]| Some([lesson(a)?, lesson(b)?]));
    let answers = Answers::of(project);
    pairs.filter(|pair| !answers.both_hold(*pair)).collect()
}

/// Every conflict that one of a few lessons has, in a store of any size.
pub(crate) fn of<'a>(project: &'a Project, lessons: &[Lesson<'a>]) -> Vec<[Lesson<'a>; 2]> {
    if !lessons.iter().any(Lesson::is_advice) {
        return Vec::new();
    }
    let advice: Vec<_> = all_advice(project).collect();
    among(lessons, &sketches(project), &|position| advice.get(position).copied())
}

/// The sketch of each piece of advice, in their order.
pub(super) fn sketches(project: &Project) -> Vec<u32> {
    let advice: Vec<_> = all_advice(project).collect();
    kept(project, Memo::Sketches, &advice, &|| {
        let mut sketches = Vec::new();
        for lesson in &advice {
            Sketch::write(&lesson.statement(), &mut sketches);
        }
        sketches
    })
}

/// As [`of`], given the [`sketches`] and a way to get the `advice` behind one of them.
pub(super) fn among<'a>(
    lessons: &[Lesson<'a>],
    sketches: &[u32],
    advice: &dyn Fn(usize) -> Option<Lesson<'a>>,
) -> Vec<[Lesson<'a>; 2]> {
    let ours: Vec<_> =
        lessons.iter().filter(|l| l.is_advice()).map(|l| (*l, l.statement())).collect();
    let suspects = Sketch::read(sketches)
        .enumerate()
        .filter(|(_, sketch)| ours.iter().any(|(_, own)| sketch.may_conflict_with(own)));
    let mut pairs = Vec::new();
    for other in suspects.filter_map(|(position, _)| advice(position)) {
        let statement = other.statement();
        let opposed =
            ours.iter().filter(|(_, own)| own.compare(&statement) == Some(Verdict::Conflict));
        pairs.extend(
            opposed.map(|(own, _)| if own.key < other.key { [*own, other] } else { [other, *own] }),
        );
    }
    pairs.sort_by_key(|[a, b]| (a.key, b.key));
    pairs.dedup_by_key(|[a, b]| (a.key, b.key));
    pairs
}

fn all_advice(project: &Project) -> impl Iterator<Item = Lesson<'_>> {
    project.lessons().filter(Lesson::is_advice)
}

fn statements(advice: &[Lesson<'_>]) -> Vec<Statement> {
    parallel::shares(advice, LESSONS_FOR_A_THREAD, |share| {
        share.iter().map(Lesson::statement).collect()
    })
}

/// What `work_out` gives, now or when the advice last had these words in this order.
fn kept(
    project: &Project,
    memo: Memo,
    advice: &[Lesson<'_>],
    work_out: &dyn Fn() -> Vec<u32>,
) -> Vec<u32> {
    if advice.len() < FEWEST_KEPT {
        return work_out();
    }
    let words = || {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        for lesson in advice {
            (&lesson.entry.text, &lesson.entry.trigger).hash(&mut hasher);
        }
        hasher.finish()
    };
    project.source.stored.memo(memo, &words, work_out)
}
