//! Gathers what setting up a host needs from the disk.

use instinct_core::{Format, Kind};
use instinct_hosts::Host;

use super::{Setup, site::Site};
use crate::{
    model::{
        at::At,
        code::Code,
        error::Error,
        kinds::Kinds,
        outcome::{Notice, Outcome},
    },
    project::{
        inventory,
        layout::STATE,
        plan::{DriverChange, Plan},
    },
    store::{Checkout, driver, git::Git, ignored, load, transact::transact},
};

/// Registers the MCP server, the hook and the skill in the project's files or the user's for each
/// host, or takes them back. It is one transaction, and doing it twice changes nothing. In a git
/// work tree it registers the merge driver too.
pub(crate) fn init(store: &Checkout, setup: &Setup, at: &At) -> Result<Outcome, Error> {
    let site = if setup.user { Site::user(store)? } else { Site::Project(&store.area) };
    let mut setup = setup.clone();
    if setup.is_bare() && !setup.remove {
        setup.hosts = Host::ALL.to_vec();
        setup.hosts.retain(|host| site.uses(*host));
    }
    setup.hosts.sort();
    setup.hosts.dedup();
    if setup.user {
        init_user(store, &setup, site, at)
    } else {
        init_project(store, &setup, site, at)
    }
}

fn init_user(store: &Checkout, setup: &Setup, site: Site<'_>, at: &At) -> Result<Outcome, Error> {
    if setup.format.is_some() {
        let message = "the format is a project's setting, and cannot be set for a user";
        return Err(Error::invalid(message, "set it in each project"));
    }
    if setup.team {
        let message = "team mode is a project's setting, and cannot be set for a user";
        return Err(Error::invalid(message, "set it in each project"));
    }
    // A project that has no local state should gain none.
    let is_project = store.is_project && store.area.state.is_dir();
    let store = Checkout { is_project, ..store.clone() };
    transact(&store, Kinds::default(), at, |project| super::plan(project, setup, site, false, at))
}

fn init_project(
    store: &Checkout,
    setup: &Setup,
    site: Site<'_>,
    at: &At,
) -> Result<Outcome, Error> {
    let git = Git(store.top());
    let answer = git.run(["rev-parse", "--is-inside-work-tree"]);
    let in_git = answer.as_deref() == Ok("true");
    let driver = if in_git && !setup.remove {
        Some(DriverChange::Add)
    } else if in_git && setup.is_bare() {
        Some(DriverChange::Remove)
    } else {
        None
    };
    let mut outcome = driver::transact_with_driver(store, at, |project| {
        let plan = super::plan(project, setup, site, in_git, at)?;
        Ok(Plan { driver, ..plan })
    })?;
    // Git is missing, or will not work here: in a repository that another user owns, for one.
    if let Err(cause) = &answer
        && store.top().join(".git").exists()
    {
        outcome.notices.push(driver::refused(cause));
    }
    if !setup.remove {
        survey(store, &mut outcome)?;
    }
    Ok(outcome)
}

/// Adds the files that hold lessons already, and names what git keeps from the team.
fn survey(store: &Checkout, outcome: &mut Outcome) -> Result<(), Error> {
    let project = load::read(store, Kinds::INSTINCTS | Kinds::RULES | Kinds::DISCOVERIES)?;
    outcome.files = inventory::files(&project);
    outcome.files.retain(|file| file.count > 0);
    let instincts = project.layout.settings.format.unwrap_or(Kind::Instinct.default_format());
    let mut shared = outcome.changed.clone();
    shared.retain(|path| !path.starts_with(STATE));
    shared.push(project.layout.home(instincts).path);
    if project.own_memory().is_none() {
        shared.push(project.layout.home(Format::Memory).path);
    }
    let ignored = ignored::warnings(store, &project, &shared);
    if let Some(first) = ignored.first() {
        let paths: Vec<_> = ignored.iter().map(|warning| warning.path.as_str()).collect();
        let message = format!(
            "Git ignores, and so keeps from the team, {}: {}",
            paths.join(", "),
            first.help
        );
        outcome.notices.push(Notice::new(Code::Ignored, message));
    }
    Ok(())
}
