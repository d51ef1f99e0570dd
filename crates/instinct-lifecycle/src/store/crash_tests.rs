//! A fault at every file operation of one transaction, which edits, creates and deletes files.

use std::{collections::BTreeMap, fs, path::PathBuf};

use instinct_journal::fault::{self, Fault};
use tempfile::TempDir;

use crate::{At, Command, Correct, Error, Filter, Format, Kinds, Observe, Outcome, Promote, Store};

const FILES: [(&str, &str); 3] = [
    (
        ".claude/instincts.md",
        "## Style [0.7]\n- Seal handlers | confidence: 0.9 | seen: 5\n- Sort imports | confidence: 0.5 | seen: 2\n",
    ),
    (
        ".claude/instincts/old.md",
        "---\nid: old\nconfidence: 0.5\n---\n\n## Action\nDeploy by hand\n",
    ),
    ("MEMORY.md", "## Style\n- Keep commits small\n"),
];
const STATE: &str = ".claude/.instinct";
const EDIT: &str = "\n<!-- edited by hand -->\n";

struct Project(TempDir, Store);

fn at() -> At {
    At::new("2026-06-12".parse().unwrap())
}

impl Project {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir_all(folder.path().join(".claude/instincts")).unwrap();
        for (path, text) in FILES {
            fs::write(folder.path().join(path), text).unwrap();
        }
        let store = Store::open(folder.path()).unwrap();
        Self(folder, store)
    }

    fn transact(&self) -> Result<Outcome, Error> {
        let new = Observe::new("Backfill first").format(Format::Frontmatter);
        self.1.run([Promote::new("seal").into(), new.into(), Command::Forget("old".into())], &at())
    }

    /// A transaction killed after so many operations; `None` once it has no more than that.
    fn killed(after: isize) -> Option<Self> {
        let project = Self::new();
        fault::during(Fault::Kill, after, || project.transact()).1.then_some(project)
    }

    /// What a reader sees, the archive included.
    fn seen(&self) -> Vec<String> {
        let project = self.1.read(Kinds::ALL | Kinds::ARCHIVE).unwrap();
        let entries = [false, true]
            .map(|archived| project.list(&Filter::default().archived(archived), &at()).entries);
        let named =
            entries.concat().into_iter().map(|entry| format!("{}: {}", entry.path, entry.text));
        let mut seen: Vec<_> = named.filter(|line| !line.contains("Later")).collect();
        seen.sort();
        seen
    }

    /// Has the next writer run, after which the disk must hold what a reader saw before it.
    #[track_caller]
    fn recover(&self, case: &str) -> Vec<String> {
        let seen = self.seen();
        self.1.run([Correct::new("Later work goes on").category("Later").into()], &at()).unwrap();
        assert_eq!(self.seen(), seen, "{case}");
        let strays: Vec<_> = self
            .files()
            .into_keys()
            .filter(|path| path.extension().is_none_or(|end| end != "md"))
            .collect();
        assert_eq!(strays, [] as [PathBuf; 0], "{case}");
        seen
    }

    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let (mut files, mut pending) = (BTreeMap::new(), vec![self.0.path().to_owned()]);
        while let Some(path) = pending.pop() {
            match fs::read_dir(&path) {
                Ok(_) if path.ends_with(STATE) => {}
                Ok(folder) => pending.extend(folder.map(|found| found.unwrap().path())),
                Err(_) => _ = files.insert(path.clone(), fs::read(path).unwrap()),
            }
        }
        files
    }
}

/// What a reader sees with none of the transaction, and with all of it.
fn outcomes() -> [Vec<String>; 2] {
    let project = Project::new();
    let none = project.seen();
    assert_eq!(project.transact().unwrap().changed.len(), 5);
    [none, project.seen()]
}

fn kills() -> impl Iterator<Item = (isize, Project)> {
    (0..).map_while(|after| Some((after, Project::killed(after)?)))
}

#[test]
fn a_kill_leaves_all_or_none() {
    let outcomes = outcomes();
    let mut ends: Vec<_> =
        kills().map(|(after, project)| project.recover(&format!("after {after}"))).collect();
    assert!(ends.len() > 30, "only {} operations", ends.len());
    ends.dedup();
    assert_eq!(ends, outcomes, "none up to one operation, and all from then on");
}

