//! The list of known projects, and what the others among them have learned.

use std::{borrow::Cow, fs::File, io::Write, sync::Arc};

use camino::Utf8PathBuf;
use instinct_core::{Kind, Scope};
use serde::{Deserialize, Serialize};

use super::{Checkout, load};
use crate::{
    model::{command::Command, kinds::Kinds},
    project::{Project, identity::Peer},
};

const LIST: &str = "projects.jsonl";
const VERSION: u32 = 1;

/// One line of the list. Ids are worked out on reading, since a project may gain a remote.
#[derive(Serialize, Deserialize)]
struct Known {
    version: u32,
    root: Utf8PathBuf,
}

fn known(store: &Checkout) -> Vec<Utf8PathBuf> {
    let list =
        store.user.as_ref().and_then(|user| std::fs::read(user.folders.home.join(LIST)).ok());
    let lines = list.as_deref().unwrap_or_default().split(|byte| *byte == b'\n');
    lines
        .filter_map(|line| serde_json::from_slice(line).ok())
        .map(|known: Known| known.root)
        .collect()
}

/// Adds this project to the list. A home that cannot be written to must not fail a command
/// that has done its work, and the next command tries again.
pub(super) fn register(store: &Checkout) {
    let Some(user) = &store.user else { return };
    if known(store).contains(&store.area.root) {
        return;
    }
    let known = serde_json::to_string(&Known { version: VERSION, root: store.area.root.clone() });
    _ = std::fs::create_dir_all(&user.folders.home).and_then(|()| {
        let mut list =
            File::options().create(true).append(true).open(user.folders.home.join(LIST))?;
        // One appended write needs no lock, and its first line end mends a torn one before it.
        list.write_all(format!("\n{}\n", known?).as_bytes())
    });
}

/// Every other known checkout, if one of the commands needs them. They are only read.
pub(crate) fn peers_for<'a>(
    store: &Checkout,
    commands: impl IntoIterator<Item = &'a Command>,
) -> Arc<[Peer]> {
    let needed = commands
        .into_iter()
        .any(|command| matches!(command, Command::Promote(promote) if promote.global));
    let mut roots = if needed { known(store) } else { Vec::new() };
    roots.sort();
    roots.dedup();
    roots.retain(|root| *root != store.area.root);
    let read = |root: Utf8PathBuf| {
        let store = Checkout::open(&root).map(|peer| Checkout { user: store.user.clone(), ..peer });
        let Ok(project) = store.and_then(|peer| load::read(&peer, Kinds::INSTINCTS)) else {
            return Peer::Gone(root.into());
        };
        let own = project.lessons().filter(|l| l.is(Kind::Instinct) && l.scope == Scope::Project);
        let instincts = own
            .map(|l| (l.entry.clone(), project.ledger.activity(&l.entry.id(), l.entry)))
            .collect();
        Peer::Read { project: project.layout.identity.clone(), instincts }
    };
    roots.into_iter().map(read).collect()
}

/// The project, with the other projects in view.
pub(crate) fn among<'a>(project: &'a Project, peers: &Arc<[Peer]>) -> Cow<'a, Project> {
    if peers.is_empty() {
        return Cow::Borrowed(project);
    }
    Cow::Owned(Project { peers: peers.clone(), ..project.clone() })
}
