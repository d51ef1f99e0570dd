//! The user's own git, run as a child process.

use std::process::{Command, Stdio};

use camino::Utf8Path;
use instinct_core::Timestamp;

/// Git in one work tree. Each error is git's own reason, in one line.
#[derive(Clone, Copy)]
pub(crate) struct Git<'a>(pub(crate) &'a Utf8Path);

impl Git<'_> {
    pub(crate) fn run<'a>(
        self,
        arguments: impl IntoIterator<Item = &'a str>,
    ) -> Result<String, String> {
        Ok(String::from_utf8_lossy(&self.bytes(arguments)?).trim_end_matches('\n').into())
    }

    pub(crate) fn bytes<'a>(
        self,
        arguments: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<u8>, String> {
        Self::output(self.command(&Vec::from_iter(arguments)))
    }

    /// Git with these arguments, not yet started.
    pub(crate) fn command(self, arguments: &[&str]) -> Command {
        let mut git = Command::new("git");
        git.args(["--literal-pathspecs", "-C", self.0.as_str()])
            .args(arguments)
            .stdin(Stdio::null());
        // Inside a git hook these would point at another repository or index.
        git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        git.env("GIT_TERMINAL_PROMPT", "0");
        git
    }

    /// Runs a [`Self::command`] to its end, and gives what it printed.
    pub(crate) fn output(mut git: Command) -> Result<Vec<u8>, String> {
        let output = git.output().map_err(|cause| format!("git cannot be run ({cause})"))?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let said = [output.stderr, output.stdout]
            .map(|text| String::from_utf8_lossy(&text).into_owned())
            .join("\n");
        let lines = || said.lines().map(str::trim).filter(|line| !line.is_empty());
        let cause = lines()
            .find(|line| ["!", "fatal:", "error:"].iter().any(|mark| line.starts_with(mark)))
            .or(lines().next());
        let words = cause
            .unwrap_or("git failed and gave no reason")
            .trim_start_matches("fatal:")
            .split_whitespace();
        Err(instinct_text::secrets::redact(&words.collect::<Vec<_>>().join(" ")).into())
    }

    /// The paths that a command lists.
    pub(crate) fn paths<'a>(
        self,
        arguments: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<String>, String> {
        Ok(self.run(arguments)?.split_terminator('\0').map(Into::into).collect())
    }

    /// Those of `paths` that an ignore rule keeps out of the repository. They need not exist.
    pub(crate) fn ignored(self, paths: &[String]) -> Vec<String> {
        // `check-ignore` refuses literal pathspecs, so `./` keeps a leading colon from being magic.
        let words = ["--no-literal-pathspecs", "-c", "core.quotePath=false", "check-ignore", "--"];
        let paths: Vec<_> = paths.iter().map(|path| format!("./{path}")).collect();
        let listed = self.run(words.into_iter().chain(paths.iter().map(String::as_str)));
        // It also fails when nothing is ignored, and outside a repository.
        listed.unwrap_or_default().lines().map(|path| path.replacen("./", "", 1)).collect()
    }

    /// `None` on a detached head.
    pub(crate) fn branch(self) -> Option<String> {
        self.run(["symbolic-ref", "--quiet", "HEAD"])
            .ok()?
            .strip_prefix("refs/heads/")
            .map(Into::into)
    }

    /// How many commits have touched `path` since a moment; none where there is no history.
    pub(crate) fn commits_since(self, moment: Timestamp, path: &str) -> u32 {
        let count =
            self.run(["rev-list", "--count", &format!("--since={moment}"), "HEAD", "--", path]);
        count.ok().and_then(|count| count.parse().ok()).unwrap_or(0)
    }

    /// Commits those of `paths` that git does not ignore, and says which. All else that is staged
    /// stays staged.
    pub(crate) fn commit(self, paths: &[String], message: &str) -> Result<Vec<String>, String> {
        let on = |words: &[&str], paths: &[String]| {
            self.paths(words.iter().copied().chain(["--"]).chain(paths.iter().map(String::as_str)))
        };
        // Git commits a file whole, and only under `.claude/` is all of it likely to be lessons.
        let staged = on(&["diff", "-z", "--cached", "--name-only", "--relative"], paths);
        let staged = staged.unwrap_or_default();
        if let Some(path) = staged.iter().find(|path| !path.starts_with(".claude/")) {
            return Err(format!("{path} also has staged changes of yours, so commit it yourself"));
        }
        let new = on(&["ls-files", "-z", "--others", "--exclude-standard"], paths)?;
        let committed = [on(&["ls-files", "-z", "--cached"], paths)?, new.clone()].concat();
        if committed.is_empty() {
            return Ok(committed);
        }
        if !new.is_empty() {
            on(&["add", "--intent-to-add"], &new)?;
        }
        let done = on(&["commit", "--quiet", "--only", "--message", message], &committed);
        if done.is_err() && !new.is_empty() {
            _ = on(&["rm", "--quiet", "--cached"], &new);
        }
        done.map(|_| committed)
    }

    /// Pushes a branch under its own name, and says to which remote.
    pub(crate) fn push(self, branch: &str) -> Result<String, String> {
        let keys = [
            format!("branch.{branch}.pushRemote"),
            "remote.pushDefault".into(),
            format!("branch.{branch}.remote"),
        ];
        let configured = keys
            .iter()
            .find_map(|key| self.run(["config", "--get", key]).ok().filter(|name| name != "."));
        let remotes = self.run(["remote"])?;
        let usual = remotes.lines().find(|name| *name == "origin").or(remotes.lines().next());
        let remote = configured.or(usual.map(Into::into)).ok_or("the repository has no remote")?;
        // A full refspec with no `+`, so that no setting can widen or force the push.
        self.run(["push", "--", &remote, &format!("refs/heads/{branch}:refs/heads/{branch}")])?;
        Ok(remote)
    }
}
