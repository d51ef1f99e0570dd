//! A command line and its error, cut down to what is compared, with secrets redacted.

use instinct_shell::{Command, Script};
use instinct_text::secrets;
use serde::{Deserialize, Serialize};

use super::{Attempt, Ended};

/// A longer line is a program of its own, and is not tried again nearly as it was.
const MAX_LINE: usize = 32 << 10;
const MAX_STEPS: usize = 12;
const MAX_WORDS: usize = 24;
const MAX_WORD: usize = 120;
/// How many lines are read at each end of an error.
const ERROR_LINES: usize = 40;

/// Programs that change nothing, and whose failure mostly means "not there".
const LOOKERS: &str = "cd pwd ls cat head tail less grep egrep rg find fd sed awk wc sort uniq cut \
                       tr echo printf which type command test [ true false diff stat file tree \
                       nl sleep timeout time env xargs jq tee";
const ERROR_SIGNS: [&str; 10] = [
    "no module named",
    "error",
    "fatal",
    "exception",
    "cannot ",
    "could not ",
    "unable to ",
    "denied",
    "not found",
    "no such ",
];

/// Something that an agent did.
pub(super) enum Deed {
    Edited,
    Worked(Line),
    Failed(Line, Symptom),
}

impl Deed {
    pub(super) fn of(attempt: &Attempt) -> Self {
        let line = Line::parse(&attempt.command);
        match &attempt.outcome {
            Ended::Worked => Self::Worked(line),
            Ended::Doubtful { output } => {
                let symptom = Symptom::of(output);
                let has_failed = match &symptom {
                    // Any other name is in the text of a log, or is a script's own affair.
                    Symptom::Missing(name) => line.steps.iter().any(|step| step.program() == name),
                    _ => line.is_cut_short(),
                };
                if has_failed { Self::Failed(line, symptom) } else { Self::Worked(line) }
            }
            Ended::Failed { error } => Self::Failed(line, Symptom::of(error)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Line {
    pub(super) steps: Vec<Step>,
    pub(super) writes: bool,
    /// Whether an early step could fail, and the line still succeed.
    hides_failures: bool,
}

impl Line {
    pub(super) fn parse(text: &str) -> Self {
        if text.len() > MAX_LINE {
            return Self { writes: true, ..Self::default() };
        }
        let script = Script::parse(&secrets::redact(text));
        Self {
            steps: script
                .commands()
                .iter()
                .filter(|command| !command.has_runner())
                .take(MAX_STEPS)
                .map(Step::of)
                .collect(),
            writes: script.written_paths().iter().any(|file| !file.path.starts_with("/tmp/")),
            hides_failures: text.contains(['|', ';', '\n']),
        }
    }

    /// Whether it does some work, and then shows only a part of the output, as `make | tail` does.
    fn is_cut_short(&self) -> bool {
        let is_filter = |step: &Step| ["tail", "head", "tee", "grep"].contains(&step.program());
        // A filter that names a file prints that file.
        let names_file = |step: &Step| {
            step.program() != "tee" && step.arguments().iter().any(|word| word.contains(['.', '/']))
        };
        self.hides_failures
            && self.steps.last().is_some_and(|step| is_filter(step) && !names_file(step))
            && !self.steps.iter().all(Step::only_looks)
    }

    /// The steps that worked if the line did.
    pub(super) fn proven(&self) -> &[Step] {
        let first = if self.hides_failures { self.steps.len().saturating_sub(1) } else { 0 };
        &self.steps[first..]
    }
}

/// One command of a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Step {
    pub(super) words: Vec<String>,
    pub(super) variables: Vec<String>,
    pub(super) folder: Option<String>,
}

impl Step {
    fn of(command: &Command) -> Self {
        let cut_all = |words: &[String]| words.iter().take(MAX_WORDS).map(|w| cut(w)).collect();
        Self {
            words: cut_all(command.words()),
            variables: cut_all(command.variables()),
            folder: command.folder().filter(|folder| !folder.is_empty()).map(cut),
        }
    }

    pub(super) fn command(&self) -> Command {
        Command::new(self.words.clone(), self.variables.clone(), self.folder.as_deref())
    }

    pub(super) fn program(&self) -> &str {
        self.words.first().map_or("", String::as_str)
    }

    pub(super) fn arguments(&self) -> &[String] {
        self.words.get(1..).unwrap_or_default()
    }

    /// Whether it only sets variables for the steps that follow.
    pub(super) fn only_sets(&self) -> bool {
        ["export", "source", "."].contains(&self.program())
    }

    pub(super) fn only_looks(&self) -> bool {
        let asks_git = |word: &String| ["status", "diff", "log", "show"].contains(&word.as_str());
        LOOKERS.split_whitespace().any(|name| name == self.program())
            || self.program() == "git" && self.arguments().first().is_some_and(asks_git)
    }
}

/// What tells one error from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Symptom {
    /// The shell found no program of this name.
    Missing(String),
    /// The line that names the error, without the paths and numbers that vary.
    Says(String),
    /// No line reads as an error.
    Unclear,
}

impl Symptom {
    pub(super) fn of(error: &str) -> Self {
        let lines = || error.lines().take(ERROR_LINES).chain(error.lines().rev().take(ERROR_LINES));
        if let Some(program) = lines().find_map(missing_program) {
            return Self::Missing(cut(&secrets::redact(program)));
        }
        // An indented line is source code, or a frame of a stack.
        let names_error = |line: &&str| {
            line.len() < 2000 && !line.starts_with(char::is_whitespace) && {
                let line = line.to_lowercase();
                line.contains(' ') && ERROR_SIGNS.iter().any(|sign| line.contains(sign))
            }
        };
        let Some(line) = lines().find(names_error) else { return Self::Unclear };
        let line = secrets::redact(line);
        let varies = |word: &str| word.contains('/') || word.contains(|c: char| c.is_ascii_digit());
        let words = line.split_whitespace().map(|word| if varies(word) { "…" } else { word });
        Self::Says(cut(&words.collect::<Vec<_>>().join(" ")).replace(char::is_control, ""))
    }

    pub(super) fn is_missing(&self) -> bool {
        matches!(self, Self::Missing(_))
    }

    /// Whether it could have a cause that lasts. A failing test is part of the day's work.
    pub(super) fn is_telling(&self) -> bool {
        match self {
            Self::Missing(_) => true,
            Self::Says(line) => {
                let line = line.to_lowercase();
                line.split(' ').filter(|word| word.contains(char::is_alphabetic)).count() >= 3
                    && !line.contains("assert")
                    && !line
                        .split(|c: char| !c.is_alphabetic())
                        .any(|word| word.starts_with("test"))
            }
            Self::Unclear => false,
        }
    }
}

/// The program in the "not found" of bash, dash, zsh or `timeout`.
fn missing_program(line: &str) -> Option<&str> {
    let line = line.trim_end();
    if let Some((_, rest)) = line.split_once("timeout: failed to run command ") {
        let name = rest.strip_suffix(": No such file or directory")?.trim_matches(['\'', '‘', '’']);
        return Some(name).filter(|name| is_plain(name));
    }
    let name = match line.split_once("command not found: ") {
        Some((_, name)) => name,
        None => {
            let of_dash = || line.strip_suffix(": not found").filter(|line| line.contains("sh: "));
            line.strip_suffix(": command not found").or_else(of_dash)?.rsplit(' ').next()?
        }
    };
    Some(name).filter(|name| is_plain(name))
}

/// Whether a word means only itself to a shell, in a pattern and in Markdown.
pub(super) fn is_plain(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./:=+,@~".contains(c))
}

fn cut(text: &str) -> String {
    text.chars().take(MAX_WORD).collect()
}
