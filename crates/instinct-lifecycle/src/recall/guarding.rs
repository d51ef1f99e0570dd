//! What the hook makes of a tool call that meets a guard, or edits a file that lessons are about.

use instinct_core::GuardLevel;
use instinct_hosts::hook::{HookCall, MAX_CONTEXT, ToolCall};
use instinct_md::internal::one_line;

use super::{
    context::for_files::{FileLesson, FileLessons},
    cue::visible_lines,
    shown::{Label, Shown},
};
use crate::{
    guard::{self, active::Hit},
    model::{at::At, kinds::Kinds},
    project::{
        files::Log,
        grounds::Exists,
        guard_log::{Encounter, Verdict},
        recall_log::{Occasion, Recall},
    },
    store::{
        Checkout,
        cache::{derived, packed::Packed},
        fs,
        load::Docs,
        log,
        work_trees::borrowed,
    },
};

const REMINDER: &str = "Lessons learned here that bear on this call:";
const PAUSE: &str = "This call was paused, because it goes against what has been learned here:";
const AFTER_PAUSE: &str = "If the lesson does not apply in this case, the same call will run when \
                           it is repeated, and is counted as overridden.";
const BLOCK: &str = "This call was blocked, because it breaks a rule of this project:";
const AFTER_BLOCK: &str = "Repeating it will not help. Only the user can lift the block.";
/// So many lessons, each cut to a length, fit in a reply.
const LESSONS_TOLD: usize = 5;
const LONGEST_PART: usize = MAX_CONTEXT / LESSONS_TOLD / 3;

/// The reply before a tool. `None` lets the call run with nothing said.
pub(super) fn before_tool(
    store: &Checkout,
    call: &HookCall,
    tool: &ToolCall,
    at: &At,
) -> Option<String> {
    let notebook = store.notebook();
    let prepare = |project: &_| {
        let (for_files, mut packed) = (FileLessons::of(project, at), Packed::default());
        if !for_files.is_empty() {
            packed.push(&for_files);
        }
        (guard::active(project, at), packed)
    };
    let kept;
    let (guards, for_files) = match notebook {
        Some(keeper) => {
            let name = derived::Name { kind: "guards", variant: "" };
            kept = derived::read(store, keeper, name, at.today(), prepare).ok()?;
            kept.value()?
        }
        None => prepare(&borrowed::read(store, Kinds::ALL, Docs::Parsed).ok()?),
    };
    if guards.list.is_empty() && for_files.is_empty() {
        return None;
    }
    let (hits, edited) = guard::call::meet(store, &guards, &tool.actions, !for_files.is_empty());
    let hits = strongest_of_each_lesson(hits);
    let exists = |path: &str| store.top().join(path).exists();
    let for_files = if edited.is_empty() { None } else { for_files.get(0) };
    let for_files: FileLessons = for_files.unwrap_or_default();
    let mut for_edit = for_files.closest(&edited, &exists);
    // A lesson whose guard is met speaks through that.
    for_edit.retain(|(lesson, _)| hits.iter().all(|hit| hit.guard.id != lesson.id));
    if hits.is_empty() && for_edit.is_empty() {
        return None;
    }
    let mut meeting = Meeting {
        shown: notebook.and_then(|area| Shown::open(area, &session(at), store.lock_timeout)),
        deed: fs::hash(format!("{:?}", tool.actions).as_bytes()),
        call_id: tool.id.as_ref().map(|id| fs::hash(id.as_bytes())),
        encounters: Vec::new(),
        for_edit,
        recalls: Vec::new(),
        exists: &exists,
        at,
    };
    let reply = meeting.reply(call, &hits, store.dry_run);
    log::append(store, Log::Guards, &meeting.encounters);
    log::append(store, Log::Recalls, &meeting.recalls);
    reply
}

