//! Finds the one change that made a failed command work, and words it as a lesson with a guard.

use instinct_core::{Guard, GuardLevel};
use instinct_shell::CommandPattern;
use serde::{Deserialize, Serialize};

use super::attempt::{Line, Step, Symptom, is_plain};

/// Flags that change what a command prints or which tests it picks, and mend nothing.
const IDLE_FLAGS: &str = "-v -vv -q -s -x -k -h --help --version --verbose --quiet --dry-run \
                          -t -m --lib --bin --test --doc --deselect --ignore --grep --skip -run \
                          --lf --collect-only --testNamePattern --testPathPattern";
/// Flags that get past a check, where the cause was to be mended.
const OVERRIDES: &str = "--no-verify --no-gpg-sign --insecure --no-check-certificate";
/// Programs whose first operand says what they do.
const INTERPRETERS: [&str; 6] = ["python", "python3", "node", "bash", "sh", "ruby"];
/// What may be put in front of a program, so that the project's own copy is found.
const RUNNERS: [&str; 12] = [
    "uv run",
    "uvx",
    "poetry run",
    "pipenv run",
    "pdm run",
    "bundle exec",
    "python -m",
    "python3 -m",
    "npx",
    "bunx",
    "pnpm exec",
    "npm exec",
];
/// The runners behind which a guard still sees the program.
const SEEN_THROUGH: [&str; 4] = ["npx", "bunx", "pnpm exec", "npm exec"];
/// The most words that one change adds or removes.
const MAX_CHANGE: usize = 3;

/// A change that made a command work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fix {
    /// The lesson.
    pub(crate) advice: String,
    /// The pattern of the form that fails.
    pub(crate) command: String,
    /// The pattern of the form that works, where the other would meet that too.
    except: Option<String>,
}

impl Fix {
    pub(crate) fn guard(&self) -> Guard {
        let guard = Guard::default().command(&self.command).level(GuardLevel::Pause);
        self.except.iter().fold(guard, Guard::except)
    }

    /// Whether its guard would meet one of the steps.
    pub(super) fn meets(&self, steps: &[Step]) -> bool {
        let program = self.command.split(' ').next().unwrap_or_default();
        let mut steps = steps.iter().filter(|step| step.program().contains(base_name(program)));
        steps.any(|step| {
            let Ok(ban) = CommandPattern::parse(&self.command) else { return false };
            let except = self.except.as_deref().map(CommandPattern::parse_exemption);
            let command = step.command();
            ban.matches(&command)
                && !matches!(except, Some(Ok(except)) if except.exempts(&command, &ban))
        })
    }

    /// Whether a line might hold the failing form. This needs no parser.
    pub(super) fn may_meet(&self, line: &str) -> bool {
        CommandPattern::parse(&self.command).is_ok_and(|ban| ban.may_match(line))
    }
}

/// The fix between two lines. If anything else has changed meanwhile, that may be why the second
/// works, so only a missing program is then put down to the command.
pub(super) fn fix(failed: &Line, symptom: &Symptom, worked: &Line, is_stale: bool) -> Option<Fix> {
    if worked.steps.iter().any(|step| ["sudo", "doas", "su"].contains(&base_name(step.program()))) {
        return None;
    }
    let gone = failed.steps.iter().filter(|step| !worked.steps.contains(step));
    let new: Vec<_> = worked.steps.iter().filter(|step| !failed.steps.contains(step)).collect();
    let pairs = gone.flat_map(|old| new.iter().map(move |new| (old, *new)));
    let is_only_change = !is_stale
        && (failed.writes || !worked.writes)
        && new.iter().filter(|step| !step.only_looks() && !step.only_sets()).count() == 1;
    let mut fixes = pairs.filter_map(|(old, new)| match symptom {
        _ if new.only_looks() && !old.only_looks() => None,
        Symptom::Missing(program) if program == old.program() => other_version(old, new)
            .or_else(|| with_runner(old, new))
            .or_else(|| other_program(old, new, program.clone()))
            .or_else(|| activation(old, new).filter(|_| is_only_change))
            .or_else(|| other_setting(old, new).filter(|_| is_only_change)),
        _ if !is_only_change || old.only_looks() => None,
        _ if old.words == new.words => activation(old, new).or_else(|| other_setting(old, new)),
        _ if old.program() == new.program() => other_arguments(old, new),
        _ if new.words.ends_with(&old.words) => {
            with_runner(old, new).or_else(|| other_program(old, new, stem(old, false)?))
        }
        _ => other_program(old, new, stem(old, false)?),
    });
    fixes.find(|fix| fix.meets(&failed.steps) && !fix.meets(&worked.steps))
}

