//! `adaptations.md`: a section for each skill, with a card for each change to it.

use crate::{
    card::{self, Card, Field},
    edit, escape, inline,
    scan::{self, Block, Kind},
};

/// The log of the changes made to installed skills.
#[derive(Debug)]
pub struct AdaptationLog<'a> {
    text: &'a str,
    blocks: Vec<Block<'a>>,
}

impl<'a> AdaptationLog<'a> {
    /// Any text will do; an empty one stands for a new log.
    pub fn parse(text: &'a str) -> Self {
        let text = if inline::trim(text).is_empty() { "# Skill Adaptations\n" } else { text };
        Self { text, blocks: scan::scan(text).collect() }
    }

    /// Each card, after its skill's name and installed version.
    pub fn cards(&self) -> Vec<(String, Option<String>, Card)> {
        let mut cards = Vec::new();
        let mut skill = None;
        for (at, block) in self.blocks.iter().enumerate() {
            match block.kind {
                Kind::Heading { level: 2, title } => skill = Some(skill_in(title)),
                Kind::Heading { level: 3, .. } => {
                    let card = skill.clone().zip(Card::read(self.text, &self.blocks[at..]));
                    cards.extend(card.map(|((name, version), card)| (name, version, card)));
                }
                _ => {}
            }
        }
        cards
    }

    /// The text with one more card at the end of a skill's section. A new section takes its
    /// version from `manifest`, the text of the skill's `SKILL.md`.
    pub fn with(&self, skill: &str, manifest: &str, title: &str, fields: &[Field]) -> String {
        let bullets: String = fields.iter().map(Field::as_bullet).collect();
        let lines = format!("### {}\n{bullets}", card::line(title));
        let start = self.blocks.iter().position(|block| {
            matches!(block.kind, Kind::Heading { level: 2, title }
                if skill_in(title).0.eq_ignore_ascii_case(skill))
        });
        let end = start.and_then(|start| {
            let ends = |block: &Block<'_>| matches!(block.kind, Kind::Heading { level: ..=2, .. });
            let length = self.blocks[start + 1..].iter().take_while(|block| !ends(block)).count();
            card::content_end(&self.blocks[start..=start + length])
        });
        let edit = end.map(|end| card::below(self.text, end, &lines)).unwrap_or_else(|| {
            let version = version_in(manifest).unwrap_or("unknown");
            let heading = card::line(&format!("{skill} (installed: {version})"));
            card::below(self.text, self.text.len(), &format!("## {heading}\n\n{lines}"))
        });
        edit::apply(self.text, vec![edit])
    }
}

fn skill_in(title: &str) -> (String, Option<String>) {
    let title = escape::read(title, &[escape::BLOCK]);
    match title.rsplit_once("(installed:") {
        Some((name, rest)) => (name.trim().into(), Some(rest.trim_matches([' ', ')']).into())),
        None => (title, None),
    }
}

/// The `version` in front matter, at the top or under `metadata`.
fn version_in(manifest: &str) -> Option<&str> {
    let mut lines = scan::lines(manifest).map(|line| line.content);
    lines.next().filter(|first| *first == "---")?;
    let version =
        lines.take_while(|line| *line != "---").find_map(|l| l.strip_prefix("version:"))?;
    version.split_whitespace().next().map(|word| word.trim_matches(['"', '\'']))
}