/// The reminders that the host could not pass on before its tool ran.
pub(super) fn deferred(store: &Checkout, at: &At) -> Option<String> {
    let mut shown = Shown::open_existing(store.notebook()?, &session(at), store.lock_timeout)?;
    let delivered = shown.under(Label::Delivered).count();
    let lines: Vec<String> = shown.under(Label::Deferred).skip(delivered).map(Into::into).collect();
    if lines.is_empty() {
        return None;
    }
    shown.remember(Label::Delivered, lines.iter().map(|_| ""));
    Some(message(REMINDER, &lines, ""))
}

/// Where a host names no session, the day stands for one.
fn session(at: &At) -> String {
    at.session.clone().unwrap_or_else(|| at.today().to_string())
}

fn strongest_of_each_lesson(mut hits: Vec<Hit<'_>>) -> Vec<Hit<'_>> {
    hits.sort_by(|a, b| a.guard.id.cmp(&b.guard.id).then(b.guard.level.cmp(&a.guard.level)));
    hits.dedup_by(|a, b| a.guard.id == b.guard.id);
    hits
}

/// One call's meeting with the guards.
struct Meeting<'a> {
    /// `None` if nothing can be remembered.
    shown: Option<Shown>,
    /// A hash of what the call does, which a repeated call shares.
    deed: String,
    /// A hash of the host's id for the call, which a second report of it shares.
    call_id: Option<String>,
    encounters: Vec<Encounter>,
    /// The lessons about the files that it edits, each with its file.
    for_edit: Vec<(&'a FileLesson, &'a str)>,
    recalls: Vec<Recall>,
    exists: Exists<'a>,
    at: &'a At,
}

