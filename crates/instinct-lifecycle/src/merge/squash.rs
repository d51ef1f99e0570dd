//! Finds the changes that both sides have, although git knows of no commit that they share.
//!
//! A squash copies a branch's changes without its commits, so git offers a base from before them,
//! and they would add up twice. A commit is taken for a squash if it did to the file what merging
//! the branch would have done. The base then moves up to what both sides have.

use std::{cell::RefCell, rc::Rc};

use foldhash::HashMap;
use instinct_core::Entry;
use instinct_md::{Dialect, Document};

use super::{
    history::{Commit, History},
    lines::{self, MARKER_WIDTH},
    merge_as, pairing,
    words::Words,
};

/// How many of a branch's changes to the file a squash is looked for with, from the newest.
const BRANCH_DEPTH: usize = 32;

pub(super) struct Squashes<'a> {
    history: &'a History<'a>,
    dialect: Dialect,
    /// The entries of each version that has been read.
    parsed: RefCell<HashMap<Rc<[u8]>, Rc<Entries>>>,
}

type Entries = HashMap<pairing::Key, Entry>;

/// A commit that holds a branch up to one of its commits.
struct Squash<'c> {
    copy: &'c Commit,
    /// The position of the last commit that it holds, in a branch listed from the newest.
    at: usize,
    /// The file with that branch merged in, and no other change.
    merged: Vec<u8>,
}

impl<'a> Squashes<'a> {
    pub(super) fn new(history: &'a History<'a>, dialect: Dialect) -> Self {
        Self { history, dialect, parsed: RefCell::default() }
    }

    /// The base for merging or picking the commit `tip`, in place of the one that git offers.
    pub(super) fn base(&self, tip: &str, [base, _, theirs]: [&[u8]; 3]) -> Rc<[u8]> {
        let (history, not_tip) = (self.history, &*format!("^{tip}"));
        let (ours, own) = (history.log(&["HEAD", not_tip]), history.log(&[tip, "^HEAD"]));
        // A rebase picks one commit at a time, while the squash holds later ones too.
        let mut branch = history.log(&["--all", "--ancestry-path", not_tip]);
        branch.drain(..branch.len().saturating_sub(BRANCH_DEPTH));
        let later = branch.len();
        branch.extend(own);
        let own = &branch[later..];
        // A pick's base is the commit's parent, which already leaves out all that came before.
        let is_merge = history.at_fork("HEAD", tip).is_some_and(|fork| is_same(&fork, base));
        let in_ours = self.last(&ours, "HEAD", &branch[..branch.len().min(later + BRANCH_DEPTH)]);
        let in_theirs = self.last(own, tip, &ours[..ours.len().min(BRANCH_DEPTH)]);
        // A commit and its copy may each pass for the squash of the other, so the later find counts.
        let in_ours = in_ours.filter(|squash| {
            let is_later =
                |other: &Squash<'_>| ours[other.at + 1..].iter().any(|c| c.id == squash.copy.id);
            !(is_merge && in_theirs.as_ref().is_some_and(is_later))
        });
        match (in_ours, in_theirs) {
            (Some(squash), _) if squash.at <= later => theirs.into(),
            (Some(squash), _) if is_merge => history.read(&branch[squash.at].after),
            (_, Some(squash)) if is_merge => history.read(&ours[squash.at].after),
            (_, Some(squash)) if squash.copy.id == tip => squash.merged.into(),
            _ => base.into(),
        }
    }

