//! What a new user meets first: the README's example, completions and man pages.

use crate::terminal::Terminal;

const README: &str = include_str!("../../../../README.md");

#[test]
fn the_readme_shows_what_its_commands_print() {
    let (terminal, readme) = (Terminal::new(), README.replace("\r\n", "\n"));
    let mut compared = Vec::new();
    for block in readme.split("```console").skip(1) {
        for step in block.split("```").next().unwrap().split("\n$ instinct ").skip(1) {
            let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
            let times = if line.contains("# four times") { 4 } else { 1 };
            for _ in 0..times {
                let run = terminal.run(line);
                assert_eq!(run.code, 0, "{line}: {}", run.stderr);
                if !shown.is_empty() {
                    assert_eq!(run.stdout.trim_end(), shown.trim_end(), "{line}");
                    compared.push(line);
                }
            }
        }
    }
    assert!(compared.contains(&"status"));
    assert!(terminal.read("MEMORY.md").contains("Seal handler classes"));
}

#[test]
fn each_shell_gets_the_commands_and_their_flags() {
    let terminal = Terminal::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = terminal.run(&format!("completions {shell}")).stdout;
        for word in ["merge-driver", "because", "dry-run"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
        assert!(!script.contains("man page"), "{shell} offers a hidden command");
        assert_eq!(terminal.json(&format!("completions {shell}"))["text"], script);
    }
    assert_eq!(terminal.run("completions csh").code, 2);
}

#[test]
fn each_command_gets_a_man_page() {
    let terminal = Terminal::new();
    terminal.run("man pages --dry-run");
    assert!(!terminal.path("pages").exists());
    assert_eq!(terminal.run("man pages").code, 0);
    for page in ["instinct", "instinct-observe", "instinct-doc-add-solution"] {
        assert!(terminal.read(&format!("pages/{page}.1")).contains(&format!(".TH {page} 1")));
    }
    let page = terminal.read("pages/instinct-doc-add-solution.1");
    assert!(page.contains(concat!("\"instinct ", env!("CARGO_PKG_VERSION"))), "{page}");
    assert!(
        terminal.read("pages/instinct-observe.1").contains("instinct observe [OPTIONS] <TEXT>")
    );
    assert!(!terminal.path("pages/instinct-man.1").exists());
    assert_eq!(terminal.json("man pages/instinct.1")["error"]["code"], "io");
}
