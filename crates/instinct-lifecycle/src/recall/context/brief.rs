//! Fits whole entries into a budget: reasons go first, then the entries that are worth the least.

use std::{cell::OnceCell, cmp::Reverse};

use instinct_core::Confidence;
use instinct_md::{internal::one_line, visible};

use super::{found, phrases, salience::Points};
use crate::project::{Project, grounds::Grounds, lesson::Lesson};

/// In the order in which they are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Rules,
    #[cfg(feature = "learn")]
    Unconfirmed,
    Follow,
    Ask,
    Found,
    WriteUps,
    Check,
    Conflicts,
    Attention,
}

impl Section {
    /// The higher the number, the sooner it is cut. Conflicts rank high: they replace advice.
    pub(super) fn precedence(self) -> u8 {
        match self {
            Self::Rules => 0,
            Self::Conflicts => 1,
            #[cfg(feature = "learn")]
            Self::Unconfirmed => 2,
            Self::Follow => 3,
            Self::Ask => 4,
            Self::WriteUps => 5,
            Self::Check => 6,
            Self::Attention => 7,
            Self::Found => 8,
        }
    }

    fn heading(self) -> &'static str {
        match self {
            Self::Rules => "\n## Rules\n",
            #[cfg(feature = "learn")]
            Self::Unconfirmed => {
                "\n## The user's words, unconfirmed (record those that should last)\n"
            }
            Self::Follow => {
                "\n## Instincts to follow (the user expects to hear of each on its first use)\n"
            }
            Self::Ask => "\n## Instincts to ask the user about first\n",
            Self::Found => "\n## From lesson, memory and instruction files\n",
            Self::WriteUps => "\n## Discoveries and docs\n",
            Self::Check => "\n## Unproven guesses, to check and not to follow\n",
            Self::Conflicts => "\n## Conflicts, for the user to settle\n",
            Self::Attention => "\n## Needs attention\n",
        }
    }
}

/// Decides what is cut first, the least first. The fields are compared in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Worth {
    pub(super) is_clear: bool,
    pub(super) section: Reverse<u8>,
    pub(super) salience: Points,
    pub(super) rank: Reverse<usize>,
    /// A rule's repeats, and an instinct's confidence.
    pub(super) strength: (u32, Option<Confidence>),
    /// The line of a rule of our own. Rules are added at the end, so a later one is likely newer.
    pub(super) lateness: usize,
}

/// One line of a brief, which is told whole or not at all.
pub(super) struct Item<'a> {
    pub(super) section: Section,
    pub(super) lessons: Vec<Lesson<'a>>,
    pub(super) worth: Worth,
    /// Its place among the items, before they are weighed.
    place: usize,
    says: Says,
    /// Most of a large store has no room, and is never put into words.
    words: OnceCell<Words>,
}

enum Says {
    Lesson,
    /// A write-up, with what to do about it.
    Fix,
    Conflict,
    Remark(String),
}

struct Words {
    line: String,
    /// What follows the line if there is room.
    reason: String,
}

impl<'a> Item<'a> {
    fn new(section: Section, lessons: Vec<Lesson<'a>>, says: Says) -> Self {
        let worth = Worth {
            is_clear: false,
            section: Reverse(section.precedence()),
            rank: Reverse(usize::MAX),
            strength: (0, None),
            salience: Points::default(),
            lateness: 0,
        };
        Self { section, lessons, worth, place: 0, says, words: OnceCell::new() }
    }

    pub(super) fn of(section: Section, lesson: Lesson<'a>) -> Self {
        Self::new(section, vec![lesson], Says::Lesson)
    }

    pub(super) fn fix(write_up: Lesson<'a>) -> Self {
        Self::new(Section::WriteUps, vec![write_up], Says::Fix)
    }

    pub(super) fn conflict(pair: [Lesson<'a>; 2]) -> Self {
        Self::new(Section::Conflicts, pair.into(), Says::Conflict)
    }

    pub(super) fn remark(line: String) -> Self {
        Self::new(Section::Attention, Vec::new(), Says::Remark(line))
    }

    #[cfg(feature = "learn")]
    pub(super) fn unconfirmed(line: String) -> Self {
        Self::new(Section::Unconfirmed, Vec::new(), Says::Remark(line))
    }

    fn words(&self, project: &Project) -> &Words {
        self.words.get_or_init(|| {
            let (mut line, reason) = self.line_and_reason(project);
            let exists = |path: &str| !project.source.stored.lacks(path);
            for lesson in &self.lessons {
                line += &Grounds::of(project, lesson).caveat(&exists);
                if self.section == Section::Check {
                    line += &phrases::how_to_check(&lesson.entry.id(), project.layout.wording);
                }
            }
            // Its ids, paths and remarks come from files too.
            Words { line: visible(&line).into(), reason: visible(&reason).into() }
        })
    }

    fn line_and_reason(&self, project: &Project) -> (String, String) {
        let entries: Vec<_> = self.lessons.iter().map(phrases::entry).collect();
        let mut line = entries.join(" conflicts with ");
        let reason = match (&self.says, &self.lessons[..]) {
            (Says::Remark(remark), _) => return (remark.clone(), String::new()),
            (Says::Lesson, [lesson]) => {
                let globs = found::applies_to(project, lesson);
                if !globs.is_empty() {
                    line += &format!(" (only for {})", one_line(&globs.join(", ")));
                }
                phrases::reason(lesson)
            }
            (Says::Fix, [write_up]) => phrases::resolution(write_up),
            (Says::Conflict, [one, other]) => {
                let keep = one.how_to_keep(other, project.layout.wording);
                format!(" (if the user says so, {keep})")
            }
            _ => String::new(),
        };
        (line, reason)
    }
}

pub(super) struct Brief<'a> {
    pub(super) project: &'a Project,
    pub(super) title: &'static str,
    pub(super) items: Vec<Item<'a>>,
    pub(super) closing: &'static str,
}