impl Meeting<'_> {
    fn reply(&mut self, call: &HookCall, hits: &[Hit<'_>], is_rehearsal: bool) -> Option<String> {
        let at_level = |level| hits.iter().filter(move |hit| hit.guard.level == level);
        let blocks: Vec<_> = at_level(GuardLevel::Block).collect();
        if !blocks.is_empty() {
            self.refuse(&blocks, Verdict::Blocked);
            return Some(call.refuse(&message(BLOCK, &lines(&blocks, self.exists), AFTER_BLOCK)));
        }
        // A pause that cannot be remembered could never be overridden, so it only reminds.
        if self.shown.is_none() && !is_rehearsal {
            // These would come again with every edit.
            self.for_edit.clear();
            return self.remind(call, hits.iter().collect());
        }
        let pauses: Vec<_> =
            at_level(GuardLevel::Pause).filter(|hit| self.must_pause(hit)).collect();
        if !pauses.is_empty() {
            self.refuse(&pauses, Verdict::Paused);
            return Some(call.refuse(&message(PAUSE, &lines(&pauses, self.exists), AFTER_PAUSE)));
        }
        for hit in at_level(GuardLevel::Pause) {
            self.let_through(hit);
        }
        self.remind(call, at_level(GuardLevel::Remind).collect())
    }

    /// A pause yields to a repeated call, but not to a second report of the call that it refused.
    fn must_pause(&self, hit: &Hit<'_>) -> bool {
        if self.knows_call(Label::Refused, hit) {
            return true;
        }
        !self.knows_call(Label::Overridden, hit) && !self.knows(Label::Paused, hit, &self.deed)
    }

    fn refuse(&mut self, hits: &[&Hit<'_>], verdict: Verdict) {
        for hit in hits {
            if self.knows_call(Label::Refused, hit) {
                continue;
            }
            self.note_call(Label::Refused, hit);
            if verdict == Verdict::Paused {
                self.note(Label::Paused, hit, &self.deed.clone());
            }
            self.count(hit, verdict);
        }
    }

    /// A pause is overridden once, however often its call is repeated.
    fn let_through(&mut self, hit: &Hit<'_>) {
        if self.knows_call(Label::Overridden, hit) {
            return;
        }
        self.note_call(Label::Overridden, hit);
        if !self.knows(Label::Overridden, hit, &self.deed) {
            self.note(Label::Overridden, hit, &self.deed.clone());
            self.count(hit, Verdict::Overridden);
        }
    }

    fn remind(&mut self, call: &HookCall, mut hits: Vec<&Hit<'_>>) -> Option<String> {
        hits.retain(|hit| !self.knows(Label::Reminded, hit, ""));
        hits.truncate(LESSONS_TOLD);
        for hit in &hits {
            self.note(Label::Reminded, hit, "");
            self.count(hit, Verdict::Reminded);
        }
        let mut lines = lines(&hits, self.exists);
        lines.extend(self.lines_for_edit(LESSONS_TOLD - hits.len()));
        if lines.is_empty() {
            return None;
        }
        if call.takes_context_before_tool() {
            return Some(call.reply(Some(&message(REMINDER, &lines, ""))));
        }
        self.shown.as_mut()?.remember(Label::Deferred, lines.iter().map(String::as_str));
        None
    }

    /// The lessons about the edited files that the session has not had for an edit or an error.
    fn lines_for_edit(&mut self, room: usize) -> Vec<String> {
        let mut lines = Vec::new();
        for (lesson, file) in self.for_edit.iter().take(room) {
            let id = one_line(lesson.id.as_str());
            if let Some(shown) = &mut self.shown {
                if shown
                    .under(Label::Edited)
                    .chain(shown.under(Label::Explained))
                    .any(|had| had == id)
                {
                    continue;
                }
                shown.remember(Label::Edited, [id.as_str()]);
                shown.remember(Label::Told, [id.as_str()]);
            }
            lines.push(one_line(&lesson.words(file, self.exists)));
            let (day, lesson) = (self.at.today(), lesson.id.clone());
            self.recalls.push(Recall { day, lesson, occasion: Occasion::File });
        }
        lines
    }

    fn knows(&self, label: Label, hit: &Hit<'_>, about: &str) -> bool {
        let word = word(hit, about);
        self.shown.as_ref().is_some_and(|shown| shown.under(label).any(|known| known == word))
    }

    fn knows_call(&self, label: Label, hit: &Hit<'_>) -> bool {
        self.call_id.as_ref().is_some_and(|id| self.knows(label, hit, id))
    }

    fn note(&mut self, label: Label, hit: &Hit<'_>, about: &str) {
        if let Some(shown) = &mut self.shown {
            shown.remember(label, [word(hit, about).as_str()]);
        }
    }

    fn note_call(&mut self, label: Label, hit: &Hit<'_>) {
        if let Some(id) = self.call_id.clone() {
            self.note(label, hit, &id);
        }
    }

    fn count(&mut self, hit: &Hit<'_>, verdict: Verdict) {
        let lesson = hit.guard.id.clone();
        self.encounters.push(Encounter::new(lesson, verdict, self.deed.clone(), self.at));
    }
}

/// What a session remembers about a lesson.
fn word(hit: &Hit<'_>, about: &str) -> String {
    format!("{} {about}", one_line(hit.guard.id.as_str()))
}

/// Each lesson with its reason, and what it met.
fn lines(hits: &[&Hit<'_>], exists: Exists<'_>) -> Vec<String> {
    let line = |Hit { guard, matched }: &Hit<'_>| {
        let mut line = format!("- [{:.80}] {:.LONGEST_PART$}", guard.id.as_str(), guard.text);
        if let Some(reason) = &guard.reason {
            line += &format!(" — {reason:.LONGEST_PART$}");
        }
        line += &guard.grounds.caveat(exists);
        one_line(&format!("{line} (matched: {:.120})", matched.trim()))
    };
    hits.iter().map(|hit| line(hit)).collect()
}

fn message(opening: &str, lines: &[String], closing: &str) -> String {
    let told = visible_lines(&lines[..lines.len().min(LESSONS_TOLD)].join("\n"));
    format!("{opening}\n{told}\n{closing}").trim_end().into()
}
