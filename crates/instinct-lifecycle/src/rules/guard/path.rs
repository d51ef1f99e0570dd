//! A glob of paths, read as a line of `.gitignore` is.

use serde::{Deserialize, Serialize};

use super::matcher::bad_pattern;
use crate::model::error::Error;

/// Each group of alternatives multiplies the work of a match.
const MAX_ALTERNATIVES: usize = 256;
const MAX_GROUPS: usize = 8;
/// Paths that have nothing in common.
const ANY_PATHS: [&str; 3] = ["x", "src/Main.rs", "0/_/q.z9"];

/// It is matched as text: compiling it would take longer than the whole hook may.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct PathPattern {
    /// From the project's root.
    glob: String,
    /// Whether it ended in `/`.
    is_folder: bool,
}

impl PathPattern {
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        let refuse = |why: &str| {
            let help = "write a glob from the project's root, such as `*.lock` or `dist/**`";
            Err(bad_pattern("path", text, why, help))
        };
        let written = text.trim();
        let bare = written.strip_prefix("./").unwrap_or(written).trim_matches('/');
        if bare.is_empty() || bare.split('/').any(|part| ["", ".", "..", "~"].contains(&part)) {
            return refuse("names nothing inside the project");
        }
        if bare.starts_with('!') {
            return refuse("starts with `!`, but exemptions are given apart");
        }
        if let Err(error) = globset::Glob::new(bare) {
            return refuse(&format!("is not valid: {}", error.kind()));
        }
        let groups = bare.split('{').skip(1).map(|group| group.split(',').count());
        if groups.clone().count() > MAX_GROUPS
            || groups.fold(1, usize::saturating_mul) > MAX_ALTERNATIVES
        {
            return refuse("has too many alternatives");
        }
        let is_from_root = written.trim_end_matches('/').contains('/');
        let glob = if is_from_root { bare.into() } else { format!("**/{bare}") };
        Ok(Self { glob, is_folder: written.ends_with('/') })
    }

    /// Whether it matches the file, or a folder that the file is in.
    pub(super) fn matches(&self, path: &str) -> bool {
        (!self.is_folder && fast_glob::glob_match(&self.glob, path))
            || fast_glob::glob_match(format!("{}/**/*", self.glob), path)
    }

    /// Whether deleting `path`, which may be a folder, takes away files that it names.
    pub(super) fn is_removed_with(&self, path: &str) -> bool {
        let is_below = self.glob.strip_prefix(path).is_some_and(|rest| rest.starts_with('/'));
        let folder = self.glob.trim_end_matches("/*").trim_end_matches("/**");
        is_below || self.matches(path) || fast_glob::glob_match(folder, path)
    }

    pub(super) fn matches_everything(&self) -> bool {
        ANY_PATHS.iter().all(|path| self.matches(path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn globs_are_read_as_git_reads_them() {
        for (glob, path, expected) in [
            ("*.lock", "Cargo.lock", true),
            ("*.lock", "web/a/yarn.lock", true),
            ("*.lock", "Cargo.lock.md", false),
            (".env*", "web/.env.local", true),
            ("dist", "web/dist/a/b.js", true),
            ("dist", "distant/b.js", false),
            ("dist/", "dist", false),
            ("dist/", "web/dist/.b", true),
            ("/dist", "web/dist/b.js", false),
            ("./dist", "dist/b.js", true),
            ("src/*.rs", "src/a/b.rs", false),
            ("src/*.rs", "web/src/b.rs", false),
            ("src/**/*.{ts,tsx}", "src/b.tsx", true),
            ("**/gen/**", "a/gen/b/gen/c.go", true),
        ] {
            assert_eq!(PathPattern::parse(glob).unwrap().matches(path), expected, "{glob} {path}");
        }
    }

    #[test]
    fn deleting_a_folder_removes_what_is_named_below_it() {
        let removes = |glob, path| PathPattern::parse(glob).unwrap().is_removed_with(path);
        assert!(removes("db/migrations/*.sql", "db") && removes("**/gen/**", "a/gen"));
        assert!(removes("dist/", "web/dist"));
        assert!(!removes("db/migrations/*.sql", "db/seeds") && !removes("*.lock", "web"));
    }
}
