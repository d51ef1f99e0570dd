//! Times the model: `cargo run --release -p instinct-model --example speed -- ~/.local/share/instinct/models`.

use std::{
    env,
    error::Error,
    io::{self, Write},
    path::PathBuf,
    time::Instant,
};

use instinct_model::{Folder, Model};

const PROMPT: &str = "Stub out Stripe in the Playwright suite, so that checkout passes offline";
const TEXTS: u32 = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let models = PathBuf::from(env::args_os().nth(1).ok_or("name the folder of models")?);
    let mut out = io::stdout();
    let start = Instant::now();
    let model = Model::load(&Folder::under(&models))?;
    let loaded = start.elapsed();
    model.embed(PROMPT)?;
    writeln!(out, "load {loaded:.1?}, with a first prompt {:.1?}", start.elapsed())?;
    for (text, count) in [(PROMPT.to_owned(), TEXTS), (PROMPT.repeat(10_000), 10)] {
        let start = Instant::now();
        (0..count).try_for_each(|_| model.embed(&text).map(drop))?;
        let tokens = model.tokens(&text).len();
        writeln!(out, "each further text of {tokens} tokens {:.1?}", start.elapsed() / count)?;
    }
    Ok(())
}
