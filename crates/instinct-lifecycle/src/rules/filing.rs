//! Where a new instinct goes, and what a file of its own is called.

use instinct_core::{Entry, Format, Id, Scope, spec::Storage};
use instinct_text::slug;

use crate::{
    model::error::Error,
    project::{draft::Draft, layout::Place},
};

/// A name made from a text stops after this many words.
const WORDS_IN_A_NAME: usize = 7;

/// Adds an instinct of any format where it belongs. One with a file of its own keeps its id if that
/// is safe and free, and otherwise gets one that is.
pub(crate) fn add(draft: &mut Draft<'_>, entry: Entry, scope: Scope) -> Result<usize, Error> {
    match entry.format.spec().storage {
        Storage::List => Ok(draft.add(draft.home(entry.format), entry)),
        Storage::FilePerEntry { .. } => add_in_own_file(draft, entry, scope),
    }
}

fn add_in_own_file(draft: &mut Draft<'_>, mut entry: Entry, scope: Scope) -> Result<usize, Error> {
    let name = match entry.details().id.as_ref().map(Id::as_str) {
        Some(id) if slug::is_safe(id) => id.to_owned(),
        id if scope == Scope::Project => beside_global(draft, name_for(id, &entry)),
        id => name_for(id, &entry),
    };
    let (name, place) = free_name(draft, &name, entry.format, scope, NameOf::FileAndId)?;
    let mut place_fields = vec![("scope".into(), scope.as_str().into())];
    if scope == Scope::Project
        && let Some(id) = draft.project.layout.identity.id()
    {
        place_fields.push(("project_id".into(), id.into()));
    }
    let details = entry.details_mut();
    details.id = Some(Id::named(&name));
    details.fields.retain(|(key, _)| !is_about_place(key));
    details.fields.splice(..0, place_fields);
    Ok(draft.add(place, entry))
}

/// A name for a project's instinct that hides no global one, as sharing its id would.
pub(crate) fn beside_global(draft: &mut Draft<'_>, mut name: String) -> String {
    while draft.has_id(Scope::Global, &name) {
        name += "-here";
    }
    name
}

/// Whether a key ties an instinct to where it is kept.
pub(crate) fn is_about_place(key: &str) -> bool {
    ["scope", "project_id", "project_name"].iter().any(|known| key.eq_ignore_ascii_case(known))
}

/// Where an instinct from the archive returns to, with its id as it was.
pub(crate) fn way_back(draft: &mut Draft<'_>, entry: &Entry) -> Result<Place, Error> {
    let id = entry.id().to_string();
    let name = if slug::is_safe(&id) { id } else { name_for(Some(&id), entry) };
    Ok(free_name(draft, &name, entry.format, Scope::Project, NameOf::File)?.1)
}

/// Refuses an id that a user chose, unless a new instinct can have it as it is.
pub(crate) fn check_id(
    draft: &mut Draft<'_>,
    id: &str,
    format: Format,
    scope: Scope,
) -> Result<(), Error> {
    if !slug::is_safe(id) {
        let help = "use letters, digits, `-`, `_` and `.`, starting with a letter or a digit";
        return Err(Error::refused(
            "bad-id",
            format!("the id `{id:.80}` is no safe file name"),
            help,
        ));
    }
    if free_name(draft, id, format, scope, NameOf::FileAndId)?.0 != id {
        let rewrite = draft.wording().pick("rewrite", "`instinct rewrite`");
        let help = format!("choose another id, or {rewrite} the instinct that has it");
        return Err(Error::refused("exists", format!("the id `{id}` is taken"), help));
    }
    Ok(())
}

fn name_for(unsafe_id: Option<&str>, entry: &Entry) -> String {
    let name = unsafe_id
        .into_iter()
        .chain([entry.text.as_str()])
        .map(slug::slug)
        .find(|name| !name.is_empty());
    let name = name.unwrap_or_else(|| "instinct".into());
    name.split('-').take(WORDS_IN_A_NAME).collect::<Vec<_>>().join("-")
}

/// What a name is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NameOf {
    File,
    FileAndId,
}

/// The first of `name`, `name-2`, … that no file has and, if it is to be an id, no instinct either.
fn free_name(
    draft: &mut Draft<'_>,
    name: &str,
    format: Format,
    scope: Scope,
    purpose: NameOf,
) -> Result<(String, Place), Error> {
    let Some(folder) = draft.project.layout.home_in(format, scope) else {
        let help = "set INSTINCT_HOME to a folder for it";
        return Err(Error::refused("no-global-store", "there is no global store", help));
    };
    // Thousands of instincts may want one name, so go on from the last number that it was given.
    let mut number = draft.last_number(scope, name);
    loop {
        let numbered = if number == 1 { name.to_owned() } else { format!("{name}-{number}") };
        let place = Place { path: format!("{}/{numbered}.md", folder.path), ..folder.clone() };
        // Sharing an id hides a global instinct, which a number that we chose must never do.
        let is_taken = purpose == NameOf::FileAndId
            && (draft.has_id(scope, &numbered)
                || (number > 1 && draft.has_id(Scope::Global, &numbered)));
        if !is_taken && draft.text(&place).is_none() {
            draft.set_last_number(scope, name, number);
            return Ok((numbered, place));
        }
        number += 1;
    }
}
