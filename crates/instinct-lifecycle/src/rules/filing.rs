//! Where a new instinct goes, and what a file of its own is called.

use instinct_core::{Entry, Format, Id, Scope};

use crate::{
    model::error::Error,
    project::{draft::Draft, layout::Place},
};
use instinct_text::slug;

/// A name made from a text stops after this many words.
const WORDS_IN_A_NAME: usize = 7;

/// Adds an instinct of any format where it belongs. A front-matter one keeps its id if that is
/// safe and free, and otherwise gets one that is.
pub(crate) fn add(draft: &mut Draft<'_>, mut entry: Entry, scope: Scope) -> Result<usize, Error> {
    if entry.format != Format::Frontmatter {
        return Ok(draft.add(draft.home(entry.format), entry));
    }
    let own = entry.details().id.as_ref().map(Id::to_string);
    let name = own.clone().filter(|id| slug::is_safe(id)).unwrap_or_else(|| {
        let name = name_for(own.as_deref(), &entry);
        if scope == Scope::Project { beside_global(draft, name) } else { name }
    });
    let (name, place) = free(draft, &name, scope, true)?;
    let project = draft.project.layout.identity.id().filter(|_| scope == Scope::Project);
    let details = entry.details_mut();
    details.id = Some(Id::named(&name));
    details.fields.retain(|(key, _)| !is_about_place(key));
    let place_keys =
        [("scope", scope.as_str())].into_iter().chain(project.map(|id| ("project_id", id)));
    details.fields.splice(..0, place_keys.map(|(key, value)| (key.into(), value.into())));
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
    Ok(free(draft, &name, Scope::Project, false)?.1)
}

/// Refuses an id that a user chose, unless a new instinct can have it as it is.
pub(crate) fn check_id(draft: &mut Draft<'_>, id: &str, scope: Scope) -> Result<(), Error> {
    if !slug::is_safe(id) {
        let help = "use letters, digits, `-`, `_` and `.`, starting with a letter or a digit";
        return Err(Error::refused(
            "bad-id",
            format!("the id `{id:.80}` is no safe file name"),
            help,
        ));
    }
    if free(draft, id, scope, true)?.0 != id {
        let help = "choose another id, or `instinct rewrite` the instinct that has it";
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

/// The first of `name`, `name-2`, … that no file has and, if it is to be an id, no instinct either.
fn free(
    draft: &mut Draft<'_>,
    name: &str,
    scope: Scope,
    is_id: bool,
) -> Result<(String, Place), Error> {
    let folder = draft.project.layout.instincts(scope).ok_or_else(|| {
        Error::refused(
            "no-global-store",
            "there is no global store",
            "set INSTINCT_HOME to a folder for it",
        )
    })?;
    // Thousands of instincts may want one name, and each should not count past all before it.
    let mut copy = draft.copies_named(scope, name).saturating_sub(1);
    loop {
        copy += 1;
        let numbered = if copy == 1 { name.to_owned() } else { format!("{name}-{copy}") };
        let place = Place { path: format!("{}/{numbered}.md", folder.path), ..folder.clone() };
        // A number is our choice, so it must not be what hides a global instinct.
        let is_taken = is_id
            && (draft.has_id(scope, &numbered)
                || (copy > 1 && draft.has_id(Scope::Global, &numbered)));
        if !is_taken && draft.text(&place).is_none() {
            draft.note_copies_named(scope, name, copy);
            return Ok((numbered, place));
        }
    }
}
