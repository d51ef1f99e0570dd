//! Tells a command from the other things that a rule names.

use super::tokens::{Token, is_among, is_at};

/// Programs whose names mean nothing else, even outside a code span.
const TOOLS: &str = "npm npx yarn pnpm pnpx bun bunx deno pip pip3 pipx pipenv poetry conda uv uvx \
    virtualenv cargo rustc rustfmt rustup git gh jj svn docker docker-compose podman kubectl helm \
    terraform sudo brew apt apt-get yum mvn gradle bazel cmake xcodebuild dotnet composer phpunit \
    rspec rubocop pytest tox nox mypy pyright ruff flake8 pylint isort prettier eslint biome tsc \
    tsx ts-node jest vitest mocha webpack esbuild gofmt golangci-lint curl wget grep sed awk rm \
    pkill killall chmod chown ssh scp rsync psql nvm pyenv pre-commit clang-format";
/// Programs that count only in a code span.
const OTHER_PROGRAMS: &str = "go make just node python python3 ruby java php swift dart flutter mix \
    bundle gem rails rake pod black find cat kill dd mv cp vim nano bash sh nix mise turbo nx vite \
    next prisma drizzle-kit supabase wrangler vercel playwright alembic aws gcloud az ninja rg";
/// The subcommands that are taken as such outside a code span.
const SUBCOMMANDS: &str = "install ci add update upgrade publish build test push pull commit reset \
    rebase merge stash checkout clean restore apply destroy fmt";

/// Git operations that rules name in prose.
const PHRASES: [(&str, &str); 8] = [
    ("force push", "git push --force"),
    ("force pushing", "git push --force"),
    ("force pushes", "git push --force"),
    ("force-push", "git push --force"),
    ("force-pushing", "git push --force"),
    ("amend", "git commit --amend"),
    ("commit", "git commit"),
    ("push", "git push"),
];

/// The command or flag that `tokens` start with, and how many of them name it.
///
/// If `is_run`, the rule speaks of running it, so it need not be a known program.
pub(super) fn mention(tokens: &[Token<'_>], is_run: bool) -> Option<(String, usize)> {
    let word = match tokens.first()? {
        Token::Code(code) => return Some((command_in(code, is_run)?, 1)),
        Token::Word(word) => word,
    };
    if !is_among(word, TOOLS) && !word.starts_with("--") {
        return phrase(tokens);
    }
    let mut words = vec![word.as_str()];
    for token in tokens.iter().skip(1).take(4) {
        let Token::Word(word) = token else { break };
        if !word.starts_with('-') && !is_among(word, SUBCOMMANDS) {
            break;
        }
        words.push(word);
    }
    // In "npm packages", the program only describes a noun.
    let ends = ". , ( ) / or and nor directly commands command unless for to in here at anywhere \
                is are because since as etc when without on inside within";
    if !is_at(tokens, words.len(), ends) {
        return None;
    }
    Some((words.join(" "), words.len()))
}

fn phrase(tokens: &[Token<'_>]) -> Option<(String, usize)> {
    for (phrase, command) in PHRASES {
        if !phrase.split(' ').enumerate().all(|(at, word)| is_at(tokens, at, word)) {
            continue;
        }
        let mut length = phrase.split(' ').count();
        length += usize::from(is_at(tokens, length, "changes commits directly automatically"));
        // "Never commit secrets" forbids no command.
        let is_plain_verb = !command.contains("--");
        let names_branch = command == "git push" && is_at(tokens, length, "to");
        if is_plain_verb && !names_branch && !is_at(tokens, length, ". , / or unless without") {
            return None;
        }
        // Nor does "Build output: do not commit".
        let needs_consent = is_at(tokens, length, "unless without");
        if command == "git commit" && !needs_consent && !is_at(tokens, length + 1, "push") {
            return None;
        }
        return Some((command.to_owned(), length));
    }
    None
}

/// The single command or flag that a code span holds, without its placeholders.
pub(super) fn command_in(code: &str, is_run: bool) -> Option<String> {
    let code = code.strip_prefix("$ ").unwrap_or(code);
    let is_literal = |word: &&str| {
        !word.contains("...")
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:=@+~^*".contains(c))
    };
    if code.contains(['|', '&', ';', '(']) || code.contains(" >") || code.contains("<<") {
        return None;
    }
    let words = code.split_whitespace();
    let words: Vec<_> = words.filter(is_literal).filter(|word| *word != "*").collect();
    let (&program, arguments) = words.split_first()?;
    let is_name = program.chars().all(|c| c.is_ascii_lowercase() || "-0123456789".contains(c));
    let is_script = program.starts_with("./") || program.ends_with(".sh");
    let has_flag = arguments.iter().any(|word| word.starts_with('-'));
    let is_command = is_among(program, TOOLS)
        || is_among(program, OTHER_PROGRAMS)
        || program.starts_with('-')
        || (is_name && (is_run || has_flag))
        || (is_script && (is_run || !arguments.is_empty()));
    if !is_command || !code.starts_with(program) {
        return None;
    }
    Some(words.join(" "))
}
