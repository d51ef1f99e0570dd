//! Every entry.

use instinct_core::{Category, Format, Kind, Scope};
use instinct_md::{Diagnostic, Dialect};
use serde::{Deserialize, Serialize};

use crate::{
    model::{at::At, view::EntryView},
    project::{Project, lesson::Lesson},
};

/// Which entries to look at. The default is all that are not archived.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Filter {
    /// Only this kind.
    pub kind: Option<Kind>,
    /// Only this format.
    pub format: Option<Format>,
    /// Only this scope.
    pub scope: Option<Scope>,
    /// Only this category, whatever its case and separators. Advice that has none is in General.
    pub category: Option<String>,
    /// The archive instead, which the snapshot must hold.
    pub archived: bool,
}

setters!(Filter {
    kind: impl Into<Kind> => Some,
    format: impl Into<Format> => Some,
    scope: impl Into<Scope> => Some,
    category: impl Into<String> => Some,
    archived: impl Into<bool>,
});

impl Filter {
    pub(crate) fn apply<'a>(&self, project: &'a Project) -> impl Iterator<Item = Lesson<'a>> {
        project.all().filter(self.admits())
    }

    pub(crate) fn admits(&self) -> impl Fn(&Lesson<'_>) -> bool {
        let category = self.category.as_deref().map(Category::new);
        let is_general = category == Some(Category::general());
        move |lesson| {
            self.archived == (lesson.dialect == Dialect::Archive)
                && self.kind.is_none_or(|kind| lesson.is(kind))
                && self.format.is_none_or(|format| format == lesson.entry.format)
                && self.scope.map_or(!lesson.hidden, |scope| scope == lesson.scope)
                && (category.is_none()
                    || category == lesson.entry.category
                    || (is_general && lesson.is_advice() && lesson.entry.category.is_none()))
        }
    }
}

/// Entries, and what could not be read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// The entries.
    pub entries: Vec<EntryView>,
    /// What is wrong in the files that were read.
    pub diagnostics: Vec<Diagnostic>,
}

/// The entries that pass `filter`, in the order of their files.
pub(crate) fn list(project: &Project, filter: &Filter, at: &At) -> Listing {
    let entries = filter.apply(project).map(|lesson| project.view(lesson, at)).collect();
    Listing { entries, diagnostics: project.diagnostics() }
}
