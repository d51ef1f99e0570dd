//! Headings and lead-ins that change the sense of what stands below them.

use super::{title::without_tags, words};
use crate::inline::is_space;

/// A longer heading or lead-in says something of its own, and is not repeated on every bullet.
const MAX_WORDS: usize = 16;
const MAX_BYTES: usize = 200;

/// Words such as "Never do these" or "Before a release", which travel with each lesson below them.
#[derive(Clone, Debug)]
pub(crate) struct Lead {
    words: String,
    is_ban: bool,
}

impl Lead {
    /// `None` for a mere topic.
    pub(crate) fn new(raw: &str) -> Option<Self> {
        let raw = without_tags(raw);
        if raw.len() > MAX_BYTES || words::count(raw) > MAX_WORDS {
            return None;
        }
        let is_ban = words::is_ban(raw);
        if !is_ban && !words::is_condition(raw) {
            return None;
        }
        let plain = raw.replace("**", "");
        let words = plain.trim_matches(|c| "_*:：.".contains(c) || is_space(c)).into();
        Some(Self { words, is_ban })
    }

    /// The lead of what stands below both `outer` and the heading or lead-in `raw`.
    pub(super) fn nest(outer: Option<&Self>, raw: &str) -> Option<Self> {
        match (outer, Self::new(raw)) {
            (Some(outer), None) if outer.ends_at(raw) => None,
            (Some(outer), Some(inner)) if !(outer.is_ban && inner.is_ban) => {
                Some(Self { words: format!("{}: {}", outer.words, inner.words), is_ban: false })
            }
            (outer, inner) => inner.or_else(|| outer.cloned()),
        }
    }

    /// Whether this is a ban, and the heading or lead-in `raw` starts what to do in its place.
    pub(super) fn ends_at(&self, raw: &str) -> bool {
        self.is_ban && words::is_remedy(raw) && !words::is_ban(raw)
    }

    /// `text` behind the lead, unless it says as much itself.
    pub(crate) fn carry(&self, text: &str) -> String {
        // Below "Anti-patterns", "No tests" names the fault. Below "Don't", it is the rule.
        let names_a_lack = words::is_lack(text) && !words::is_negated(&self.words);
        let is_clear = (words::is_negated(text) && !names_a_lack) || text.starts_with('✅');
        let stands_alone = self.is_ban && is_clear;
        if stands_alone || text.contains(&format!("{}: ", self.words)) {
            return text.into();
        }
        format!("{}: {text}", self.words)
    }

    /// The part of `text` that is written below the lead.
    pub(crate) fn strip<'a>(&self, text: &'a str) -> &'a str {
        let rest = text.strip_prefix(&self.words).and_then(|rest| rest.strip_prefix(": "));
        rest.filter(|rest| self.carry(rest) == text).unwrap_or(text)
    }
}
