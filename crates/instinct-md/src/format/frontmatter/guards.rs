//! The `guards` key: a list, each item with the keys of one guard.

use std::collections::BTreeMap;

use instinct_core::{Entry, Guard};

use super::keys::take_field;
use crate::{
    Diagnostic,
    front_matter::{FrontMatter, quote, same_key},
    guard,
    reader::Reader,
    yaml::read_yaml,
};

pub(super) const KEY: &str = "guards";

/// Gives `entry` its guards. A key that cannot be read stays among its fields.
pub(super) fn read(reader: &mut Reader<'_>, front: &FrontMatter<'_>, entry: &mut Entry) {
    let Some(key) = front.get(KEY) else { return };
    match parse(front.yaml_of(key)) {
        Ok(guards) => {
            take_field(entry, KEY);
            entry.details_mut().guards = guards;
        }
        Err(cause) => {
            let message = format!("these guards cannot be read, so they guard nothing: {cause}");
            let help = "list each as `- command: npm install`, with any other keys below it";
            reader.report(key.line, Diagnostic::error("bad-guard", message, help));
        }
    }
}

fn parse(yaml: &str) -> Result<Vec<Guard>, String> {
    let alone = format!("{KEY}:{yaml}");
    let keys: BTreeMap<String, Option<Vec<Guard>>> =
        read_yaml("", alone.into()).map_err(|problem| problem.message)?;
    let checked = keys.into_values().flatten().flatten().map(guard::checked);
    checked.collect::<Result<_, _>>().map_err(|_| "one has no pattern".into())
}

/// The YAML after the key's colon. `None` if there are no guards, or the key is taken.
pub(super) fn yaml(entry: &Entry) -> Option<String> {
    let details = entry.details();
    if details.guards.is_empty() || details.fields.iter().any(|(name, _)| same_key(name, KEY)) {
        return None;
    }
    let mut yaml = String::new();
    for guard in &details.guards {
        let single = guard.parts().filter(|(name, _)| *name != "except");
        let mut keys: Vec<_> =
            single.map(|(name, value)| format!("{name}: {}", quote(value))).collect();
        if !guard.except.is_empty() {
            let items = guard.except.iter().map(|one| format!("\n      - {}", quote(one)));
            keys.push(format!("except:{}", items.collect::<String>()));
        }
        yaml += &format!("\n  - {}", keys.join("\n    "));
    }
    Some(yaml)
}
