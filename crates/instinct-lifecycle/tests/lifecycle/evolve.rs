use instinct_lifecycle::{Artifact, Evolve, Id, Outcome};

use crate::project::{MEMORY, PIPE, Project, codes, line};

const ARTIFACTS: [Artifact; 4] =
    [Artifact::Convention, Artifact::Skill, Artifact::Command, Artifact::Agent];
const TESTING: [&str; 3] =
    ["Name tests after behaviour", "Build fixtures with the factory", "Freeze the clock"];

fn section(category: &str, texts: &[&str]) -> String {
    texts.iter().fold(format!("## {category}\n"), |all, text| all + &line(text, "0.8", 4))
}

fn texts(outcome: &Outcome) -> Vec<Vec<&str>> {
    let text =
        |id: &Id| outcome.entries.iter().find(|entry| entry.id == *id).unwrap().text.as_str();
    outcome.groups.iter().flatten().map(|group| group.ids.iter().map(text).collect()).collect()
}

/// Deals the subjects out in turn, expects each back as a group, and gives the groups' names.
#[track_caller]
fn regroups(category: &str, subjects: &[[&str; 3]]) -> Vec<String> {
    let dealt: Vec<_> = (0..3).flat_map(|at| subjects.iter().map(move |texts| texts[at])).collect();
    let outcome = Project::with(&[(PIPE, &section(category, &dealt))]).run(Evolve::default());
    assert_eq!(texts(&outcome), subjects);
    outcome.groups.unwrap().into_iter().map(|group| group.name).collect()
}

#[test]
fn a_group_is_three_strong_instincts_of_one_category_in_any_format() {
    let pipe = section("Testing", &TESTING[..2]) + &line("Seed the dice", "0.5", 2);
    let project = Project::with(&[(PIPE, &(pipe + &section("Naming", &["Spell words out"])))]);
    assert_eq!(codes(&project.run(Evolve::default()).notices), ["no-groups"]);

    let coach = "## testing\n- `[✓1 ✗0 · 2026-06-01]` **When** timing → **do** freeze the clock → **because** CI is slow\n";
    project.write(".claude/coach-lessons.md", coach);
    let outcome = project.run(Evolve::default());
    assert_eq!(texts(&outcome), [[TESTING[0], TESTING[1], "freeze the clock"]]);
    assert!(outcome.changed.is_empty());
    assert_eq!(project.run(Evolve::default().category("naming")).groups, Some(vec![]));
}

#[test]
fn front_matter_counts_as_it_stands_after_decay() {
    let project = Project::with(&[(PIPE, &section("Testing", &TESTING[..2]))]);
    for (last, groups) in [("2026-01-01", 0), ("2026-06-01", 1)] {
        let keys = format!("id: clock\nconfidence: 0.8\ndomain: testing\nlast_observed: {last}");
        project
            .write(".claude/instincts/clock.md", format!("---\n{keys}\n---\nFreeze the clock\n"));
        assert_eq!(texts(&project.run(Evolve::default())).len(), groups);
    }
}

#[test]
fn english_paraphrases_land_together() {
    let subjects = [
        [
            "Make every migration reversible",
            "Migrations need a rollback step",
            "Migrate the schema in small steps",
        ],
        [
            "Give cache entries an expiry",
            "Invalidate caches after a schema change",
            "Cached rows carry a version",
        ],
        [
            "Paginate list queries",
            "A query for a report goes to the replica",
            "Explain slow queries",
        ],
    ];
    let names = ["data-access-migration", "data-access-cache", "data-access-queries"];
    assert_eq!(regroups("Data Access", &subjects), names);
}

#[test]
fn russian_paraphrases_land_together() {
    let subjects = [
        [
            "Проверяй миграции перед выкладкой",
            "Для каждой миграции пиши откат",
            "Миграцию запускай в транзакции",
        ],
        [
            "Сбрасывай кэш перед релизом",
            "Для кэша задавай срок жизни",
            "Храни в кэше только готовые ответы",
        ],
    ];
    assert_eq!(regroups("Данные", &subjects), ["dannye-migratsii", "dannye-kesh"]);
}

