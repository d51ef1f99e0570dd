//! Which lessons have each word, so that a text's terms are sought in each word only once.

use std::borrow::Cow;

use foldhash::HashMap;
use instinct_core::Entry;
use instinct_text::Finder;
use serde::{Deserialize, Serialize};

use crate::{project::rank::fields, store::cache::packed::Packed};

/// A lesson's position, and one of its two fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Place {
    pub(super) lesson: u32,
    pub(super) field: u8,
}

/// A word is all that stands between spaces, as it was written. No term spans a space, so a
/// [`Finder`] meets the same terms in a text's words as in the text.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Words<'a> {
    /// The distinct words, each with a space after it.
    #[serde(borrow)]
    distinct: Cow<'a, str>,
    /// For each of them, every [`Place`] at which it stands.
    #[serde(borrow)]
    places: Packed<'a>,
}

/// [`Words`] in the making.
#[derive(Default)]
pub(super) struct Gathering<'a>(HashMap<&'a str, Vec<Place>>);

impl<'a> Gathering<'a> {
    /// Gives the bytes in each of the entry's fields.
    pub(super) fn add(&mut self, lesson: usize, entry: &'a Entry) -> [usize; 2] {
        fields::each(entry, |field, text| {
            let place = Place { lesson: lesson as u32, field: field as u8 };
            for word in text.split_ascii_whitespace() {
                self.0.entry(word).or_default().push(place);
            }
        })
    }

    pub(super) fn finish(self) -> Words<'static> {
        let mut words = Words::default();
        for (word, places) in self.0 {
            words.distinct.to_mut().extend([word, " "]);
            words.places.push(&places);
        }
        words
    }
}

impl Words<'_> {
    /// Each place at which a term of the finder's stands, with that term, in order of place.
    pub(super) fn find(&self, finder: &mut Finder) -> Vec<(Place, u32)> {
        let mut found = Vec::new();
        finder.each_in_list(&self.distinct, |term, word| {
            let places: Vec<Place> = self.places.get(word).unwrap_or_default();
            found.extend(places.into_iter().map(|place| (place, term as u32)));
        });
        // It has a sorted run for each word, which this sort merges.
        found.sort_by_key(|(place, _)| place.lesson);
        found
    }
}
