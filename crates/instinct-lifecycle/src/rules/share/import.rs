//! Another project's instincts meet those that are here.
//!
//! Every arrival is judged before anything changes. So the result does not depend on the order of
//! the file, and a file that contradicts itself cannot make each import reverse the last.

use foldhash::{HashMap, HashSet};
use instinct_core::{Confidence, Event, Id, Kind, Scope, Score};
use instinct_text::{Statement, Verdict};

use super::arrival::{self, Arrival, Shipment};
use crate::{
    model::{
        code::Code,
        command::{Import, Keep},
        error::Error,
        outcome::Conflict,
        wording::plural,
    },
    project::{
        draft::Draft,
        ledger::{Happening, Record},
        lesson::{self, Lesson},
    },
    rules::{evidence, filing},
};

/// What an arrival finds here.
enum Meeting {
    Nothing,
    Same(usize),
    Opposed(Vec<usize>),
}

struct Importing<'a, 's> {
    draft: &'a mut Draft<'s>,
    shipment: &'a Shipment,
    /// The lessons here that the file agrees with.
    agreed: HashSet<usize>,
    added: HashSet<usize>,
    reinforced: HashSet<usize>,
    untouched: usize,
    opposed: usize,
}

pub(crate) fn import(draft: &mut Draft<'_>, import: &Import) -> Result<(), Error> {
    let shipment = &arrival::unpack(draft, import)?;
    let own_ids = draft.lessons().filter_map(|l| Some((l.entry.details().id.clone()?, l.key)));
    let own_ids = own_ids.collect();
    let batch = shipment.arrivals.len();
    let meetings: Vec<_> =
        shipment.arrivals.iter().map(|new| meet(draft, new, &own_ids, batch)).collect();
    let same = |meeting: &Meeting| if let Meeting::Same(key) = meeting { Some(*key) } else { None };
    let mut importing = Importing {
        draft,
        shipment,
        agreed: meetings.iter().filter_map(same).collect(),
        added: HashSet::default(),
        reinforced: HashSet::default(),
        untouched: 0,
        opposed: 0,
    };
    let taken: HashSet<_> = import.take.iter().collect();
    for (arrival, meeting) in shipment.arrivals.iter().zip(meetings) {
        match meeting {
            Meeting::Nothing => importing.add(arrival, &[])?,
            Meeting::Same(key) => importing.reinforce(key, arrival.confidence),
            Meeting::Opposed(keys) => {
                let keep =
                    if taken.contains(&arrival.line) { Some(Keep::Theirs) } else { import.keep };
                importing.settle(arrival, &keys, keep)?;
            }
        }
    }
    importing.sum_up();
    Ok(())
}

fn meet(
    draft: &mut Draft<'_>,
    arrival: &Arrival,
    own_ids: &HashMap<Id, usize>,
    batch: usize,
) -> Meeting {
    let statement = lesson::statement(&arrival.entry);
    let mut same = draft.same(&statement, Kind::Instinct);
    same.sort_by_key(|key| draft.lesson(*key).scope);
    let stored = draft.covering_rule(&arrival.entry).or(same.first().copied());
    if let Some(key) = stored.or_else(|| draft.covering_found(&arrival.entry)) {
        return Meeting::Same(key);
    }
    let mut opposed = draft.opposing(&statement, batch);
    // Two lessons with one id are about the same situation, however their triggers are worded.
    if let Some(&namesake) = arrival.own_id.as_ref().and_then(|id| own_ids.get(id))
        && !opposed.contains(&namesake)
    {
        let ours = Statement::new(&draft.lesson(namesake).entry.text, None);
        if ours.compare(&Statement::new(&arrival.entry.text, None)) == Some(Verdict::Conflict) {
            opposed.push(namesake);
        }
    }
    if opposed.is_empty() { Meeting::Nothing } else { Meeting::Opposed(opposed) }
}

impl Importing<'_, '_> {
    /// Of the global instincts, only those that the arrival `replaces` may be hidden by its id.
    fn add(&mut self, arrival: &Arrival, replaces: &[usize]) -> Result<(), Error> {
        // The file may say one thing twice.
        let twins = self.draft.same(&lesson::statement(&arrival.entry), Kind::Instinct);
        if let Some(twin) = twins.first() {
            self.reinforce(*twin, arrival.confidence);
            return Ok(());
        }
        let mut entry = arrival.entry.clone();
        if let Some(id) = &mut entry.details_mut().id
            && replaces.iter().all(|key| self.draft.lesson(*key).entry.id() != *id)
        {
            *id = Id::named(&filing::beside_global(self.draft, id.to_string()));
        }
        let key = filing::add(self.draft, entry, Scope::Project)?;
        self.added.insert(key);
        self.record(key, Happening::Arrived);
        let lesson = self.draft.lesson(key);
        let message = format!("Added {lesson} at {} to {}", arrival.confidence, lesson.path);
        if arrival.loses_body {
            let cure = self
                .draft
                .wording()
                .pick("the frontmatter format keeps it", "--format frontmatter keeps it");
            self.draft.notice(Code::NotHeld, format!("{lesson} arrives without its body: {cure}"));
        }
        self.draft.did(Code::Added, message);
        Ok(())
    }

