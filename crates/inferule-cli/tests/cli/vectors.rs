//! Files of pretrained vectors.

use crate::support::{Folder, SIX_FACTS};

const VECTORS: [(&str, [f32; 2]); 5] = [
    ("Google", [3.0, 4.0]),
    ("youtube", [0.0, 2.0]),
    ("child", [-1.0, 0.0]),
    ("skill", [1.0, 1.0]),
    ("nokia", [0.5, 2.0]),
];

fn glove() -> String {
    VECTORS.map(|(word, [a, b])| format!("{word} {a} {b}\n")).concat()
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// A model with one bucket, to which every trigram of a word adds (0.25, 0).
fn fasttext() -> Vec<u8> {
    let header =
        [793_712_314, 12, 2, 5, 5, 5, 5, 1, 2, 2, 1, 3, 3, 100, 0, 0, 5, 5, 0, 0, 0, -1, -1];
    let mut file: Vec<u8> = header.into_iter().flat_map(i32::to_le_bytes).collect();
    VECTORS.iter().for_each(|(word, _)| file.extend(word.bytes().chain([0; 10])));
    file.extend([0].into_iter().chain([6u64, 2].into_iter().flat_map(u64::to_le_bytes)));
    VECTORS
        .iter()
        .for_each(|(word, [a, b])| file.extend(floats(&[a - 0.25 * word.len() as f32, *b])));
    [file, floats(&[0.25, 0.0])].concat()
}

fn folder_with(vectors: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::with("facts.tsv", SIX_FACTS);
    folder.write("vectors", vectors);
    folder
}

#[test]
fn every_format_gives_the_same_vectors() {
    let binary = VECTORS
        .map(|(word, vector)| [word.as_bytes(), b" ", &floats(&vector), b"\n"].concat())
        .concat();
    let word2vec_text = format!("5 2\r\n{}", glove().replace('\n', " \r\n"));
    for file in
        [glove().into(), word2vec_text.into(), [b"5 2\n".to_vec(), binary].concat(), fasttext()]
    {
        let folder = folder_with(file);
        folder.run("export facts.tsv --vectors vectors --word-vectors out");
        let exported = String::from_utf8(folder.read("out")).unwrap();
        assert_eq!(exported.lines().count(), 4);
        assert!(
            exported.contains("google 0.599994 0.800012\n")
                && exported.contains("child -1.000000 0.000000\n"),
            "{exported}"
        );
    }
}

#[test]
fn a_context_word_need_not_be_in_the_corpus() {
    let folder = folder_with(glove());
    folder.run("learn facts.tsv --vectors vectors -o m");
    let steered = folder.run("walk m acquire --x 'Nokia Oyj'");
    assert!(
        steered.notes.is_empty()
            && steered.value("X=google") > folder.run("walk m acquire").value("X=google")
    );
    assert_eq!(folder.run("info m").value("arguments without a vector"), 2.0);
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    let cut_short = fasttext()[..150].to_vec();
    for (file, expected) in [
        (glove().replace("-1", "NaN").into(), "vectors:3: `NaN` is not a finite number"),
        (glove().replace("1 1", "1").into(), "vectors:4: expected a word and 2 numbers"),
        (format!("9 2\n{}", glove()).into(), "promises 9 vectors"),
        (Vec::new(), "holds no vectors"),
        (cut_short, "cut short"),
    ] {
        folder_with(file).refuses("learn facts.tsv --vectors vectors -o m", expected);
    }
}
