//! The lessons that an agent is given in the course of a session, none of them twice.

use instinct_core::Id;
use instinct_hosts::{
    Host,
    hook::{Cue, MAX_CONTEXT},
};

use super::{
    Context, Query,
    catalog::{self, Catalog},
    context::{self, reminder},
    shelf::{Shelf, Whole},
    shown::{Label, Shown},
};
#[cfg(feature = "learn")]
use super::{correction, defaults};
use crate::{
    model::{at::At, error::Error, kinds::Kinds, outcome::Outcome},
    project::{
        Project,
        draft::Draft,
        files::Log,
        recall_log::{Occasion, Recall},
        sources::loaded::Loaded,
    },
    rules::session,
    store::{Checkout, fs, load::Docs, log, transact::transact, work_trees::borrowed},
};

/// One who works in a project at a moment.
pub(super) struct Agent<'a> {
    pub(super) store: &'a Checkout,
    /// The rules that it loads by itself are left out.
    pub(super) host: Option<Host>,
    pub(super) at: &'a At,
}

impl Agent<'_> {
    /// What to tell it at a cue. The text may be empty.
    pub(super) fn tell(&self, cue: &Cue) -> Result<Context, Error> {
        if matches!(cue, Cue::Start | Cue::Restart) {
            return self.open_session(cue);
        }
        // A model needs every lesson, and a caller with no host may want the diagnostics.
        if let (Some(host), Some(keeper)) = (self.host, self.store.notebook())
            && self.store.active_embedder().is_none()
        {
            let fetched = catalog::fetch(self.store, keeper, host, self.at)?;
            if let Some(catalog) = Catalog::open(&fetched, self.store) {
                return self.interject(&catalog, cue);
            }
        }
        self.read(|project, loaded| self.interject(&Whole::new(project, loaded), cue))?
    }

    /// Gives `work` the whole project.
    fn read<T>(&self, work: impl FnOnce(&Project, &Loaded<'_>) -> T) -> Result<T, Error> {
        let project = borrowed::read(self.store, Kinds::ALL, Docs::for_hook(self.store))?;
        let loaded_by = |host| Loaded::by(host, &self.store.folder_name(), &project);
        let result = work(&project, &self.host.map(loaded_by).unwrap_or_default());
        if self.store.skips_freeing {
            std::mem::forget(project);
        }
        Ok(result)
    }

    fn has_nothing_to_add(&self, shelf: &dyn Shelf) -> bool {
        !self.store.has_store() && shelf.is_all_loaded()
    }

    fn shown(&self) -> Shown {
        let (notebook, session) = (self.store.notebook(), self.at.session.as_deref());
        let open = |(area, session)| Shown::open(area, session, self.store.lock_timeout);
        notebook.zip(session).and_then(open).unwrap_or_default()
    }

    fn open_session(&self, cue: &Cue) -> Result<Context, Error> {
        if *cue == Cue::Start && self.store.has_store() {
            _ = self.count_session();
        }
        self.read(|project, loaded| {
            if self.has_nothing_to_add(&Whole::new(project, loaded)) {
                return Context::default();
            }
            let meaning = &project.layout.meaning;
            if *cue == Cue::Start && meaning.is_on() && self.store.notebook().is_some() {
                // The prompts to come will find these in the cache.
                meaning.vectors(&project.lessons().map(|lesson| lesson.entry).collect::<Vec<_>>());
            }
            self.brief(project, loaded, &mut self.shown())
        })
    }

    fn count_session(&self) -> Result<Outcome, Error> {
        transact(self.store, Kinds::default(), self.at, |project| {
            let mut draft = Draft::open(project, Kinds::default(), self.at)?;
            session::start(&mut draft);
            draft.finish()
        })
    }

    /// The context, for an agent that has none.
    fn brief(&self, project: &Project, loaded: &Loaded<'_>, shown: &mut Shown) -> Context {
        shown.clear();
        let within = |budget: usize| {
            context::context(project, &Query::default().budget(budget), loaded, self.at)
        };
        let mut budget = context::budget(project).min(MAX_CONTEXT);
        let mut told = within(budget);
        // The budget is in characters, which may take several bytes each.
        let max_bytes = self.host.and_then(Host::max_context_bytes).unwrap_or(usize::MAX);
        while told.text.len() > max_bytes && budget > 0 {
            budget = budget.min(told.text.chars().count()) * max_bytes / told.text.len();
            told = within(budget);
        }
        shown.remember(Label::Told, ids_in(&told));
        told
    }

    /// What to say in the middle of a session.
    fn interject(&self, shelf: &dyn Shelf, cue: &Cue) -> Result<Context, Error> {
        let about_correction: Option<String> = match cue {
            #[cfg(feature = "learn")]
            Cue::Prompt(prompt) | Cue::Overheard(prompt) => {
                correction::ask(self.store, prompt, shelf, self.at)
            }
            _ => None,
        };
        if about_correction.is_none() && self.has_nothing_to_add(shelf) {
            return Ok(Context::default());
        }
        let mut shown = self.shown();
        let mut told = Context::default();
        match cue {
            Cue::Forgotten => shown.remember(Label::Forgotten, [""]),
            Cue::Prompt(prompt) => {
                let is_repeat = was_just_heard(&shown, prompt);
                told = self.at_prompt(shelf, prompt, &mut shown)?;
                if !is_repeat {
                    told.text.extend(about_correction);
                }
            }
            Cue::Failure(error) => told = self.at_failure(shelf, error, &mut shown),
            // The host cannot pass a reply on.
            _ => {}
        }
        Ok(told)
    }

    fn at_prompt(
        &self,
        shelf: &dyn Shelf,
        prompt: &str,
        shown: &mut Shown,
    ) -> Result<Context, Error> {
        if shown.under(Label::Forgotten).next().is_none() {
            return Ok(self.remind(shelf, prompt, shown));
        }
        let mut told = self.read(|project, loaded| self.brief(project, loaded, shown))?;
        let more = self.remind(shelf, prompt, shown);
        told.text += &more.text;
        told.entries.extend(more.entries);
        Ok(told)
    }

    fn remind(&self, shelf: &dyn Shelf, prompt: &str, shown: &mut Shown) -> Context {
        if was_just_heard(shown, prompt) {
            return Context::default();
        }
        shown.remember(Label::Heard, [fs::hash(prompt.as_bytes()).as_str()]);
        let had = shown.under(Label::Told).chain(shown.under(Label::Explained));
        let had: Vec<_> = had.map(Id::named).collect();
        let reminder::Reminder { told, mut known } = reminder::remind(shelf, prompt, &had, self.at);
        shown.remember(Label::Told, ids_in(&told));
        known.retain(|id| shown.under(Label::CalledUp).all(|counted| counted != id.as_str()));
        shown.remember(Label::CalledUp, ids_in(&told).chain(known.iter().map(Id::as_str)));
        let fresh = told.entries.iter().map(|entry| (&entry.id, Occasion::Prompt));
        self.count(fresh.chain(known.iter().map(|id| (id, Occasion::Known))));
        #[cfg(feature = "learn")]
        let told = defaults::offer(shelf.project(), prompt, shown, told);
        told
    }

    fn at_failure(&self, shelf: &dyn Shelf, error: &str, shown: &mut Shown) -> Context {
        // An agent that was told only a write-up's title still needs its fix.
        let explained: Vec<_> = shown.under(Label::Explained).map(Id::named).collect();
        let told = reminder::explain(shelf, error, &explained, self.at);
        shown.remember(Label::Explained, ids_in(&told));
        self.count(told.entries.iter().map(|entry| (&entry.id, Occasion::Failure)));
        told
    }

    /// Notes that the lessons were needed today.
    fn count<'a>(&self, lessons: impl Iterator<Item = (&'a Id, Occasion)>) {
        let day = self.at.today();
        let recall = |(id, occasion): (&Id, _)| Recall { day, lesson: id.clone(), occasion };
        log::append(self.store, Log::Recalls, &lessons.map(recall).collect::<Vec<_>>());
    }
}

/// A host may run two copies of the hook for one prompt.
fn was_just_heard(shown: &Shown, prompt: &str) -> bool {
    shown.under(Label::Heard).last() == Some(&fs::hash(prompt.as_bytes()))
}

fn ids_in(context: &Context) -> impl Iterator<Item = &str> {
    context.entries.iter().map(|entry| entry.id.as_str())
}
