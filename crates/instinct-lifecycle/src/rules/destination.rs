//! Writes a lesson to the permanent home that the user chose, never over what a person wrote.

use instinct_core::{Category, Entry, Format, Kind};
use instinct_md::{
    Dialect, Document, Revision,
    internal::{Skill, SkillName, one_line},
};
use instinct_text::{Statement, lines::line_end, slug};

use super::{capture, daily, guarded};
use crate::{
    model::{
        code::Code,
        command::{Destination, Observe},
        error::Error,
    },
    project::{
        daily_note::EXTRACTED,
        draft::Draft,
        layout::{AGENTS, CLAUDE, Place, RULE_FILES, SOUL},
        reach,
    },
};

const RULES: Format = Kind::Rule.default_format();
const SKILLS: &str = ".claude/skills";
const HOOKS: &str = ".claude/hooks";
/// The catalogue is ours between these two lines, and the user's around them.
const CATALOGUE: [&str; 2] = ["<!-- instinct: skills -->", "<!-- instinct: end of skills -->"];

/// The file of a destination whose rules are entries, which the other commands can then work on.
pub(crate) fn of_rules(draft: &Draft<'_>, to: &Destination) -> Option<Place> {
    match to {
        Destination::Memory => Some(draft.home(RULES)),
        Destination::Claude => Some(Place::project(CLAUDE, Dialect::Instructions)),
        Destination::Agents => Some(Place::project(AGENTS, Dialect::Instructions)),
        _ => None,
    }
}

/// Adds a rule, unless one says the same already.
pub(crate) fn write_rule(draft: &mut Draft<'_>, place: Place, rule: Entry) -> usize {
    let guards = rule.details().guards.clone();
    let key = draft.covering_rule(&rule).unwrap_or_else(|| draft.add(place, rule));
    guarded::inherit(draft, key, &guards);
    draft.report(key);
    warn_if_unseen(draft, key);
    key
}

/// Says so if a lesson is a rule in a file that no host loads: once a file, whatever the batch.
pub(crate) fn warn_if_unseen(draft: &mut Draft<'_>, key: usize) {
    let lesson = draft.lesson(key);
    let path = lesson.path.to_owned();
    let is_ours = !lesson.is_found() && !lesson.is_personal();
    if lesson.is(Kind::Rule) && is_ours && draft.checked_rule_files.insert(path.clone()) {
        draft.outcome.notices.extend(reach::would_not_load(draft.project, &path));
    }
}

/// Writes the words and category of `entry` at a destination, and returns the path.
pub(crate) fn deliver(
    draft: &mut Draft<'_>,
    entry: Entry,
    to: &Destination,
) -> Result<String, Error> {
    let mut guards = guarded::of(&entry);
    if !guards.is_empty() && !holds_rules(to) {
        let lost = guarded::describe_all(&std::mem::take(&mut guards));
        draft.notice(Code::NotHeld, format!("At {to} it is no rule, and loses its guards: {lost}"));
    }
    let mut rule = Entry::new(RULES, entry.text);
    rule.details_mut().guards = guards;
    (rule.trigger, rule.reason, rule.category) = (entry.trigger, entry.reason, entry.category);
    let description = rule.text.clone();
    let path = if let Some(place) = of_rules(draft, to) {
        let key = write_rule(draft, place, rule);
        draft.lesson(key).path.to_owned()
    } else {
        match to {
            Destination::Soul => {
                rule.category = Some(Category::new("Development Values"));
                add_bullet(draft, SOUL.into(), "Soul", rule)?
            }
            Destination::Rule(topic) => {
                add_bullet(draft, format!("{RULE_FILES}/{}.md", safe(topic)?), topic, rule)?
            }
            Destination::Skill(name) => skill(draft, safe(name)?, rule)?,
            Destination::Hook(name) => hook(draft, safe(name)?, rule)?,
            _ => instinct(draft, rule)?,
        }
    };
    if let Some((note, line)) = daily::today(draft, &format!("{EXTRACTED} {description} → {path}"))
    {
        add_bullet(draft, note, &draft.at.today().to_string(), line)?;
    }
    Ok(path)
}

fn holds_rules(to: &Destination) -> bool {
    !matches!(to, Destination::Skill(_) | Destination::Hook(_) | Destination::Instinct)
}

fn safe(name: &str) -> Result<&str, Error> {
    let name = name.strip_suffix(".md").unwrap_or(name);
    if !slug::is_safe(name) {
        let message = format!("`{name:.80}` is no safe file name");
        return Err(Error::refused("bad-name", message, "use letters, digits, `-` and `_`"));
    }
    Ok(name)
}

/// Adds a bullet to a file of prose, under the heading that its category names.
fn add_bullet(
    draft: &mut Draft<'_>,
    path: String,
    title: &str,
    mut bullet: Entry,
) -> Result<String, Error> {
    let place = Place::project(&path, Dialect::Prose);
    let text = draft
        .text(&place)
        .filter(|text| !text.trim().is_empty())
        .unwrap_or_else(|| format!("# {title}\n"));
    let file = Document::parse(RULES.into(), &path, text.into());
    file.dialect().fit(&mut bullet);
    let mut revision = Revision::default();
    match file.items().iter().position(|item| item.entry.text == bullet.text) {
        Some(position) => {
            let mut known = file.items()[position].entry.clone();
            let guards = guarded::lacking(&known, &bullet.details().guards);
            if guards.is_empty() {
                return Ok(path);
            }
            known.details_mut().guards.extend(guards);
            revision.update(position, known);
        }
        None => revision.add(bullet),
    }
    draft.write(place, file.revise(&revision)?.text().into());
    Ok(path)
}

