//! A project in a temporary folder, and shorthand for what tests say most.

use std::{collections::BTreeMap, fs, path::PathBuf};

use instinct_lifecycle::{
    At, Command, EntryView, Evidence, Filter, Kinds, Notice, Observe, Outcome, Snapshot, Store,
};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub(crate) const PIPE: &str = ".claude/instincts.md";
pub(crate) const MEMORY: &str = "MEMORY.md";
pub(crate) const LOG: &str = ".claude/learning-log.md";
pub(crate) const ARCHIVE: &str = ".claude/instincts-archive.md";
pub(crate) const STATE: &str = ".claude/.instinct";

pub(crate) struct Project {
    folder: TempDir,
    pub(crate) store: Store,
}

impl Project {
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { store: Store::open(folder.path()).unwrap(), folder }
    }

    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let project = Self::new();
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub(crate) fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    /// Edits a file as a person would.
    #[track_caller]
    pub(crate) fn edit(&self, path: &str, old: &str, new: &str) {
        self.assert_has(path, old);
        self.write(path, self.read(path).replace(old, new));
    }

    #[track_caller]
    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_has(&self, path: &str, piece: &str) {
        let text = self.read(path);
        assert!(text.contains(piece), "{path} lacks {piece:?}:\n{text}");
    }

    /// Whether nothing was created, not even a folder.
    pub(crate) fn is_empty(&self) -> bool {
        fs::read_dir(self.path("")).unwrap().next().is_none()
    }

    /// Every file but the local state. Bytes are escaped, so that a failure can be read.
    pub(crate) fn files(&self) -> BTreeMap<PathBuf, String> {
        let (mut files, mut pending) = (BTreeMap::new(), vec![self.path("")]);
        while let Some(path) = pending.pop() {
            if path.is_file() {
                let bytes = fs::read(&path).unwrap().escape_ascii().to_string();
                files.insert(path.strip_prefix(self.path("")).unwrap().into(), bytes);
            } else if path.is_dir() && !path.ends_with(STATE) {
                pending.extend(fs::read_dir(path).unwrap().map(|found| found.unwrap().path()));
            }
        }
        files
    }

    #[track_caller]
    pub(crate) fn run(&self, command: impl Into<Command>) -> Outcome {
        self.run_at(command, &today())
    }

    #[track_caller]
    pub(crate) fn run_at(&self, command: impl Into<Command>, at: &At) -> Outcome {
        self.store.run([command.into()], at).unwrap()
    }

    /// The code that a command is refused with, having checked that it changed nothing.
    #[track_caller]
    pub(crate) fn refusal(&self, command: impl Into<Command>) -> &'static str {
        let before = self.files();
        let error = self.store.run([command.into()], &today()).unwrap_err();
        assert_eq!(self.files(), before);
        error.code()
    }

    pub(crate) fn start_sessions(&self, count: usize) {
        self.store.run(vec![Command::StartSession; count], &today()).unwrap();
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        self.store.read(Kinds::ALL | Kinds::ARCHIVE).unwrap()
    }

    pub(crate) fn entries(&self) -> Vec<EntryView> {
        self.snapshot().list(&Filter::default(), &today()).entries
    }

    pub(crate) fn texts(&self) -> Vec<String> {
        self.entries().into_iter().map(|entry| entry.text).collect()
    }

    #[track_caller]
    pub(crate) fn entry(&self, reference: &str) -> EntryView {
        self.snapshot().show(&reference.into(), &today()).unwrap().entry
    }

    #[track_caller]
    pub(crate) fn score(&self, reference: &str) -> String {
        self.entry(reference).confidence.unwrap().to_string()
    }

    pub(crate) fn history(&self, reference: &str) -> Vec<String> {
        let history = self.snapshot().show(&reference.into(), &today()).unwrap().history;
        history.into_iter().map(|step| step.event).collect()
    }
}

pub(crate) fn on(day: &str) -> At {
    At::new(day.parse().unwrap())
}

pub(crate) fn today() -> At {
    on("2026-06-12")
}

pub(crate) fn session(id: &str) -> At {
    today().session(id)
}

/// A pipe entry whose last event was some days ago.
pub(crate) fn line(text: &str, confidence: &str, seen: u32) -> String {
    format!("- {text} | confidence: {confidence} | seen: {seen} | last: 2026-06-01\n")
}

pub(crate) fn observe(text: &str) -> Command {
    Observe::new(text).into()
}

pub(crate) fn confirm(reference: &str) -> Command {
    Command::Confirm(Evidence::new(reference))
}

pub(crate) fn contradict(reference: &str) -> Command {
    Command::Contradict(Evidence::new(reference))
}

pub(crate) fn codes(notices: &[Notice]) -> Vec<&'static str> {
    notices.iter().map(|notice| notice.code).collect()
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
