//! Commands that write docs.

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

use clap::{Args, Subcommand};
use instinct_lifecycle::{Confidence, Doc, DocIndex, DocSection, Format, Scope};

use crate::{app::App, args::value, failure::Failure, input};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Docs {
    /// Write up a solved problem or a piece of guidance
    #[command(subcommand)]
    Doc(Action),
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Action {
    /// Add a doc, or update the one that covers the same ground
    #[command(subcommand)]
    Add(Add),
    /// Rebuild the index of learnings, keeping your own prose
    Index(Owner),
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Add {
    /// Write docs/solutions/CATEGORY/SLUG.md from flags, JSON or Markdown
    #[command(
        after_help = "With no section, --body or --from, piped input is read: as JSON if it is an object, else as Markdown.\n\n\
                      Examples:\n  instinct doc add solution \"Builds hang\" --problem-type build_error --problem \"...\" --solution \"...\"\n  \
                      instinct doc add solution --category conventions < notes.md"
    )]
    Solution(Box<Solution>),
    /// Write LEARNINGS/CATEGORY/SLUG.md, and list it in the index
    #[command(
        after_help = "With no section, --body or --from, piped input is read: as JSON if it is an object, else as Markdown.\n\n\
                      Example:\n  instinct doc add learning \"SQLite for the cache\" --category decisions --context \"...\" --pattern \"...\" --rationale \"...\""
    )]
    Learning(Box<Learning>),
}

#[derive(Debug, Args)]
pub(crate) struct Solution {
    /// Such as build_error, test_failure or convention; suggests the category
    #[arg(long, alias = "type", value_name = "TYPE")]
    problem_type: Option<String>,
    /// Its folder, such as build-errors or conventions; suggests the problem type
    #[arg(long)]
    category: Option<String>,
    /// The part of the project that it concerns
    #[arg(long)]
    module: Option<String>,
    #[command(flatten)]
    manuscript: Manuscript,
    #[command(flatten)]
    sections: SolutionSections,
}

#[derive(Debug, Args)]
pub(crate) struct Learning {
    /// patterns, decisions, anti-patterns, solutions or conventions
    #[arg(long)]
    category: Option<String>,
    /// How sure you are, such as 0.8, 80% or high [default: 0.5]
    #[arg(long, value_name = "C", value_parser = value::<Confidence>)]
    confidence: Option<Confidence>,
    #[command(flatten)]
    owner: Owner,
    #[command(flatten)]
    manuscript: Manuscript,
    #[command(flatten)]
    sections: LearningSections,
}

#[derive(Debug, Args)]
pub(crate) struct Owner {
    /// Whose learnings: project, or user (also global)
    #[arg(long, value_parser = |name: &str| value::<Scope>(name).map(|_| name.to_owned()))]
    scope: Option<String>,
    /// The same as --scope global
    #[arg(long, conflicts_with = "scope")]
    global: bool,
}

impl Owner {
    fn name(&self) -> Option<&str> {
        self.scope.as_deref().or(self.global.then_some("global"))
    }

    fn scope(&self) -> Option<Scope> {
        self.name()?.parse().ok()
    }
}

// What docs of every format take.
#[derive(Debug, Args)]
struct Manuscript {
    /// What it is about, in one line; by default the body's own title
    #[arg(value_name = "TITLE")]
    name: Option<String>,
    /// The same as TITLE
    #[arg(long, conflicts_with = "name", allow_hyphen_values = true)]
    title: Option<String>,
    /// Keywords, between commas
    #[arg(long, visible_alias = "tag", value_delimiter = ',')]
    tags: Vec<String>,
    /// Markdown, which may have front matter and a title; - reads it from standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    body: Option<String>,
    /// A JSON object with these flags as keys, or a Markdown doc; flags override it
    #[arg(long, value_name = "FILE|-")]
    from: Option<String>,
    /// Edit the doc that covers the same ground; TITLE may be its id or path
    #[arg(long, conflicts_with = "force")]
    update: bool,
    /// Add it even if a doc covers the same ground
    #[arg(long)]
    force: bool,
}

