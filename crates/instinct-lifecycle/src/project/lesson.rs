//! An entry together with where it is.

use std::{borrow::Cow, fmt};

use instinct_core::{Day, Entry, Format, Kind, Scope};
use instinct_md::{
    Diagnostic, Dialect, Document, Item, Severity,
    internal::{one_line, same_key, visible_as_in},
};
use instinct_text::{Statement, Verdict};

use super::ledger::{Happening, Record};
use crate::model::{code::Code, view::EntryView, wording::Wording};

/// An entry of any kind, as rules and queries see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lesson<'a> {
    /// Its position among the lessons of a project or a draft.
    pub(crate) key: usize,
    pub(crate) entry: &'a Entry,
    pub(crate) path: &'a str,
    pub(crate) line: usize,
    pub(crate) scope: Scope,
    /// Whether it is withheld, or is a global instinct that this project does not see.
    pub(crate) hidden: bool,
    pub(crate) dialect: Dialect,
    /// Whether its file is the memory file that takes new rules.
    pub(crate) in_own_memory: bool,
    /// Where it was read, unless it is new.
    pub(crate) written: Option<(&'a Document, &'a Item)>,
}

impl<'a> Lesson<'a> {
    /// An item of a file, which is taken to be neither hidden nor in the project's own memory file.
    pub(crate) fn stored(key: usize, file: &'a Document, item: &'a Item, scope: Scope) -> Self {
        Self {
            key,
            entry: &item.entry,
            path: file.path(),
            line: item.line,
            scope,
            hidden: false,
            dialect: file.dialect(),
            in_own_memory: false,
            written: Some((file, item)),
        }
    }

    pub(crate) fn is(&self, kind: Kind) -> bool {
        self.entry.kind() == kind
    }

    /// Whether it tells an agent what to do, as opposed to recording something.
    pub(crate) fn is_advice(&self) -> bool {
        self.is(Kind::Instinct) || self.is(Kind::Rule)
    }

    /// Whether it was found in a file that others keep, and is edited only when asked by name.
    pub(crate) fn is_found(&self) -> bool {
        self.entry.format == Format::Outline
            || (self.dialect == Format::Memory.into()
                && !(self.in_own_memory || self.is_from_elsewhere()))
    }

    /// Whether it is one of the user's personal rules.
    pub(crate) fn is_personal(&self) -> bool {
        self.scope == Scope::Global && self.dialect == Format::Memory.into()
    }

    /// Whether it is a personal rule, or one that is borrowed from another work tree.
    pub(crate) fn is_from_elsewhere(&self) -> bool {
        self.is_personal() || self.path == super::layout::BORROWED
    }

    /// Whether a `NOTE:` exempts it from promotion and pruning.
    pub(crate) fn is_held(&self) -> bool {
        self.entry.details().decision.is_some()
    }

    /// The day on which it first came: by its `history` here or, for a write-up, by its own date.
    pub(crate) fn came_on(&self, history: &[Record]) -> Option<Day> {
        let begins = |record: &&Record| {
            matches!(record.what, Happening::Captured | Happening::Arrived | Happening::Promoted)
        };
        let written = self.entry.last.filter(|_| !self.is_advice());
        history.iter().find(begins).map(|record| record.day).or(written)
    }

    /// What a reviewer sees of one of its texts, which is all that an agent is told.
    pub(crate) fn visible<'t>(&self, text: &'t str) -> Cow<'t, str> {
        visible_as_in(text, || {
            self.written.map(|(file, item)| file.original(item)).unwrap_or_default()
        })
    }

    /// [`Self::visible`], on one line.
    pub(crate) fn visible_line(&self, text: &str) -> String {
        one_line(&self.visible(text))
    }

    /// Its view, with only the words that are [`Self::visible`].
    pub(crate) fn visible_view(&self, mut view: EntryView) -> EntryView {
        for text in [&mut view.text].into_iter().chain(&mut view.trigger).chain(&mut view.reason) {
            let visible = self.visible(text);
            if visible != *text {
                *text = visible.into_owned();
            }
        }
        view
    }

    pub(crate) fn statement(&self) -> Statement {
        statement(self.entry)
    }

    pub(crate) fn warning(
        &self,
        code: &'static str,
        message: String,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(Severity::Warning, code, message, help).at(self.path, self.line)
    }
}

/// The value of a front-matter key that has no place of its own in an entry.
pub(crate) fn field<'a>(entry: &'a Entry, name: &str) -> Option<&'a str> {
    let mut fields = entry.details().fields.iter();
    let (_, value) = fields.find(|(key, _)| same_key(key, name))?;
    Some(value.trim_matches(['"', '\'', ' ']))
}