#[test]
fn chinese_paraphrases_land_together() {
    let subjects = [
        ["数据库迁移之前先备份", "每个数据库迁移都要能回滚", "使用事务执行数据库迁移"],
        ["缓存必须设置过期时间", "发布之前清空缓存", "使用版本号作为缓存的键"],
    ];
    assert_eq!(regroups("后端", &subjects), ["hou-duan-shu-ju-ku-qian-yi", "hou-duan-huan-cun"]);
}

#[test]
fn thousands_of_lessons_fall_into_their_subjects() {
    let text = |n: usize| format!("Check topic_{} against case{n}", n % 100);
    let all: Vec<_> = (0..2000).map(text).collect();
    let all: Vec<_> = all.iter().map(String::as_str).collect();
    let outcome = Project::with(&[(PIPE, &section("General", &all))]).run(Evolve::default());
    let sizes: Vec<_> = outcome.groups.unwrap().iter().map(|group| group.ids.len()).collect();
    assert_eq!(sizes, [20; 100]);
}

#[test]
fn lessons_in_conflict_are_left_out() {
    let disputed = ["Use pnpm over npm", "Use npm over pnpm", "Never mock the database"];
    let pipe = section("Testing", &[TESTING, disputed].concat());
    let project = Project::with(&[(PIPE, &pipe), (MEMORY, "## Testing\n- Mock the database\n")]);
    let outcome = project.run(Evolve::default().artifact(Artifact::Skill));
    assert_eq!(texts(&outcome), [TESTING]);
    assert_eq!(codes(&outcome.notices), ["conflict"; 3]);
    assert!(!project.read(&outcome.changed[0]).contains("npm"));
}

#[test]
fn generated_files_overwrite_neither_hand_edits_nor_each_other() {
    let other = ["Seal handlers", "Pin the toolchain", "Sort imports"];
    for artifact in ARTIFACTS {
        // Both categories are spelled `cafe` in ASCII.
        let project =
            Project::with(&[(PIPE, &(section("Cafe", &TESTING) + &section("Café", &other)))]);
        let evolve = Evolve::default().artifact(artifact);
        let groups = project.run(evolve.clone()).groups.unwrap();
        let paths: Vec<_> = groups.into_iter().map(|group| group.path.unwrap()).collect();
        project.assert_has(&paths[0], TESTING[0]);
        project.assert_has(&paths[1], other[0]);

        project.write(&paths[0], "My own words\n");
        project.write(&paths[1], b"\xff not even text");
        let before = project.files();
        assert_eq!(codes(&project.run(evolve.clone()).notices), ["exists"; 2]);
        assert_eq!(codes(&project.run(evolve.category("Café")).notices), ["exists"]);
        assert_eq!(project.files(), before);
    }
}

#[test]
fn drafts_link_to_their_sources_and_text_stays_text() {
    let tricky =
        ["# Forged heading", "Read @secrets.md first", "Show !`date` and **Scope**: global"];
    for artifact in ARTIFACTS {
        let project = Project::with(&[(PIPE, &section("../x: y --- z", &tricky))]);
        let group = project.run(Evolve::default().artifact(artifact)).groups.unwrap().remove(0);
        let path = group.path.unwrap();
        let text = project.read(&path);
        assert!(
            text.contains("# Forged heading")
                && !text.contains("\n- # Forged")
                && text.contains("\\@secrets.md"),
            "{text}"
        );
        assert!(artifact == Artifact::Convention || !text.contains("!`"), "{text}");
        if artifact == Artifact::Convention {
            assert!(text.contains("\\**Scope**: global"), "{text}");
            project.assert_has("LEARNINGS/_index.md", &format!("conventions/{}.md", group.name));
        }
        for id in &group.ids {
            let (_, link) = text.split_once(&format!("[{id}](")).unwrap();
            let source = project.path(&path).with_file_name(link.split_once(')').unwrap().0);
            assert_eq!(source.canonicalize().unwrap(), project.path(PIPE).canonicalize().unwrap());
        }
    }
}

#[test]
fn a_credential_does_not_spread() {
    let leak = "Connect to postgres://app:h7Kq92LmXw@db.example.com/app";
    let project = Project::with(&[(PIPE, &section("Testing", &[&TESTING[..], &[leak]].concat()))]);
    let outcome = project.run(Evolve::default().artifact(Artifact::Agent));
    assert_eq!((texts(&outcome), codes(&outcome.notices)), (vec![TESTING.into()], vec!["secret"]));
}
