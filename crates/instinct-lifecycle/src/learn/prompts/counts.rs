//! Groups and counts names, however each was capitalised.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Count {
    pub(super) text: String,
    pub(super) count: usize,
}

/// The largest group first, each under the spelling that came first.
pub(super) fn grouped<'a, T>(
    named: impl IntoIterator<Item = (&'a str, T)>,
) -> Vec<(&'a str, Vec<T>)> {
    let mut groups = Vec::new();
    let mut places = HashMap::default();
    for (name, member) in named {
        let place = *places.entry(name.to_lowercase().replace('_', " ")).or_insert_with(|| {
            groups.push((name, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(member);
    }
    groups.sort_by_key(|(_, members)| Reverse(members.len()));
    groups
}

pub(super) fn counted<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<Count> {
    let groups = grouped(texts.into_iter().map(|text| (text.as_str(), ())));
    groups.into_iter().map(|(text, all)| Count { text: text.into(), count: all.len() }).collect()
}

/// `None` if there are no values.
pub(super) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, n), v| (sum + v, n + 1.0));
    if count > 0.0 { Some(sum / count) } else { None }
}

pub(super) fn share(answers: impl IntoIterator<Item = bool>) -> Option<f64> {
    mean(answers.into_iter().map(f64::from))
}
