//! Whether two docs cover the same ground, by their titles, tags, modules and words.

use foldhash::HashSet;
use instinct_core::{Entry, Scope};
use instinct_md::internal::Outline;
use instinct_text::{slug::slug, terms};

use super::{MODULE, field};
use crate::{
    model::code::Code,
    project::{draft::Draft, lesson::Lesson, rank},
};

/// Fewer words than this are alike too easily to count.
const MIN_BODY_TERMS: usize = 5;
/// The cosine from which two docs may be about one problem.
const NEAR: f32 = 0.7;

type Terms = HashSet<String>;

/// The doc that is closest to a new one, if any covers its ground; several if they tie.
/// With `by_name`, the new one's title may be the id or path of a doc.
pub(super) fn find(
    draft: &Draft<'_>,
    new: &Entry,
    body: &Outline,
    scope: Scope,
    by_name: bool,
) -> Vec<usize> {
    let docs = || peers(draft, new, scope);
    let is_named = |doc: &Lesson<'_>| doc.path == new.text || doc.entry.id().as_str() == new.text;
    if let Some(named) = docs().find(|doc| by_name && is_named(doc)) {
        return vec![named.key];
    }
    let (title, tags, words) = (terms_of([&*new.text]), tags_of(new), terms_of(body.texts()));
    let (module, length) = (field(new, MODULE).map(slug), body.to_string().len());
    let score = |Lesson { key, entry, .. }| {
        let mut common = Shared {
            same_title: entry.text.to_lowercase() == new.text.to_lowercase(),
            title: shared(&title, &terms_of([&*entry.text])),
            tags: shared(&tags, &tags_of(entry)),
            module: module.is_some() && module == field(entry, MODULE).map(slug),
            body: 0,
        };
        // Reading a body is the costly part, so something else must first hint at an overlap.
        let body = entry.details().body.as_deref().unwrap_or_default();
        let hinted = common.rank() > (false, 0) || body.len().abs_diff(length) <= length / 10;
        if hinted && words.len() >= MIN_BODY_TERMS {
            common.body = shared(&words, &terms_of(Outline::parse(body).texts()));
        }
        common.is_overlap().then(|| ((common.rank(), entry.category == new.category), key))
    };
    let scored: Vec<_> = docs().filter_map(score).collect();
    let best = scored.iter().map(|(rank, _)| *rank).max();
    scored.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, key)| key).collect()
}

/// Points out a doc that is near a new one in meaning. It may as well say the opposite, so it is
/// never refused or updated for that.
pub(super) fn warn_of_near(draft: &mut Draft<'_>, new: &Entry, body: &Outline, scope: Scope) {
    if !draft.project.layout.meaning.is_on() {
        return;
    }
    let gist = rank::fields::gist(new, &body.to_string());
    let hits = rank::rank(draft.project, &gist, peers(draft, new, scope), |_| None).hits;
    if let Some(near) = hits.iter().find(|hit| hit.nearness >= Some(NEAR)) {
        let message = format!("{} may cover the same ground: {}", near.lesson.path, near.lesson);
        draft.notice(Code::Similar, message);
    }
}

fn peers<'a>(draft: &'a Draft<'_>, new: &Entry, scope: Scope) -> impl Iterator<Item = Lesson<'a>> {
    draft.lessons().filter(move |lesson| lesson.entry.format == new.format && lesson.scope == scope)
}

/// What two docs share, in percent.
struct Shared {
    same_title: bool,
    title: usize,
    tags: usize,
    module: bool,
    body: usize,
}

impl Shared {
    /// The less the titles share, the more the rest has to.
    fn is_overlap(&self) -> bool {
        let filed_alike = (self.module && self.tags >= 50) || self.tags >= 75;
        self.same_title
            || self.title >= 85
            || (self.title >= 70 && (self.module || self.tags >= 50))
            || (self.title >= 55 && (filed_alike || self.body >= 40))
            || (self.title >= 30 && filed_alike && self.body >= 30)
            || (filed_alike && self.body >= 50)
            || self.body >= 75
    }

    fn rank(&self) -> (bool, usize) {
        let module = if self.module { 50 } else { 0 };
        (self.same_title, 2 * (self.title + self.body) + self.tags + module)
    }
}

fn terms_of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Terms {
    let mut found = Terms::default();
    for text in texts {
        terms(text, |term| {
            found.insert(term.into());
        });
    }
    found
}

fn tags_of(entry: &Entry) -> Terms {
    entry.details().tags.iter().map(|tag| slug(tag)).collect()
}

/// The Dice coefficient, in percent.
fn shared(a: &Terms, b: &Terms) -> usize {
    (200 * a.intersection(b).count()).checked_div(a.len() + b.len()).unwrap_or(0)
}
