//! When a rule file holds, as its front matter says.
//!
//! The lines are read one by one, because Cursor writes `globs: *.ts,*.tsx`, which is not YAML.

use super::Unmarked;

/// When the rules of a file hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Condition {
    /// For all work.
    #[default]
    Always,
    /// For work on the files that match one of these globs.
    Paths(Vec<String>),
    /// When the agent or the user asks for them.
    OnRequest,
}

const PATH_KEYS: [&str; 4] = ["paths", "globs", "applyto", "filematchpattern"];
const EVERY_PATH: [&str; 3] = ["*", "**", "**/*"];

impl Condition {
    /// Reads the keys of any host from the front matter of `text`.
    pub fn read(text: &str, unmarked: Unmarked) -> Self {
        let mut globs = Vec::new();
        let mut is_on_request = unmarked == Unmarked::OnRequest;
        let mut key = String::new();
        for line in front_matter(text) {
            let value = match line.split_once(':') {
                Some((name, value)) if name.trim().chars().all(char::is_alphanumeric) => {
                    key = name.trim().to_lowercase();
                    value.trim()
                }
                _ if line.starts_with([' ', '\t', '-', ']']) => {
                    line.trim().trim_start_matches("- ")
                }
                _ => continue,
            };
            let value = value.split(" #").next().unwrap_or_default().trim();
            if value.starts_with('#') {
                continue;
            }
            match (key.as_str(), unquoted(value).to_lowercase().as_str()) {
                ("alwaysapply", "true") | ("trigger", "always_on") | ("inclusion", "always") => {
                    return Self::Always;
                }
                ("alwaysapply", "false")
                | ("trigger", "model_decision" | "manual")
                | ("inclusion", "manual" | "auto") => is_on_request = true,
                (key, _) if PATH_KEYS.contains(&key) => globs.extend(split_globs(value)),
                _ => {}
            }
        }
        if globs.iter().any(|glob| EVERY_PATH.contains(&glob.as_str())) {
            Self::Always
        } else if !globs.is_empty() {
            Self::Paths(globs)
        } else if is_on_request {
            Self::OnRequest
        } else {
            Self::Always
        }
    }
}

/// The lines between the two `---` that open a text.
fn front_matter(text: &str) -> Vec<&str> {
    let mut lines = text.trim_start().split(['\n', '\r']);
    if lines.next().map(str::trim_end) != Some("---") {
        return Vec::new();
    }
    let mut inside = Vec::new();
    for line in lines {
        if line.trim_end() == "---" {
            return inside;
        }
        inside.push(line);
    }
    Vec::new()
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\'']).trim()
}

/// The globs in a list, with or without brackets. A comma in braces is part of its glob.
fn split_globs(list: &str) -> Vec<String> {
    let mut list = list.strip_prefix('[').unwrap_or(list);
    if list.matches(']').count() > list.matches('[').count() {
        list = list.strip_suffix(']').unwrap_or(list);
    }
    let mut depth = 0_usize;
    let parts = list.split(|c| {
        match c {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == ',' && depth == 0
    });
    let is_glob = |part: &&str| !matches!(*part, "" | "null" | "~" | "|" | ">" | "|-" | ">-");
    parts.map(unquoted).filter(is_glob).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(keys: &str) -> Condition {
        Condition::read(&format!("---\n{keys}\n---\n- A rule\n"), Unmarked::Always)
    }

    #[test]
    fn every_hosts_way_to_name_paths_gives_the_same_globs() {
        for keys in [
            "globs: *.{ts,tsx},app/[id]/**\nalwaysApply: false",
            "paths:\r\n  - \"*.{ts,tsx}\" # the client\r\n  - app/[id]/**",
            "paths: [\n  '*.{ts,tsx}',\n  'app/[id]/**'\n]",
            "applyTo: \"*.{ts,tsx}, app/[id]/**\"",
            "inclusion: fileMatch\nfileMatchPattern: [\"*.{ts,tsx}\", \"app/[id]/**\"]",
        ] {
            let globs = vec!["*.{ts,tsx}".into(), "app/[id]/**".into()];
            assert_eq!(read(keys), Condition::Paths(globs), "{keys}");
        }
    }

    #[test]
    fn a_file_without_paths_holds_always_or_on_request() {
        assert_eq!(read("globs: *.ts\nalwaysApply: true"), Condition::Always);
        assert_eq!(read("applyTo: '**'"), Condition::Always);
        assert_eq!(read("globs:\nalwaysApply: false"), Condition::OnRequest);
        assert_eq!(read("trigger: manual"), Condition::OnRequest);
        assert_eq!(Condition::read("paths: src", Unmarked::OnRequest), Condition::OnRequest);
    }
}