#[test]
fn a_full_disk_or_a_refusal_is_an_error_exactly_when_nothing_changed() {
    let outcomes = outcomes();
    for fault in [Fault::FullDisk, Fault::Denied] {
        for after in 0.. {
            let (project, case) = (Project::new(), format!("{fault:?} after {after}"));
            let (result, true) = fault::during(fault, after, || project.transact()) else { break };
            assert_eq!(project.recover(&case), outcomes[usize::from(result.is_ok())], "{case}");
        }
    }
}

#[test]
fn recovery_keeps_an_edit_made_by_hand() {
    let outcomes = outcomes();
    for edited in [&FILES[..1], &FILES[1..2], &FILES[2..], &FILES[..]] {
        for (after, project) in kills() {
            let case = format!("{} files from {} after {after}", edited.len(), edited[0].0);
            let paths: Vec<_> = edited
                .iter()
                .map(|(path, _)| project.0.path().join(path))
                .filter(|path| path.exists())
                .collect();
            for path in &paths {
                fs::write(path, fs::read_to_string(path).unwrap() + EDIT).unwrap();
            }
            let seen: Vec<_> = project
                .recover(&case)
                .iter()
                .map(|line| line.replace(EDIT.trim(), "").trim().to_owned())
                .collect();
            assert!(outcomes.contains(&seen), "{case}: {seen:#?}");
            assert!(
                paths.iter().all(|path| fs::read_to_string(path).unwrap().contains(EDIT)),
                "{case}"
            );
        }
    }
}

#[test]
fn recovery_needs_no_local_state() {
    let outcomes = outcomes();
    for deleted in [true, false] {
        for (after, project) in kills() {
            let (state, case) =
                (project.0.path().join(STATE), format!("deleted: {deleted}, after {after}"));
            if deleted {
                _ = fs::remove_dir_all(state);
            } else {
                for file in fs::read_dir(state).into_iter().flatten() {
                    _ = fs::write(file.unwrap().path(), b"\xff{\x00");
                }
            }
            assert!(outcomes.contains(&project.recover(&case)), "{case}");
        }
    }
}

#[test]
fn recovery_can_itself_be_killed() {
    let outcomes = outcomes();
    for (after, project) in kills() {
        // An edit sends some of them backwards.
        let pipe = project.0.path().join(FILES[0].0);
        fs::write(&pipe, fs::read_to_string(&pipe).unwrap() + EDIT).unwrap();
        let seen = project.seen();
        for again in 0.. {
            let (_, true) =
                fault::during(Fault::Kill, again, || project.1.run([Command::StartSession], &at()))
            else {
                break;
            };
            assert_eq!(project.seen(), seen, "after {after}, then {again}");
        }
        assert!(outcomes.contains(&project.recover(&format!("after {after}"))));
    }
}

/// A team's project with changes pending, one of which has lost its lesson.
fn before_a_fold() -> Project {
    let project = Project::new();
    fs::write(project.0.path().join(".claude/instinct.yaml"), "team: true\n").unwrap();
    project.transact().unwrap();
    for command in [Observe::new("Sort imports").into(), Correct::new("Keep commits small").into()]
    {
        project.1.run([command], &at()).unwrap();
    }
    fs::write(project.0.path().join("MEMORY.md"), "## Style\n").unwrap();
    project
}

#[test]
fn a_killed_fold_loses_and_doubles_nothing() {
    let entries = |project: &Project| {
        project.1.read(Kinds::ALL).unwrap().list(&Filter::default(), &at()).entries
    };
    let expected = entries(&before_a_fold());
    for keeps_state in [true, false] {
        for after in 0.. {
            let (project, case) = (before_a_fold(), format!("after {after}, {keeps_state}"));
            let (_, true) = fault::during(Fault::Kill, after, || project.1.fold(&at())) else {
                assert!(after > 30, "only {after} operations");
                break;
            };
            if !keeps_state {
                fs::remove_dir_all(project.0.path().join(STATE)).unwrap();
            }
            assert_eq!(entries(&project), expected, "{case}");
            project.1.run([Command::StartSession], &at()).unwrap();
            project.1.fold(&at()).unwrap();
            assert_eq!(entries(&project), expected, "{case}");
            let files = project.files();
            let below =
                |folder| files.keys().filter(move |f| f.parent().unwrap().ends_with(folder));
            let counts = ["instinct-changes", "folded", "unapplied"].map(|f| below(f).count());
            assert_eq!(counts, [0, 1, 1], "{case}");
        }
    }
}
