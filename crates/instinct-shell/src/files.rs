//! What common programs print, write and delete.

use crate::{
    Command, WriteKind, WrittenPath,
    arguments::Arguments,
    run::MAX_PATH,
    word::{WORKING_FOLDER, file_name, resolve_c_escapes},
};

/// `printf` repeats its format, so its output is cut off here.
const MAX_REPEATS: usize = 64;

/// What `command` prints when given `input`, if its words tell.
pub(crate) fn output(command: &Command, input: Option<&str>) -> Option<String> {
    let words = command.arguments();
    match command.program() {
        "echo" => Some(echo(words)),
        "printf" => printf(&Arguments::leading(words, "").operands),
        "tee" => input.map(str::to_owned),
        "cat" if words.iter().all(|word| word == "-") => input.map(str::to_owned),
        _ => None,
    }
}

fn echo(words: &[String]) -> String {
    let is_option = |word: &&String| {
        word.strip_prefix('-').is_some_and(|rest| rest.chars().all(|c| "neE".contains(c)))
    };
    let (options, words) = words.split_at(words.iter().take_while(is_option).count());
    let text = words.join(" ") + if options.concat().contains('n') { "" } else { "\n" };
    if options.concat().contains('e') { resolve_c_escapes(&text) } else { text }
}

fn printf(operands: &[&str]) -> Option<String> {
    let (format, values) = operands.split_first()?;
    let format = resolve_c_escapes(format);
    let mut values = values.iter();
    let mut text = String::new();
    for _ in 0..MAX_REPEATS {
        for (index, literal) in format.split("%s").enumerate() {
            if index > 0 {
                text.push_str(values.next().unwrap_or(&""));
            }
            text.push_str(literal);
        }
        if values.len() == 0 || !format.contains("%s") {
            break;
        }
    }
    Some(text)
}

/// The paths that `command` itself writes or deletes, as it names them.
pub(crate) fn written(command: &Command) -> Vec<WrittenPath> {
    written_by(command.program(), command.arguments())
}

fn written_by(program: &str, words: &[String]) -> Vec<WrittenPath> {
    let operands = |valued| Arguments::mixed(words, valued).operands;
    match program {
        "rm" | "rmdir" | "unlink" => {
            let arguments = Arguments::mixed(words, "");
            let takes_folders = program == "rmdir" || arguments.has("-r -R --recursive");
            let kind = if takes_folders { WriteKind::DeleteTree } else { WriteKind::DeleteFile };
            each(&arguments.operands, kind)
        }
        "tee" => {
            let arguments = Arguments::mixed(words, "");
            let kind =
                if arguments.has("-a --append") { WriteKind::Append } else { WriteKind::Replace };
            each(&arguments.operands, kind)
        }
        "touch" => operands("-d -r -t --date --reference").into_iter().map(write).collect(),
        "truncate" => operands("-s -r --size --reference").into_iter().map(write).collect(),
        "dd" => words.iter().filter_map(|word| word.strip_prefix("of=")).map(write).collect(),
        "cp" | "mv" | "ln" | "install" => copied(program, words),
        "sed" | "gsed" | "perl" => edited_in_place(words),
        "git" => written_by_git(words),
        _ => Vec::new(),
    }
}

fn written_by_git(words: &[String]) -> Vec<WrittenPath> {
    let global = Arguments::leading(words, "-C -c --git-dir --work-tree --namespace");
    let from_verb = &words[words.len() - global.operands.len()..];
    let Some((verb, rest)) = from_verb.split_first() else { return Vec::new() };
    let arguments = Arguments::mixed(rest, "-s --source");
    let mut paths = match verb.as_str() {
        "rm" | "mv" if !arguments.has("--cached -n --dry-run") => written_by(verb, rest),
        "restore" if arguments.has("-W --worktree") || !arguments.has("-S --staged") => {
            each(&arguments.operands, WriteKind::Restore)
        }
        // Without `--`, a path cannot be told from a branch.
        "checkout" => {
            let named = rest.iter().skip_while(|word| *word != "--").skip(1);
            named.map(|path| WrittenPath::new(path, WriteKind::Restore)).collect()
        }
        _ => Vec::new(),
    };
    let mut folder = String::new();
    for step in global.values("-C") {
        folder = joined(&folder, step);
        if folder.len() > MAX_PATH {
            return Vec::new();
        }
    }
    for written in &mut paths {
        written.path = joined(&folder, &written.path);
    }
    paths
}

fn joined(folder: &str, path: &str) -> String {
    if folder.is_empty() || path.starts_with(['/', '~']) || path.starts_with(WORKING_FOLDER) {
        return path.to_owned();
    }
    format!("{folder}/{path}")
}

fn each(paths: &[&str], kind: WriteKind) -> Vec<WrittenPath> {
    paths.iter().map(|path| WrittenPath::new(path, kind)).collect()
}

fn write(path: &str) -> WrittenPath {
    WrittenPath::new(path, WriteKind::Replace)
}

fn copied(program: &str, words: &[String]) -> Vec<WrittenPath> {
    let mut arguments = Arguments::mixed(words, "-t -S -m -o -g --target-directory --suffix");
    let folder = arguments.value("-t --target-directory");
    let Some(target) = folder.or_else(|| arguments.operands.pop()) else { return Vec::new() };
    let may_be_folder = !arguments.has("-T --no-target-directory");
    let sources = arguments.operands;
    let is_folder = folder.is_some() || sources.len() > 1 || target.ends_with(['/', '.']);

    let mut paths = Vec::new();
    for source in sources {
        if program == "mv" {
            paths.push(WrittenPath::new(source, WriteKind::DeleteTree));
        }
        let name = file_name(source.trim_end_matches('/'));
        if !is_folder {
            let name_in_folder = if may_be_folder { Some(name.to_owned()) } else { None };
            paths.push(WrittenPath { name_in_folder, ..write(target) });
        } else if target.len() <= MAX_PATH {
            let path = format!("{}/{name}", target.trim_end_matches('/'));
            paths.push(WrittenPath { expands: false, ..write(&path) });
        }
    }
    paths
}

fn edited_in_place(words: &[String]) -> Vec<WrittenPath> {
    const SCRIPT: &str = "-e -f --expression --file";
    let arguments = Arguments::mixed(words, SCRIPT);
    if !arguments.has("-i --in-place") {
        return Vec::new();
    }
    // BSD's `sed -i ''` takes an empty suffix.
    let operands = arguments.operands.iter().copied().filter(|operand| !operand.is_empty());
    operands.skip(usize::from(!arguments.has(SCRIPT))).map(write).collect()
}
