//! The top-level help, with the commands in groups.

use std::fmt::Write;

use clap::Command;

const GROUPS: &[(&str, &[&str])] = &[
    ("Capture", &["observe", "correct", "log", "doc", "debrief"]),
    (
        "Evidence",
        &[
            "confirm",
            "contradict",
            "mixed",
            "endorse",
            "sometimes",
            "narrow",
            "rewrite",
            "merge",
            "both-hold",
            "forget",
            "seek",
            "findings",
            "validate",
        ],
    ),
    ("Read", &["status", "list", "show", "context", "search", "check"]),
    ("Lifecycle", &["session", "promote", "sweep", "restore", "evolve", "undo"]),
    ("Enforce", &["guard"]),
    ("Share", &["export", "import", "convert", "fold", "resolve"]),
    ("Learn", &["reflect", "proposals", "adapt", "prompts"]),
    (
        "Set up",
        &[
            "init",
            "hook",
            "merge-driver",
            #[cfg(feature = "mcp")]
            "mcp",
            #[cfg(feature = "model")]
            "model",
            "completions",
        ],
    ),
];

const EXAMPLES: &str = r#"  instinct observe "Seal handler classes" --category "Code Style"
  instinct confirm handler --file src/orders/handler.rs
  instinct correct "Use pnpm over npm" --because "the lock file is pnpm's"
  instinct show handler
  instinct promote handler --dry-run

REF is an id, an entry's whole text, an id prefix or a piece of text, ignoring case.
Exit status: 0 done or nothing to do, 1 refused or errors found, 2 bad usage."#;

pub(crate) fn grouped(command: Command) -> Command {
    let (header, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (group, names) in GROUPS {
        _ = writeln!(template, "\n{header}{group}:{header:#}");
        for name in *names {
            let about = command.find_subcommand(name).and_then(Command::get_about);
            _ = writeln!(
                template,
                "  {literal}{name:<12}{literal:#} {}",
                about.cloned().unwrap_or_default()
            );
        }
    }
    _ = write!(
        template,
        "\n{header}Options:{header:#}\n{{options}}\n\n{header}Examples:{header:#}\n{EXAMPLES}"
    );
    command.help_template(template)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    /// Arguments are built late, when a doc comment on a shared group would replace these.
    #[test]
    fn a_command_keeps_its_description_once_it_is_built() {
        let mut cli = crate::commands::Cli::command();
        let abouts = |cli: &clap::Command| -> Vec<_> {
            let own = cli.get_subcommands().filter(|command| command.get_name() != "help");
            own.map(|command| command.get_about().map(ToString::to_string)).collect()
        };
        let listed = abouts(&cli);
        cli.build();
        assert_eq!(abouts(&cli), listed);
    }

    #[test]
    fn every_command_is_in_one_group() {
        let cli = crate::commands::Cli::command();
        let shown = cli.get_subcommands().filter(|command| !command.is_hide_set());
        let mut commands: Vec<_> = shown.map(clap::Command::get_name).collect();
        let mut grouped: Vec<_> =
            super::GROUPS.iter().flat_map(|(_, names)| *names).copied().collect();
        commands.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(commands, grouped);
        cli.debug_assert();
    }
}