    /// Among `commits`, which lead to `tip`, the squash that holds the most of `branch`.
    fn last<'c>(&self, commits: &'c [Commit], tip: &str, branch: &[Commit]) -> Option<Squash<'c>> {
        let (history, mut last) = (self.history, None::<Squash<'c>>);
        let mut forks = HashMap::default();
        for copy in commits.iter().rev() {
            let left = &branch[..last.as_ref().map_or(branch.len(), |squash| squash.at)];
            // A branch that goes on after a squash may be squashed again.
            let held = branch.get(left.len()).map(|commit| history.read(&commit.after));
            let mut originals = left.iter().enumerate().filter(|(_, one)| may_copy(copy, one));
            let found = originals.find_map(|(at, original)| {
                let fork = forks.entry(at).or_insert_with(|| history.at_fork(tip, &original.id));
                let is_series = at + 1 < branch.len();
                let mut starts = held.iter().chain(fork.as_ref());
                let merged = starts.find_map(|from| self.redo(copy, from, original, is_series))?;
                Some(Squash { copy, at, merged })
            });
            last = found.or(last);
        }
        last
    }

    /// The merge of a branch's changes since `from` into the parent of `copy`, if `copy` made it.
    fn redo(
        &self,
        copy: &Commit,
        from: &Rc<[u8]>,
        to: &Commit,
        is_series: bool,
    ) -> Option<Vec<u8>> {
        let [before, after, branch] =
            [&copy.before, &copy.after, &to.after].map(|blob| self.history.read(blob));
        if !self.touches_all([&before, &after], [from, &branch]) {
            return None;
        }
        // One more confirmation on top of others looks the same whoever gave it, so it takes a
        // second sign to call it a copy.
        let is_telling = is_same(from, &before)
            || is_series
            || to.paths.len() > 1
            || quotes(copy, to)
            || (copy.author == to.author && self.is_backdated([&before, &after], &branch))
            || has_new_word(&branch, [from, &before]);
        if !is_telling {
            return None;
        }
        let versions = [&**from, &before, &branch];
        let merged = merge_as(Some(self.dialect), self.history.path, versions, MARKER_WIDTH);
        let is_made = merged.conflicts == 0 && makes([&before, &after], &merged.bytes);
        is_made.then_some(merged.bytes)
    }

    /// Whether a commit changed each entry that a branch has news of. This spares most merges.
    fn touches_all(&self, commit: [&Rc<[u8]>; 2], branch: [&Rc<[u8]>; 2]) -> bool {
        let [[before, after], [from, to]] =
            [commit, branch].map(|versions| versions.map(|bytes| self.entries(bytes)));
        to.iter().all(|(key, entry)| {
            let (old, own) = (from.get(key), before.get(key));
            let is_news =
                old != Some(entry) && own != Some(entry) && old.is_some() == own.is_some();
            !is_news || after.get(key) != own
        })
    }

    /// Whether a commit changed a score and left its date, as a branch's older evidence would.
    fn is_backdated(&self, commit: [&Rc<[u8]>; 2], branch: &Rc<[u8]>) -> bool {
        let ([before, after], branch) =
            (commit.map(|bytes| self.entries(bytes)), self.entries(branch));
        after.iter().any(|(key, is)| {
            before.get(key).is_some_and(|was| was.score != is.score && was.last == is.last)
                && branch.get(key).is_some_and(|theirs| theirs.last < is.last)
        })
    }

    fn entries(&self, bytes: &Rc<[u8]>) -> Rc<Entries> {
        let parse = || {
            let document = Document::parse(self.dialect, self.history.path, bytes.to_vec());
            let entries = || document.items().iter().map(|item| &item.entry);
            let keys = pairing::numbered(entries().map(pairing::name));
            Rc::new(keys.into_iter().zip(entries().cloned()).collect())
        };
        self.parsed.borrow_mut().entry(bytes.clone()).or_insert_with(parse).clone()
    }
}

/// A copy is no older than its original, and touches all of the same files.
fn may_copy(copy: &Commit, original: &Commit) -> bool {
    copy.committed >= original.authored && original.paths.is_subset(&copy.paths)
}

/// Whether its message names the original, in the way of git or of a host's merge button.
fn quotes(copy: &Commit, original: &Commit) -> bool {
    let subject = original.message.lines().next().unwrap_or_default();
    let marks = [original.id.clone(), format!("* {subject}\n"), format!("{subject} (#")];
    marks.iter().any(|mark| copy.message.contains(mark))
}

fn has_new_word(version: &[u8], others: [&[u8]; 2]) -> bool {
    let texts = [version, others[0], others[1]].map(String::from_utf8_lossy);
    let [words, one, other] = texts.each_ref().map(|text| Words::of(text));
    let is_new = |word: &str| one.count(word) + other.count(word) == 0;
    words.iter().any(|(word, _)| word.starts_with(char::is_alphabetic) && is_new(word))
}

/// Whether `after` has each change that leads from `before` to `wanted`, of which there is one at least.
fn makes([before, after]: [&[u8]; 2], wanted: &[u8]) -> bool {
    let mut counts: HashMap<_, [usize; 3]> = HashMap::default();
    for (version, bytes) in [before, after, wanted].into_iter().enumerate() {
        for line in filled_lines(bytes) {
            counts.entry(line).or_default()[version] += 1;
        }
    }
    let mut changed = counts.values().filter(|[before, _, wanted]| before != wanted).peekable();
    changed.peek().is_some() && changed.all(|[_, after, wanted]| after == wanted)
}

/// Git may have changed the line ends on the way out.
fn is_same(one: &[u8], other: &[u8]) -> bool {
    filled_lines(one).eq(filled_lines(other))
}

fn filled_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines::split(bytes).map(<[u8]>::trim_ascii_end).filter(|line| !line.is_empty())
}
