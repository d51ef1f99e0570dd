//! What each type of memory becomes.

use instinct_core::{Confidence, DiscoveryKind, Scope, spec::GlobalFolder};
use instinct_md::internal::{Label, Labelled, LearningFolder, one_line};

use super::{admit::required, capture};
use crate::{
    model::{
        command::{Log, MemoryType, Observe, Remember},
        error::Error,
    },
    project::draft::Draft,
};

pub(crate) fn remember(draft: &mut Draft<'_>, memory: &Remember) -> Result<(), Error> {
    let text = required("content", &memory.content)?;
    let mut fields = Labelled::read(&memory.content);
    let said = fields.as_mut().and_then(|fields| fields.take_as(Label::Scope));
    let global = memory.scope.or(said.map(|(scope, _)| scope)) == Some(Scope::Global);
    let observe = match memory.memory_type {
        MemoryType::Decision if !global => {
            let log = fields.map_or_else(|| decision(&memory.content), labelled_decision);
            return capture::log(draft, &log);
        }
        MemoryType::Decision => Observe::new(text).endorsed(true).category("Architecture"),
        MemoryType::Preference => Observe::new(text).endorsed(true),
        MemoryType::LearnedPattern => Observe::new(text),
    };
    match fields {
        Some(fields) => observe_fields(draft, observe.global(global), fields),
        None => capture::observe_as_it_is(draft, observe.global(global)),
    }
}

/// As in an import, the action is the lesson. What has no place of its own becomes a note.
fn observe_fields(
    draft: &mut Draft<'_>,
    mut observe: Observe,
    mut fields: Labelled<'_>,
) -> Result<(), Error> {
    let text = fields.take_all(Label::Action).or_else(|| headline(&mut fields));
    observe.text = text.unwrap_or(observe.text);
    observe.when = fields.take_all(Label::Trigger);
    observe.because = fields.take_all(Label::Reason);
    observe.category = fields.take(Label::Category).or(observe.category);
    // Each further file would count as a confirmation.
    observe.files = fields.files().into_iter().take(1).collect();
    if let Some((stated, _)) = fields.take_as::<Confidence>(Label::Confidence) {
        observe.confidence = Some(stated.clamp(Confidence::TENTATIVE, Confidence::PROMOTABLE));
        observe.endorsed = false;
    }
    let notes: Vec<_> = rest(&fields).map(|note| one_line(&note)).collect();
    if observe.confidence.is_none() && notes.is_empty() {
        return capture::observe_as_it_is(draft, observe);
    }
    let scope = if observe.global { Scope::Global } else { Scope::Project };
    // Only the format of global instincts holds both a stated confidence and a list of notes.
    capture::observe_in(draft, &observe.format(GlobalFolder::Instincts.format()), scope, &notes)
}

/// Without its label, an anti-pattern would read as advice.
fn headline(fields: &mut Labelled<'_>) -> Option<String> {
    let is_warning = fields.folder() == Some(LearningFolder::AntiPatterns);
    let words = fields.take(Label::Headline)?;
    Some(if is_warning { format!("Avoid: {words}") } else { words })
}

fn rest(fields: &Labelled<'_>) -> impl Iterator<Item = String> {
    let line = |(name, value): (&str, &str)| {
        if name.is_empty() { value.into() } else { format!("{name}: {value}") }
    };
    fields.rest().map(line)
}

fn labelled_decision(mut fields: Labelled<'_>) -> Log {
    let title = headline(&mut fields).or_else(|| fields.take(Label::Action));
    let mut log = Log::new(DiscoveryKind::ArchitectureDecision, title.unwrap_or_default());
    log.resolution = fields.take_all(Label::Action);
    log.files = fields.files();
    fields.take_all(Label::Files);
    log.body = rest(&fields).reduce(|body, field| body + "\n\n" + &field);
    log
}

/// Its first line is its title.
fn decision(content: &str) -> Log {
    let log = |title| Log::new(DiscoveryKind::ArchitectureDecision, title);
    match content.trim().split_once('\n') {
        Some((title, body)) => log(title).body(body),
        None => log(content),
    }
}
