//! Tests an instinct against the project's files.

use globset::{GlobBuilder, GlobMatcher};
use instinct_core::Event;
use regex::bytes::{Regex, RegexBuilder};

use crate::model::{command::Ref, error::Error};

/// A search for the files that bear an instinct out. [`Store::seek`](crate::Store::seek) runs it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seek {
    /// The instinct.
    pub lesson: Ref,
    /// Which files to read, from the root. One with no `/` matches a name in any folder.
    pub glob: String,
    /// A regular expression that matches a file in which the instinct holds.
    pub expect: String,
    /// A regular expression that a file must match to count at all.
    pub among: Option<String>,
}

setters!(Seek {
    among: impl Into<String> => Some,
});

impl Seek {
    /// A search among all the files that match `glob`.
    pub fn new(lesson: impl Into<Ref>, glob: impl Into<String>, expect: impl Into<String>) -> Self {
        Self { lesson: lesson.into(), glob: glob.into(), expect: expect.into(), among: None }
    }
}

/// A search's patterns, compiled.
pub(crate) struct Sieve {
    glob: GlobMatcher,
    expect: Regex,
    among: Option<Regex>,
}

impl Sieve {
    pub(crate) fn new(seek: &Seek) -> Result<Self, Error> {
        let pattern = match seek.glob.contains('/') {
            true => seek.glob.trim_start_matches("./").trim_start_matches('/').into(),
            false => format!("**/{}", seek.glob),
        };
        let glob = GlobBuilder::new(&pattern).literal_separator(true).build().map_err(|cause| {
            let message = format!("--glob `{}` is no glob: {}", seek.glob, cause.kind());
            Error::refused("bad-glob", message, "write one such as `src/**/*.rs`")
        })?;
        Ok(Self {
            glob: glob.compile_matcher(),
            expect: regex("--expect", &seek.expect)?,
            among: seek.among.as_deref().map(|among| regex("--among", among)).transpose()?,
        })
    }

    pub(crate) fn wants(&self, path: &str) -> bool {
        self.glob.is_match(path)
    }

    /// Whether the instinct holds in a file; `None` if the file does not count.
    pub(crate) fn holds_in(&self, content: &[u8]) -> Option<bool> {
        let is_text = memchr::memchr(0, content).is_none();
        let counts = is_text && self.among.as_ref().is_none_or(|among| among.is_match(content));
        counts.then(|| self.expect.is_match(content))
    }
}

fn regex(flag: &str, pattern: &str) -> Result<Regex, Error> {
    RegexBuilder::new(pattern).multi_line(true).crlf(true).build().map_err(|cause| {
        let help = "put `\\` before a sign that is meant as it stands; there is no look-around";
        Error::refused("bad-regex", format!("{flag} is no regular expression: {cause}"), help)
    })
}

/// The files that counted.
#[derive(Default)]
pub(crate) struct Census {
    pub(crate) holding: Vec<String>,
    pub(crate) failing: Vec<String>,
}

impl Census {
    /// The event, and the files that it cites.
    pub(crate) fn verdict(&self) -> Result<(Event, &[String]), Error> {
        match (self.holding.len(), self.failing.len()) {
            (0, 0) => Err(Error::refused(
                "no-files",
                "no files match, so there is no evidence either way",
                "widen --glob or --among; ignored files, binary files and stores are not read",
            )),
            (_, 0) => Ok((Event::Confirmed, &self.holding)),
            (holding, failing) if holding < failing => Ok((Event::Contradicted, &self.failing)),
            _ => Ok((Event::Mixed, &[])),
        }
    }

    /// Such as "9 of 12".
    pub(crate) fn share(&self) -> String {
        format!("{} of {}", self.holding.len(), self.holding.len() + self.failing.len())
    }
}
