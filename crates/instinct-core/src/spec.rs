//! What each format can hold, and how it is kept.
//!
//! Code elsewhere asks `format.spec()` for the capability that it needs, and matches on the enums
//! here without a catch-all arm. To add a format, give [`Format`] a variant. The compiler then asks
//! for its [`Spec`] here and for its syntax in `instinct-md`. If it is kept or scored in a new way,
//! give that enum a variant too, and the compiler lists every place that must handle it.

use crate::{Format, Kind, Linear, Score, Tally, Track};

/// The declaration of one format. It has no defaults, so each format answers every question.
#[derive(Clone, Copy, Debug)]
pub struct Spec {
    /// What its entries mean.
    pub kind: Kind,
    /// How its entries are spread over files.
    pub storage: Storage,
    /// Where a project usually keeps it. New entries go to the first path, if it has any.
    pub usual_paths: &'static [&'static str],
    /// The user's folder for its global entries, if it can have any.
    pub global_folder: Option<GlobalFolder>,
    /// Where its entries are listed a second time.
    pub index: Index,
    /// Where an entry's category is written.
    pub categories: Categories,
    /// What scores its entries, if they are scored.
    pub machine: Option<Machine>,
    /// Whether an entry has a trigger and a reason.
    pub clauses: Clauses,
    /// How an entry keeps remarks on its evidence.
    pub notes: Notes,
    /// Whether a user may choose an entry's id, which then names its file.
    pub has_own_id: bool,
    /// Whether a user may state a new entry's confidence.
    pub takes_confidence: bool,
    /// Whether an entry can say where it came from, as an imported one must.
    pub has_source: bool,
    /// Whether an entry names its module and problem type.
    pub has_problem_type: bool,
    /// Whether a sweep puts the file's order, headings and index right.
    pub is_tidied: bool,
    /// Whether the file records the commit of its last sweep.
    pub has_sweep_stamp: bool,
}

/// How a format's entries are spread over files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// One file holds them all: the first of the format's paths that exists.
    List,
    /// Each has a file of its own, anywhere below one of the format's paths.
    FilePerEntry {
        /// The extensions of the files that are read.
        extensions: &'static [&'static str],
    },
}

/// One of the user's own folders, which all of their projects share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlobalFolder {
    /// The folder of global instincts.
    Instincts,
    /// The folder of the user's learning docs.
    Learnings,
}

/// Where a format lists its entries a second time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Index {
    /// Nowhere.
    None,
    /// In a section of the file that holds them.
    Section,
    /// In a file at the top of their folder.
    File,
}

/// Where an entry's category is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Categories {
    /// In the entry itself, or in its path.
    InEntry,
    /// In the heading above it, so a new category moves the entry.
    Headings,
    /// The same, and a heading also shows the mean confidence of its entries.
    HeadingsWithMean,
}

/// A scoring machine. [`Score`] is the state of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Machine {
    /// See [`Track`].
    Track,
    /// See [`Tally`].
    Tally,
    /// See [`Linear`].
    Linear,
}

impl Machine {
    /// The score of a new instinct.
    pub fn first_score(self) -> Score {
        match self {
            Self::Track => Track::NEW.into(),
            Self::Tally => Tally::NEW.into(),
            Self::Linear => Linear::NEW.into(),
        }
    }
}

/// Whether an entry has a trigger and a reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clauses {
    /// It has no place for them.
    None,
    /// It may have either.
    Optional,
    /// It is one sentence, "When …, … because …", so it needs both and supplies the "When".
    Required,
}

/// How an entry keeps remarks on its evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notes {
    /// It has no place for them.
    None,
    /// They share one field on the entry's line.
    OneField,
    /// Each is one more clause at the end of the reason.
    InReason,
    /// Every event adds a dated line.
    DatedLines,
}

impl Format {
    /// What this format can hold, and how it is kept.
    #[doc(hidden)]
    pub const fn spec(self) -> &'static Spec {
        match self {
            Self::Pipe => &PIPE,
            Self::Coach => &COACH,
            Self::Frontmatter => &FRONTMATTER,
            Self::Memory => &MEMORY,
            Self::Log => &LOG,
            Self::Solution => &SOLUTION,
            Self::Learning => &LEARNING,
            Self::Outline => &OUTLINE,
        }
    }

    /// The formats whose declaration passes a test, in order.
    #[doc(hidden)]
    pub fn all_with(test: fn(&Spec) -> bool) -> impl DoubleEndedIterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |format| test(format.spec()))
    }
}

impl Kind {
    /// The format of a new entry of this kind, where nothing asks for another.
    #[doc(hidden)]
    pub const fn default_format(self) -> Format {
        match self {
            Self::Instinct => Format::Pipe,
            Self::Rule => Format::Memory,
            Self::Discovery => Format::Log,
            Self::Doc => Format::Solution,
        }
    }
}

