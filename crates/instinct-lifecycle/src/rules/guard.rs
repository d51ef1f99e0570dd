//! What every command must pass before any rule sees it.

use instinct_md::internal::one_line;

use crate::{command::Argument, draft::Draft, error::Error, request, secrets};

pub(super) fn admit(draft: &Draft<'_>, arguments: &[Argument]) -> Result<(), Error> {
    let texts = || arguments.iter().map(Argument::as_str);
    if texts().map(str::len).sum::<usize>() > request::MAX_REQUEST {
        return Err(request::too_large());
    }
    texts().try_for_each(|text| no_secret(draft, text))
}

pub(crate) fn no_secret(draft: &Draft<'_>, text: &str) -> Result<(), Error> {
    if draft.at.allow_secret {
        return Ok(());
    }
    match secrets::find(text).first() {
        Some(secret) => Err(Error::Secret { kind: secret.kind }),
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
