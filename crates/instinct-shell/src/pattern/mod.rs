//! Patterns for commands.

mod exemption;
mod options;
mod setting;

use crate::{Command, word::base_name};
use options::{Argument, Role};
use setting::Setting;

const MAX_PATTERN: usize = 1024;

/// Why a pattern was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    /// It has no words.
    #[error("it is empty; name a program, as in `npm install`")]
    Empty,
    /// It has only wildcards.
    #[error("it matches every command; name a program, a subcommand or a flag")]
    MatchesEverything,
    /// It starts with a flag or an assignment.
    #[error("`{0}` is not a program; start with one, or with `*` for any")]
    NoProgram(String),
    /// It has a `|` with nothing on one side.
    #[error("`{0}` has an empty alternative; write `a|b` without spaces")]
    EmptyAlternative(String),
    /// It holds shell syntax.
    #[error("`{0}` is shell syntax; a pattern describes a single command")]
    ShellSyntax(String),
    /// It has a quote that is not closed.
    #[error("a quote is not closed")]
    OpenQuote,
    /// It is too long.
    #[error("it is longer than {MAX_PATTERN} bytes; split it into several")]
    TooLong,
}

/// Describes commands, as `git push --force|-f` does.
///
/// The first word is the program, by its base name. The next plain word is the subcommand, which
/// only options and their values may precede; later plain words come in order. Flags may stand
/// anywhere before `--`, bundled or apart. `a|b` gives alternatives and `*` is a wildcard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandPattern {
    program: Alternatives,
    flags: Vec<Alternatives>,
    plain: Vec<Alternatives>,
    setting: Setting,
}

type Alternatives = Vec<String>;

impl CommandPattern {
    /// Reads a pattern. Quotes keep a word with spaces together.
    ///
    /// # Errors
    /// If it is malformed, or would match every command.
    pub fn parse(pattern: &str) -> Result<Self, PatternError> {
        if pattern.len() > MAX_PATTERN {
            return Err(PatternError::TooLong);
        }
        let words = split(pattern)?;
        let (first, rest) = words.split_first().ok_or(PatternError::Empty)?;
        if first.starts_with('-') || first.contains('=') {
            return Err(PatternError::NoProgram(first.clone()));
        }
        let program = alternatives(first)?.iter().map(|name| base_name(name).to_owned()).collect();
        let mut pattern =
            Self { program, flags: Vec::new(), plain: Vec::new(), setting: Setting::default() };
        let mut has_flags_ended = false;
        for word in rest {
            let choices = alternatives(word)?;
            has_flags_ended |= word == "--";
            if !has_flags_ended && choices.iter().all(|choice| options::is_option(choice)) {
                pattern.flags.push(choices);
            } else {
                pattern.plain.push(choices);
            }
        }
        let is_anything = |choices: &Alternatives| {
            choices.iter().any(|choice| choice.trim_matches('*').is_empty())
        };
        let words_are_anything = pattern.plain.iter().all(is_anything);
        if is_anything(&pattern.program) && pattern.flags.is_empty() && words_are_anything {
            return Err(PatternError::MatchesEverything);
        }
        Ok(pattern)
    }

    /// Whether a command of `line` could match. This is far cheaper than parsing it, and `false`
    /// is certain.
    pub fn may_match(&self, line: &str) -> bool {
        // These can spell a name that the line does not hold.
        if ["$'", "printf", "echo"].iter().any(|speller| line.contains(speller))
            && line.contains(['\\', '%'])
        {
            return true;
        }
        const QUOTING: [char; 5] = ['\'', '"', '\\', '$', '\n'];
        let line = line.replace(QUOTING, "");
        let is_spelled =
            |name: &String| name.replace(QUOTING, "").split('*').all(|part| line.contains(part));
        self.program.iter().any(is_spelled)
    }

    /// Whether `command` is one of those described.
    pub fn matches(&self, command: &Command) -> bool {
        let program = command.program();
        if !self.program.iter().any(|name| wildcard_matches(name, program)) {
            return false;
        }
        let arguments = options::classify(program, command.arguments());
        let has_flag = |flag: &String| options::has_flag(program, &arguments, flag);
        self.flags.iter().all(|choices| choices.iter().any(has_flag))
            && self.has_plain_words(program, &arguments)
    }

    fn has_plain_words(&self, program: &str, arguments: &[Argument<'_>]) -> bool {
        let mut wanted = self.plain.iter().peekable();
        let mut needs_subcommand = true;
        for argument in arguments {
            let Some(choices) = wanted.peek() else { break };
            let fits = |choice: &String| match argument.role {
                // A word such as `-A|.` may be met by a flag.
                Role::Option => {
                    choice.starts_with('-')
                        && options::has_flag(program, std::slice::from_ref(argument), choice)
                }
                Role::EndOfOptions => choice == "--",
                Role::ValueOf(option) if !self.names(option) => false,
                _ => wildcard_matches(choice, argument.text),
            };
            if choices.iter().any(fits) {
                wanted.next();
                needs_subcommand = false;
            } else if needs_subcommand && argument.role == Role::Operand {
                return false;
            }
        }
        wanted.peek().is_none()
    }

    fn names(&self, option: &str) -> bool {
        self.flags.iter().flatten().any(|flag| flag == option)
    }
}

fn split(pattern: &str) -> Result<Vec<String>, PatternError> {
    let mut words = vec![String::new()];
    let mut quote = None;
    for c in pattern.chars() {
        match (quote, c) {
            (Some(open), _) if open == c => quote = None,
            (None, '\'' | '"') => quote = Some(c),
            (None, ';' | '&' | '<' | '>' | '(' | ')' | '`') => {
                return Err(PatternError::ShellSyntax(c.to_string()));
            }
            (None, _) if c.is_whitespace() => words.push(String::new()),
            _ => {
                if let Some(word) = words.last_mut() {
                    word.push(c);
                }
            }
        }
    }
    if quote.is_some() {
        return Err(PatternError::OpenQuote);
    }
    words.retain(|word| !word.is_empty());
    Ok(words)
}

fn alternatives(word: &str) -> Result<Alternatives, PatternError> {
    if word.split('|').any(str::is_empty) {
        return Err(PatternError::EmptyAlternative(word.to_owned()));
    }
    Ok(word.split('|').map(str::to_owned).collect())
}

/// Whether `text` is `pattern`, in which `*` stands for any text.
fn wildcard_matches(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    let Some(mut between) = between else { return false };
    for part in middle.split('*') {
        let Some((_, after)) = between.split_once(part) else { return false };
        between = after;
    }
    true
}
