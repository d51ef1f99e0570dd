//! What needs a decision.

use instinct_lifecycle::{EntryView, Question, Topic};

use super::{
    entries::one_line,
    guard::offered,
    proposals::proposal,
    table::Table,
    text::{ACCENT, BOLD, DIM, PLAIN, Text, counted},
};

/// A topic's name, and why it is asked about.
fn heading(topic: Topic) -> (&'static str, &'static str) {
    match topic {
        Topic::Proposal => ("proposal", "Keep this proposed lesson?"),
        Topic::Guard => ("guard", "Guard against the command that this forbids?"),
        Topic::Conflict => ("conflict", "These give opposite advice. Which holds?"),
        Topic::Copy => ("copy", "These say much the same. Whose words stay?"),
        Topic::Promotion => ("promotion", "This has proved itself. Make it a rule?"),
        Topic::Stale => ("stale", "This has long had no evidence. Does it still hold?"),
        _ => ("other", "This needs a decision."),
    }
}

fn words(lesson: &EntryView) -> String {
    match lesson.when() {
        Some(when) => one_line(&format!("{} (when {when})", lesson.text)),
        None => one_line(&lesson.text),
    }
}

/// One question, with what it takes to answer it.
pub(crate) fn question(question: &Question, position: usize, total: usize) -> Text {
    let mut text = Text::default();
    let (name, asks) = heading(question.topic);
    text.end_line().add(DIM, &format!("{position}/{total} {name}: ")).line(BOLD, asks);
    if let Some(proposed) = &question.proposal {
        text.append(&proposal(proposed));
    }
    for (index, lesson) in question.lessons.iter().enumerate() {
        let number =
            if question.lessons.len() > 1 { format!("{}.", index + 1) } else { String::new() };
        text.add(ACCENT, &format!("{number:3}")).line(PLAIN, &words(lesson));
        if let Some(reason) = &lesson.reason {
            text.spaces(3).line(DIM, &format!("because {}", one_line(reason)));
        }
        text.spaces(3).line(DIM, &facts(lesson));
    }
    for guard in &question.guards {
        text.spaces(3).append(&offered(guard));
    }
    text
}

fn facts(lesson: &EntryView) -> String {
    let mut facts =
        vec![format!("{} {} in {}:{}", lesson.kind, lesson.id, lesson.path, lesson.line)];
    facts.extend(lesson.confidence.map(|confidence| format!("confidence {confidence}")));
    facts.extend(lesson.last.map(|day| format!("last {day}")));
    if !lesson.guards.is_empty() {
        facts.push(counted(lesson.guards.len(), "guard", "guards"));
    }
    facts.join(", ")
}

/// The list for when nobody is there to answer.
pub(crate) fn waiting(questions: &[Question], width: Option<usize>) -> Text {
    let mut text = Text::default();
    if questions.is_empty() {
        text.line(PLAIN, "Nothing needs a decision");
        return text;
    }
    let mut table = Table::new(0, &[]);
    for question in questions {
        let proposed = question.proposal.iter();
        let proposed = proposed.map(|it| (it.number.to_string(), one_line(&it.pattern)));
        let lessons = question.lessons.iter().map(|lesson| (lesson.id.to_string(), words(lesson)));
        let mut topic = heading(question.topic).0;
        for (name, words) in proposed.chain(lessons) {
            table.row([(BOLD, topic.into()), (ACCENT, name.into()), (PLAIN, words.into())]);
            topic = "";
        }
    }
    table.write(&mut text, width);
    let count = counted(questions.len(), "decision waits", "decisions wait");
    text.line(DIM, &format!("{count}: run `instinct review` on a terminal"));
    text
}

pub(crate) fn summary(decided: usize, left: usize) -> Text {
    let mut text = Text::default();
    text.end_line().line(BOLD, &format!("{decided} decided, {left} left"));
    text
}
