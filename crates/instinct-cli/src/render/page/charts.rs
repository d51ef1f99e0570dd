//! Each total of the report, with its bars over time.

use instinct_lifecycle::{Report, ReportCounts};

use super::{
    html::{Html, grouped},
    timeline::Timeline,
};

struct Chart {
    total: fn(&ReportCounts) -> usize,
    /// What the total counts: one of them, and many.
    unit: [&'static str; 2],
    note: &'static str,
    /// From the bottom of a bar up.
    series: &'static [Series],
}

struct Series {
    name: &'static str,
    /// A class of the style sheet.
    tone: &'static str,
    count: fn(&ReportCounts) -> usize,
}

const CHARTS: [Chart; 5] = [
    Chart {
        total: |counts| counts.learned,
        unit: ["lesson learned", "lessons learned"],
        note: "Captured or imported here, and still kept.",
        series: &[Series { name: "learned", tone: "violet", count: |counts| counts.learned }],
    },
    Chart {
        total: |counts| counts.recalled,
        unit: ["recall", "recalls"],
        note: "A lesson given for a prompt, a failure or a file.",
        series: &[Series { name: "recalled", tone: "blue", count: |counts| counts.recalled }],
    },
    Chart {
        total: |counts| counts.repeated_corrections,
        unit: ["correction repeated", "corrections repeated"],
        note: "Given again, though the rule was there.",
        series: &[Series {
            name: "repeated",
            tone: "amber",
            count: |counts| counts.repeated_corrections,
        }],
    },
    Chart {
        total: |counts| counts.guards.reminded + counts.guards.paused + counts.guards.blocked,
        unit: ["call met a guard", "calls met a guard"],
        note: "A paused call is overridden if the agent ran it again, and heeded if not.",
        series: &[
            Series { name: "heeded", tone: "green", count: |counts| counts.guards.heeded },
            Series { name: "blocked", tone: "blue", count: |counts| counts.guards.blocked },
            Series { name: "overridden", tone: "amber", count: |counts| counts.guards.overridden },
            Series { name: "reminded", tone: "grey", count: |counts| counts.guards.reminded },
        ],
    },
    Chart {
        total: |counts| counts.failures_after,
        unit: ["failure after its lesson", "failures after their lesson"],
        note: "Of commands that a lesson guards or mends. Those before are of any date.",
        series: &[
            Series { name: "before", tone: "grey", count: |counts| counts.failures_before },
            Series { name: "after", tone: "red", count: |counts| counts.failures_after },
        ],
    },
];

/// One step of the timeline in one chart.
struct Bar {
    days: String,
    /// One for each series.
    counts: Vec<usize>,
}

impl Bar {
    fn height(&self) -> usize {
        self.counts.iter().sum()
    }
}

pub(super) fn charts(html: &mut Html, report: &Report) {
    let first_counted = report.days.keys().next().copied();
    let timeline = Timeline::new(report.since, first_counted, report.until);
    html.add("<div class=\"cards\">\n");
    for chart in &CHARTS {
        html.add("<section class=\"card chart\">");
        chart.heading(html, &report.total);
        let bars = chart.bars(report, timeline);
        if bars.iter().any(|bar| bar.height() > 0) {
            chart.plot(html, &bars, timeline);
            chart.numbers(html, &bars, timeline);
        } else {
            html.add("<p class=\"note blank\">None counted</p>");
        }
        html.add("</section>\n");
    }
    html.add("</div>\n");
}

impl Chart {
    fn bars(&self, report: &Report, timeline: Timeline) -> Vec<Bar> {
        let mut bars = Vec::new();
        for step in 0..timeline.steps() {
            let (start, end) = timeline.days_of(step);
            let mut counts = vec![0; self.series.len()];
            for (_, day) in report.days.range(start..=end) {
                for (count, series) in counts.iter_mut().zip(self.series) {
                    *count += (series.count)(day);
                }
            }
            let days = if start == end { end.to_string() } else { format!("{start} to {end}") };
            bars.push(Bar { days, counts });
        }
        bars
    }

