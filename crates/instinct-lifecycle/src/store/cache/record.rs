//! A doc's entry, as the cache holds it.

use instinct_core::{Category, Confidence, Day, Entry, Format, Id};
use instinct_md::Item;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct Record<'a> {
    format: Format,
    id: Option<&'a str>,
    title: &'a str,
    category: Option<&'a str>,
    date: Option<Day>,
    stated: Option<u8>,
    body: Option<&'a str>,
    tags: Vec<&'a str>,
    fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Record<'a> {
    pub(crate) fn new(Item { entry, .. }: &'a Item) -> Self {
        let details = entry.details();
        Self {
            format: entry.format,
            id: details.id.as_ref().map(Id::as_str),
            title: &entry.text,
            category: entry.category.as_ref().map(Category::as_str),
            date: entry.last,
            stated: details.stated.map(Confidence::hundredths),
            body: details.body.as_deref(),
            tags: details.tags.iter().map(String::as_str).collect(),
            fields: details.fields.iter().map(|(key, value)| (&**key, &**value)).collect(),
        }
    }

    /// An entry that would not come back whole is left out of the cache.
    pub(crate) fn can_hold(item: &'a Item) -> bool {
        item.line == 1 && Self::new(item).entry() == item.entry
    }

    pub(crate) fn entry(&self) -> Entry {
        let mut entry = Entry::new(self.format, self.title);
        (entry.category, entry.last) = (self.category.map(Category::new), self.date);
        let details = entry.details_mut();
        details.id = self.id.map(Id::named);
        details.stated = self.stated.and_then(Confidence::from_hundredths);
        details.body = self.body.map(String::from);
        details.tags = self.tags.iter().map(|&tag| tag.into()).collect();
        details.fields =
            self.fields.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        entry
    }
}
