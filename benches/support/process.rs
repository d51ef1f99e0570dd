//! Whole processes in a scratch project: their time, their answer and their peak memory.

use std::{
    env, fs,
    io::Write,
    path::{self, Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use tempfile::TempDir;

/// The day after the latest that a generated lesson can have.
pub(crate) const TODAY: &str = "2026-06-29";

/// The binary to measure.
pub(crate) fn instinct() -> Option<PathBuf> {
    env::var_os("INSTINCT_BINARY").map(|path| path::absolute(path).expect("a path"))
}

/// A program's whole path, so that the search for it is not timed.
pub(crate) fn find(name: &str) -> Option<PathBuf> {
    let folders = env::var_os("PATH")?;
    env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| path.is_file())
}

/// Asks an interpreter for its own path: a version manager's shim would slow it, and flatter us.
pub(crate) fn interpreter(name: &str, question: &[&str]) -> PathBuf {
    let answer = Command::new(name).args(question).output().expect("node and python3");
    assert!(answer.status.success(), "{name} must run");
    String::from_utf8_lossy(&answer.stdout).trim().into()
}

/// An empty project and an empty home.
pub(crate) struct Scratch {
    project: TempDir,
    home: TempDir,
}

impl Scratch {
    pub(crate) fn new() -> Self {
        let folder = || tempfile::tempdir().expect("a folder");
        Self { project: folder(), home: folder() }
    }

    pub(crate) fn project(&self) -> &Path {
        self.project.path()
    }

    pub(crate) fn write(&self, path: &str, text: &str) {
        let path = self.project().join(path);
        fs::create_dir_all(path.parent().expect("a folder")).expect("a new folder");
        fs::write(path, text).expect("a new file");
    }

    /// The environment is cleared: variables such as `NODE_EXTRA_CA_CERTS` slow a peer's start.
    pub(crate) fn process(&self, program: &Path, arguments: &[&str]) -> Process {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.project()).env_clear();
        command.envs(env::var_os("PATH").map(|path| ("PATH", path)));
        command.env("HOME", self.home.path()).env("INSTINCT_NOW", TODAY);
        Process { command, input: String::new() }
    }
}

/// A process that is yet to start.
pub(crate) struct Process {
    command: Command,
    input: String,
}

impl Process {
    pub(crate) fn env(mut self, name: &str, value: &Path) -> Self {
        self.command.env(name, value);
        self
    }

    pub(crate) fn input(self, input: String) -> Self {
        Self { input, ..self }
    }

    /// The time from its start to its end. It must succeed, and print `expected`.
    pub(crate) fn time(self, expected: &str) -> Duration {
        self.run(expected).0
    }

    /// What it prints. It must succeed.
    pub(crate) fn answer(self) -> String {
        self.run("").1
    }

    fn run(mut self, expected: &str) -> (Duration, String) {
        let command =
            self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let start = Instant::now();
        let mut child = command.spawn().expect("a process");
        child.stdin.take().expect("a pipe").write_all(self.input.as_bytes()).expect("a write");
        let output = child.wait_with_output().expect("an end");
        let time = start.elapsed();
        let answer = String::from_utf8_lossy(&output.stdout);
        let notes = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && answer.contains(expected),
            "{command:?} must succeed and print {expected:?}: {answer:.500}{notes:.500}"
        );
        (time, answer.into_owned())
    }

    /// The most memory that it held, if GNU time is there to tell. Polling would miss a short run.
    pub(crate) fn peak_bytes(self) -> Option<f64> {
        let Self { command, input } = self;
        let time = find("gtime").or_else(|| find("time"))?;
        Command::new(&time).arg("--version").output().ok().filter(|gnu| gnu.status.success())?;
        let report = tempfile::NamedTempFile::new().expect("a file");
        let mut watched = Command::new(time);
        watched.args(["-f", "%M", "-o"]).arg(report.path());
        watched.arg(command.get_program()).args(command.get_args());
        watched.current_dir(command.get_current_dir()?).env_clear();
        watched.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        Self { command: watched, input }.time("");
        let kibibytes: f64 = fs::read_to_string(report).ok()?.trim().parse().ok()?;
        Some(kibibytes * 1024.0)
    }
}