/// How a doc's front matter says that it no longer holds: its `status`, and the reason if it has one.
pub(crate) fn outdated(entry: &Entry) -> Option<String> {
    const STATUSES: [&str; 7] =
        ["stale", "outdated", "obsolete", "superseded", "deprecated", "retired", "archived"];
    if entry.kind() != Kind::Doc {
        return None;
    }
    let said = field(entry, "status")?.to_lowercase();
    let status = STATUSES.into_iter().find(|status| said.starts_with(status))?;
    Some(match field(entry, &format!("{status}_reason")) {
        Some(reason) => format!("{status}: {}", one_line(reason)),
        None => one_line(&said),
    })
}

pub(crate) fn statement(entry: &Entry) -> Statement {
    Statement::new(&entry.text, entry.trigger.as_deref())
}

/// Names a lesson in a message: its id and the start of its text, on one line.
impl fmt::Display for Lesson<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 72;
        let text = one_line(&self.entry.text);
        let more = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
        write!(f, "{} \"{text:.SHOWN$}{more}\"", self.entry.id())
    }
}

impl Lesson<'_> {
    /// A reference that tells it from `other`, as a shell word that even `forget` takes: its id,
    /// else its text, else its place.
    fn apart_from(&self, other: &Lesson<'_>) -> String {
        let (id, text) = (self.entry.id(), &self.entry.text);
        if id != other.entry.id() {
            id.to_string()
        } else if text.to_lowercase() != other.entry.text.to_lowercase() && !text.contains('\n') {
            format!("'{}'", text.replace('\'', r"'\''"))
        } else {
            format!("{}:{}", self.path, self.line)
        }
    }

    /// The project's and the global one, if the two are of different scopes.
    pub(crate) fn across_scopes<'a>(
        &'a self,
        other: &'a Lesson<'a>,
    ) -> Option<(&'a Lesson<'a>, &'a Lesson<'a>)> {
        let pair = if self.scope == Scope::Project { (self, other) } else { (other, self) };
        (self.scope != other.scope).then_some(pair)
    }

    /// How this lesson relates to `other`: a code, a phrase that follows "it", and what to do.
    pub(crate) fn relation(
        &self,
        other: &Lesson<'_>,
        verdict: Verdict,
        wording: Wording,
    ) -> (Code, String, String) {
        let mut named = format!("the {} {other}", other.entry.kind());
        if other.is_found() && !self.is_found() {
            named += &format!(" in {}", other.path);
        }
        match verdict {
            Verdict::Same => {
                let has_instinct = self.is(Kind::Instinct) || other.is(Kind::Instinct);
                let is_swept = |lesson: &Lesson<'_>| !lesson.is_found() && !lesson.is_personal();
                let help = if has_instinct && is_swept(self) && is_swept(other) {
                    wording.pick("a sweep keeps one", "`instinct sweep` keeps one").into()
                } else {
                    self.how_to_join(other, wording)
                };
                (Code::Duplicate, format!("says the same as {named}"), help)
            }
            Verdict::Similar => {
                let (join, keep) =
                    (self.how_to_join(other, wording), self.how_to_keep(other, wording));
                (Code::Similar, format!("is similar to {named}"), format!("{join}, or {keep}"))
            }
            Verdict::Conflict => {
                let (id, other_id) = (self.apart_from(other), other.apart_from(self));
                let keep = self.how_to_keep(other, wording);
                let help = format!(
                    "ask the user which holds, then narrow or forget {id} or {other_id}; {keep}"
                );
                (Code::Conflict, format!("conflicts with {named}"), help)
            }
        }
    }

    /// How to say that two lessons both hold.
    pub(crate) fn how_to_keep(&self, other: &Lesson<'_>, wording: Wording) -> String {
        let (id, other_id) = (self.apart_from(other), other.apart_from(self));
        wording.pick(
            format!("`both-hold` on {id} with {other_id} keeps both"),
            format!("`instinct both-hold {id} {other_id}` keeps both"),
        )
    }

    /// How to be left with one of two lessons that are alike.
    fn how_to_join(&self, other: &Lesson<'_>, wording: Wording) -> String {
        let forget = |id: String| {
            wording.pick(format!("forgetting {id}"), format!("`instinct forget {id}`"))
        };
        if let Some((own, global)) = self.across_scopes(other) {
            let forget = forget(own.apart_from(global));
            return format!("{forget} drops the project's if the global one covers it");
        }
        let (id, other_id) = (self.apart_from(other), other.apart_from(self));
        let is_copy = self.entry.id() == other.entry.id();
        if self.is(Kind::Rule) && (is_copy || self.is_found() || other.is_found()) {
            return format!("{} drops that one if this covers it", forget(other_id));
        }
        wording.pick(
            format!("merging {id} into {other_id} joins them"),
            format!("`instinct merge {other_id} {id}` joins them"),
        )
    }
}
