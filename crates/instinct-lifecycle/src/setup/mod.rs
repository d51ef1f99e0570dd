//! Wires a project to the hosts that run its agents, and takes that back.
//!
//! This is no [`Command`](crate::Command): a debrief or an MCP call must not be able to add a hook.

mod attributes;
pub(crate) mod init;
mod part;
mod receipt;
mod skill;
mod text;

use instinct_core::{Format, Kind};
use instinct_hosts::{Host, PROGRAM, host_names, settings::wiring};
use instinct_md::{Diagnostic, Dialect};

use self::{
    part::{Part, Piece, parts},
    receipt::{FormatChange, Receipt},
    text::{unless_blank, unusable},
};
use crate::{
    model::{at::At, code::Code, error::Error, kinds::Kinds},
    project::{
        Project,
        draft::Draft,
        layout::Place,
        plan::Plan,
        settings::{self, Settings},
    },
};

const FORMAT_KEYS: &[&str] = &["format", "default_format"];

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
}

setters!(Setup {
    hosts: impl Into<Vec<Host>>,
    format: impl Into<Format> => Some,
    remove: impl Into<bool>,
});

impl Setup {
    /// Whether it names neither a host nor a format.
    fn is_bare(&self) -> bool {
        self.hosts.is_empty() && self.format.is_none()
    }
}

/// `real` gives the one name of a file that links may lead to.
fn plan(
    project: &Project,
    setup: &Setup,
    real: &dyn Fn(&str) -> String,
    in_git: bool,
    at: &At,
) -> Result<Plan, Error> {
    let draft = Draft::open(project, Kinds::default(), at)?;
    let mut planner = Planner { receipt: Receipt::read(&draft), draft, real };
    let attributes = planner.place(attributes::PATH);
    let driver = Piece::Attributes(attributes::patterns(&project.layout));
    if setup.remove {
        if setup.is_bare() {
            planner.take(&attributes, &driver)?;
        }
        planner.remove(if setup.is_bare() { Host::ALL } else { &setup.hosts })?;
        if setup.is_bare() || setup.format.is_some() {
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
    planner.receipt.write(&mut planner.draft);
    planner.draft.finish()
}

struct Planner<'a> {
    draft: Draft<'a>,
    receipt: Receipt,
    real: &'a dyn Fn(&str) -> String,
}

impl Planner<'_> {
    fn place(&self, path: &str) -> Place {
        Place::project((self.real)(path), Dialect::Prose)
    }

    fn add(&mut self, host: Host) -> Result<(), Error> {
        let actions_before = self.draft.outcome.actions.len();
        for Part { paths, piece } in parts(host) {
            let places: Vec<_> = paths.iter().map(|path| self.place(path)).collect();
            let exists = |place: &&Place| self.draft.text(place).is_some();
            let holds = |place: &&Place| self.holds(place, &piece);
            let chosen = places.iter().find(holds).or_else(|| places.iter().find(exists));
            if let Some(place) = chosen.or(places.first()) {
                self.put(place, &piece)?;
            }
        }
        let has_changed = self.draft.outcome.actions.len() > actions_before;
        if has_changed && let Some(step) = wiring(host).next_step {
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
        if matches!(piece, Piece::Skill) && !skill::is_unedited(&after) {
            self.note_kept(place, piece);
        }
        if before.as_ref() == Some(&after) {
            return Ok(());
        }
        if !self.holds(place, piece) {
            let rest = piece.take_from(&after).map_err(in_file(place))?;
            self.receipt.note(&place.path, before.as_deref(), rest.as_deref());
        }
        self.draft.did(Code::SetUp, format!("Added {piece} to {}", place.path));
        self.draft.write(place.clone(), after);
        Ok(())
    }

    /// A skill that another host still uses is spared.
    fn remove(&mut self, hosts: &[Host]) -> Result<(), Error> {
        let staying = Host::ALL.iter().filter(|h| !hosts.contains(h) && self.is_set_up(**h));
        let shared = staying.flat_map(|host| parts(*host)).flat_map(|part| part.paths);
        let mut spared: Vec<_> = shared.map(|path| self.place(path)).collect();
        for Part { paths, piece } in hosts.iter().flat_map(|host| parts(*host)) {
            for path in paths {
                let place = self.place(path);
                if !(matches!(piece, Piece::Skill) && spared.contains(&place)) {
                    self.take(&place, &piece)?;
                    spared.push(place);
                }
            }
        }
        Ok(())
    }

    /// The skill says nothing either way, since hosts share it.
    fn is_set_up(&self, host: Host) -> bool {
        let mut own = parts(host).into_iter().filter(|p| !matches!(p.piece, Piece::Skill));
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

    fn set_format(&mut self, format: Format) -> Result<(), Error> {
        if format.kind() != Kind::Instinct {
            let message = format!("{format} holds no instincts");
            return Err(Error::invalid(message, "use pipe, coach or frontmatter"));
        }
        let place = self.place(settings::PATH);
        let now = self.draft.project.layout.settings.format;
        if now == Some(format) {
            return Ok(());
        }
        let before = self.draft.text(&place);
        let after = with_format(before.as_deref().unwrap_or_default(), Some(format));
        let reads =
            |text: &String| Settings::parse(text).is_ok_and(|read| read.format == Some(format));
        let after = after.filter(reads).ok_or_else(|| {
            let help = format!("set `format: {format}` by hand, or write one key a line");
            in_file(&place)(unusable("`format` cannot be set in this layout", &help, 1))
        })?;
        let was = match self.receipt.format.filter(|earlier| Some(earlier.is) == now) {
            Some(earlier) => earlier.was,
            None => {
                let rest = with_format(&after, now);
                self.receipt.note(&place.path, before.as_deref(), rest.as_deref());
                now
            }
        };
        self.receipt.format = Some(FormatChange { was, is: format });
        self.draft.did(Code::SetUp, format!("Set the format to {format} in {}", place.path));
        self.draft.write(place, after);
        Ok(())
    }

    /// A format that the user has chosen by hand stays.
    fn unset_format(&mut self) {
        let place = self.place(settings::PATH);
        let now = self.draft.project.layout.settings.format;
        if let Some(change) = self.receipt.format.take_if(|change| Some(change.is) == now) {
            let rest = with_format(&self.draft.text(&place).unwrap_or_default(), change.was);
            self.draft.did(Code::Removed, format!("Took back the format in {}", place.path));
            self.restore(&place, rest);
        }
    }
}

fn with_format(text: &str, format: Option<Format>) -> Option<String> {
    unless_blank(instinct_md::internal::with_setting(text, FORMAT_KEYS, format.map(Format::as_str)))
}

fn in_file(place: &Place) -> impl Fn(Diagnostic) -> Error {
    |problem| {
        let line = problem.line;
        problem.at(&place.path, line).into()
    }
}
