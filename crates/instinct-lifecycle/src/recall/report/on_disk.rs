//! Gathers what a report needs from the disk.

use instinct_core::Day;

use super::{Report, Surroundings, report_within};
use crate::{
    model::{at::At, error::Error, kinds::Kinds},
    store::{Checkout, cite, load::Docs, work_trees::borrowed},
};

pub(crate) fn report(store: &Checkout, since: Option<Day>, at: &At) -> Result<Report, Error> {
    let project = borrowed::read(store, Kinds::ALL, Docs::Parsed)?;
    #[cfg(feature = "learn")]
    let mut failures = crate::learn::fixes::Failures::read(store);
    let surroundings = Surroundings {
        exists: &|path, citing| cite::exists(store, path, citing),
        #[cfg(feature = "learn")]
        failures_of: &mut |lesson| failures.take(lesson.entry),
        #[cfg(not(feature = "learn"))]
        failures_of: &mut |_| Default::default(),
    };
    Ok(report_within(&project, surroundings, since, at))
}
