//! Keeps a project in SQLite, and loads it afresh for each request, as a server would.
//!
//! Run it with `cargo run -p instinct-sqlite-example`.

#![expect(clippy::print_stdout, reason = "the library never prints, so its embedder does")]

use std::error::Error;

use instinct_lifecycle::{Answer, At, Snapshot};
use rusqlite::{Connection, TransactionBehavior};

fn main() -> Result<(), Box<dyn Error>> {
    let mut database = Connection::open_in_memory()?;
    database.execute("CREATE TABLE files (path TEXT PRIMARY KEY, bytes BLOB NOT NULL)", ())?;

    let observe = r#"{"op": "run", "commands": [{"op": "observe", "text": "Use pnpm over npm"}]}"#;
    // The history is stored too, so only a new session raises the confidence.
    for (session, expected) in [("s1", "0.3"), ("s1", "0.3"), ("s1", "0.3"), ("s2", "0.5")] {
        let at = At::new("2026-06-12".parse()?).session(session);
        answer(&mut database, observe, &at)?;
        let status = serde_json::to_value(answer(&mut database, r#"{"op": "status"}"#, &at)?)?;
        let confidence = status["entries"][0]["confidence"].to_string();
        println!("session {session}: {confidence}");
        assert_eq!(confidence, expected);
    }
    Ok(())
}

/// Loads, answers and saves in one SQLite transaction, which also keeps two writers apart.
fn answer(database: &mut Connection, request: &str, at: &At) -> Result<Answer, Box<dyn Error>> {
    let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let files: Vec<(String, Vec<u8>)> = transaction
        .prepare("SELECT path, bytes FROM files")?
        .query_map((), |row| Ok((row.get(0)?, row.get(1)?)))?
        .collect::<Result<_, _>>()?;

    let mut project = Snapshot::from_files(files);
    let answer = project.answer(&serde_json::from_str(request)?, at)?;

    for (path, bytes) in project.changes() {
        match bytes {
            Some(bytes) => {
                transaction.execute("REPLACE INTO files VALUES (?, ?)", (path, bytes))?
            }
            None => transaction.execute("DELETE FROM files WHERE path = ?", (path,))?,
        };
    }
    transaction.commit()?;
    Ok(answer)
}
