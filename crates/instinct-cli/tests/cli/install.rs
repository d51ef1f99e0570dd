//! What is installed beside the binary: completions and man pages.

use crate::terminal::Terminal;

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
