//! Finds the commands that a rule's wording forbids.

use super::{
    limit::holds_always,
    mention::{command_in, mention},
    tokens::{Token, is_among, is_at},
};

/// How many tokens a prohibition can reach over.
const REACH: usize = 80;
const FORBIDDEN: &str = "forbidden prohibited banned disallowed";
const RUN: &str = "run running execute executing invoke invoking start launch";
/// Words that may stand between a prohibition and its command.
const FILLERS: &str = ": ever use using call calling pass passing do try attempt to the a an any \
    bare plain raw direct directly manually global system command commands with via these";
/// Verbs for which a later "with `x`" or "like `x`" names what is forbidden.
const MEANS_FOLLOW: &str = "use using install installing add manage build test format commit push \
    stage bypass skip";
/// Words after which a command is the remedy, or a condition.
const CLAUSE_ENDS: &str = ". ) without unless except before after until if when instead but because \
    since so always prefer only use run that which";
/// Places that a rule may be limited to, and that a command line does not show.
const SETTINGS: &str = "ci production prod staging windows macos linux";

/// A forbidden command or flag, as the rule spells it.
pub(super) struct Forbidden {
    pub(super) command: String,
    /// The flag with which it is allowed after all.
    pub(super) unless: Option<String>,
}

pub(super) fn forbidden(tokens: &[Token<'_>]) -> Vec<Forbidden> {
    let mut found = Vec::new();
    for at in 0..tokens.len() {
        let before = &tokens[at.saturating_sub(REACH)..at];
        let clause = before.rsplit(|token| token.is(". , :")).next().unwrap_or_default();
        let from_here = &tokens[at..tokens.len().min(at + REACH)];
        let sentence = before.rsplit(|token| token.is(".")).next().unwrap_or_default();
        if names_setting(sentence) || is_description(sentence, &tokens[at]) {
            continue;
        }
        if prohibits(clause, &tokens[at]) {
            found.extend(objects(&from_here[1..], tokens[at].is(FORBIDDEN)));
        } else if clause.is_empty() || clause.iter().all(|token| token.is("the using running")) {
            found.extend(subjects(from_here));
        }
    }
    found
}

/// Whether `tokens` hold words like "in CI" or "on Windows".
fn names_setting(tokens: &[Token<'_>]) -> bool {
    tokens.windows(2).any(|pair| pair[0].is("in on for under against") && pair[1].is(SETTINGS))
}

/// Whether `token` only draws a contrast in a `sentence` like "The script runs `x`, not `y`".
fn is_description(sentence: &[Token<'_>], token: &Token<'_>) -> bool {
    let is_order = is_at(sentence, sentence.len().saturating_sub(1), "do must should");
    if is_order || !token.is("not of than") {
        return false;
    }
    // "The app runs on `bun`, not `node`" does choose a tool.
    sentence.windows(2).any(|pair| pair[0].is("runs re-runs reruns invokes") && !pair[1].is("on"))
}

/// Whether `token`, after the start of its `clause`, forbids what follows.
fn prohibits(clause: &[Token<'_>], token: &Token<'_>) -> bool {
    let follows = |words| clause.last().is_some_and(|last| last.is(words));
    let clause_has = |words| clause.iter().any(|token| token.is(words));
    let Token::Word(word) = token else { return false };
    if clause_has("if whether") {
        return false;
    }
    match word.as_str() {
        "never" | "don't" | "dont" | "mustn't" | "shouldn't" | "❌" | "🚫" => true,
        "avoid" => !follows("to"),
        "not" => !follows("does did is are was were will would has have may might need can why"),
        "no" => clause.is_empty() || follows("( and"),
        "of" => follows("instead"),
        "than" => follows("rather"),
        "over" => clause_has("prefer favor favour use"),
        "using" | "running" => follows("stop"),
        word => is_among(word, FORBIDDEN) && !follows("is are strictly"),
    }
}

/// The commands that follow a prohibition. `is_heading`: it reads like "Forbidden operations: …".
fn objects(tokens: &[Token<'_>], is_heading: bool) -> Vec<Forbidden> {
    let start = tokens.iter().take_while(|token| token.is(FILLERS) || token.is(RUN)).count();
    let is_run = tokens[..start].iter().any(|token| token.is(RUN));
    let (found, length) = list(&tokens[start..], is_run);
    if length > 0 {
        return qualified(found, &tokens[start + length..]);
    }

    // "Never run destructive commands such as `x`"
    let verb_is = |verbs| tokens.iter().take(start + 1).any(|token| token.is(verbs));
    for at in start..tokens.len() {
        if tokens[at].is(CLAUSE_ENDS) {
            break;
        }
        let gives_means = tokens[at].is("with via using") && (is_run || verb_is(MEANS_FOLLOW));
        let gives_example = tokens[at].is("like as including ( :")
            && (is_run || is_heading || verb_is("use using bypass") || verb_is("destructive"));
        let gives_flag = tokens[at].is("( : like")
            && matches!(tokens.get(at + 1), Some(Token::Code(code)) if code.contains("--no-"));
        if gives_means || gives_example || gives_flag {
            let (found, length) = list(&tokens[at + 1..], false);
            if length > 0 {
                return qualified(found, &tokens[at + 1 + length..]);
            }
        }
        if tokens[at].is("or") && is_at(tokens, at + 1, "use run force-push force") {
            return objects(&tokens[at + 1..], false);
        }
    }
    Vec::new()
}

/// The commands of "`x` and `y` are forbidden".
fn subjects(tokens: &[Token<'_>]) -> Vec<Forbidden> {
    let (found, length) = list(tokens, false);
    let rest = tokens[length..].iter().filter(|token| !token.is("strictly flag command commands"));
    let rest: Vec<_> = rest.take(4).cloned().collect();
    let is_denied = is_at(&rest, 1, "not never");
    let is_forbidden = if is_at(&rest, 0, "is are") {
        is_at(&rest, 1, FORBIDDEN) || (is_denied && is_at(&rest, 2, "allowed permitted"))
    } else {
        is_at(&rest, 0, "must should") && is_denied && is_at(&rest, 3, "used run")
    };
    let clause = tokens[length..].split(|token| token.is(". ,")).next().unwrap_or_default();
    if is_forbidden && !names_setting(clause) { qualified(found, &[]) } else { Vec::new() }
}

/// The commands of the list that `tokens` start with, and its length in tokens.
fn list(tokens: &[Token<'_>], is_run: bool) -> (Vec<String>, usize) {
    let mut commands = Vec::new();
    let mut end = 0;
    let mut at = 0;
    loop {
        let rest = &tokens[at..];
        if let Some((command, length)) = mention(rest, is_run) {
            // "Don't use npm, pnpm is faster"
            if at > 0 && is_at(tokens, at - 1, ",") && is_at(rest, length, "is instead only") {
                break;
            }
            commands.push(command);
            at += length;
        } else if is_final_commit(&commands, rest) {
            commands.push("git commit".to_owned());
            at += 1;
        } else if is_other_item(tokens, at) {
            at += 1;
        } else {
            break;
        }
        end = at;
        if is_at(tokens, at, "(") {
            let Some(length) = tokens[at..].iter().position(|token| token.is(")")) else { break };
            at += length + 1;
        }
        let separators = tokens[at..].iter().take_while(|token| token.is(", / or and nor")).count();
        if separators == 0 {
            break;
        }
        at += separators;
        if is_at(tokens, at - 1, "or nor") {
            at +=
                tokens[at..].iter().take_while(|token| token.is("use run bare plain raw")).count();
        }
    }
    if commands.is_empty() { (commands, 0) } else { (commands, end) }
}

/// Whether `rest` is the end of a list like "`git add` or commit".
fn is_final_commit(commands: &[String], rest: &[Token<'_>]) -> bool {
    let follows_git = commands.last().is_some_and(|command| command.starts_with("git "));
    follows_git && is_at(rest, 0, "commit") && is_at(rest, 1, ".")
}

/// Whether a list has an item at `at` that is no known command, but does not end it either.
fn is_other_item(tokens: &[Token<'_>], at: usize) -> bool {
    match tokens.get(at) {
        Some(Token::Code(_)) => true,
        Some(word) if at > 0 && !word.is(CLAUSE_ENDS) => {
            is_at(tokens, at - 1, "/") || is_at(tokens, at + 1, ", / or")
        }
        _ => false,
    }
}

/// Narrows `commands` by the words that follow them, or drops them if those may be another limit.
fn qualified(commands: Vec<String>, after: &[Token<'_>]) -> Vec<Forbidden> {
    // The "`-x`" of "with the `-x` flag", and what follows it.
    let object_at = 1 + usize::from(is_at(after, 1, "the a"));
    let code = match after.get(object_at) {
        Some(Token::Code(code)) => command_in(code, false),
        _ => None,
    };
    let names_main = is_at(after, 0, "to on")
        && (is_at(after, object_at, "main master")
            || matches!(after.get(object_at), Some(Token::Code("main" | "master"))));
    let after_object = after.get(object_at + 1..).unwrap_or_default();

    let mut found = Vec::new();
    for mut command in commands {
        let mut unless = None;
        let mut rest = after_object;
        let is_flag = command.starts_with('-');
        match &code {
            Some(flag) if flag.starts_with('-') && is_at(after, 0, "with") => {
                command = format!("{command} {flag}");
            }
            Some(flag) if flag.starts_with('-') && is_at(after, 0, "without") => {
                unless = Some(flag.clone());
            }
            Some(owner) if is_flag && is_at(after, 0, "with to on in for") => {
                command = format!("{owner} {command}");
            }
            _ if names_main && command.starts_with("git push") => {
                command += " main|master|*:main|*:master";
                let is_name = |token: &&Token<'_>| {
                    token.is("/ main master branch") || matches!(token, Token::Code(_))
                };
                rest = &rest[rest.iter().take_while(is_name).count()..];
            }
            _ => rest = after,
        }
        if holds_always(rest) {
            found.push(Forbidden { command, unless });
        }
    }
    found
}
