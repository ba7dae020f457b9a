//! `rules`, `check` and `eval` on the sample corpus.

use std::process::Stdio;

use crate::support::Folder;

const PAIRS: &str =
    "id\tpremise_x\tpremise\tpremise_y\thypothesis_x\thypothesis\thypothesis_y\tlabel
7\tGoogle\tacquired\tYouTube\tYouTube\twas bought by\tGoogle\t1
3\tGoogle\tacquired\tYouTube\tGoogle\tfrobnicated\tYouTube\t1
9\tGoogle\tacquired\tYouTube\tGoogle\tflows into\tYouTube\t0
";

#[test]
fn context_separates_the_senses_of_each_ambiguous_verb() {
    let folder = Folder::with_sample();
    for (verb, senses) in [
        ("acquire", [("Google --y YouTube", "X bought Y"), ("children --y skills", "X learn Y")]),
        ("play", [("band --y song", "X perform Y"), ("actor --y king", "X portray Y")]),
        ("hold", [("club --y meeting", "X host Y"), ("bottle --y water", "X contain Y")]),
        ("run", [("manager --y company", "X manage Y"), ("computer --y program", "X execute Y")]),
    ] {
        for method in ["rwr-cs", "dirt-cs"] {
            for (at, (context, paraphrase)) in senses.iter().enumerate() {
                let rules =
                    folder.run(&format!("rules m {verb} --x {context} --method {method} --top 6"));
                let found = rules.column("hypothesis");
                assert!(
                    found.contains(paraphrase) && !found.contains(&senses[1 - at].1),
                    "{method}: {found:?}"
                );
                assert!(rules.numbers("score").is_sorted_by(|a, b| a >= b));
            }
        }
    }
}

#[test]
fn the_readme_shows_what_its_first_command_prints() {
    let readme = include_str!("../../../../README.md");
    let line =
        readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
    let folder = Folder::with("sample/facts.tsv", std::fs::read(crate::support::SAMPLE).unwrap());
    let printed = folder.run(&format!("{} --format table", line.replace('"', "'"))).text;
    // The last digits of a score may differ from one processor to another.
    let words = |text: &str| text.replace(|letter: char| letter.is_ascii_digit(), "");
    assert!(printed.lines().count() > 4 && words(readme).contains(&words(&printed)), "{printed}");
}

#[test]
fn a_rule_has_the_score_that_check_gives_it_whichever_side_is_asked() {
    let folder = Folder::with_sample();
    for method in ["dirt", "binc", "rwr-ci"] {
        let score = |table: crate::support::Table, column, wanted| {
            table.numbers("score")
                [table.column(column).iter().position(|&cell| cell == wanted).unwrap()]
        };
        let forward = folder.run(&format!("rules m 'X acquire Y' --method {method} --top 30"));
        let backward = folder
            .run(&format!("rules m 'Y was bought by X' --implied-by --method {method} --top 30"));
        let checked = folder
            .run(&format!("check m 'a | acquires | b' 'b | is bought by | a' --method {method}"));
        let expected = checked.numbers("score")[0];
        assert!((score(forward, "hypothesis", "Y was bought by X") - expected).abs() < 1e-6);
        assert!((score(backward, "premise", "X acquire Y") - expected).abs() < 1e-6);
    }
}

#[test]
fn verdicts_follow_the_arguments_and_the_grammar() {
    let folder = Folder::with_sample();
    for (pair, verdict) in [
        ("'Google | acquired | YouTube' 'YouTube | was bought by | Google'", "entails"),
        ("'Google | acquired | YouTube' 'YouTube | bought | Google'", "unrelated"),
        ("'Google | acquired | YouTube' 'Google | bought | Nokia'", "unrelated"),
        ("'Google | owns | YouTube' 'Google | does not own | YouTube'", "unrelated"),
        ("'Acme | zapped | Bolt' 'Bolt | was zapped by | Acme'", "entails"),
        ("'pain | caused | by cancer' 'cancer | causes | pain'", "entails"),
        ("'smoking | causes | lung cancer' 'smoking | causes | cancer'", "entails"),
        ("'smoking | causes | lung cancer' 'smoking | causes | skin cancer'", "unrelated"),
        ("'frogs | have | no long tails' 'frogs | have | no tails'", "unrelated"),
        ("'Google | will buy | YouTube' 'Google | bought | YouTube'", "unrelated"),
        ("'Bob | is | not a doctor' 'Bob | is | a doctor'", "unknown"),
        ("'Google | tried to buy | YouTube' 'Google | bought | YouTube'", "unknown"),
    ] {
        assert_eq!(
            folder.run(&format!("check m {pair} --method rwr-cs")).column("verdict"),
            [verdict],
            "{pair}"
        );
    }
}

