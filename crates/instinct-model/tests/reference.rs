//! Our tokens and vectors, against those of onnxruntime and tokenizers.

use std::{
    env,
    path::Path,
    process::{Command, Stdio},
};

use instinct_model::{Folder, Model};

#[test]
#[ignore = "needs the model in INSTINCT_TEST_HOME, and Python with onnxruntime and tokenizers"]
fn vectors_are_those_of_the_reference() {
    let home = env::var_os("INSTINCT_TEST_HOME").unwrap();
    let folder = Folder::under(&Path::new(&home).join("models"));
    let readme = include_str!("../../../README.md");
    let mut texts =
        vec!["", "Ünïcödé İ ΟΔΟΣ ß", "不要模拟 모의 テスト 🎉", "a\0b\u{200b}c\u{a0}d\r\n", readme];
    texts.extend(readme.lines().filter(|line| !line.is_empty()));

    let mut python = Command::new("python3");
    python.args(["-c", include_str!("reference.py")]).arg(folder.path());
    let mut python = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    serde_json::to_writer(python.stdin.take().unwrap(), &texts).unwrap();
    let output = python.wait_with_output().unwrap().stdout;
    let expected: Vec<(Vec<u16>, Vec<f32>)> = serde_json::from_slice(&output).unwrap();
    assert_eq!(expected.len(), texts.len());

    let model = Model::load(&folder).unwrap();
    let streamed = model.embed(readme).unwrap();
    for (text, (tokens, vector)) in texts.iter().zip(expected) {
        assert_eq!(model.tokens(text), tokens, "{text}");
        let cosine: f32 = model.embed(text).unwrap().iter().zip(vector).map(|(a, b)| a * b).sum();
        // A last bit can tip a rounding to eight bits, and the later layers spread that.
        assert!(cosine > 0.99, "{cosine}: {text}");
    }
    assert_eq!(model.embed(readme).unwrap(), streamed, "kept weights give the same vector");
}