/// The fix for a missing program that a line shows by starting at all, though it then failed.
pub(super) fn found_program(
    failed: &Line,
    symptom: &Symptom,
    ran: &Line,
    then: &Symptom,
) -> Option<Fix> {
    let Symptom::Missing(program) = symptom else { return None };
    let old = failed.steps.iter().find(|step| step.program() == program)?;
    let new = ran.steps.iter().find(|step| !step.only_looks() && !step.only_sets())?;
    // A runner may itself have failed to find the program.
    let is_days_work = !then.is_telling();
    other_version(old, new).or_else(|| with_runner(old, new).filter(|_| is_days_work))
}

/// `pytest` became `uv run pytest`, whatever else changed.
fn with_runner(old: &Step, new: &Step) -> Option<Fix> {
    let command = old.program();
    let place = new.words.iter().position(|word| word == command && is_plain(word))?;
    let runner = new.words[..place].join(" ");
    RUNNERS.contains(&runner.as_str()).then(|| Fix {
        advice: format!("Run `{runner} {command}` instead of `{command}`"),
        command: command.into(),
        except: SEEN_THROUGH.contains(&runner.as_str()).then(|| format!("{runner} {command}")),
    })
}

/// The same program ran after `source venv/bin/activate`.
fn activation(old: &Step, new: &Step) -> Option<Fix> {
    fn environment(step: &Step) -> Option<&str> {
        step.variables.iter().find_map(|set| set.strip_prefix("VIRTUAL_ENV="))
    }
    let (command, folder) = (old.program(), environment(new)?.trim_start_matches("./"));
    let is_it = command == new.program() && environment(old).is_none();
    (is_it && is_plain(folder) && is_plain(command)).then(|| Fix {
        advice: format!("Run `source {folder}/bin/activate` before `{command}`"),
        command: command.into(),
        except: Some(format!("VIRTUAL_ENV=* {command}")),
    })
}

/// `npm install` became `pnpm install`.
fn other_program(old: &Step, new: &Step, command: String) -> Option<Fix> {
    let head = new.words.strip_suffix(old.arguments())?;
    let keeps_name = head.iter().any(|word| word.contains(old.program()));
    // Any two programs may share a `--version`.
    let shares_operand = old.arguments().iter().any(|word| !word.starts_with('-'));
    // `git add a.py` does not stand in for `python a.py`.
    let is_alike = shares_operand && head.iter().skip(1).all(|word| word == "run");
    if head.is_empty() || head == [old.program()] || !keeps_name && !is_alike {
        return None;
    }
    let instead = phrase(head)? + command.strip_prefix(old.program())?;
    let is_other_copy = base_name(new.program()) == base_name(old.program());
    let advice = format!("Run `{instead}` instead of `{command}`");
    Some(Fix { advice, command, except: is_other_copy.then_some(instead) })
}

/// A missing `python` became `python3`, whatever else changed.
fn other_version(old: &Step, new: &Step) -> Option<Fix> {
    let is_version = |c: char| c.is_ascii_digit() || c == '.';
    let (missing, found) = (old.program(), new.program());
    let is_same = missing.trim_end_matches(is_version) == found.trim_end_matches(is_version);
    (is_same && missing != found).then(|| Fix {
        advice: format!("Run `{found}` instead of `{missing}`"),
        command: missing.into(),
        // A copy that is run by its path, as in a virtual environment, is not the missing one.
        except: (!missing.contains('/')).then(|| format!("bin/{missing}")),
    })
}