#[test]
fn checking_a_file_keeps_its_rows_and_leaves_an_unknown_score_empty() {
    let folder = Folder::with_sample();
    folder.write("pairs.tsv", PAIRS);
    let checked = folder.run("check m --pairs pairs.tsv --method dirt");
    assert_eq!(checked.column("id"), ["7", "3", "9"]);
    assert_eq!(checked.column("score")[1..], ["", "0"]);
    assert_eq!(checked.column("verdict"), ["entails", "unknown", "unrelated"]);
    assert!(checked.notes.contains("1 of 3 pairs"));

    folder.run("check m --pairs pairs.tsv -o out.jsonl --method rwr-cs");
    assert!(
        String::from_utf8(folder.read("out.jsonl"))
            .unwrap()
            .contains(r#""score":null,"verdict":"unknown"}"#)
    );
    folder.refuses("check m --pairs pairs.tsv -o ./pairs.tsv --method rwr-cs", "also an input");
}

#[test]
fn evaluation_ranks_an_unscored_pair_last() {
    let folder = Folder::with_sample();
    folder.write("pairs.tsv", PAIRS);
    let found = folder.run("eval m pairs.tsv --method dirt,binc");
    assert_eq!(found.column("method"), ["dirt", "binc"]);
    assert_eq!(found.column("benchmark")[0], "pairs");
    assert!((found.numbers("coverage")[0] - 2.0 / 3.0).abs() < 1e-6);
    assert!((found.numbers("ap")[0] - (1.0 + 2.0 / 3.0) / 2.0).abs() < 1e-6);
    assert_eq!(found.numbers("covered_ap")[0], 1.0);

    folder.write("bad.tsv", PAIRS.replace("YouTube\t0", "YouTube\tmaybe"));
    folder.refuses("eval m bad.tsv --method dirt", "bad.tsv:4: the label `maybe`");
}

#[test]
fn an_empty_or_unsteered_result_says_why() {
    let folder = Folder::with_sample();
    let notes = |line| folder.run(line).notes;
    let misspelt = notes("rules m 'X aquire Y' --method rwr-cs");
    assert!(misspelt.contains("not in the corpus") && misspelt.contains("acquired"), "{misspelt}");
    assert!(
        notes("rules sample.tsv 'X buy Y' --min-predicate 20 --method rwr-cs").contains("too rare")
    );
    assert!(
        notes("rules m acquire --x Zorblax --y YouTube --method rwr-cs")
            .contains("`Zorblax` has no vector")
    );
    assert!(
        notes(
            "check m 'Zorblax | acquired | YouTube' 'Zorblax | bought | YouTube' --method rwr-cs"
        )
        .contains("`Zorblax` has no vector")
    );
    assert!(notes("rules m acquire --x Google --method dirt").contains("takes no context"));
    folder.write("one.tsv", "Acme\tsues\tBolt\n");
    assert!(notes("rules one.tsv sue --method rwr-cs").contains("no other predicate shares"));
}

#[test]
fn options_out_of_range_are_refused() {
    let folder = Folder::with_sample();
    for option in [
        "--lambda 0",
        "--lambda 1",
        "--lambda NaN",
        "--alpha -1",
        "--beta 1.5",
        "--top 0",
        "--threads 0",
    ] {
        folder.refuses(
            &format!("rules m acquire {option} --method rwr-cs"),
            option.split(' ').next().unwrap(),
        );
    }
    folder.refuses("rules m acquire --method magic", "there are dirt");
    folder.refuses("rules m acquire --lemmatised --method rwr-cs", "cannot change a model");
    folder.refuses("check m 'a | b' 'a | b | c' --method rwr-cs", "three parts");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::with_sample();
    let mut child = folder
        .command("walk m acquire --top 1000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
