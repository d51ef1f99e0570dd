//! What common programs print, write and delete.

use crate::{
    Command, WrittenPath,
    arguments::Arguments,
    word::{base_name, resolve_c_escapes},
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
        "rm" | "rmdir" | "unlink" => operands("").into_iter().map(delete).collect(),
        "tee" => operands("").into_iter().map(write).collect(),
        "touch" => operands("-d -r -t --date --reference").into_iter().map(write).collect(),
        "truncate" => operands("-s -r --size --reference").into_iter().map(write).collect(),
        "dd" => words.iter().filter_map(|word| word.strip_prefix("of=")).map(write).collect(),
        "cp" | "mv" | "ln" | "install" => copied(program, words),
        "sed" | "gsed" | "perl" => edited_in_place(words),
        "git" => match words.split_first() {
            Some((verb, rest)) if verb == "rm" || verb == "mv" => {
                let keeps_files = Arguments::mixed(rest, "").has("--cached -n --dry-run");
                if keeps_files { Vec::new() } else { written_by(verb, rest) }
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

fn write(path: &str) -> WrittenPath {
    WrittenPath { path: path.to_owned(), text: None, is_deleted: false }
}

fn delete(path: &str) -> WrittenPath {
    WrittenPath { is_deleted: true, ..write(path) }
}

fn copied(program: &str, words: &[String]) -> Vec<WrittenPath> {
    let mut arguments = Arguments::mixed(words, "-t -S -m -o -g --target-directory --suffix");
    let folder = arguments.value("-t --target-directory");
    let Some(target) = folder.or_else(|| arguments.operands.pop()) else { return Vec::new() };
    let sources = arguments.operands;
    let is_folder = folder.is_some() || sources.len() > 1 || target.ends_with(['/', '.']);

    let mut paths = Vec::new();
    for source in sources {
        if program == "mv" {
            paths.push(delete(source));
        }
        if !is_folder {
            paths.push(write(target));
        } else if target.len() <= crate::run::MAX_PATH {
            let name = base_name(source.trim_end_matches('/'));
            paths.push(write(&format!("{}/{name}", target.trim_end_matches('/'))));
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