/// The same words gained a variable or a folder.
fn other_setting(old: &Step, new: &Step) -> Option<Fix> {
    let command = stem(old, true).filter(|_| old.words == new.words)?;
    let (advice, except) = match new.variables.iter().find(|set| !old.variables.contains(set)) {
        Some(variable) => {
            let (name, _) = variable.split_once('=').filter(|(name, _)| is_plain(name))?;
            let variable = variable.replace(['"', '\''], "");
            let shown = if is_plain(&variable) { &variable } else { name };
            let was_set = old.variables.iter().any(|set| set.starts_with(&format!("{name}=")));
            let wanted = if was_set { variable.clone() } else { format!("{name}=*") };
            (format!("Set `{shown}` when running `{command}`"), format!("{wanted} {command}"))
        }
        None => {
            let folder = new.folder.as_deref().filter(|_| new.folder != old.folder)?;
            let folder = Some(base_name(folder)).filter(|f| is_plain(f) && !f.ends_with('.'))?;
            let except = format!("cd {folder} && {command}");
            (format!("Run `{command}` in the folder `{folder}`"), except)
        }
    };
    Some(Fix { advice, command, except: Some(except) })
}

/// A flag came, went or was swapped, or `npm build` became `npm run build`.
fn other_arguments(old: &Step, new: &Step) -> Option<Fix> {
    let same_start = old.words.iter().zip(&new.words).take_while(|(a, b)| a == b).count();
    let (removed, added) = (&old.words[same_start..], &new.words[same_start..]);
    let same_end = removed.iter().rev().zip(added.iter().rev()).take_while(|(a, b)| a == b).count();
    let (removed, added) = (&removed[..removed.len() - same_end], &added[..added.len() - same_end]);
    let flag_of = |words: &[String]| {
        let flag = words.first().filter(|word| word.starts_with('-'))?;
        let name = flag.split('=').next()?;
        let is_listed =
            [IDLE_FLAGS, OVERRIDES].iter().any(|list| list.split(' ').any(|is| is == name));
        let forces_git = old.program() == "git"
            && (name.starts_with("--force") || ["-f", "-n", "-D"].contains(&name));
        (!is_listed && !forces_git && flag != "--").then(|| flag.clone())
    };
    let stem = stem(old, true)?;
    let (advice, command, except) = match (flag_of(removed), flag_of(added)) {
        (None, Some(flag)) if removed.is_empty() => {
            let advice = format!("Run `{stem}` with `{}`", phrase(added)?);
            let name = flag.split('=').next().unwrap_or_default();
            (advice, stem.clone(), Some(format!("{stem} {name}")))
        }
        (Some(flag), other) if other.is_some() || added.is_empty() => {
            let advice = match other {
                Some(_) => format!("with `{}` instead of `{}`", phrase(added)?, phrase(removed)?),
                None => format!("without `{}`", phrase(removed)?),
            };
            (format!("Run `{stem}` {advice}"), format!("{stem} {flag}"), None)
        }
        (None, None) if removed.is_empty() && same_start == 1 && is_name(added.first()?) => {
            let (program, rest) = stem.split_once(' ')?;
            (format!("Run `{program} {} {rest}` instead of `{stem}`", phrase(added)?), stem, None)
        }
        _ => return None,
    };
    Some(Fix { advice, command, except })
}

/// The words that say what a step does, without those that say what it does it to.
fn stem(step: &Step, with_script: bool) -> Option<String> {
    let is_interpreter = INTERPRETERS.contains(&step.program());
    let length = match step.arguments() {
        [first, second, ..] if (first == "run" || first == "-m") && is_name(second) => 3,
        [first, ..] if is_name(first) => 2,
        [first, ..] if with_script && is_interpreter && !first.starts_with('-') => 2,
        _ => 1,
    };
    phrase(step.words.get(..length)?)
}

fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && is_plain(word) && !word.contains(['.', '/', '='])
}

fn phrase(words: &[String]) -> Option<String> {
    (words.len() <= MAX_CHANGE && words.iter().all(|word| is_plain(word))).then(|| words.join(" "))
}

fn base_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}
