//! Saving the report as a page. `scripts/browser` tests the page itself.

use crate::terminal::Terminal;

#[test]
fn a_lesson_is_text_in_the_page() {
    let terminal = Terminal::new();
    terminal
        .write("MEMORY.md", "## Web\n- Never write </script> or <img src=x onerror=\"go()\">\n");
    let run = terminal.run("report --html page.html");
    assert_eq!((run.code, run.stdout.as_str()), (0, "Wrote page.html\n"));
    let page = terminal.read("page.html");
    assert!(page.contains("&lt;/script&gt; or &lt;img src=x onerror=&quot;go()&quot;&gt;"));
    assert_eq!(page.matches("</script>").count(), 1);
    assert!(!page.contains("://"));
}

#[test]
fn json_still_gives_the_report() {
    let terminal = Terminal::new();
    assert_eq!(terminal.json("report --html page.html"), terminal.json("report"));
    assert!(terminal.read("page.html").contains("No lessons yet"));
}

#[test]
fn a_dry_run_and_a_hyphen_write_nothing() {
    let terminal = Terminal::new();
    assert_eq!(terminal.run("report --html page.html --dry-run").stdout, "Would write page.html\n");
    assert!(terminal.run("report --html -").stdout.starts_with("<!doctype html>"));
    assert_eq!(terminal.run("report --html - --json").code, 2);
    assert_eq!(terminal.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    let terminal = Terminal::new();
    terminal.write("docs/a.txt", "");
    for (file, why) in [("docs", "it is a folder"), ("no/page.html", "its folder does not exist")] {
        for flag in ["", "--dry-run"] {
            let run = terminal.run(&format!("report --html {file} {flag}"));
            assert_eq!(run.code, 1);
            assert!(run.stderr.contains(&format!("{file} could not be written: {why}")));
        }
    }
}

#[test]
fn only_a_page_is_replaced() {
    let terminal = Terminal::new();
    terminal.write("CLAUDE.md", "- Use pnpm\n");
    assert_eq!(terminal.run("report --html CLAUDE.md").code, 1);
    assert_eq!(terminal.read("CLAUDE.md"), "- Use pnpm\n");

    terminal.write("old.HTML", "<p>Old</p>");
    terminal.write("blank", "");
    for file in ["old.HTML", "blank", "blank"] {
        assert_eq!(terminal.run(&format!("report --html {file}")).code, 0);
        assert!(terminal.read(file).ends_with("</html>\n"));
    }
}