    fn reinforce(&mut self, key: usize, arriving: Confidence) {
        let today = self.draft.at.today();
        let again = self.added.contains(&key) || self.reinforced.contains(&key);
        let lesson = self.draft.lesson(key);
        let mut entry = lesson.entry.clone();
        if !again && !self.is_open_to_import(lesson) {
            self.untouched += 1;
            return;
        }
        if entry.confidence(self.draft.as_of()) < Some(arriving) {
            match evidence::standing(&entry).score {
                Score::Track(track) => {
                    entry.score = Some(track.confidence(arriving).into());
                }
                // The new value is as of today, so that is where its decay starts.
                Score::Linear(linear) => {
                    entry.score = Some(linear.confidence(arriving).into());
                    entry.last = entry.last.max(Some(today));
                }
                // A tally counts this project's sessions, and an import is none.
                _ => {}
            }
        }
        if !again {
            entry.note_import(&self.shipment.project);
            entry.details_mut().reinforced = Some(today);
        }
        lesson.dialect.fit(&mut entry);
        if entry == *lesson.entry {
            self.untouched += 1;
            return;
        }
        let now = entry.confidence(self.draft.as_of()).unwrap_or(arriving);
        self.draft.did(Code::Reinforced, format!("Reinforced {lesson}, now at {now}"));
        self.draft.update(key, |known| *known = entry);
        self.record(key, Happening::Imported);
        if !again {
            self.reinforced.insert(key);
        }
    }

    /// An import leaves alone a lesson that was doubted here, or that this source has raised before.
    fn is_open_to_import(&self, lesson: Lesson<'_>) -> bool {
        let held_back = |record: &Record| {
            matches!(
                record.what,
                Happening::Event(Event::Contradicted | Event::Corrected | Event::Sometimes)
            )
        };
        let doubted = match lesson.entry.score {
            Some(Score::Track(track)) => track.cap.is_some() || track.against.max(track.streak) > 0,
            score => {
                score.is_some_and(|score| score.counts().1 > 0)
                    || self.draft.ledger.history(&lesson.entry.id()).iter().any(held_back)
            }
        };
        lesson.is(Kind::Instinct)
            && lesson.scope == Scope::Project
            && !doubted
            && !lesson.entry.imported_from().any(|source| source == self.shipment.project)
    }

    fn settle(
        &mut self,
        arrival: &Arrival,
        keys: &[usize],
        keep: Option<Keep>,
    ) -> Result<(), Error> {
        let theirs = self.draft.view(Lesson {
            key: 0,
            entry: &arrival.entry,
            path: &self.shipment.path,
            line: arrival.line,
            hidden: false,
            in_own_memory: false,
            written: None,
            scope: Scope::Project,
            dialect: arrival.entry.format.into(),
        });
        let kept = match (keep, keys.iter().find_map(|key| self.why_it_stays(*key))) {
            (Some(Keep::Theirs), Some(why)) => {
                self.draft.notice(Code::NotReplaced, why);
                Some(Keep::Local)
            }
            _ => keep,
        };
        for &key in keys {
            let lesson = self.draft.lesson(key);
            let local = self.draft.view(lesson);
            // A global instinct serves other projects too. Here, the new one hides it.
            if kept == Some(Keep::Theirs)
                && local.scope == Scope::Project
                && self.draft.is_live(key)
            {
                self.draft.did(Code::Archived, format!("Archived {lesson}"));
                let reason = format!("replaced by an import from {}", self.shipment.project);
                self.draft.archive(key, &reason)?;
            }
            self.draft.outcome.conflicts.push(Conflict { local, theirs: theirs.clone(), kept });
        }
        self.opposed += 1;
        if kept.is_none() {
            let ours = self.draft.lesson(keys[0]);
            let how =
                self.draft.wording().pick("which to keep", "with --keep local or --keep theirs");
            let message = format!("Line {} conflicts with {ours}: choose {how}", arrival.line);
            self.draft.notice(Code::Conflict, message);
        }
        if kept == Some(Keep::Theirs) { self.add(arrival, keys) } else { Ok(()) }
    }

    /// Why no import may replace a lesson, if that is so.
    fn why_it_stays(&self, key: usize) -> Option<String> {
        let lesson = self.draft.lesson(key);
        if lesson.is(Kind::Rule) {
            let forget = self.draft.wording().pick("forgetting it", "`instinct forget`");
            Some(format!("{lesson} stays: it is a rule, which only {forget} removes"))
        } else if self.agreed.contains(&key) {
            Some(format!("{lesson} stays: the file also agrees with it"))
        } else {
            None
        }
    }

    fn record(&mut self, key: usize, what: Happening) {
        let note = Some(format!("from {}", self.shipment.project));
        self.draft.record(key, Record { note, ..self.draft.happening(what) });
        self.draft.report(key);
    }

    fn sum_up(self) {
        let Shipment { project, arrivals, weak, .. } = self.shipment;
        let too_weak = format!("skipped as below {} on arrival", self.draft.policy().import_floor);
        let counts = [
            (self.added.len(), "added"),
            (self.reinforced.len(), "reinforced"),
            (self.untouched, "already here"),
            (self.opposed, "in conflict"),
            (*weak, too_weak.as_str()),
        ];
        let parts = counts.iter().filter(|(count, _)| *count > 0);
        let parts: Vec<_> = parts.map(|(count, what)| format!("{count} {what}")).collect();
        let read = plural(arrivals.len() + weak, "instinct");
        self.draft.did(Code::Imported, format!("Read {read} from {project}: {}", parts.join(", ")));
    }
}
