//! Keeps the [`Book`] on disk, and shows a work tree the rules that it borrows.
//!
//! Only questions see them. A change is planned on the work tree's own files, so a borrowed rule
//! never finds its way into them.

use std::sync::Arc;

use instinct_core::{Kind, Scope};
use instinct_md::{Dialect, Document};

use super::{Shared, book::Book};
use crate::{
    model::{
        code::Code,
        command::{Command, Ref},
        error::Error,
        kinds::Kinds,
        outcome::Notice,
    },
    project::{
        File, Project,
        layout::{BORROWED, Place, STATE},
        plan::{Change, Plan},
        select::{self, Wanted},
    },
    store::{
        Checkout, fs,
        load::{self, Docs},
        lock,
        nested::Nested,
    },
};

const BOOK: &str = "rules.json";
const MAX_BYTES: usize = 4 << 20;

/// The borrowed rules that this work tree has declined. Transactions write it, so `undo` works.
fn refusals() -> Place {
    Place::project(format!("{STATE}/declined-rules"), Dialect::Prose)
}

/// One that is missing or damaged is empty: each rule is still in the work tree that recorded it.
fn open(shared: &Shared) -> Book {
    let bytes = instinct_journal::fs::read(&shared.path(BOOK), MAX_BYTES).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

fn revise(store: &Checkout, shared: &Shared, change: &dyn Fn(&mut Book)) -> Option<()> {
    let path = shared.prepare("lock").ok()?;
    let file = std::fs::File::options().create(true).append(true).open(&path).ok()?;
    lock::wait(&file, &path, store.lock_timeout).ok()?;
    let mut book = open(shared);
    change(&mut book);
    fs::replace(&shared.path(BOOK), Some(&serde_json::to_vec(&book).ok()?)).ok()
}

fn follow(book: &mut Book, tree: &str, project: &Project) {
    let declined = project.source.read(&refusals().path, Dialect::Prose);
    book.follow(tree, project, declined.as_ref().map_or("", Document::text));
}

/// The project for a question: with the rules that it borrows from other work trees.
pub(crate) fn read(store: &Checkout, kinds: Kinds, docs: Docs) -> Result<Project, Error> {
    let shared = kinds.contains(Kinds::RULES).then(|| Shared::of(&store.area)).flatten();
    if let (Some(shared), Some(watch)) = (&shared, &store.watch) {
        watch.path(&shared.path(BOOK));
        watch.path(&shared.trees_folder());
    }
    // A lone work tree has nothing to borrow. Within a session it need not keep the book either.
    let is_within_session = matches!(store.nested, Nested::Kept(_));
    let shared = shared.filter(|shared| !(is_within_session && shared.is_alone()));
    let Some(shared) = shared else { return load::read_with(store, kinds, docs) };
    let stored = open(&shared);
    let mut project = load::read_with(store, kinds, docs)?;
    if stored.is_empty() {
        return Ok(project);
    }
    // Git and editors change the files too, so each reader tells the others what it finds.
    let (tree, mut book) = (shared.tree(), stored.clone());
    follow(&mut book, &tree, &project);
    if book != stored && !store.dry_run {
        // If the book has moved on since the files were read, it knows better.
        revise(store, &shared, &|now| {
            if *now == stored {
                now.clone_from(&book);
            }
        });
    }
    let borrowed = book.lent_to(&tree, &project).map(Arc::new);
    project.files.extend(borrowed.map(|document| File { document, scope: Scope::Project }));
    Ok(project)
}

/// Whether these changes could add a rule or take one away.
pub(in crate::store) fn may_touch_rules(changes: &[Change]) -> bool {
    changes.iter().any(|change| match change.place.dialect {
        Dialect::Entries(format) => format.kind() == Kind::Rule,
        _ => true,
    })
}

/// Tells the other work trees of a transaction that was just committed on `before`.
pub(in crate::store) fn publish(store: &Checkout, shared: &Shared, before: &Project) {
    let (tree, stored) = (shared.tree(), open(shared));
    let could_add = before.kinds.contains(Kinds::RULES);
    if stored.is_empty() && !could_add {
        return;
    }
    let shallow = Checkout { nested: Nested::Skip, ..store.clone() };
    let (after, _) = load::load(&shallow, Kinds::RULES, Docs::Parsed);
    let update = |book: &mut Book| {
        if could_add {
            book.lend(&tree, before, &after);
        }
        follow(book, &tree, &after);
    };
    let mut book = stored.clone();
    update(&mut book);
    if book != stored {
        revise(store, shared, &update);
    }
}

/// The borrowed rules that some commands forget or replace.
#[derive(Default)]
pub(crate) struct Declined {
    lines: String,
    forgotten: Vec<Ref>,
    actions: Vec<Notice>,
}

impl Declined {
    /// Finds them among `commands`. A correction is left with nothing to replace.
    pub(crate) fn take(store: &Checkout, commands: Vec<&mut Command>) -> Result<Self, Error> {
        let mut declined = Self::default();
        let names_a_rule = commands.iter().any(|command| match command {
            Command::Correct(correct) => correct.replace.is_some(),
            other => matches!(other, Command::Forget(_)),
        });
        let shared = names_a_rule.then(|| Shared::of(&store.area)).flatten();
        let Some(book) = shared.as_ref().map(open).filter(|book| !book.is_empty()) else {
            return Ok(declined);
        };
        let project = read(store, Kinds::ALL, Docs::Parsed)?;
        let mut decline = |reference: &Ref, wanted| {
            let [rule] = select::matching(project.lessons(), reference, wanted)[..] else {
                return false;
            };
            let line = book.refusal(&rule.entry.id()).filter(|_| rule.path == BORROWED);
            let Some(line) = line else { return false };
            if declined.lines.lines().any(|known| known == line) {
                return true;
            }
            declined.lines += &format!("{line}\n");
            let message = format!(
                "Stopped sharing {rule} between work trees; the one that recorded it keeps its copy"
            );
            declined.actions.push(Notice::new(Code::Forgotten, message));
            true
        };
        for command in commands {
            match command {
                Command::Forget(reference) if decline(reference, Wanted::ANY.exactly("entry")) => {
                    declined.forgotten.push(reference.clone());
                }
                Command::Correct(correct) => {
                    correct.replace.take_if(|old| decline(&old.as_str().into(), Wanted::RULE));
                }
                _ => {}
            }
        }
        if !declined.lines.is_empty() {
            store.area.refuse_link(&refusals().path)?;
        }
        Ok(declined)
    }

    /// Whether a command forgets a borrowed rule, and so has nothing left to do.
    pub(crate) fn settles(&self, command: &Command) -> bool {
        matches!(command, Command::Forget(reference) if self.forgotten.contains(reference))
    }

    /// Makes the refusals a part of a transaction.
    pub(crate) fn add_to(&self, mut plan: Plan, project: &Project) -> Plan {
        if self.lines.is_empty() {
            return plan;
        }
        let place = refusals();
        let before = project.source.read(&place.path, place.dialect);
        let text = format!("{}{}", before.as_ref().map_or("", Document::text), self.lines);
        let after = Some(Arc::new(Document::parse(place.dialect, &place.path, text.into())));
        plan.rewritten.push(place.path.clone());
        plan.changes.push(Change { place, before: before.map(Arc::new), after });
        plan.outcome.actions.extend(self.actions.iter().cloned());
        Plan { is_op: true, ..plan }
    }
}
