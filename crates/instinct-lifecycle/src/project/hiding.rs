//! Which global instincts a project does not see.

use foldhash::HashSet;
use instinct_core::{Kind, Scope};
use instinct_text::{Index, Verdict};

use super::{
    Project,
    both_hold::Answers,
    identity::Identity,
    lesson::{Lesson, field},
};

/// The keys of the global instincts that a project's own lesson hides, by having the same id or by
/// conflicting with them, unless both hold. A conflict is only suspected, so it hides no rule.
pub(crate) fn overruled(project: &Project) -> HashSet<usize> {
    let (global, own): (Vec<_>, Vec<_>) =
        project.lessons().filter(Lesson::is_advice).partition(|l| l.scope == Scope::Global);
    if global.is_empty() || own.is_empty() {
        return HashSet::default();
    }
    let ids: HashSet<_> =
        own.iter().filter_map(|lesson| lesson.entry.details().id.as_ref()).collect();
    let mut index = Index::default();
    for (position, lesson) in global.iter().enumerate().filter(|(_, l)| l.is(Kind::Instinct)) {
        index.insert(position, lesson.statement());
    }
    let answers = Answers::of(project);
    let mut opposed = Vec::new();
    for lesson in &own {
        for (position, verdict) in index.matches(&lesson.statement()) {
            if verdict == Verdict::Conflict && !answers.both_hold([*lesson, global[position]]) {
                opposed.push(global[position].key);
            }
        }
    }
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