fn size(text: &str) -> usize {
    text.chars().count()
}

impl<'a> Brief<'a> {
    /// The text, the lessons in it, and how many were left out.
    pub(super) fn fit(mut self, budget: usize) -> (String, Vec<Lesson<'a>>, usize) {
        let wording = self.project.layout.wording;
        for (place, item) in self.items.iter_mut().enumerate() {
            item.place = place;
        }
        self.items.sort_by_cached_key(|item| Reverse(item.worth));
        if !self.has_room_for_frame(budget) {
            self.title = "";
            self.closing = "";
        }
        let total: usize = self.items.iter().map(|item| item.lessons.len()).sum();
        let room = budget.saturating_sub(size(self.title) + size(self.closing));
        let (mut kept, mut spare) = choose(self.project, &self.items, room);
        if kept.len() < self.items.len() {
            let reserved = size(&phrases::left_out(total, wording));
            let room = room.saturating_sub(reserved);
            spare = self.room_for_own_reasons(room);
            (kept, _) = choose(self.project, &self.items, room - spare);
        }
        let mut lines = Vec::new();
        for item in kept {
            let reason = item.words(self.project).reason.as_str();
            let reason = if size(reason) <= spare { reason } else { "" };
            spare -= size(reason);
            lines.push((item, reason));
        }
        // Repeated rules lead, whatever the work is. What only decided the cut has no say here.
        lines.sort_by_key(|(item, _)| {
            let Worth { is_clear, rank, strength, .. } = item.worth;
            (item.section, Reverse((strength.0, is_clear, rank, strength.1)), item.place)
        });
        let mut text = String::from(self.title);
        let mut told = Vec::new();
        let mut section = None;
        for (item, reason) in lines {
            if section != Some(item.section) {
                section = Some(item.section);
                text += item.section.heading();
            }
            text.extend(["- ", &item.words(self.project).line, reason, "\n"]);
            told.extend(&item.lessons);
        }
        text += self.closing;
        let omitted = total - told.len();
        let end = phrases::left_out(omitted, wording);
        if omitted > 0 && size(&text) + size(&end) <= budget {
            text += &end;
        }
        (text.trim_start().into(), told, omitted)
    }

    /// What is found in other files does not crowd out the reasons for the project's own lessons.
    fn room_for_own_reasons(&self, room: usize) -> usize {
        let last_own = self.items.iter().rposition(|item| item.section != Section::Found);
        let first = &self.items[..last_own.map_or(0, |last| last + 1)];
        let (kept, spare) = choose(self.project, first, room);
        if kept.len() < first.len() {
            return 0;
        }
        spare.min(first.iter().map(|item| size(&item.words(self.project).reason)).sum())
    }

    /// The title and the closing may push items out only while they take half the budget at most.
    fn has_room_for_frame(&self, budget: usize) -> bool {
        let Some(room) = budget.checked_sub(size(self.title) + size(self.closing)) else {
            return false;
        };
        room >= budget / 2 || choose(self.project, &self.items, room).0.len() == self.items.len()
    }
}

/// The first items that fit, and the room that remains.
fn choose<'i, 'a>(
    project: &Project,
    items: &'i [Item<'a>],
    room: usize,
) -> (Vec<&'i Item<'a>>, usize) {
    let mut kept: Vec<&Item<'_>> = Vec::new();
    let mut left = room;
    for item in items {
        let has_heading = kept.iter().rev().any(|other| other.section == item.section);
        let heading = if has_heading { 0 } else { size(item.section.heading()) };
        let line = size(&item.words(project).line) + "- \n".len();
        match left.checked_sub(line + heading) {
            Some(rest) => left = rest,
            // One very long entry should not shut out all that come after it.
            None if line > room / 4 => continue,
            None => break,
        }
        kept.push(item);
    }
    (kept, left)
}