impl GlobalFolder {
    /// The format that new entries in this folder are written in.
    pub const fn format(self) -> Format {
        match self {
            Self::Instincts => Format::Frontmatter,
            Self::Learnings => Format::Learning,
        }
    }
}

const PIPE: Spec = Spec {
    kind: Kind::Instinct,
    storage: Storage::List,
    usual_paths: &[".claude/instincts.md"],
    global_folder: None,
    index: Index::None,
    categories: Categories::HeadingsWithMean,
    machine: Some(Machine::Track),
    clauses: Clauses::Optional,
    notes: Notes::OneField,
    has_own_id: false,
    takes_confidence: false,
    has_source: true,
    has_problem_type: false,
    is_tidied: true,
    has_sweep_stamp: false,
};

const COACH: Spec = Spec {
    kind: Kind::Instinct,
    storage: Storage::List,
    usual_paths: &[".claude/coach-lessons.md"],
    global_folder: None,
    index: Index::Section,
    categories: Categories::Headings,
    machine: Some(Machine::Tally),
    clauses: Clauses::Required,
    notes: Notes::InReason,
    has_own_id: false,
    takes_confidence: false,
    has_source: false,
    has_problem_type: false,
    is_tidied: true,
    has_sweep_stamp: true,
};

const FRONTMATTER: Spec = Spec {
    kind: Kind::Instinct,
    storage: Storage::FilePerEntry { extensions: &["md", "yaml", "yml"] },
    usual_paths: &[".claude/instincts", ".claude/homunculus/instincts"],
    global_folder: Some(GlobalFolder::Instincts),
    index: Index::None,
    categories: Categories::InEntry,
    machine: Some(Machine::Linear),
    clauses: Clauses::Optional,
    notes: Notes::DatedLines,
    has_own_id: true,
    takes_confidence: true,
    has_source: true,
    has_problem_type: false,
    is_tidied: false,
    has_sweep_stamp: false,
};

const MEMORY: Spec = Spec {
    kind: Kind::Rule,
    storage: Storage::List,
    usual_paths: &[
        "MEMORY.md",
        ".claude/MEMORY.md",
        ".claude/memory/MEMORY.md",
        "context/MEMORY.md",
    ],
    global_folder: None,
    index: Index::None,
    categories: Categories::Headings,
    machine: None,
    clauses: Clauses::Optional,
    notes: Notes::None,
    has_own_id: false,
    takes_confidence: false,
    has_source: false,
    has_problem_type: false,
    is_tidied: false,
    has_sweep_stamp: false,
};

const LOG: Spec = Spec {
    kind: Kind::Discovery,
    storage: Storage::List,
    usual_paths: &[".claude/learning-log.md"],
    global_folder: None,
    index: Index::None,
    categories: Categories::InEntry,
    machine: None,
    clauses: Clauses::None,
    notes: Notes::None,
    has_own_id: false,
    takes_confidence: false,
    has_source: false,
    has_problem_type: false,
    is_tidied: false,
    has_sweep_stamp: false,
};

const SOLUTION: Spec = Spec {
    kind: Kind::Doc,
    storage: Storage::FilePerEntry { extensions: &["md"] },
    usual_paths: &["docs/solutions"],
    global_folder: None,
    index: Index::None,
    categories: Categories::InEntry,
    machine: None,
    clauses: Clauses::None,
    notes: Notes::None,
    has_own_id: false,
    takes_confidence: false,
    has_source: false,
    has_problem_type: true,
    is_tidied: false,
    has_sweep_stamp: false,
};

const LEARNING: Spec = Spec {
    kind: Kind::Doc,
    storage: Storage::FilePerEntry { extensions: &["md"] },
    usual_paths: &["LEARNINGS"],
    global_folder: Some(GlobalFolder::Learnings),
    index: Index::File,
    categories: Categories::InEntry,
    machine: None,
    clauses: Clauses::None,
    notes: Notes::None,
    has_own_id: false,
    takes_confidence: true,
    has_source: false,
    has_problem_type: false,
    is_tidied: false,
    has_sweep_stamp: false,
};

/// Other people's files. They have no usual path here, because new entries never go to them.
const OUTLINE: Spec = Spec {
    kind: Kind::Rule,
    storage: Storage::List,
    usual_paths: &[],
    global_folder: None,
    index: Index::None,
    categories: Categories::Headings,
    machine: None,
    clauses: Clauses::Optional,
    notes: Notes::None,
    has_own_id: false,
    takes_confidence: false,
    has_source: false,
    has_problem_type: false,
    is_tidied: false,
    has_sweep_stamp: false,
};
