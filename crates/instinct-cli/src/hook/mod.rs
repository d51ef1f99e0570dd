//! `instinct hook`: one event from a host in, one answer out, and always exit 0. Most hosts take
//! any other status as an order to block the user's prompt.

mod event;
mod failure;

use std::{
    ffi::OsString,
    io::{self, IsTerminal, Write},
    panic,
    path::PathBuf,
    process::ExitCode,
};

use clap::Args;
use instinct_lifecycle::mend_surrogates;
use serde_json::{Value, json};

use self::event::Event;
use crate::{app, args::Common, input};

#[derive(Debug, Default, Args)]
pub(crate) struct Hook {
    /// The host that calls: claude, codex, cursor or gemini [default: told from the event]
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
        // A host may show or even parse standard error.
        panic::set_hook(Box::new(|_| {}));
        let answer = panic::catch_unwind(|| self.answer(common)).ok().flatten();
        _ = writeln!(io::stdout(), "{}", answer.unwrap_or_else(|| json!({})));
        ExitCode::SUCCESS
    }

    fn answer(&self, common: &Common) -> Option<Value> {
        let text = (!io::stdin().is_terminal()).then(|| input::read("-"))?.ok()?;
        let event =
            Event::new(serde_json::from_str(&mend_surrogates(&text)).ok()?, self.host.as_deref());
        let told = || {
            let cue = event.cue()?;
            let launched = app::variable("CLAUDE_PROJECT_DIR").map(PathBuf::from);
            let mut folders =
                common.folder.clone().into_iter().chain(event.folder()).chain(launched);
            let store =
                app::store(common, &folders.find(|folder| folder.is_dir()).unwrap_or(".".into()))
                    .ok()?;
            let at = app::at(common).ok()?;
            let at = event
                .session()
                .filter(|_| common.session.is_none())
                .map_or(at.clone(), |id| at.session(id));
            Some(store.recall(&cue, &at).ok()??.text)
        };
        Some(event.reply(told()))
    }
}
