//! Fits whole entries into a budget: reasons go first, then the entries that are worth the least.

use std::cmp::Reverse;

use instinct_core::Confidence;

use super::wording;
use crate::project::lesson::Lesson;

/// In the order in which they are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Rules,
    Follow,
    Ask,
    WriteUps,
    Conflicts,
    Attention,
}

impl Section {
    /// Which keep their room the longest, from 0. A conflict stands in for the advice in it.
    pub(super) fn precedence(self) -> u8 {
        match self {
            Self::Rules => 0,
            Self::Conflicts => 1,
            Self::Follow => 2,
            Self::Ask => 3,
            Self::WriteUps => 4,
            Self::Attention => 5,
        }
    }

    fn heading(self) -> &'static str {
        match self {
            Self::Rules => "\n## Rules\n",
            Self::Follow => {
                "\n## Instincts to follow (the user expects to hear of each on its first use)\n"
            }
            Self::Ask => "\n## Instincts to ask the user about first\n",
            Self::WriteUps => "\n## Discoveries and docs\n",
            Self::Conflicts => "\n## Conflicts, for the user to settle\n",
            Self::Attention => "\n## Needs attention\n",
        }
    }
}

/// The greater stays the longer. The fields are in order of weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Worth {
    pub(super) is_clear: bool,
    pub(super) section: Reverse<u8>,
    pub(super) rank: Reverse<usize>,
    /// A rule's repeats, and an instinct's confidence.
    pub(super) strength: (u32, Option<Confidence>),
}

/// One line of a brief, which is told whole or not at all.
pub(super) struct Item<'a> {
    pub(super) section: Section,
    pub(super) lessons: Vec<Lesson<'a>>,
    pub(super) worth: Worth,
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
        };
        Self { section, lessons, worth, line, reason }
    }

    pub(super) fn of(section: Section, lesson: Lesson<'a>) -> Self {
        Self::new(section, vec![lesson], wording::entry(&lesson), wording::reason(&lesson))
    }

    pub(super) fn conflict([one, other]: [Lesson<'a>; 2]) -> Self {
        let line = format!("{} conflicts with {}", wording::entry(&one), wording::entry(&other));
        Self::new(Section::Conflicts, vec![one, other], line, String::new())
    }

    pub(super) fn remark(line: String) -> Self {
        Self::new(Section::Attention, Vec::new(), line, String::new())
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
    pub(super) fn fit(mut self, budget: usize) -> (String, Vec<Lesson<'a>>, usize) {
        self.items.sort_by_key(|item| Reverse(item.worth));
        let total: usize = self.items.iter().map(|item| item.lessons.len()).sum();
        let mut frame = [self.title, self.closing];
        let room = |frame: [&str; 2]| budget.checked_sub(frame.map(size).iter().sum());
        let whole = room(frame)
            .map(|room| choose(&self.items, room))
            .filter(|(kept, _)| kept.len() == self.items.len());
        let (mut kept, mut spare) = whole.unwrap_or_else(|| {
            // In a small budget, lessons matter more than how to add to them.
            if room(frame).is_none_or(|room| room < budget / 2) {
                frame = ["", ""];
            }
            let all = choose(&self.items, room(frame).unwrap_or(0));
            let reserved = size(&wording::left_out(total));
            match all.0.len() == self.items.len() {
                true => all,
                false => {
                    (choose(&self.items, room(frame).unwrap_or(0).saturating_sub(reserved)).0, 0)
                }
            }
        });
        let mut reasons = vec![""; self.items.len()];
        for &index in &kept {
            if let Some(left) = spare.checked_sub(size(&self.items[index].reason)) {
                (reasons[index], spare) = (&self.items[index].reason, left);
            }
        }
        // Repeated rules lead, whatever the work is.
        kept.sort_by_key(|index| {
            (self.items[*index].section, Reverse(self.items[*index].worth.strength.0))
        });
        let (mut text, mut told, mut section) = (String::from(frame[0]), Vec::new(), None);
        for (item, reason) in kept.into_iter().map(|index| (&self.items[index], reasons[index])) {
            if section.replace(item.section) != Some(item.section) {
                text += item.section.heading();
            }
            text.extend(["- ", &item.line, reason, "\n"]);
            told.extend(&item.lessons);
        }
        text += frame[1];
        let omitted = total - told.len();
        let end = wording::left_out(omitted);
        if omitted > 0 && size(&text) + size(&end) <= budget {
            text += &end;
        }
        (text.trim_start().into(), told, omitted)
    }
}

/// The first items that fit, and the room that remains.
fn choose(items: &[Item<'_>], room: usize) -> (Vec<usize>, usize) {
    let (mut kept, mut sections, mut left) = (Vec::new(), Vec::new(), room);
    for (index, item) in items.iter().enumerate() {
        let heading =
            if sections.contains(&item.section) { 0 } else { size(item.section.heading()) };
        match left.checked_sub(item.size() + heading) {
            Some(rest) => left = rest,
            // One very long entry should not shut out all that come after it.
            None if item.size() > room / 4 => continue,
            None => break,
        }
        sections.extend((heading > 0).then_some(item.section));
        kept.push(index);
    }
    (kept, left)
}
