//! Sets the format of new instincts in the project's settings, and takes that back.

use instinct_core::{Format, Kind};

use super::{
    Planner, in_file,
    receipt::FormatChange,
    text::{unless_blank, unusable},
};
use crate::{
    model::{code::Code, error::Error},
    project::settings::{self, Settings},
};

const FORMAT_KEYS: &[&str] = &["format", "default_format"];

impl Planner<'_> {
    pub(super) fn set_format(&mut self, format: Format) -> Result<(), Error> {
        if format.kind() != Kind::Instinct {
            let message = format!("{format} holds no instincts");
            return Err(Error::invalid(message, "use pipe, coach or frontmatter"));
        }
        let place = self.place(settings::PATH);
        let now = self.draft.project.layout.settings.format;
        if now == Some(format) {
            return Ok(());
        }
        let before = self.draft.text(&place);
        let after = with_format(before.as_deref().unwrap_or_default(), Some(format));
        let reads =
            |text: &String| Settings::parse(text).is_ok_and(|read| read.format == Some(format));
        let after = after.filter(reads).ok_or_else(|| {
            let help = format!("set `format: {format}` by hand, or write one key a line");
            in_file(&place)(unusable("`format` cannot be set in this layout", &help, 1))
        })?;
        let was = match self.receipt.format.filter(|earlier| Some(earlier.is) == now) {
            Some(earlier) => earlier.was,
            None => {
                let rest = with_format(&after, now);
                self.receipt.note(&place.path, before.as_deref(), rest.as_deref());
                now
            }
        };
        self.receipt.format = Some(FormatChange { was, is: format });
        self.draft.did(Code::SetUp, format!("Set the format to {format} in {}", place.path));
        self.draft.write(place, after);
        Ok(())
    }

    /// A format that the user has chosen by hand stays.
    pub(super) fn unset_format(&mut self) {
        let place = self.place(settings::PATH);
        let now = self.draft.project.layout.settings.format;
        if let Some(change) = self.receipt.format.take_if(|change| Some(change.is) == now) {
            let rest = with_format(&self.draft.text(&place).unwrap_or_default(), change.was);
            self.draft.did(Code::Removed, format!("Took back the format in {}", place.path));
            self.restore(&place, rest);
        }
    }
}

fn with_format(text: &str, format: Option<Format>) -> Option<String> {
    unless_blank(instinct_md::internal::with_setting(text, FORMAT_KEYS, format.map(Format::as_str)))
}