/// Declares a flag for each section.
macro_rules! sections {
    ($name:ident: $($heading:literal { $($(#[$meta:meta])+ $flag:ident: $section:ident,)+ })+) => {
        #[derive(Debug, Args)]
        struct $name {$($(
            $(#[$meta])+
            #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = $heading)]
            $flag: Vec<String>,
        )+)+}

        impl $name {
            fn given(self) -> Vec<(DocSection, Vec<String>)> {
                let all = [$($((DocSection::$section, self.$flag),)+)+];
                all.into_iter().filter(|(_, texts)| !texts.is_empty()).collect()
            }
        }
    };
}

sections! {
    SolutionSections:
    "Sections of a bug (repeat one for a list)" {
        /// What went wrong
        problem: Problem,
        /// How it showed
        #[arg(alias = "symptom")]
        symptoms: Symptoms,
        /// What was tried in vain
        what_didnt_work: WhatDidntWork,
        /// What mended it
        solution: Solution,
        /// The cause, and how the solution meets it
        why_this_works: WhyThisWorks,
        /// How to keep it from coming back
        prevention: Prevention,
    }
    "Sections of knowledge" {
        /// What prompted it
        context: Context,
        /// The practice to follow
        guidance: Guidance,
        /// What depends on following it
        why_this_matters: WhyThisMatters,
        /// Where it holds
        when_to_apply: WhenToApply,
    }
}

sections! {
    LearningSections:
    "Fields (repeat one for a list)" {
        /// Where it applies
        context: Context,
        /// What to do, or to avoid
        pattern: Pattern,
        /// Why
        rationale: Rationale,
        /// What else was weighed
        #[arg(aliases = ["alternative", "alternatives-considered"])]
        alternatives: AlternativesConsidered,
        /// What it costs
        #[arg(aliases = ["trade-off", "tradeoffs"])]
        trade_offs: TradeOffs,
        /// The pattern in code
        #[arg(alias = "example")]
        code_example: CodeExample,
        /// Where to read more
        #[arg(alias = "reference")]
        references: References,
        /// The instincts that came of it
        instincts_extracted: InstinctsExtracted,
        /// Its gist for the index; by default the pattern's first line
        summary: Summary,
    }
}

impl Docs {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        let Self::Doc(action) = self;
        match action {
            Action::Add(Add::Solution(solution)) => app.change(solution.into_doc()?),
            Action::Add(Add::Learning(learning)) => app.change(learning.into_doc()?),
            Action::Index(owner) => {
                app.change(DocIndex::default().scope(owner.scope().unwrap_or(Scope::Project)))
            }
        }
    }
}

impl Solution {
    fn into_doc(self) -> Result<Doc, Failure> {
        let mut doc = self.manuscript.into_doc(self.sections.given())?.format(Format::Solution);
        doc.problem_type = self.problem_type.or(doc.problem_type);
        doc.category = self.category.or(doc.category);
        doc.module = self.module.or(doc.module);
        Ok(doc)
    }
}

impl Learning {
    fn into_doc(self) -> Result<Doc, Failure> {
        let mut doc = self.manuscript.into_doc(self.sections.given())?.format(Format::Learning);
        doc.category = self.category.or(doc.category);
        doc.confidence = self.confidence.or(doc.confidence);
        let Some(name) = self.owner.name() else { return Ok(doc) };
        doc.scope_named(name).map_err(|error| Failure::usage(error.to_string(), error.help()))
    }
}

impl Manuscript {
    fn into_doc(self, sections: Vec<(DocSection, Vec<String>)>) -> Result<Doc, Failure> {
        let is_piped = sections.is_empty() && self.body.is_none() && !io::stdin().is_terminal();
        let mut doc = match (self.from.as_deref().or(is_piped.then_some("-")), self.body.as_deref())
        {
            (Some("-"), Some("-")) => {
                let message = "--from and --body cannot both read standard input";
                return Err(Failure::usage(message, "put one of them in a file"));
            }
            (Some(source), _) => parse(input::read(source)?)?,
            (None, _) => Doc::solution(""),
        };
        doc.body = match self.body {
            Some(dash) if dash == "-" => Some(input::read("-")?),
            body => body.or(doc.body),
        };
        doc.title = self.name.or(self.title).unwrap_or(doc.title);
        doc.tags.extend(self.tags);
        if self.update || self.force {
            (doc.update, doc.force) = (self.update, self.force);
        }
        Ok(sections.into_iter().fold(doc, |doc, (section, texts)| match &texts[..] {
            [text] => doc.section(section, text),
            items => doc.list(section, items),
        }))
    }
}

/// Text that opens like a JSON object must be one: a slip in it should not be saved as prose.
fn parse(text: String) -> Result<Doc, Failure> {
    let opening = text.trim_start().trim_start_matches('[').trim_start();
    match opening.strip_prefix('{').map(str::trim_start) {
        Some(rest) if !rest.starts_with(['{', '%']) => {
            serde_json::from_str(&text).map_err(|cause| {
                let help = "give one object, with the command's flags as its keys";
                Failure::new("invalid", format!("the JSON cannot be read: {cause}"), help)
            })
        }
        _ if text.trim().is_empty() => Ok(Doc::solution("")),
        _ => Ok(Doc::solution("").body(text)),
    }
}
