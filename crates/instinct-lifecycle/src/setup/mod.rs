//! Wires a project to the hosts that run its agents, and takes that back.
//!
//! This is no [`Command`](crate::Command): a debrief or an MCP call must not be able to add a hook.

mod attributes;
mod format;
pub(crate) mod init;
mod part;
mod receipt;
mod sealed;
mod site;
mod team;
mod text;

use instinct_core::Format;
use instinct_hosts::{
    Host, PROGRAM, host_names,
    settings::{BadSettings, wiring},
};
use instinct_md::Diagnostic;

use self::{
    part::{Part, Piece, parts},
    receipt::Receipt,
    site::Site,
};
use crate::{
    model::{at::At, code::Code, error::Error, kinds::Kinds},
    project::{Project, draft::Draft, layout::Place, plan::Plan},
};

/// What to set up. The default is each host whose folder the project has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The hosts to set up.
    pub hosts: Vec<Host>,
    /// The format of new instincts, to be written to the settings.
    pub format: Option<Format>,
    /// Takes back what is named, or with nothing named, all of it.
    pub remove: bool,
    /// Sets the hosts up for all of the user's projects, in the home that
    /// [`UserFolders::hosts`](crate::UserFolders::hosts) names. The project's files stay as they are.
    pub user: bool,
    /// Turns team mode on: each change is then a file of its own, so that branches never conflict.
    pub team: bool,
}

setters!(Setup {
    hosts: impl Into<Vec<Host>>,
    format: impl Into<Format> => Some,
    remove: impl Into<bool>,
    user: impl Into<bool>,
    team: impl Into<bool>,
});

impl Setup {
    /// Whether it names no host, no format and no setting to take back.
    fn is_bare(&self) -> bool {
        self.hosts.is_empty() && self.format.is_none() && !(self.team && self.remove)
    }
}

fn plan(
    project: &Project,
    setup: &Setup,
    site: Site<'_>,
    in_git: bool,
    at: &At,
) -> Result<Plan, Error> {
    let draft = Draft::open(project, Kinds::default(), at)?;
    let place = site.receipt();
    let receipt = place.as_ref().map(|place| Receipt::read(&draft, place)).unwrap_or_default();
    let mut planner = Planner { receipt, draft, site };
    let attributes = planner.place(attributes::PATH);
    let driver = Piece::Attributes(attributes::patterns(&project.layout));
    if setup.remove {
        if setup.is_bare() && !setup.user {
            planner.take(&attributes, &driver)?;
        }
        planner.remove(if setup.is_bare() { Host::ALL } else { &setup.hosts })?;
        if (setup.is_bare() && !setup.user) || setup.format.is_some() {
            planner.unset_format();
        }
    } else {
        if let Some(format) = setup.format {
            planner.set_format(format)?;
        }
        for host in &setup.hosts {
            planner.add(*host)?;
        }
        if in_git {
            planner.put(&attributes, &driver)?;
        }
        if setup.is_bare() {
            let help = planner.draft.wording().pick("name one of", "pass --host");
            let message = format!("Found no host's folder here: {help} {}", host_names());
            planner.draft.notice(Code::NoHost, message);
        }
    }
    if setup.team {
        planner.set_team(!setup.remove)?;
    }
    if let Some(place) = place {
        planner.receipt.write(&mut planner.draft, place);
    }
    planner.draft.finish()
}

struct Planner<'a> {
    draft: Draft<'a>,
    receipt: Receipt,
    site: Site<'a>,
}

