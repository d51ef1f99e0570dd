//! Which global instincts a project does not see.

use foldhash::HashSet;
use instinct_core::{Kind, Scope};
use instinct_text::{Index, Verdict};

use super::{
    identity::Identity,
    lesson::{Lesson, field},
};

/// The keys of the global instincts that a project's own lesson hides, by having the same id or by
/// conflicting with them.
pub(crate) fn overruled<'a>(lessons: impl Iterator<Item = Lesson<'a>>) -> HashSet<usize> {
    let (global, own): (Vec<_>, Vec<_>) =
        lessons.filter(Lesson::is_advice).partition(|l| l.scope == Scope::Global);
    if global.is_empty() || own.is_empty() {
        return HashSet::default();
    }
    let ids: HashSet<_> =
        own.iter().filter_map(|lesson| lesson.entry.details().id.as_ref()).collect();
    let mut index = Index::default();
    for lesson in &global {
        index.insert(lesson.key, lesson.statement());
    }
    let opposed = own.iter().flat_map(|lesson| index.matches(&lesson.statement()));
    let opposed = opposed.filter(|(_, verdict)| *verdict == Verdict::Conflict).map(|(key, _)| key);
    global
        .iter()
        .filter(|lesson| ids.contains(&lesson.entry.id()))
        .map(|lesson| lesson.key)
        .chain(opposed)
        .collect()
}

/// Whether an instinct in a global folder says that it is another project's.
pub(crate) fn is_foreign(lesson: &Lesson<'_>, project: &Identity) -> bool {
    lesson.scope == Scope::Global
        && lesson.is(Kind::Instinct)
        && field(lesson.entry, "scope").is_some_and(|scope| scope.parse() == Ok(Scope::Project))
        && field(lesson.entry, "project_id")
            .is_some_and(|id| project.ids().iter().all(|ours| ours != id))
}
