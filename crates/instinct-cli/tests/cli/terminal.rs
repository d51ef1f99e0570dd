//! Runs the binary in a scratch project, with a cleared environment and a fixed clock.

use std::{
    fs,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const TODAY: &str = "2026-06-12";

pub(crate) struct Terminal {
    home: TempDir,
    variables: Vec<(String, String)>,
}

pub(crate) struct Run {
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    pub(crate) code: i32,
}

impl Terminal {
    pub(crate) fn new() -> Self {
        let terminal = Self { home: TempDir::new().unwrap(), variables: Vec::new() };
        fs::create_dir(terminal.path("")).unwrap();
        terminal
    }

    pub(crate) fn with(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    /// A path in the project.
    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.home.path().join("project").join(path)
    }

    pub(crate) fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Any program, as it would be started in the project.
    pub(crate) fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env_clear();
        command.env("HOME", self.home.path()).env("INSTINCT_NOW", TODAY);
        command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
        command.env("GIT_CONFIG_NOSYSTEM", "1").envs(self.variables.iter().cloned());
        command
    }

    /// Runs real git in the project, and gives what it printed.
    #[track_caller]
    pub(crate) fn git(&self, arguments: &str) -> String {
        let output = self.program("git").args(shlex::split(arguments).unwrap()).output().unwrap();
        assert!(
            output.status.success(),
            "git {arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap().trim_end().into()
    }

    /// A project that is a repository on `main`, whose commits are all made at noon today.
    pub(crate) fn in_git() -> Self {
        let noon = format!("{TODAY}T12:00:00Z");
        let terminal = Self::new().with("GIT_AUTHOR_DATE", &noon).with("GIT_COMMITTER_DATE", &noon);
        terminal.git("init --quiet --initial-branch main");
        terminal.git("config --global user.name Test");
        terminal.git("config --global user.email test@example.com");
        terminal.git("commit --quiet --allow-empty --message Start");
        terminal
    }

    /// Runs `instinct` with arguments quoted as for a shell.
    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.run_with_input(arguments, "")
    }

    pub(crate) fn run_with_input(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut command = self.program(env!("CARGO_BIN_EXE_instinct"));
        command.args(shlex::split(arguments).unwrap());
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        // A command may end without reading its input.
        _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        let home = self.home.path().canonicalize().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap().replace(home.to_str().unwrap(), "~");
        Run {
            stdout: text(output.stdout),
            stderr: text(output.stderr),
            code: output.status.code().unwrap(),
        }
    }

    pub(crate) fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("--json {arguments}")).stdout).unwrap()
    }

    /// Runs each line, and gives all that a person would have seen.
    pub(crate) fn transcript(&self, script: &str) -> String {
        let run = |line: &str| {
            let Run { stdout, stderr, code } = self.run(line);
            let stderr: String = stderr.lines().map(|line| format!("! {line}\n")).collect();
            let exit = if code == 0 { String::new() } else { format!("[exit {code}]\n") };
            format!("$ instinct {line}\n{stdout}{stderr}{exit}")
        };
        script.trim().lines().map(str::trim).map(run).collect::<Vec<_>>().join("\n")
    }
}