/// A lesson in one sentence, with its trigger and reason.
fn sentence(mut rule: Entry) -> String {
    Dialect::from(RULES).fit(&mut rule);
    match rule.reason {
        Some(reason) => format!("{} — {reason}", rule.text),
        None => rule.text,
    }
}

fn skill(draft: &mut Draft<'_>, name: &str, mut rule: Entry) -> Result<String, Error> {
    let place = |name: &str| Place::project(format!("{SKILLS}/{name}/SKILL.md"), Dialect::Prose);
    let plain = SkillName::new(name);
    let category = rule.category.as_ref().filter(|category| **category != Category::general());
    let prefix = category
        .map(|category| SkillName::new(category.as_str()))
        .filter(|prefix| !plain.as_str().starts_with(prefix.as_str()));
    let full = prefix.map_or(plain, |prefix| SkillName::new(&format!("{prefix}-{name}")));
    if let Some(known) =
        [name, full.as_str()].map(place).into_iter().find(|place| draft.text(place).is_some())
    {
        rule.category = Some(Category::new("Lessons Learned"));
        rule.text = Skill::defused(&rule.text);
        rule.trigger = rule.trigger.as_deref().map(Skill::defused);
        rule.reason = rule.reason.as_deref().map(Skill::defused);
        return add_bullet(draft, known.path, name, rule);
    }
    if rule.reason.is_none() && rule.trigger.is_none() {
        let to_memory = draft.wording().pick("send it to memory", "use --to memory");
        let advice = format!(
            "One line serves better as a rule than as a skill: add its steps, or undo and {to_memory}"
        );
        draft.notice(Code::OneLiner, advice);
    }
    let lesson = sentence(rule);
    let text = Skill::new(&full, &lesson)
        .title(full.as_str())
        .heading("Lessons Learned")
        .bullets([&lesson]);
    let place = place(full.as_str());
    draft.write(place.clone(), text.to_string());
    catalogue(draft);
    Ok(place.path)
}

/// Rewrites the table of all the project's skills.
fn catalogue(draft: &mut Draft<'_>) {
    let is_skill = |path: &str| path.ends_with("/SKILL.md") && path.starts_with(SKILLS);
    let stored = draft.project.source.read_tree(SKILLS, Dialect::Prose, &is_skill);
    let mut paths: Vec<_> = stored
        .iter()
        .map(|file| file.path())
        .chain(draft.written().filter(|path| is_skill(path)))
        .collect();
    paths.sort_unstable();
    paths.dedup();
    let row = |path: &str| {
        let text = draft.text(&Place::project(path, Dialect::Prose))?;
        let skill = Document::parse(Kind::Doc.default_format().into(), path, text.into());
        let fields = &skill.items().first()?.entry.details().fields;
        let description =
            fields.iter().find(|(key, _)| key == "description").map_or("", |(_, value)| value);
        let link = path.strip_prefix(SKILLS)?.trim_start_matches('/');
        let cell = |text: &str| one_line(text).replace('|', "\\|").replace("<!--", "\\<!--");
        Some(format!(
            "| [{}]({}) | {} |\n",
            cell(link.strip_suffix("/SKILL.md")?),
            link.replace(' ', "%20"),
            cell(description)
        ))
    };
    let [open, close] = CATALOGUE;
    let table = format!(
        "{open}\n| Skill | Description |\n|---|---|\n{}{close}",
        paths.into_iter().filter_map(row).collect::<String>()
    );
    let place = Place::project(format!("{SKILLS}/CATALOG.md"), Dialect::Prose);
    let old = draft.text(&place).unwrap_or_else(|| "# Skill Catalog\n".into());
    let table = table.replace('\n', line_end(&old));
    let around =
        old.split_once(open).and_then(|(above, rest)| Some((above, rest.split_once(close)?.1)));
    let text = match around {
        Some((above, below)) => format!("{above}{table}{below}"),
        None => format!("{old}\n{table}\n"),
    };
    draft.write(place, text);
}

fn hook(draft: &mut Draft<'_>, name: &str, rule: Entry) -> Result<String, Error> {
    let place =
        Place::project(format!("{HOOKS}/{}.sh", name.trim_end_matches(".sh")), Dialect::Prose);
    if draft.text(&place).is_some() {
        return Err(Error::refused(
            "exists",
            format!("{} is already there", place.path),
            "choose another name",
        ));
    }
    let advice = "It is neither executable nor registered. Write the check below, then do both.";
    draft.write(
        place.clone(),
        format!("#!/bin/sh\n# A draft hook for: {}\n# {advice}\n\nexit 0\n", sentence(rule)),
    );
    Ok(place.path)
}

fn instinct(draft: &mut Draft<'_>, rule: Entry) -> Result<String, Error> {
    let mut observe = Observe::new(rule.text);
    observe.category = rule.category.map(|category| category.to_string());
    (observe.when, observe.because) = (rule.trigger, rule.reason);
    capture::observe_as_it_is(draft, observe.clone())?;
    let said = Statement::new(&observe.text, observe.when.as_deref());
    let key =
        [Kind::Instinct, Kind::Rule].into_iter().find_map(|kind| draft.same(&said, kind).pop());
    Ok(key.map_or_else(|| draft.home(RULES).path, |key| draft.lesson(key).path.into()))
}
