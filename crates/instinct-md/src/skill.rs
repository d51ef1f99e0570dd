//! Writes a `SKILL.md` that is valid under the Agent Skills specification, whatever it is given.

use std::fmt;

use crate::{escape, front_matter::quote, inline::one_line};

const MAX_NAME: usize = 64;
const MAX_DESCRIPTION: usize = 1024;

/// The name of a skill and of its folder: 1 to 64 of `a-z` and `0-9`, with single hyphens between.
///
/// ```
/// use instinct_md::internal::SkillName;
///
/// assert_eq!(SkillName::new("Тесты: ../API").as_str(), "testy-api");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SkillName(String);

impl SkillName {
    /// Spells the words of any script in ASCII. Different words may give one name.
    pub fn new(words: &str) -> Self {
        let name = hyphenated(words, MAX_NAME);
        Self(match name.as_bytes() {
            b"" => "skill".into(),
            // Windows keeps these names for devices.
            b"con" | b"prn" | b"aux" | b"nul" => name + "-skill",
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'] => name + "-skill",
            _ => name,
        })
    }

    /// This name, shortened if need be, and then `suffix`.
    #[must_use]
    pub fn with_suffix(&self, suffix: &str) -> Self {
        let suffix = hyphenated(suffix, MAX_NAME / 2);
        Self::new(&format!("{} {suffix}", hyphenated(&self.0, MAX_NAME - suffix.len() - 1)))
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for SkillName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

fn hyphenated(words: &str, limit: usize) -> String {
    let ascii = deunicode::deunicode_with_tofu(words, " ").replace('\'', "").to_ascii_lowercase();
    let words = ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = words.collect::<Vec<_>>().join("-");
    if name.len() > limit {
        name.truncate(name[..=limit].rfind('-').unwrap_or(limit));
    }
    name
}

/// The text of a `SKILL.md`. Hosts read slash commands and subagents in this same shape.
///
/// Every piece is one line of text, which cannot become a key, a heading, an `@` import or a
/// command that the host runs.
///
/// ```
/// use instinct_md::{internal::{Skill, SkillName}};
///
/// let skill = Skill::new(&SkillName::new("Releases"), "Use when tagging a release.")
///     .heading("Steps")
///     .bullets(["Read @CHANGELOG.md"]);
/// assert!(skill.to_string().starts_with("---\nname: releases\ndescription: Use when"));
/// assert!(skill.to_string().ends_with("## Steps\n\n- Read \\@CHANGELOG.md\n"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Skill(String);

impl Skill {
    /// The description says what the skill does and when to use it. It is cut to 1,024 characters,
    /// and the name stands in for an empty one.
    pub fn new(name: &SkillName, description: &str) -> Self {
        let mut description = inert(description);
        if description.is_empty() {
            description = name.to_string();
        }
        // Some readers end the front matter at three hyphens, even within a value.
        description = description.replace("---", "—");
        if description.chars().nth(MAX_DESCRIPTION).is_some() {
            description = description.chars().take(MAX_DESCRIPTION - 1).chain(['…']).collect();
        }
        Self(format!(
            "---\nname: {}\ndescription: {}\n---\n",
            quote(name.as_str()),
            quote(&description)
        ))
    }

    /// Adds the top heading.
    pub fn title(self, text: &str) -> Self {
        self.block(&format!("# {}\n", inert(text)))
    }

    /// Starts a section.
    pub fn heading(self, text: &str) -> Self {
        self.block(&format!("## {}\n", inert(text)))
    }

    /// Adds a paragraph.
    pub fn paragraph(self, text: &str) -> Self {
        self.block(&format!("{}\n", inert(text)))
    }

    /// Adds a list.
    pub fn bullets(self, items: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let bullet = |item: &str| format!("- {}\n", inert(item));
        self.block(&items.into_iter().map(|item| bullet(item.as_ref())).collect::<String>())
    }

    /// One line that no host would run. In a skill, a host runs the code that follows a lone `!`,
    /// and a fence that is marked with one.
    pub fn defused(text: &str) -> String {
        let text = one_line(text).replace("```!", "``` !");
        let mut defused = String::with_capacity(text.len());
        for c in text.chars() {
            if c == '`'
                && let Some(before) = defused.strip_suffix('!')
                && !before.ends_with(|c: char| c.is_ascii_alphanumeric())
            {
                defused.push(' ');
            }
            defused.push(c);
        }
        defused
    }

    fn block(self, lines: &str) -> Self {
        Self(self.0 + "\n" + lines)
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn inert(text: &str) -> String {
    escape::write(&Skill::defused(text), &[escape::BLOCK])
}
