//! Programs that run other commands.
//!
//! `uv run`, `poetry run` and `bundle exec` are left out on purpose: a rule against a bare `pytest`
//! usually asks for just those.

use crate::{
    Command,
    arguments::{Arguments, is_among},
    word::UNKNOWN,
};

/// What a wrapper runs.
pub(crate) enum Inner {
    Command(Vec<String>),
    /// Shell text, for the same shell.
    Eval(String),
    /// Shell text, for a new shell.
    Script(String),
    ScriptOnInput,
    InFolder(String, Box<Inner>),
}

/// A program that runs its operands. Each list of options is separated by spaces.
struct Wrapper {
    /// The options that take a value.
    valued: &'static str,
    /// The options with which it runs nothing.
    inert: &'static str,
    /// The options that name the folder to run in.
    folder: &'static str,
    /// The options whose value is shell text.
    script: &'static str,
    /// How many operands come before the command.
    own_operands: usize,
}

fn wrapper(program: &str) -> Option<Wrapper> {
    let plain = Wrapper { valued: "", inert: "", folder: "", script: "", own_operands: 0 };
    Some(match program {
        "sudo" | "doas" => Wrapper {
            valued: "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --close-from \
                     --chdir --chroot --command-timeout --other-user --role --type",
            inert: "-l -e -v -V -K --list --edit --validate",
            folder: "-D --chdir",
            ..plain
        },
        "env" => Wrapper {
            valued: "-u -C -S -a -P --unset --chdir --split-string --argv0",
            folder: "-C --chdir",
            script: "-S --split-string",
            ..plain
        },
        "timeout" | "gtimeout" => {
            Wrapper { valued: "-s -k --signal --kill-after", own_operands: 1, ..plain }
        }
        "xargs" => Wrapper {
            valued: "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs \
                     --max-chars --process-slot-var",
            ..plain
        },
        "nice" => Wrapper { valued: "-n --adjustment", ..plain },
        "ionice" => Wrapper { valued: "-c -n --class --classdata", inert: "-p -P -u", ..plain },
        "stdbuf" => Wrapper { valued: "-i -o -e --input --output --error", ..plain },
        "time" => Wrapper { valued: "-f -o --format --output", ..plain },
        "command" => Wrapper { inert: "-v -V", ..plain },
        "exec" => Wrapper { valued: "-a", ..plain },
        "taskset" => Wrapper { inert: "-p --pid", own_operands: 1, ..plain },
        "flock" => Wrapper { valued: "-w -E --timeout --wait", own_operands: 1, ..plain },
        "npx" | "pnpx" | "bunx" => Wrapper {
            valued: "-p -c -w --package --call --workspace",
            script: "-c --call",
            ..plain
        },
        "nohup" | "setsid" | "builtin" | "coproc" | "busybox" | "corepack" | "cross-env" => plain,
        _ => return None,
    })
}

pub(crate) fn inner(command: &Command) -> Vec<Inner> {
    let words = command.arguments();
    let inner = match command.program() {
        "find" => return find_actions(words),
        "eval" => Some(Inner::Eval(Arguments::leading(words, "").operands.join(" "))),
        "trap" => first_operand(&Arguments::leading(words, "")).map(Inner::Script),
        "watch" => {
            Some(Inner::Script(Arguments::leading(words, "-n --interval").operands.join(" ")))
        }
        "su" => {
            let arguments = Arguments::mixed(words, "-c --command");
            arguments.value("-c --command").map(|script| Inner::Script(script.to_owned()))
        }
        "bash" | "sh" | "zsh" | "dash" | "ksh" | "ash" => shell(words),
        "npm" | "pnpm" | "yarn" => match words.split_first() {
            Some((verb, rest)) if is_among(verb, "exec dlx") => wrapped("npx", rest),
            _ => None,
        },
        program => wrapped(program, words),
    };
    inner.into_iter().collect()
}

/// Whether a wrapper is one that finds its command among a project's packages.
pub(crate) fn runs_packages(wrapper: &Command) -> bool {
    is_among(wrapper.program(), "npx pnpx bunx npm pnpm yarn")
}

fn first_operand(arguments: &Arguments<'_>) -> Option<String> {
    arguments.operands.first().map(|operand| (*operand).to_owned())
}

fn wrapped(program: &str, words: &[String]) -> Option<Inner> {
    let wrapper = wrapper(program)?;
    let arguments = Arguments::leading(words, wrapper.valued);
    if arguments.has(wrapper.inert) || arguments.has("--help --version") {
        return None;
    }
    let operands = arguments.operands.iter().skip(wrapper.own_operands);
    let operands = operands.skip_while(|word| is_assignment(word) || **word == "!");
    let mut words: Vec<String> = operands.map(|word| (*word).to_owned()).collect();
    if program == "xargs" && !words.is_empty() {
        words.push(UNKNOWN.to_owned());
    }
    let inner = match (arguments.value(wrapper.script), &words[..]) {
        (Some(script), _) => Inner::Script(format!("{script} {}", words.join(" "))),
        (None, [option, script]) if program == "flock" && option == "-c" => {
            Inner::Script(script.clone())
        }
        (None, _) => Inner::Command(words),
    };
    Some(match arguments.value(wrapper.folder) {
        Some(folder) => Inner::InFolder(folder.to_owned(), Box::new(inner)),
        None => inner,
    })
}

fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| !name.contains('/'))
}

fn shell(words: &[String]) -> Option<Inner> {
    let arguments = Arguments::leading(words, "-o -O --rcfile --init-file");
    if arguments.has("-n --help --version") {
        None
    } else if arguments.has("-c") {
        first_operand(&arguments).map(Inner::Script)
    } else if arguments.has("-s") || arguments.operands.is_empty() {
        Some(Inner::ScriptOnInput)
    } else {
        None
    }
}

fn find_actions(words: &[String]) -> Vec<Inner> {
    let mut actions = Vec::new();
    let mut words = words.iter();
    while words.any(|word| is_among(word, "-exec -execdir -ok -okdir")) {
        let action = words.by_ref().take_while(|word| !is_among(word, "; +"));
        actions.push(Inner::Command(action.map(|word| word.replace("{}", UNKNOWN)).collect()));
    }
    actions
}
