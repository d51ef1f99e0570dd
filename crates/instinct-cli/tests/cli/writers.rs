use std::{sync::Barrier, thread};

use serde_json::json;

use crate::{mcp, terminal::Terminal};

const WRITERS: usize = 128;

#[test]
fn every_event_of_128_processes_at_once_is_counted() {
    let terminal = Terminal::in_git();
    terminal.run("observe 'Seal handler classes'");
    terminal.run("observe 'Read the whole error' --global");
    let start = Barrier::new(WRITERS);
    let write = |n: usize| {
        let (lesson, file) = (["handler", "whole error"][n / 2 % 2], format!("src/{n}.rs"));
        start.wait();
        match n % 2 {
            0 => assert_eq!(terminal.run(&format!("confirm '{lesson}' --file {file}")).code, 0),
            _ => {
                _ = mcp::answers(
                    &terminal,
                    "mcp",
                    &[("evidence", json!({"op": "confirm", "ref": lesson, "files": [file]}))],
                )
            }
        }
    };
    thread::scope(|scope| (0..WRITERS).for_each(|n| _ = scope.spawn(move || write(n))));
    let (own, global) = (terminal.json("show handler"), terminal.json("show 'whole error'"));
    assert_eq!(own["entries"][0]["seen"], 1 + WRITERS / 2);
    assert_eq!(global["entries"][0]["confirmed"], WRITERS / 2);
    assert_eq!(
        [own, global].map(|shown| shown["history"].as_array().unwrap().len()),
        [1 + WRITERS / 2; 2]
    );
}
