//! `mine`, in each format, and taken up again after an interruption.

use std::collections::HashSet;

use crate::support::{Folder, SIX_FACTS, TINY_VERIFIER};

#[test]
fn mining_gives_each_predicate_the_rules_that_rules_gives_it() {
    let folder = Folder::with_sample();
    for method in ["dirt", "binc", "rwr-ci", "fast"] {
        let mined = folder.run(&format!("mine m --method {method} --top 4 --predicates 30"));
        assert_eq!(
            mined.text,
            folder
                .run(&format!("mine m --method {method} --top 4 --predicates 30 --threads 1"))
                .text
        );
        let rules = folder.run(&format!("rules m 'X bought Y' --method {method} --top 4"));
        let own =
            Vec::from_iter(mined.text.lines().filter(|line| line.starts_with("X bought Y\t")));
        assert!(!own.is_empty());
        assert_eq!(own, Vec::from_iter(rules.text.lines().skip(1)), "{method}");
    }
}

#[test]
fn comparing_each_pair_once_gives_the_same_rules() {
    let facts = (0..9000u64).map(|row| row.wrapping_mul(0x9E37_79B9_7F4A_7C15).to_le_bytes());
    let line = |[_, _, _, a, x, p, q, y]: [u8; 8]| {
        format!(
            "n{}\tv{}\tn{}\n",
            x % 40,
            (usize::from(p) * 5 + usize::from(q)) % 1100,
            (y ^ a) % 40
        )
    };
    let folder = Folder::with("f.tsv", facts.map(line).collect::<String>());
    let (all, one_by_one) = (
        folder.run("mine f.tsv --method dirt --top 3"),
        folder.run("mine f.tsv --method dirt --top 3 --predicates 1000"),
    );
    assert!(one_by_one.text.lines().count() > 2900 && all.text.len() > one_by_one.text.len());
    assert!(all.text.starts_with(&one_by_one.text));
}

#[test]
fn the_default_leaves_out_trivial_rules_and_opposites() {
    let facts = ["buys", "bought", "purchases", "is", "sells"]
        .map(|verb| format!("Acme\t{verb}\tBolt\nZeta\t{verb}\tNova\n"))
        .concat();
    let folder =
        Folder::with("f.tsv", format!("{facts}Bolt\twas bought by\tAcme\ncats\teat\tfish\n"));
    let mined = folder.run("mine f.tsv");
    let rules: HashSet<_> = mined
        .column("premise")
        .into_iter()
        .zip(mined.column("hypothesis"))
        .filter(|(premise, _)| premise.contains("bought Y"))
        .collect();
    assert_eq!(rules, HashSet::from([("X bought Y", "X purchases Y")]), "{}", mined.text);
}

#[test]
fn entgraph_and_parquet_hold_the_rules() {
    let folder = Folder::with("f.tsv", "a\tbuy\tb\nb\tbe owned by\ta\nc\teat\td\n");
    folder.run("mine f.tsv --method binc -o thing#thing_sim.txt");
    let text = String::from_utf8(folder.read("thing#thing_sim.txt")).unwrap();
    assert!(text.starts_with("types: thing#thing, num preds: 3\n"));
    assert!(text.contains("predicate: buy#thing_1#thing_2\nnum neighbors: 1\n\nBInc sims\nbe_owned_by#thing_2#thing_1 1\n\n"), "{text}");

    folder.run("mine f.tsv --method binc -o rules.parquet");
    let file = std::fs::File::open(folder.path("rules.parquet")).unwrap();
    let reader = parquet::file::reader::SerializedFileReader::new(file).unwrap();
    let rows = Vec::from_iter(reader.into_iter().map(|row| row.unwrap().to_string()));
    assert_eq!(rows[1..], [r#"{premise: "X buy Y", hypothesis: "Y be owned by X", score: 1.0}"#]);
}

#[test]
fn a_verified_run_takes_up_where_it_stopped() {
    let folder = Folder::with("f.tsv", SIX_FACTS);
    let mine = format!(
        "mine f.tsv --method verified --verifier '{TINY_VERIFIER}' --min-score 0 -o out.tsv"
    );
    folder.run(&mine);
    let whole = folder.read("out.tsv");
    assert!(whole.len() > 200 && !folder.path("out.tsv.resume").exists());

    // A second name for the journal keeps it when the run removes the first.
    folder.write("kept", "");
    std::fs::hard_link(folder.path("kept"), folder.path("out.tsv.resume")).unwrap();
    folder.run(&mine);
    let journal = String::from_utf8(folder.read("kept")).unwrap();
    let third_entry = journal.match_indices('\n').nth(2).unwrap().0 + 1;
    folder.write("out.tsv.resume", &journal[..third_entry + 1]);

    for option in ["--top 1", "--predicates 1"] {
        folder.refuses(&format!("{mine} {option}"), "other options");
    }
    assert!(folder.run(&mine).notes.contains("after its predicate number 2"));
    assert_eq!(folder.read("out.tsv"), whole);
}