    fn heading(&self, html: &mut Html, counts: &ReportCounts) {
        let total = (self.total)(counts);
        let unit = self.unit[usize::from(total != 1)];
        html.fill("<h2><b>{}</b> {}</h2>", &[&grouped(total), &unit]);
        html.fill("<p class=\"note\">{}</p>", &[&self.note]);
        if self.series.len() > 1 {
            html.add("<ul class=\"legend\">");
            for Series { name, tone, count } in self.series {
                html.fill("<li class=\"{}\">{} {}</li>", &[tone, &grouped(count(counts)), name]);
            }
            html.add("</ul>");
        }
    }

    /// A step is ten units wide, and a count one unit high. The style stretches both to fit.
    fn plot(&self, html: &mut Html, bars: &[Bar], timeline: Timeline) {
        let top = round_up(bars.iter().map(Bar::height).max().unwrap_or_default());
        let (middle, width) = (top / 2, bars.len() * 10);
        html.fill(
            "<div class=\"plot\"><div class=\"y\" aria-hidden=\"true\">\
             <span>{}</span><span>{}</span><span>0</span></div>\
             <svg viewBox=\"0 0 {} {}\" preserveAspectRatio=\"none\" role=\"img\" \
             aria-label=\"Over time: {}. The numbers follow.\">",
            &[&grouped(top), &grouped(middle), &width, &top, &self.unit[1]],
        );
        for y in [0, middle, top] {
            html.fill("<line x2=\"{}\" y1=\"{}\" y2=\"{}\"/>", &[&width, &y, &y]);
        }
        for (step, bar) in bars.iter().enumerate() {
            let mut y = top;
            for (count, series) in bar.counts.iter().zip(self.series) {
                if *count > 0 {
                    y -= count;
                    html.fill(
                        "<rect class=\"{}\" x=\"{}\" y=\"{}\" width=\"6\" height=\"{}\">\
                         <title>{}: {} {}</title></rect>",
                        &[
                            &series.tone,
                            &(step * 10 + 2),
                            &y,
                            count,
                            &bar.days,
                            count,
                            &series.name,
                        ],
                    );
                }
            }
        }
        html.fill(
            "</svg><div class=\"x\"><span>{}</span><span>{}</span></div></div>",
            &[&timeline.first, &timeline.last],
        );
    }

    /// The bars as a table, for those who cannot see or point at them.
    fn numbers(&self, html: &mut Html, bars: &[Bar], timeline: Timeline) {
        let step = match timeline.days_in_step {
            1 => "day".to_owned(),
            7 => "week".to_owned(),
            days => format!("{} weeks", days / 7),
        };
        html.fill("<details><summary class=\"note\">Numbers by {}</summary>", &[&step]);
        html.add("<table><thead><tr><th>when</th>");
        for series in self.series {
            html.fill("<th>{}</th>", &[&series.name]);
        }
        html.add("</tr></thead><tbody>");
        for bar in bars.iter().filter(|bar| bar.height() > 0) {
            html.fill("<tr><th scope=\"row\">{}</th>", &[&bar.days]);
            for count in &bar.counts {
                html.fill("<td>{}</td>", &[&grouped(*count)]);
            }
            html.add("</tr>");
        }
        html.add("</tbody></table></details>");
    }
}

/// The top of an axis: a round number whose half is round too.
fn round_up(highest: usize) -> usize {
    let magnitude = 10_usize.pow((highest / 2).max(1).ilog10());
    highest.max(1).next_multiple_of(2 * magnitude)
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_axis_ends_at_a_round_number() {
        let tops = [0, 1, 2, 7, 19, 21, 100, 201, 4321].map(super::round_up);
        assert_eq!(tops, [2, 2, 2, 8, 20, 40, 100, 400, 6000]);
    }
}
