//! A shell that only takes notes.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    Command, Script, WriteKind, WrittenPath, files,
    walk::walk,
    word::{UNKNOWN, WORKING_FOLDER},
    wrappers::{self, Inner},
};

pub(crate) const MAX_LINE: usize = 1 << 20;
pub(crate) const MAX_PATH: usize = 1024;
/// How deeply wrappers, functions and scripts in strings are followed.
const MAX_DEPTH: usize = 32;
const MAX_VARIABLES: usize = 16;

/// The working folder, from where the line starts. `None` if only a run would tell.
pub(crate) type Folder = Option<Arc<str>>;

/// A file that a command is redirected to.
pub(crate) struct Target {
    pub(crate) path: String,
    pub(crate) kind: WriteKind,
    pub(crate) is_stdout: bool,
}

#[derive(Default)]
pub(crate) struct Shell {
    script: Script,
    pub(crate) folder: Folder,
    /// The standard input of the next command, if known.
    pub(crate) input: Option<String>,
    /// The standard output of the last command, if known.
    pub(crate) output: Option<String>,
    previous_folder: Folder,
    /// The package runner that starts the next command.
    runner: Option<Arc<Command>>,
    variables: Arc<Vec<String>>,
    /// The bodies of the functions that have not been called yet.
    functions: BTreeMap<String, String>,
    depth: usize,
    /// How many more bytes may be read or copied. This keeps nesting from multiplying the work.
    budget: usize,
}

impl Shell {
    pub(crate) fn script_of(line: &str) -> Script {
        if line.len() > MAX_LINE {
            return Script::default();
        }
        let budget = 4 * line.len() + 64 * 1024;
        let mut shell = Self { folder: Some("".into()), budget, ..Self::default() };
        shell.read(line);
        shell.script
    }

    fn spend(&mut self, bytes: usize) -> bool {
        let Some(left) = self.budget.checked_sub(bytes) else { return false };
        self.budget = left;
        true
    }

    /// Does `work` on `bytes` of input one level deeper, if the limits allow it.
    fn nested(&mut self, bytes: usize, work: impl FnOnce(&mut Self)) {
        if self.depth < MAX_DEPTH && self.spend(bytes) {
            self.depth += 1;
            work(self);
            self.depth -= 1;
        }
    }

    fn read(&mut self, source: &str) {
        self.nested(source.len(), |shell| walk(shell, source));
    }

    pub(crate) fn read_in_subshell(&mut self, source: &str) {
        let folder = self.folder.clone();
        self.read(source);
        self.folder = folder;
    }

    pub(crate) fn assign(&mut self, assignment: &str) {
        if self.variables.len() < MAX_VARIABLES && assignment.len() <= MAX_PATH {
            Arc::make_mut(&mut self.variables).push(assignment.to_owned());
        }
    }

    pub(crate) fn define(&mut self, function: &str, body: &str) {
        self.functions.insert(function.to_owned(), body.to_owned());
    }

    /// Runs a command that is redirected to `targets`.
    pub(crate) fn run_redirected(&mut self, words: Vec<String>, targets: &[Target]) {
        let paths: Vec<_> = targets.iter().map(|target| self.locate(&target.path)).collect();
        self.output = None;
        self.run(words);
        self.input = None;
        for (path, target) in paths.into_iter().zip(targets) {
            let text = if target.is_stdout { self.output.take() } else { None };
            if let Some(path) = path {
                let written = WrittenPath { text, ..WrittenPath::new(&path, target.kind) };
                self.script.written.push(written);
            }
        }
    }

    fn run(&mut self, words: Vec<String>) {
        let Some(name) = words.first() else { return };
        if let Some(body) = self.functions.remove(name) {
            self.read(&body);
        }
        let command = Command {
            words,
            variables: self.variables.clone(),
            folder: self.folder.clone(),
            runner: self.runner.take(),
        };
        if let Some(environment) = activated(&command) {
            self.assign(&format!("VIRTUAL_ENV={environment}"));
        }
        if command.program() == "env" {
            for word in command.arguments().iter().take_while(|word| word.contains('=')) {
                self.assign(word);
            }
        }
        self.change_folder(&command);
        self.output = files::output(&command, self.input.as_deref());
        for mut written in files::written(&command) {
            let Some(path) = self.locate(&written.path) else { continue };
            written.path = path;
            if command.program() == "tee" && self.spend(self.input.as_ref().map_or(0, String::len))
            {
                written.text.clone_from(&self.input);
            }
            self.script.written.push(written);
        }
        let inner = wrappers::inner(&command);
        if matches!(inner[..], [Inner::Command(_)]) && wrappers::runs_packages(&command) {
            self.runner = Some(Arc::new(command.clone()));
        }
        self.script.commands.push(command);
        for inner in inner {
            self.run_inner(inner);
        }
        self.runner = None;
    }

    fn run_inner(&mut self, inner: Inner) {
        match inner {
            Inner::Command(words) => {
                let bytes = words.iter().map(|word| word.len() + 1).sum();
                self.nested(bytes, |shell| shell.run(words));
            }
            Inner::InFolder(folder, inner) => {
                let outer = self.folder.clone();
                self.folder = self.locate(&folder).map(Arc::from);
                self.run_inner(*inner);
                self.folder = outer;
            }
            Inner::Eval(source) => self.read(&source),
            Inner::Script(source) => self.read_in_subshell(&source),
            Inner::ScriptOnInput => {
                let source = self.input.take().unwrap_or_default();
                self.read_in_subshell(&source);
            }
        }
    }

    fn change_folder(&mut self, command: &Command) {
        let target = command.arguments().iter().find(|word| *word == "-" || !word.starts_with('-'));
        let folder = match (command.program(), target.map(String::as_str)) {
            ("cd", Some("-")) | ("popd", _) => self.previous_folder.take(),
            ("cd" | "pushd", Some(path)) => self.locate(path).map(Arc::from),
            ("cd" | "pushd", None) => None,
            _ => return,
        };
        self.previous_folder = std::mem::replace(&mut self.folder, folder);
    }

    /// Where `path` lies from the folder in which the line starts, if it is a file and that is known.
    fn locate(&self, path: &str) -> Option<String> {
        let path = match path.strip_prefix(WORKING_FOLDER) {
            Some("" | "/") => ".",
            Some(rest) => rest.strip_prefix('/')?.trim_start_matches('/'),
            None => path,
        };
        let is_unknown =
            path.contains(UNKNOWN) || path.contains(WORKING_FOLDER) || path.starts_with('~');
        if path.is_empty() || is_unknown || path.starts_with("/dev/") {
            return None;
        }
        if path.starts_with('/') {
            return Some(path.to_owned());
        }
        match self.folder.as_deref()? {
            "" => Some(path.to_owned()),
            folder if folder.len() > MAX_PATH => None,
            folder => Some(format!("{}/{path}", folder.trim_end_matches('/'))),
        }
    }
}

/// The Python environment that `source venv/bin/activate` enters.
fn activated(command: &Command) -> Option<&str> {
    let script =
        command.arguments().first().filter(|_| matches!(command.program(), "source" | "."));
    script?.strip_suffix("/bin/activate")
}
