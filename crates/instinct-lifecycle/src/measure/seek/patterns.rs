//! Which files a search reads, and what it looks for in them.

use globset::{GlobBuilder, GlobMatcher};
use regex::bytes::{Regex, RegexBuilder};

use crate::model::{error::Error, wording::Wording};

pub(super) struct Patterns {
    glob: GlobMatcher,
    expect: Regex,
    among: Option<Regex>,
}

impl Patterns {
    pub(super) fn compile(
        glob: &str,
        expect: &str,
        among: Option<&str>,
        wording: Wording,
    ) -> Result<Self, Error> {
        Ok(Self {
            glob: matcher(wording.pick("the pattern", "--glob"), glob)?,
            expect: regex(wording.pick("`expect`", "--expect"), expect)?,
            among: among
                .map(|among| regex(wording.pick("`among`", "--among"), among))
                .transpose()?,
        })
    }

    pub(super) fn wants(&self, path: &str) -> bool {
        self.glob.is_match(path)
    }

    /// Whether the instinct holds in a file; `None` if the file does not count.
    pub(super) fn holds_in(&self, content: &[u8]) -> Option<bool> {
        let is_text = memchr::memchr(0, content).is_none();
        let counts = is_text && self.among.as_ref().is_none_or(|among| among.is_match(content));
        if counts { Some(self.expect.is_match(content)) } else { None }
    }
}

fn regex(name: &str, pattern: &str) -> Result<Regex, Error> {
    RegexBuilder::new(pattern).multi_line(true).crlf(true).build().map_err(|cause| {
        let help = "put `\\` before a sign that is meant as it stands; there is no look-around";
        Error::refused("bad-regex", format!("{name} is no regular expression: {cause}"), help)
    })
}

fn matcher(name: &str, glob: &str) -> Result<GlobMatcher, Error> {
    let from_root = if glob.contains('/') {
        glob.trim_start_matches("./").trim_start_matches('/').into()
    } else {
        format!("**/{glob}")
    };
    let parsed = GlobBuilder::new(&from_root).literal_separator(true).build().map_err(|cause| {
        let message = format!("{name} `{glob}` is no glob: {}", cause.kind());
        Error::refused("bad-glob", message, "write one such as `src/**/*.rs`")
    })?;
    Ok(parsed.compile_matcher())
}
