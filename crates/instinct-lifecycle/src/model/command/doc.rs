//! The command that writes a doc.

mod spelling;

use std::collections::BTreeMap;

use instinct_core::{Confidence, Format, ParseError, Scope};
use serde::Serialize;

/// The word for a scope. JSON does not keep it, so it makes no two docs unequal.
#[derive(Clone, Debug, Eq)]
pub(crate) struct ScopeName(pub(crate) Option<String>);

impl PartialEq for ScopeName {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A write-up. Its content is its `sections`, a Markdown `body`, or both.
///
/// In JSON each section is a key of its own, with a text or a list of texts.
///
/// ```
/// use instinct_lifecycle::{Command, Doc, DocSection};
///
/// let json = r#"{"op": "doc", "title": "Builds hang", "tags": "ci, cargo", "symptoms": ["No output"]}"#;
/// let doc = Doc::solution("Builds hang")
///     .tags(["ci".into(), "cargo".into()])
///     .section(DocSection::Symptoms, "- No output");
/// assert_eq!(serde_json::from_str::<Command>(json)?, doc.into());
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(transform = add_sections))]
#[non_exhaustive]
pub struct Doc {
    /// The convention to write it in.
    pub format: Format,
    /// What it is about, in one line. If this is empty, the body must have a title.
    pub title: String,
    /// The folder to file it in. A solution's is by default the one that suits its problem type.
    pub category: Option<String>,
    /// The part of the project that it concerns.
    pub module: Option<String>,
    /// Keywords.
    pub tags: Vec<String>,
    /// Such as `build_error`. By default, the one that suits its category.
    pub problem_type: Option<String>,
    /// How sure its author is. Only a learning has one.
    pub confidence: Option<Confidence>,
    /// Whom it is for. Only a learning can be the user's own.
    pub scope: Scope,
    /// The word by which the scope was asked for, if it was.
    #[serde(skip)]
    pub(crate) scope_name: ScopeName,
    /// Markdown, which may have front matter and a title. The other arguments override those.
    pub body: Option<String>,
    /// The text of each section.
    #[serde(flatten)]
    #[cfg_attr(feature = "schemars", schemars(skip))]
    pub sections: BTreeMap<DocSection, String>,
    /// Whether to edit the doc that covers the same ground, if there is one.
    pub update: bool,
    /// Whether to add it even beside a doc that covers the same ground.
    pub force: bool,
}

setters!(Doc {
    format: impl Into<Format>,
    title: impl Into<String>,
    category: impl Into<String> => Some,
    module: impl Into<String> => Some,
    tags: impl Into<Vec<String>>,
    problem_type: impl Into<String> => Some,
    confidence: impl Into<Confidence> => Some,
    scope: impl Into<Scope>,
    body: impl Into<String> => Some,
    update: impl Into<bool>,
    force: impl Into<bool>,
});

/// Each section is a key of its own, and no key is required.
#[cfg(feature = "schemars")]
fn add_sections(doc: &mut schemars::Schema) {
    use serde_json::{Value, json};

    doc.remove("required");
    let Some(Value::Object(keys)) = doc.get_mut("properties") else { return };
    let sections = schemars::schema_for!(DocSection);
    for section in sections.get("oneOf").and_then(Value::as_array).into_iter().flatten() {
        if let Some(key) = section["const"].as_str() {
            keys.insert(
                key.into(),
                json!({"type": "string", "description": section["description"]}),
            );
        }
    }
}

impl Doc {
    /// A solution doc with nothing but its title.
    pub fn solution(title: impl Into<String>) -> Self {
        Self {
            format: Format::Solution,
            title: title.into(),
            category: None,
            module: None,
            tags: Vec::new(),
            problem_type: None,
            confidence: None,
            scope: Scope::Project,
            scope_name: ScopeName(None),
            body: None,
            sections: BTreeMap::new(),
            update: false,
            force: false,
        }
    }

    /// A learning doc with nothing but its title.
    pub fn learning(title: impl Into<String>) -> Self {
        Self::solution(title).format(Format::Learning)
    }

