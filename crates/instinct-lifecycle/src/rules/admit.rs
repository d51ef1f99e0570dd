//! What every command must pass before any rule sees it.

use instinct_core::Kind;
use instinct_md::{Dialect, Severity, internal::one_line};
use instinct_text::secrets;

use super::grounding;
use crate::{
    model::{
        code::Code,
        command::{Argument, Command},
        error::Error,
        request,
        wording::Wording,
    },
    project::draft::Draft,
};

/// Refuses a command that is too large or holds a secret, and warns of citations that lead nowhere.
pub(crate) fn admit(draft: &mut Draft<'_>, command: &Command) -> Result<(), Error> {
    let arguments = command.arguments();
    check_texts(arguments.iter().map(Argument::as_str), draft.at.allow_secret, draft.wording())?;
    // A pattern often names what should never exist.
    if !matches!(command, Command::AddGuard(_) | Command::RemoveGuard(_)) {
        grounding::arguments(draft, &arguments);
    }
    if takes_every_instinct(command) {
        name_unreadable(draft);
    }
    Ok(())
}

fn takes_every_instinct(command: &Command) -> bool {
    match command {
        Command::Promote(promote) => promote.lesson.is_none(),
        Command::Convert(convert) => convert.all,
        _ => matches!(command, Command::Evolve(_)),
    }
}

/// Without this, "nothing is ready" would be said of lessons that were never looked at.
fn name_unreadable(draft: &mut Draft<'_>) {
    let see_why = draft.wording().pick("a check says why", "`instinct check` says why");
    for file in draft.project.documents() {
        let is_relevant = match file.dialect() {
            Dialect::Entries(format) => format.kind() != Kind::Doc,
            other => other != Dialect::Archive,
        };
        if is_relevant && file.diagnostics().iter().any(|found| found.severity == Severity::Error) {
            let message = format!("Not all of {} could be read: {see_why}", file.path());
            draft.notice(Code::Unreadable, message);
        }
    }
}

/// Refuses texts that are too large together, or hold a secret.
pub(crate) fn check_texts<'a>(
    mut texts: impl Iterator<Item = &'a str> + Clone,
    allow_secret: bool,
    wording: Wording,
) -> Result<(), Error> {
    if texts.clone().map(str::len).sum::<usize>() > request::MAX_REQUEST {
        return Err(request::too_large());
    }
    if allow_secret { Ok(()) } else { texts.try_for_each(|text| refuse_secret(text, wording)) }
}

pub(crate) fn no_secret(draft: &Draft<'_>, text: &str) -> Result<(), Error> {
    if draft.at.allow_secret { Ok(()) } else { refuse_secret(text, draft.wording()) }
}

fn refuse_secret(text: &str, wording: Wording) -> Result<(), Error> {
    match secrets::find(text).first() {
        Some(secret) => Err(Error::Secret { kind: secret.kind, wording }),
        None => Ok(()),
    }
}

/// A text that must say something, as one line.
pub(crate) fn required(name: &str, text: &str) -> Result<String, Error> {
    optional(Some(text))
        .ok_or_else(|| Error::invalid(format!("the {name} is empty"), "say it in a sentence"))
}

pub(crate) fn optional(text: Option<&str>) -> Option<String> {
    text.map(one_line).filter(|text| !text.is_empty())
}
