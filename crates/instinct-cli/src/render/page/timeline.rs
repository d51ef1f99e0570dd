//! Cuts the report's period into as many equal steps as a chart has room for.

use instinct_lifecycle::{Day, Timestamp};

const MOST_STEPS: u32 = 45;
/// A young project's one day should not be one bar as wide as the chart.
const FEWEST_DAYS: u32 = 14;

/// The steps are counted back from the last day, so only the first can be short.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timeline {
    pub(super) first: Day,
    pub(super) last: Day,
    pub(super) days_in_step: u32,
}

impl Timeline {
    /// From `since`, or else from the first day on which anything was counted.
    pub(super) fn new(since: Option<Day>, first_counted: Option<Day>, last: Day) -> Self {
        let latest_start = days_before(last, FEWEST_DAYS - 1);
        let first = since.unwrap_or(first_counted.unwrap_or(last).min(latest_start)).min(last);
        let days = last.days_since(first) + 1;
        let days_in_step = if days <= MOST_STEPS { 1 } else { 7 * days.div_ceil(7 * MOST_STEPS) };
        Self { first, last, days_in_step }
    }

    pub(super) fn steps(self) -> u32 {
        self.last.days_since(self.first) / self.days_in_step + 1
    }

    /// The first and the last day of a step. Step 0 is the oldest.
    pub(super) fn days_of(self, step: u32) -> (Day, Day) {
        let end = days_before(self.last, (self.steps() - 1 - step) * self.days_in_step);
        let start = if step == 0 { self.first } else { days_before(end, self.days_in_step - 1) };
        (start.min(end), end)
    }
}

fn days_before(day: Day, days: u32) -> Day {
    let seconds = Timestamp::from(day).unix() - i64::from(days) * 24 * 60 * 60;
    Timestamp::from_unix(seconds, 0).map_or(day, Timestamp::day)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_steps_cover_each_day_once() {
        let last = Day::new(2026, 6, 12).unwrap();
        for length in (0..700).chain([20_000]) {
            let first = days_before(last, length);
            assert_eq!(last.days_since(first), length);
            let timeline = Timeline::new(Some(first), None, last);
            let steps: Vec<_> = (0..timeline.steps()).map(|step| timeline.days_of(step)).collect();
            assert!(timeline.steps() <= MOST_STEPS);
            assert_eq!((steps[0].0, steps[steps.len() - 1].1), (first, last));
            assert!(steps.iter().all(|(start, end)| start <= end));
            assert!(steps.windows(2).all(|pair| pair[1].0.days_since(pair[0].1) == 1));
        }
    }

    #[test]
    fn a_young_project_gets_two_weeks() {
        let today = Day::new(2026, 6, 12).unwrap();
        assert_eq!(Timeline::new(None, Some(today), today).steps(), 14);
    }
}