    /// Sets the scope by name: `project`, `user` or `global`. A new learning states it in that word.
    ///
    /// # Errors
    /// If that names no scope.
    #[doc(hidden)]
    pub fn scope_named(self, name: &str) -> Result<Self, ParseError> {
        Ok(Self { scope: name.parse()?, scope_name: ScopeName(Some(name.into())), ..self })
    }

    /// Sets the text of a section.
    #[must_use]
    pub fn section(mut self, section: DocSection, text: impl Into<String>) -> Self {
        self.sections.insert(section, text.into());
        self
    }

    /// Sets a section to a list, with a bullet for each item.
    #[must_use]
    pub fn list(self, section: DocSection, items: &[String]) -> Self {
        let bullet = |item: &str| {
            let item = item.strip_prefix("- ").unwrap_or(item);
            // A fence must start its line, or it would not be seen as one.
            let gap = if item.starts_with("```") || item.starts_with("~~~") { "\n  " } else { " " };
            format!("-{gap}{}", item.replace('\n', "\n  "))
        };
        let items = items.iter().map(|item| item.trim()).filter(|item| !item.is_empty());
        self.section(section, items.map(bullet).collect::<Vec<_>>().join("\n"))
    }
}

arguments! {
    /// The arguments of `doc index`.
    #[derive(Default)]
    #[serde(default)]
    pub struct DocIndex {
        /// Whose index. By default, the project's.
        pub scope: Option<Scope>,
    }
}

setters!(DocIndex {
    scope: impl Into<Scope> => Some,
});

/// A part of a [`Doc`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DocSection {
    /// What went wrong.
    Problem,
    /// How it showed.
    Symptoms,
    /// What was tried in vain.
    WhatDidntWork,
    /// What mended it.
    Solution,
    /// The cause, and how the solution meets it.
    WhyThisWorks,
    /// How to keep it from coming back.
    Prevention,
    /// What prompted a piece of guidance.
    Context,
    /// The practice to follow.
    Guidance,
    /// What depends on following it.
    WhyThisMatters,
    /// Where it holds.
    WhenToApply,
    /// What to do, or in an anti-pattern what not to.
    Pattern,
    /// Why.
    Rationale,
    /// What else was weighed.
    AlternativesConsidered,
    /// What it costs.
    TradeOffs,
    /// The pattern in code.
    CodeExample,
    /// Where to read more.
    References,
    /// The instincts that came of it.
    InstinctsExtracted,
    /// Its gist, which the index shows.
    Summary,
}

impl DocSection {
    /// Every section, in the order in which they are written.
    pub const ALL: &[Self] = &[
        Self::Problem,
        Self::Symptoms,
        Self::WhatDidntWork,
        Self::Solution,
        Self::WhyThisWorks,
        Self::Prevention,
        Self::Context,
        Self::Guidance,
        Self::WhyThisMatters,
        Self::WhenToApply,
        Self::Pattern,
        Self::Rationale,
        Self::AlternativesConsidered,
        Self::TradeOffs,
        Self::CodeExample,
        Self::References,
        Self::InstinctsExtracted,
        Self::Summary,
    ];

    /// The section that `name` stands for, in any likely spelling.
    pub(crate) fn named(name: &str) -> Option<Self> {
        spelling::section(&spelling::letters(name))
    }

    /// Its heading in a doc.
    pub const fn heading(self) -> &'static str {
        match self {
            Self::Problem => "Problem",
            Self::Symptoms => "Symptoms",
            Self::WhatDidntWork => "What Didn't Work",
            Self::Solution => "Solution",
            Self::WhyThisWorks => "Why This Works",
            Self::Prevention => "Prevention",
            Self::Context => "Context",
            Self::Guidance => "Guidance",
            Self::WhyThisMatters => "Why This Matters",
            Self::WhenToApply => "When to Apply",
            Self::Pattern => "Pattern",
            Self::Rationale => "Rationale",
            Self::AlternativesConsidered => "Alternatives Considered",
            Self::TradeOffs => "Trade-offs",
            Self::CodeExample => "Code Example",
            Self::References => "References",
            Self::InstinctsExtracted => "Instincts Extracted",
            Self::Summary => "Summary",
        }
    }
}
