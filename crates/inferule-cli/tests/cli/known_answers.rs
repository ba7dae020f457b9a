//! The walks on the paper's six facts, against a dense solve. The first row is its Table 1.

use crate::support::{Folder, SIX_FACTS};

const WALK: &str = "--alpha 0.5 --lambda 0.1 --beta 0.7 --exact";

/// The probabilities of `X=facebook`, `X=google` and `X=child`, then the divergences from `acquire`
/// to `purchase`, `buy` and `learn`.
fn assert_answers(relevance: Option<[f64; 3]>, expected: [f64; 6]) {
    let folder = Folder::with("facts.tsv", SIX_FACTS);
    folder.write("related.tsv", "purchase\tbuy\n");
    let words = [["facebook", "whatsapp"], ["google", "youtube"], ["child", "skill"]];
    let mut vectors = "here 1 0\nthere 1 0\n".to_owned();
    for (words, cosine) in words.iter().zip(relevance.unwrap_or([1.0; 3])) {
        vectors.extend(
            words.map(|word| format!("{word} {cosine} {}\n", (1.0 - cosine * cosine).sqrt())),
        );
    }
    folder.write("vectors.txt", vectors);
    let (options, context, method) = match relevance {
        Some(_) => ("--vectors vectors.txt", "--x here --y there", "rwr-cs"),
        None => ("", "", "rwr-ci"),
    };
    folder.run(&format!("learn facts.tsv --no-wordnet --related related.tsv {options} -o m"));

    let walk = folder.run(&format!("walk m 'X acquire Y' {context} {WALK}"));
    let probabilities = ["X=facebook", "X=google", "X=child"].map(|node| walk.value(node));
    let divergences = ["purchase", "buy", "learn"].map(|verb| {
        let pair = format!("'here | acquire | there' 'here | {verb} | there'");
        -folder.run(&format!("check m {pair} --method {method} {WALK}")).numbers("score")[0]
    });
    for (found, expected) in [probabilities, divergences].concat().into_iter().zip(expected) {
        assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
    }
    assert!((walk.numbers("probability").iter().sum::<f64>() - 1.0).abs() < 1e-5);
}

#[test]
fn without_a_context() {
    assert_answers(None, [0.044796, 0.064528, 0.118882, 0.440433, 0.720792, 0.172996]);
}

#[test]
fn in_a_context_of_companies() {
    assert_answers(
        Some([0.8, 0.8, 0.1]),
        [0.042567, 0.091059, 0.094604, 0.808959, 1.289408, 1.189707],
    );
}

#[test]
fn in_a_context_of_children() {
    assert_answers(
        Some([0.1, 0.1, 0.8]),
        [0.008890, 0.077770, 0.148088, 1.707565, 2.881054, 0.395424],
    );
}

#[test]
fn a_walk_finds_buy_though_it_shares_no_argument_with_acquire() {
    let folder = Folder::with("facts.tsv", SIX_FACTS);
    folder.write("related.tsv", "purchase\tbuy\n");
    let rules = folder
        .run("rules facts.tsv acquire --no-wordnet --related related.tsv --x Google --y YouTube --method rwr-cs");
    assert_eq!(rules.column("hypothesis")[0], "X purchase Y");
    assert!(rules.column("hypothesis").contains(&"X buy Y"));
}

#[test]
fn the_exported_graph_has_the_weights_worked_by_hand() {
    let folder = Folder::with("facts.tsv", SIX_FACTS);
    folder.write("related.tsv", "purchase\tbuy\n");
    folder.run("export facts.tsv --no-wordnet --related related.tsv --alpha 0.5 --graph g.mtx");
    let [matrix, names] =
        ["g.mtx", "g.nodes.txt"].map(|name| String::from_utf8(folder.read(name)).unwrap());
    let names: Vec<&str> = names.lines().collect();
    let mut lines = matrix.lines().filter(|line| !line.starts_with('%'));
    assert_eq!(lines.next(), Some("20 20 26"));
    let entries: Vec<Vec<f64>> =
        lines.map(|line| line.split(' ').map(|cell| cell.parse().unwrap()).collect()).collect();
    let weight = |row: &str, column: &str| {
        let name = |index: f64| names[index as usize - 1];
        entries.iter().find(|entry| name(entry[0]) == row && name(entry[1]) == column).unwrap()[2]
    };
    assert_eq!((entries.len(), names.len(), names[0]), (26, 20, "X acquire Y"));
    assert_eq!(weight("X buy Y", "X purchase Y"), 0.5);
    assert!((weight("X=google", "X acquire Y") - 1.5f64.ln()).abs() < 1e-6);
    assert!((weight("Y=facebook", "Y buy X") - 3f64.ln()).abs() < 1e-6);
}
