//! Commands that give a lesson a guard, or take one away.

use clap::Subcommand;
use instinct_lifecycle::{AddGuard, Command, RemoveGuard};

use crate::args::{GuardFlags, Target};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Edit {
    /// Make a lesson stop the calls that would break it
    #[command(
        after_help = "Example:\n  instinct guard add pnpm --command \"npm install|i|add\" --catches \"cd web && npm i x\""
    )]
    Add {
        #[command(flatten)]
        lesson: Target,
        #[command(flatten)]
        guard: GuardFlags,
    },
    /// Take a lesson's guards away: all, or those with a given pattern
    Remove {
        #[command(flatten)]
        lesson: Target,
        /// Only the guards with this command pattern
        #[arg(long, value_name = "PATTERN")]
        command: Option<String>,
        /// Only the guards with this glob
        #[arg(long, value_name = "GLOB")]
        path: Option<String>,
        /// Only the guards with this regular expression
        #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
        content: Option<String>,
    },
}

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        match edit {
            Edit::Add { lesson, guard } => {
                let (guard, catches) = guard.split();
                AddGuard::new(lesson, guard).catches(catches).into()
            }
            Edit::Remove { lesson, command, path, content } => {
                let mut remove = RemoveGuard::new(lesson);
                remove.command = command;
                remove.path = path;
                remove.content = content;
                remove.into()
            }
        }
    }
}
