//! The top-level help, with the commands in groups.

use std::fmt::Write;

use clap::Command;

/// The first group is what a person needs. Agents and scripts run most of the rest.
const GROUPS: &[(&str, &str)] = &[
    ("Start here", "init status correct search review report undo"),
    ("Read", "list show history context check"),
    ("Capture", "observe log doc debrief"),
    ("Evidence", "confirm contradict mixed endorse sometimes seek findings validate"),
    ("Tidy", "rewrite narrow merge both-hold promote forget restore sweep evolve"),
    ("Enforce", "guard"),
    ("Share", "export import convert fold resolve"),
    ("Learn", "reflect proposals adapt prompts"),
    ("Set up", "model completions"),
    ("Run by hosts and git", "session hook mcp merge-driver"),
];

const EXAMPLES: &str = r#"  instinct init --host claude
  instinct correct "Use pnpm over npm" --because "the lock file is pnpm's"
  instinct search pnpm
  instinct show pnpm
  instinct undo --dry-run

REF is an id, an entry's whole text, an id prefix or a piece of text, ignoring case.
Exit status: 0 done or nothing to do, 1 refused or errors found, 2 bad usage."#;

/// Every command that is not hidden, by group. One that no group names comes last, under "Other".
fn groups(cli: &Command) -> Vec<(&'static str, Vec<&Command>)> {
    let mut rest: Vec<_> = cli.get_subcommands().filter(|command| !command.is_hide_set()).collect();
    let mut take = |name| Some(rest.remove(rest.iter().position(|c| c.get_name() == name)?));
    let mut groups = Vec::new();
    for (title, names) in GROUPS {
        groups.push((*title, names.split(' ').filter_map(&mut take).collect()));
    }
    groups.push(("Other", rest));
    groups.retain(|(_, commands)| !commands.is_empty());
    groups
}

pub(crate) fn grouped(command: Command) -> Command {
    let (header, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (group, commands) in groups(&command) {
        _ = writeln!(template, "\n{header}{group}:{header:#}");
        for listed in commands {
            let (name, about) = (listed.get_name(), listed.get_about());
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
    fn every_command_has_a_group() {
        let cli = crate::commands::Cli::command();
        assert!(super::groups(&cli).iter().all(|(title, _)| *title != "Other"));
        cli.debug_assert();
    }

    #[test]
    fn a_command_with_no_group_is_listed_all_the_same() {
        let cli = crate::commands::Cli::command().subcommand(clap::Command::new("novel"));
        assert!(super::grouped(cli).render_help().to_string().contains("Other:\n  novel"));
    }
}
