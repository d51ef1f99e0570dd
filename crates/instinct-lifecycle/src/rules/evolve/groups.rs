//! Which instincts belong together, and what each group is called.

use std::{cmp::Reverse, collections::BTreeMap};

use foldhash::{HashMap, HashSet};
use instinct_core::{Category, Confidence, Id, Kind, Scope};
use instinct_md::internal::SkillName;
use instinct_text::Index;

use super::{MIN_CONFIDENCE, MIN_GROUP, subject};
use crate::{
    model::{code::Code, outcome::Notice},
    project::{draft::Draft, lesson::Lesson},
    rules::admit,
};

pub(super) struct Group {
    pub(super) name: SkillName,
    pub(super) category: Category,
    pub(super) subject: Option<String>,
    pub(super) confidence: Confidence,
    /// Strongest first.
    pub(super) keys: Vec<usize>,
}

impl Group {
    pub(super) fn title(&self) -> String {
        title(&self.category, self.subject.as_deref())
    }
}

fn title(category: &Category, subject: Option<&str>) -> String {
    subject.map_or_else(|| category.to_string(), |subject| format!("{category} ({subject})"))
}

/// Why strong instincts are in no group, each with the category concerned.
type LeftOut = Vec<(Category, Notice)>;

pub(super) fn find(draft: &Draft<'_>) -> (Vec<Group>, LeftOut) {
    let confidence = |lesson: &Lesson<'_>| lesson.entry.confidence(draft.as_of());
    let is_strong = |l: &Lesson<'_>| l.is(Kind::Instinct) && confidence(l) >= Some(MIN_CONFIDENCE);
    let mut left_out = LeftOut::new();
    let advice = draft.lessons().filter(|lesson| is_strong(lesson) || lesson.is(Kind::Rule));
    let mut categories: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for lesson in undisputed(advice.collect(), &mut left_out).into_iter().filter(is_strong) {
        match secret(draft, &lesson) {
            Some(notice) => left_out.push((category(&lesson), notice)),
            None => categories.entry(category(&lesson)).or_default().push(lesson),
        }
    }

    let mut groups = Vec::new();
    for (category, lessons) in categories.into_iter().filter(|(_, all)| all.len() >= MIN_GROUP) {
        let lessons = distinct(draft, lessons, &mut left_out);
        if lessons.len() < MIN_GROUP {
            continue;
        }
        for (subject, lessons) in subject::split(&category, lessons, &draft.project.layout.meaning)
        {
            // In a large store the first search was partial, and a group is searched more closely.
            let mut lessons = undisputed(lessons, &mut left_out);
            if lessons.len() < MIN_GROUP {
                let alone = |lesson| format!("Left out {lesson}: too few others share its subject");
                let notices =
                    lessons.iter().map(|lesson| Notice::new(Code::Ungrouped, alone(lesson)));
                left_out.extend(notices.map(|notice| (category.clone(), notice)));
                continue;
            }
            lessons.sort_by_key(|lesson| Reverse(confidence(lesson)));
            groups.push(Group {
                name: SkillName::new(&title(&category, subject.as_deref())),
                category: category.clone(),
                subject,
                confidence: Confidence::mean(lessons.iter().filter_map(confidence))
                    .unwrap_or(MIN_CONFIDENCE),
                keys: lessons.iter().map(|lesson| lesson.key).collect(),
            });
        }
    }
    tell_apart(&mut groups);
    (groups, left_out)
}

fn category(lesson: &Lesson<'_>) -> Category {
    lesson.entry.category.clone().unwrap_or_else(Category::general)
}

/// Lessons that say the same are one member, for which the strongest of them stands.
fn distinct<'a>(
    draft: &Draft<'_>,
    lessons: Vec<Lesson<'a>>,
    left_out: &mut LeftOut,
) -> Vec<Lesson<'a>> {
    let (mut index, mut kept) = (Index::default(), Vec::new());
    for mut lesson in lessons {
        let statement = lesson.statement();
        let Some(&at) = index.same(&statement).first() else {
            index.insert(kept.len(), statement);
            kept.push(lesson);
            continue;
        };
        if lesson.entry.confidence(draft.as_of()) > kept[at].entry.confidence(draft.as_of()) {
            std::mem::swap(&mut lesson, &mut kept[at]);
        }
        let sweep = draft.wording().pick("a sweep", "`instinct sweep`");
        let message = format!("Left out a copy of {}: {sweep} keeps one", kept[at]);
        left_out.push((category(&lesson), Notice::new(Code::Duplicate, message)));
    }
    kept
}

/// A conflict is the user's to settle, so both sides stay out, unless one outranks the other.
fn undisputed<'a>(mut lessons: Vec<Lesson<'a>>, left_out: &mut LeftOut) -> Vec<Lesson<'a>> {
    let rank = |lesson: &Lesson<'_>| (lesson.is(Kind::Rule), lesson.scope == Scope::Project);
    let mut disputed = HashSet::default();
    for (a, b) in Index::conflicts(lessons.iter().map(Lesson::statement).collect()) {
        for (lesson, other) in [(&lessons[a], &lessons[b]), (&lessons[b], &lessons[a])] {
            let yields = lesson.is(Kind::Instinct) && rank(lesson) <= rank(other);
            if yields && disputed.insert(lesson.key) {
                let kind = other.entry.kind();
                let message = format!("Left out {lesson}: it conflicts with the {kind} {other}");
                left_out.push((category(lesson), Notice::new(Code::Conflict, message)));
            }
        }
    }
    lessons.retain(|lesson| !disputed.contains(&lesson.key));
    lessons
}

/// A credential that someone wrote by hand must not spread to more files.
fn secret(draft: &Draft<'_>, Lesson { entry, .. }: &Lesson<'_>) -> Option<Notice> {
    let mut texts = [&entry.text].into_iter().chain(&entry.trigger).chain(&entry.reason);
    let error = texts.find_map(|text| admit::no_secret(draft, text).err())?;
    Some(Notice::new(Code::Secret, format!("Left out {}: {error}", entry.id())))
}

/// Groups that share a name each get a suffix made from their title, so that none takes another's
/// file for its own.
fn tell_apart(groups: &mut [Group]) {
    let mut uses: HashMap<SkillName, usize> = HashMap::default();
    for group in groups.iter() {
        *uses.entry(group.name.clone()).or_default() += 1;
    }
    let mut taken: HashSet<_> = uses.keys().cloned().collect();
    let mut attempts: HashMap<String, usize> = HashMap::default();
    for group in groups.iter_mut().filter(|group| uses[&group.name] > 1) {
        let (plain, title) = (group.name.clone(), group.title());
        let attempt = attempts.entry(title.clone()).or_default();
        while !taken.insert(group.name.clone()) {
            *attempt += 1;
            let digest = Id::derive(Kind::Doc, &attempt.to_string(), &title);
            group.name = plain.with_suffix(&digest.to_string());
        }
    }
}
