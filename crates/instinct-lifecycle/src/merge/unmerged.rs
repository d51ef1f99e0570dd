//! What git knows of the files that it could not merge.

use std::collections::BTreeMap;

use super::history::History;
use crate::store::git::Git;

/// The names of the two sides' commits. Theirs depends on the command that has stopped.
const TIPS: [&[&str]; 2] = [&["HEAD"], &["MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD"]];

pub(super) struct Unmerged {
    pub(super) path: String,
    /// The base, ours and theirs, where they have the file.
    pub(super) stages: [Option<Vec<u8>>; 3],
    /// What git left in the work tree, if it kept a record of that.
    as_left: Option<Vec<u8>>,
}

impl Unmerged {
    pub(super) fn all(git: Git<'_>) -> Result<Vec<Self>, String> {
        let mut files: BTreeMap<String, [Option<String>; 3]> = BTreeMap::new();
        for record in git.paths(["ls-files", "-z", "--unmerged"])? {
            let Some((stat, path)) = record.split_once('\t') else { continue };
            let stages = files.entry(path.into()).or_default();
            // Links and submodules hold no text.
            if let ["100644" | "100755", _, stage] = stat.split(' ').collect::<Vec<_>>()[..]
                && let Some(slot) = ["1", "2", "3"].iter().position(|known| *known == stage)
            {
                stages[slot] = Some(format!(":{stage}:./{path}"));
            }
        }
        let read = |name: &str| git.bytes(["cat-file", "--filters", name]);
        let load = |(path, names): (String, [Option<String>; 3])| {
            let [base, ours, theirs] = names.map(|name| name.as_deref().map(read).transpose());
            let as_left = read(&format!("AUTO_MERGE:./{path}")).ok();
            Ok(Self { path, stages: [base?, ours?, theirs?], as_left })
        };
        files.into_iter().map(load).collect()
    }

    /// The commit of the only side that has this file. It tells what the side wrote and where,
    /// while the stage tells what git made of that.
    pub(super) fn only_side<'a>(&self, git: Git<'a>) -> Option<Side<'a>> {
        let tips = match self.stages {
            [_, Some(_), None] => TIPS[0],
            [_, None, Some(_)] => TIPS[1],
            _ => &[],
        };
        let tip = tips.iter().find(|tip| git.run(["rev-parse", "--verify", tip]).is_ok())?;
        Some(Side { git, tip })
    }

    /// The commit that is being merged or picked. `git merge --squash` keeps no name for it.
    pub(super) fn their_tip(&self, history: &History<'_>) -> Option<String> {
        let id = |name: &str| history.git.run(["rev-parse", "--verify", name]).ok();
        let by_blob = || history.writers_of(&id(&format!(":3:./{}", self.path))?).pop();
        TIPS[1].iter().find_map(|name| id(name)).or_else(by_blob)
    }

    pub(super) fn holds_text(&self) -> bool {
        self.stages.iter().any(Option::is_some)
    }

    /// Whether one side brought it here, and git is unsure of its place.
    pub(super) fn is_one_sided(&self) -> bool {
        matches!(self.stages, [None, Some(_), None] | [None, None, Some(_)])
    }

    /// Whether the work tree's `bytes` are still git's doing.
    pub(super) fn is_untouched(&self, bytes: &[u8]) -> bool {
        if let Some(as_left) = &self.as_left {
            return as_left == bytes;
        }
        let [_, Some(ours), Some(theirs)] = &self.stages else {
            return self.stages[1..].iter().flatten().any(|stage| stage == bytes);
        };
        // With no record, it must still have markers, and no line of the user's own.
        let stages = [self.stages[0].as_deref().unwrap_or_default(), ours, theirs];
        let texts = stages.map(String::from_utf8_lossy);
        let known: foldhash::HashSet<_> = texts.iter().flat_map(|text| text.lines()).collect();
        let is_marker =
            |line: &str| ["<<<", "|||", "===", ">>>"].iter().any(|m| line.starts_with(m));
        let text = String::from_utf8_lossy(bytes);
        text.lines().any(|line| line.starts_with("<<<"))
            && text.lines().all(|line| known.contains(line) || is_marker(line))
    }
}

/// The last commit of one side.
pub(super) struct Side<'a> {
    git: Git<'a>,
    tip: &'static str,
}

impl Side<'_> {
    pub(super) fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.git.bytes(["cat-file", "--filters", &format!("{}:./{path}", self.tip)]).ok()
    }

    pub(super) fn paths(&self) -> Vec<String> {
        self.git.paths(["ls-tree", "-r", "-z", "--name-only", self.tip]).unwrap_or_default()
    }
}
