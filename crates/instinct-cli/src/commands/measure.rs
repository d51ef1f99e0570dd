//! Evidence from code.

use std::{process::ExitCode, time::Duration};

use clap::Subcommand;
use instinct_lifecycle::{Findings, Iterations, Seek, Validate};

use crate::{
    app::{App, variable},
    args::{Target, value},
    failure::Failure,
    input,
};

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Measure {
    /// Test an instinct against the project's files
    Seek {
        #[command(flatten)]
        target: Target,
        /// Which files to read, such as 'src/**/*.rs'
        #[arg(long)]
        glob: String,
        /// What a file has if the instinct holds in it
        #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
        expect: String,
        /// Count only the files that have this
        #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
        among: Option<String>,
    },
    /// Learn what to avoid from review results
    Findings {
        /// SARIF 2.1 or JSON lines of `text` and `file`, or - for standard input
        file: String,
    },
    /// Score an instinct with your own evaluator
    Validate {
        #[command(flatten)]
        target: Target,
        /// Loop in a scratch work tree, with this shell command first; it is not sandboxed
        #[arg(long, value_name = "CMD")]
        step: Option<String>,
        /// How many rounds, up to 100 [default: 25]
        #[arg(long, value_name = "N|unlimited", requires = "step", value_parser = value::<Iterations>)]
        iterations: Option<Iterations>,
        /// Seconds for each run of the step or the evaluator [default: 300]
        #[arg(long, value_name = "S", value_parser = seconds)]
        timeout: Option<Duration>,
        /// The evaluator, whose last line is {"pass": bool, "score": 0-100}
        #[arg(last = true, required = true, value_name = "CMD")]
        evaluator: Vec<String>,
    },
}

impl Measure {
    pub(crate) fn run(self, app: &App) -> Result<ExitCode, Failure> {
        let App { store, at, .. } = app;
        app.report(&match self {
            Self::Seek { target, glob, expect, among } => {
                let mut seek = Seek::new(target, glob, expect);
                seek.among = among;
                store.seek(&seek, at)?
            }
            Self::Findings { file } => {
                store.findings(&Findings::from_json(&input::read(&file)?)?, at)?
            }
            Self::Validate { target, step, iterations, timeout, evaluator } => {
                if variable("AUTORESEARCH_PROTOCOL").as_deref() != Some("1") {
                    let help = "set AUTORESEARCH_PROTOCOL=1 to let it run your commands";
                    return Err(Failure::new("disabled", "validation is off", help));
                }
                let mut validate = Validate::new(target, evaluator);
                (validate.step, validate.iterations) = (step, iterations.unwrap_or_default());
                validate.timeout = timeout.unwrap_or(validate.timeout);
                store.validate(&validate, at)?
            }
        })
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0")
}
