//! Fits whole entries into a budget: reasons go first, then the entries that are worth the least.

use std::cmp::Reverse;

use instinct_core::Confidence;
use instinct_md::{internal::one_line, visible};

use super::{phrases, salience::Points};
use crate::{model::wording::Wording, project::lesson::Lesson};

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
    line: String,
    /// What follows the line if there is room.
    pub(super) reason: String,
}

impl<'a> Item<'a> {
    fn new(section: Section, lessons: Vec<Lesson<'a>>, line: String, reason: String) -> Self {
        let worth = Worth {
            is_clear: false,
            section: Reverse(section.precedence()),
            rank: Reverse(usize::MAX),
            strength: (0, None),
            salience: Points::default(),
            lateness: 0,
        };
        Self { section, lessons, worth, place: 0, line, reason }
    }

    pub(super) fn of(section: Section, lesson: Lesson<'a>) -> Self {
        Self::new(section, vec![lesson], phrases::entry(&lesson), phrases::reason(&lesson))
    }

    /// Says which files it is for, unless it is for all.
    pub(super) fn limited_to(mut self, globs: &[String]) -> Self {
        if !globs.is_empty() {
            self.line += &format!(" (only for {})", one_line(&globs.join(", ")));
        }
        self
    }

    /// Ends the line with words that are never parted from it. Its ids, paths and remarks come from
    /// files too, so it keeps only what is visible.
    pub(super) fn finish(&mut self, words: &str) {
        self.line = visible(&[&self.line, words].concat()).into_owned();
        self.reason = visible(&self.reason).into_owned();
    }

    pub(super) fn conflict([one, other]: [Lesson<'a>; 2], wording: Wording) -> Self {
        let line = format!("{} conflicts with {}", phrases::entry(&one), phrases::entry(&other));
        let keep = format!(" (if the user says so, {})", one.how_to_keep(&other, wording));
        Self::new(Section::Conflicts, vec![one, other], line, keep)
    }

    pub(super) fn remark(line: String) -> Self {
        Self::new(Section::Attention, Vec::new(), line, String::new())
    }

    #[cfg(feature = "learn")]
    pub(super) fn unconfirmed(line: String) -> Self {
        Self::new(Section::Unconfirmed, Vec::new(), line, String::new())
    }

    fn size(&self) -> usize {
        size(&self.line) + "- \n".len()
    }
}

pub(super) struct Brief<'a> {
    pub(super) title: &'static str,
    pub(super) items: Vec<Item<'a>>,
    pub(super) closing: &'static str,
}

fn size(text: &str) -> usize {
    text.chars().count()
}

impl<'a> Brief<'a> {
    /// The text, the lessons in it, and how many were left out.
    pub(super) fn fit(
        mut self,
        budget: usize,
        wording: Wording,
    ) -> (String, Vec<Lesson<'a>>, usize) {
        for (place, item) in self.items.iter_mut().enumerate() {
            item.place = place;
        }
        self.items.sort_by_key(|item| Reverse(item.worth));
        if !self.has_room_for_frame(budget) {
            self.title = "";
            self.closing = "";
        }
        let total: usize = self.items.iter().map(|item| item.lessons.len()).sum();
        let room = budget.saturating_sub(size(self.title) + size(self.closing));
        let (mut kept, mut spare) = choose(&self.items, room);
        if kept.len() < self.items.len() {
            let reserved = size(&phrases::left_out(total, wording));
            let room = room.saturating_sub(reserved);
            spare = self.room_for_own_reasons(room);
            (kept, _) = choose(&self.items, room - spare);
        }
        let mut lines = Vec::new();
        for item in kept {
            let reason = if size(&item.reason) <= spare { item.reason.as_str() } else { "" };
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
            text.extend(["- ", &item.line, reason, "\n"]);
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
        let (kept, spare) = choose(first, room);
        if kept.len() < first.len() {
            return 0;
        }
        spare.min(first.iter().map(|item| size(&item.reason)).sum())
    }

    /// The title and the closing may push items out only while they take half the budget at most.
    fn has_room_for_frame(&self, budget: usize) -> bool {
        let Some(room) = budget.checked_sub(size(self.title) + size(self.closing)) else {
            return false;
        };
        room >= budget / 2 || choose(&self.items, room).0.len() == self.items.len()
    }
}

/// The first items that fit, and the room that remains.
fn choose<'i, 'a>(items: &'i [Item<'a>], room: usize) -> (Vec<&'i Item<'a>>, usize) {
    let mut kept: Vec<&Item<'_>> = Vec::new();
    let mut left = room;
    for item in items {
        let has_heading = kept.iter().rev().any(|other| other.section == item.section);
        let heading = if has_heading { 0 } else { size(item.section.heading()) };
        match left.checked_sub(item.size() + heading) {
            Some(rest) => left = rest,
            // One very long entry should not shut out all that come after it.
            None if item.size() > room / 4 => continue,
            None => break,
        }
        kept.push(item);
    }
    (kept, left)
}