impl Planner<'_> {
    fn place(&self, path: &str) -> Place {
        self.site.place(path)
    }

    fn parts(&self, host: Host) -> Vec<Part> {
        parts(wiring(host, self.site.reach()))
    }

    fn add(&mut self, host: Host) -> Result<(), Error> {
        let actions_before = self.draft.outcome.actions.len();
        let mut needs = wiring(host, self.site.reach());
        let next_step = needs.next_step;
        let read = |path: &str| self.draft.text(&self.place(path));
        needs.edits =
            needs.edits.into_iter().filter_map(|edit| edit.less_listed_elsewhere(&read)).collect();
        for Part { paths, piece } in parts(needs) {
            let places: Vec<_> = paths.iter().map(|path| self.place(path)).collect();
            let exists = |place: &&Place| self.draft.text(place).is_some();
            let holds = |place: &&Place| self.holds(place, &piece);
            let chosen = places.iter().find(holds).or_else(|| places.iter().find(exists));
            if let Some(place) = chosen.or(places.first()) {
                self.put(place, &piece)?;
            }
        }
        let has_changed = self.draft.outcome.actions.len() > actions_before;
        if has_changed && let Some(step) = next_step {
            self.draft.notice(Code::NextStep, step.into());
        }
        Ok(())
    }

    fn holds(&self, place: &Place, piece: &Piece) -> bool {
        self.draft.text(place).is_some_and(|text| piece.is_in(&text))
    }

    fn put(&mut self, place: &Place, piece: &Piece) -> Result<(), Error> {
        let stored = self.draft.project.source.read(&place.path, place.dialect);
        if let Some(problem) = stored.as_ref().and_then(|file| file.obstacle()) {
            return Err(problem.clone().into());
        }
        let before = self.draft.text(place);
        let after = piece.add_to(before.as_deref()).map_err(in_file(place))?;
        if piece.is_edited(&after) {
            self.note_kept(place, piece);
        }
        if let Piece::Settings(edit) = piece
            && let Err(BadSettings { message, help, line }) = edit.check_syntax(&after)
        {
            let (path, cause) = (&place.path, message.to_lowercase());
            let message =
                format!("{path}:{line}: {cause}, so the host cannot read this file: {help}");
            self.draft.notice(Code::NotLoaded, message);
        }
        if before.as_ref() == Some(&after) {
            return Ok(());
        }
        let is_new = !self.holds(place, piece);
        if is_new {
            let rest = piece.take_from(&after).map_err(in_file(place))?;
            self.receipt.note(&place.path, before.as_deref(), rest.as_deref());
        }
        let did = if is_new { format!("Added {piece} to") } else { format!("Updated {piece} in") };
        self.draft.did(Code::SetUp, format!("{did} {}", place.path));
        self.draft.write(place.clone(), after);
        Ok(())
    }

    /// A file that another host still uses is spared.
    fn remove(&mut self, hosts: &[Host]) -> Result<(), Error> {
        let going: Vec<_> = hosts.iter().flat_map(|host| self.parts(*host)).collect();
        let others = Host::ALL.iter().filter(|host| !hosts.contains(host));
        let staying = others.filter(|host| self.is_set_up(**host, &going));
        let shared = staying.flat_map(|host| self.parts(*host)).flat_map(|part| part.paths);
        let mut spared: Vec<_> = shared.map(|path| self.place(path)).collect();
        for Part { paths, piece } in going {
            for path in paths {
                let place = self.place(path);
                if !spared.contains(&place) {
                    self.take(&place, &piece)?;
                    spared.push(place);
                }
            }
        }
        Ok(())
    }

    /// The skill says nothing either way, and nor does any file that it shares with what is `going`.
    fn is_set_up(&self, host: Host, going: &[Part]) -> bool {
        let is_shared = |part: &Part| {
            matches!(part.piece, Piece::Skill) || going.iter().any(|gone| gone.paths == part.paths)
        };
        let mut own = self.parts(host).into_iter().filter(|part| !is_shared(part));
        own.any(|part| part.paths.iter().any(|path| self.holds(&self.place(path), &part.piece)))
    }

    fn take(&mut self, place: &Place, piece: &Piece) -> Result<(), Error> {
        // A broken file that never names us is no reason to refuse.
        let Some(text) = self.draft.text(place).filter(|text| text.contains(PROGRAM)) else {
            return Ok(());
        };
        let rest = piece.take_from(&text).map_err(in_file(place))?;
        if rest.as_deref().is_some_and(|rest| piece.is_in(rest)) {
            self.note_kept(place, piece);
        }
        if rest.as_ref() != Some(&text) {
            self.draft.did(Code::Removed, format!("Removed {piece} from {}", place.path));
            self.restore(place, rest);
        }
        Ok(())
    }

    fn note_kept(&mut self, place: &Place, piece: &Piece) {
        let message = format!("Left your own version of {piece} in {}", place.path);
        self.draft.notice(Code::Edited, message);
    }

    fn restore(&mut self, place: &Place, rest: Option<String>) {
        match self.receipt.original(&place.path, rest) {
            Some(text) => self.draft.write(place.clone(), text),
            None => self.draft.delete(place.clone()),
        }
    }
}

fn in_file(place: &Place) -> impl Fn(Diagnostic) -> Error {
    |problem| {
        let line = problem.line;
        problem.at(&place.path, line).into()
    }
}
