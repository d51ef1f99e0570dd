//! Reads from the words of rules which commands they forbid.

mod limit;
mod mention;
mod pattern;
mod prohibition;
#[cfg(test)]
mod tests;
mod tokens;

use instinct_shell::{Command, CommandPattern, Script};

use self::{prohibition::Forbidden, tokens::Token};

/// A longer text is more than one plain rule.
const MAX_RULE: usize = 4096;
const MAX_EXCEPTIONS: usize = 8;

/// The commands that a pattern matches, less those that others match.
pub(super) struct Ban {
    pub(super) pattern: String,
    pub(super) except: Vec<String>,
}

struct Rule {
    forbidden: Vec<Forbidden>,
    /// The commands that it quotes and does not forbid.
    offered: Vec<Command>,
    /// What those run in turn, as `npx tsc` runs `tsc`.
    wrapped: Vec<Command>,
    has_negation: bool,
    /// The first program that it quotes.
    program: Option<String>,
}

/// What each of `rules` plainly forbids.
///
/// A special case that a rule asks for is exempt, as `cargo test --doc` is from "not `cargo test`".
pub(super) fn bans(rules: &[&str]) -> Vec<Vec<Ban>> {
    let rules: Vec<_> = rules.iter().map(|text| Rule::read(text)).collect();
    let offered: Vec<_> =
        rules.iter().filter(|rule| !rule.has_negation).flat_map(|rule| &rule.offered).collect();
    rules.iter().map(|rule| rule.bans(&offered)).collect()
}

impl Rule {
    fn read(text: &str) -> Self {
        let tokens = if text.len() > MAX_RULE { Vec::new() } else { tokens::tokens(text) };
        let forbidden = prohibition::forbidden(&tokens);
        let mut offered = Vec::new();
        let mut wrapped = Vec::new();
        let mut program = None;
        for token in &tokens {
            let Token::Code(code) = token else { continue };
            let Some(line) = mention::command_in(code, false) else { continue };
            let script = Script::parse(&line);
            let Some((command, inner)) = script.commands().split_first() else { continue };
            if line.starts_with('-') {
                continue;
            }
            program.get_or_insert_with(|| command.program().to_owned());
            if !forbidden.iter().any(|it| it.command.starts_with(&line)) {
                offered.push(command.clone());
                wrapped.extend_from_slice(inner);
            }
        }
        let has_negation = tokens.iter().any(|token| token.is("never not don't avoid no"));
        Self { forbidden, offered, wrapped, has_negation, program }
    }

    fn bans(&self, offered_elsewhere: &[&Command]) -> Vec<Ban> {
        let offered: Vec<_> =
            self.offered.iter().chain(offered_elsewhere.iter().copied()).collect();
        let mut bans: Vec<Ban> = Vec::new();
        for forbidden in &self.forbidden {
            for pattern in self.patterns(&forbidden.command) {
                if bans.iter().any(|ban| ban.pattern == pattern) {
                    continue;
                }
                let mut except = Vec::from_iter(pattern::harmless_form(&forbidden.command));
                except.extend(forbidden.unless.iter().map(|flag| format!("{pattern} {flag}")));
                for case in special_cases(&pattern, &offered) {
                    if !except.contains(&case) && except.len() < MAX_EXCEPTIONS {
                        except.push(case);
                    }
                }
                bans.push(Ban { pattern, except });
            }
        }
        bans
    }

    /// The patterns for `command` that leave the rule's own remedy free to run.
    fn patterns(&self, command: &str) -> Vec<String> {
        if self.wrapped.iter().any(|inner| matches(command, inner)) {
            return Vec::new();
        }
        // `npm ci` cannot add a package, so that is still left to `npm install`.
        let is_install = matches!(command, "npm install" | "npm i");
        if is_install && self.offered.iter().any(|offered| matches("npm ci", offered)) {
            return Vec::new();
        }
        let patterns = pattern::patterns(command, self.program.as_deref());
        // In "`python3`, not `python`" the spelling is the point.
        let is_other_spelling = |offered: &Command| {
            !matches(command, offered) && patterns.iter().any(|pattern| matches(pattern, offered))
        };
        if !command.starts_with('-') && self.offered.iter().any(is_other_spelling) {
            return vec![command.to_owned()];
        }
        patterns
    }
}

fn matches(pattern: &str, command: &Command) -> bool {
    CommandPattern::parse(pattern).is_ok_and(|pattern| pattern.matches(command))
}

/// Those of `offered` that `pattern` matches, and that say more than it does.
fn special_cases(pattern: &str, offered: &[&Command]) -> Vec<String> {
    let Ok(parsed) = CommandPattern::parse(pattern) else { return Vec::new() };
    let length = pattern.split(' ').count();
    let cases = offered.iter().filter(|it| it.words().len() > length && parsed.matches(it));
    cases.map(|command| command.words().join(" ")).collect()
}
