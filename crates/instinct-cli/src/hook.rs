//! `instinct hook`: one event from a host in, one answer out, and always exit 0. Most hosts take
//! any other status as an order to block the user's prompt.

use std::{
    ffi::OsString,
    io::{self, IsTerminal, Write},
    panic,
    path::{Path, PathBuf},
    process::{self, ExitCode},
};

use clap::Args;
use instinct_lifecycle::{Answer, HookCall, Request};

use crate::{app, args::Common, event, failure::Failure};

#[derive(Debug, Default, Args)]
pub(crate) struct Hook {
    /// The host that calls: claude, codex, cursor, gemini, opencode or copilot [default: told from
    /// the event]
    #[arg(long)]
    host: Option<String>,
}

/// Whether arguments that could not be parsed were meant for the hook.
pub(crate) fn is_meant(mut arguments: impl Iterator<Item = OsString>) -> bool {
    while let Some(word) = arguments.next() {
        match word.to_str().unwrap_or_default() {
            "-C" | "--color" | "--now" | "--session" | "--host" => _ = arguments.next(),
            flag if flag.starts_with('-') => {}
            command => return command == "hook",
        }
    }
    false
}

impl Hook {
    /// The hook, if the arguments are just those that `init` gives a host.
    pub(crate) fn as_registered(arguments: impl Iterator<Item = OsString>) -> Option<Self> {
        let words: Option<Vec<_>> = arguments.map(|word| word.into_string().ok()).collect();
        match words?.as_slice() {
            [command] if command == "hook" => Some(Self::default()),
            [command, flag, host] if command == "hook" && flag == "--host" => {
                Some(Self { host: Some(host.clone()) })
            }
            _ => None,
        }
    }

    pub(crate) fn run(&self, common: &Common) -> ExitCode {
        // Even a bug must not block the user, or print to standard error, which a host may parse.
        panic::set_hook(Box::new(|_| {
            _ = writeln!(io::stdout(), "{{}}");
            process::exit(0);
        }));
        let call = self.read_call();
        let reply = answer(&call, common).unwrap_or_else(|_| call.reply(None));
        _ = writeln!(io::stdout(), "{reply}");
        ExitCode::SUCCESS
    }

    fn read_call(&self) -> HookCall {
        let json = if io::stdin().is_terminal() {
            String::new()
        } else {
            event::read(io::stdin().lock()).unwrap_or_default()
        };
        HookCall::parse(&json, self.host.as_deref().and_then(|name| name.parse().ok()))
    }
}

fn answer(call: &HookCall, common: &Common) -> Result<String, Failure> {
    // Most tool calls only read, and need no store.
    if call.cue().is_none() && call.finished_tool().is_none() {
        return Ok(call.reply(None));
    }
    let launched_in = app::variable("CLAUDE_PROJECT_DIR").map(PathBuf::from);
    let folders = [common.folder.as_deref(), call.folder(), launched_in.as_deref()];
    let folder = folders.into_iter().flatten().find(|folder| folder.is_dir());
    let mut store = app::store(common, folder.unwrap_or(Path::new(".")))?;
    if common.folder.is_none()
        && let Some(launched_in) = &launched_in
        && folder != Some(launched_in)
    {
        store = store.launched_in(launched_in, std::env::home_dir().as_deref());
    }
    let mut at = app::at(common)?;
    // The host's session goes before one from the environment, but not before `--session`.
    if common.session.is_none()
        && let Some(session) = call.session()
    {
        at = at.session(session);
    }
    match store.skip_freeing().answer(&Request::Hook(call.clone()), &at)? {
        Answer::Hook(reply) => Ok(reply),
        _ => Ok(call.reply(None)),
    }
}
