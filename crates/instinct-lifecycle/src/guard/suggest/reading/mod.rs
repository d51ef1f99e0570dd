//! Reads from the words of rules which commands they forbid.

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
    /// The first program that it quotes.
    program: Option<String>,
}

/// What each of `rules` plainly forbids.
///
/// A special case that a rule asks for is exempt, as `cargo test --doc` is from "not `cargo test`".
pub(super) fn bans(rules: &[&str]) -> Vec<Vec<Ban>> {
    let rules: Vec<_> = rules.iter().map(|text| Rule::read(text)).collect();
    let offered: Vec<_> = rules.iter().flat_map(|rule| &rule.offered).collect();
    rules.iter().map(|rule| rule.bans(&offered)).collect()
}

impl Rule {
    fn read(text: &str) -> Self {
        let tokens = if text.len() > MAX_RULE { Vec::new() } else { tokens::tokens(text) };
        let forbidden = prohibition::forbidden(&tokens);
        let mut offered = Vec::new();
        let mut program = None;
        for token in &tokens {
            let Token::Code(code) = token else { continue };
            let Some(line) = mention::command_in(code, false) else { continue };
            let Some(command) = Script::parse(&line).commands().first().cloned() else { continue };
            if line.starts_with('-') {
                continue;
            }
            program.get_or_insert_with(|| command.program().to_owned());
            if !forbidden.iter().any(|it| it.command.starts_with(&line)) {
                offered.push(command);
            }
        }
        Self { forbidden, offered, program }
    }

    fn bans(&self, offered_anywhere: &[&Command]) -> Vec<Ban> {
        let mut bans: Vec<Ban> = Vec::new();
        for forbidden in &self.forbidden {
            for pattern in pattern::patterns(&forbidden.command, self.program.as_deref()) {
                if bans.iter().any(|ban| ban.pattern == pattern) {
                    continue;
                }
                let mut except = Vec::from_iter(pattern::harmless_form(&forbidden.command));
                except.extend(forbidden.unless.iter().map(|flag| format!("{pattern} {flag}")));
                for case in special_cases(&pattern, offered_anywhere) {
                    if !except.contains(&case) && except.len() < MAX_EXCEPTIONS {
                        except.push(case);
                    }
                }
                bans.push(Ban { pattern, except });
            }
        }
        bans
    }
}

/// Those of `offered` that `pattern` matches, and that say more than it does.
fn special_cases(pattern: &str, offered: &[&Command]) -> Vec<String> {
    let Ok(parsed) = CommandPattern::parse(pattern) else { return Vec::new() };
    let length = pattern.split(' ').count();
    let cases = offered.iter().filter(|it| it.words().len() > length && parsed.matches(it));
    cases.map(|command| command.words().join(" ")).collect()
}
