//! What counts as one fact, one predicate and one argument.

use crate::support::{Folder, SIX_FACTS};

/// The numbers of facts, predicates and arguments.
fn sizes(facts: &str, options: &str) -> [f64; 3] {
    let folder = Folder::with("facts.csv", facts);
    folder.write("aliases.csv", "alias,name\nApple Inc.,Apple\nJobs,Steve Jobs\n");
    let info = folder.run(&format!("info facts.csv {options}"));
    ["facts", "predicates", "arguments"].map(|name| info.value(name))
}

#[test]
fn wordings_of_one_fact_count_once() {
    let names = ["Works At", "works_at", "WORKS_AT", "worksAt", "http://example.org/worksAt"];
    assert_eq!(
        sizes(&names.map(|name| format!("Ana,{name},Acme\n")).concat(), ""),
        [1.0, 1.0, 2.0]
    );
    assert_eq!(sizes("Acme,acquired,Bolt\nBolt,was acquired by,Acme\n", ""), [1.0, 2.0, 2.0]);
    assert_eq!(
        sizes("the river,flows,into the sea\nA river,flowed into,a sea\n", ""),
        [1.0, 1.0, 2.0]
    );
    assert_eq!(
        sizes("frogs,have,no tails\nfrogs,don't have,tails\nno frogs,have,tails\n", ""),
        [1.0, 1.0, 2.0]
    );
}

#[test]
fn a_head_does_not_make_two_facts_one() {
    assert_eq!(
        sizes("smoking,causes,lung cancer\nsmoking,causes,skin cancer\n", ""),
        [2.0, 1.0, 2.0]
    );
    assert_eq!(sizes("Curie,found,radium\nCurie,founded,radium\n", ""), [2.0, 2.0, 2.0]);
}

#[test]
fn only_aliases_join_names() {
    let facts = "Jobs,led,Apple\nSteve Jobs,led,Apple Inc.\njobs,led,Apple Corps\n";
    assert_eq!(sizes(facts, ""), [3.0, 1.0, 6.0]);
    assert_eq!(sizes(facts, "--aliases aliases.csv"), [2.0, 1.0, 4.0]);
}

#[test]
fn repeats_and_counts_do_not_move_a_score() {
    let folder = Folder::with("once.tsv", SIX_FACTS);
    folder.write("repeated.tsv", format!("{SIX_FACTS}{}", "Google\tacquire\tYouTube\n".repeat(49)));
    folder.write("counted.tsv", SIX_FACTS.replace('\n', "\t1\n").replacen("\t1\n", "\t50\n", 1));
    for file in ["repeated.tsv", "counted.tsv"] {
        assert_eq!(
            folder.run(&format!("rules {file} acquire --method rwr-cs")),
            folder.run("rules once.tsv acquire --method rwr-cs")
        );
        let info = folder.run(&format!("info {file}"));
        assert_eq!((info.value("facts"), info.value("mentions")), (6.0, 55.0));
    }
}

#[test]
fn rules_use_the_corpus_own_words_and_can_be_asked_again() {
    let folder =
        Folder::with("graph.csv", "Ana,WORKS_AT,Acme\nAna,isEmployedBy,Acme\nBo,likes,tea\n");
    assert_eq!(
        folder.run("rules graph.csv 'X works at Y' --method rwr-cs").column("hypothesis"),
        ["X isEmployedBy Y"]
    );
    assert_eq!(
        folder.run("rules graph.csv 'X employs Y' --method dirt").column("hypothesis"),
        ["Y WORKS_AT X"]
    );

    folder.write("lemmas.csv", "roman,found,colony\nroman,establish,colony\ncurie,find,radium\n");
    assert_eq!(
        folder
            .run("rules lemmas.csv establishes --lemmatised --method rwr-cs")
            .column("hypothesis"),
        ["X founds Y"]
    );
    assert_eq!(
        folder
            .run("rules lemmas.csv 'X founds Y' --lemmatised --method rwr-cs")
            .column("hypothesis"),
        ["X establish Y"]
    );
}

#[test]
fn semantic_edges_come_from_voice_wordnet_and_the_user() {
    let folder = Folder::with(
        "f.csv",
        "a,buys,b\nb,is bought by,a\nc,purchases,d\ne,is the maker of,f\ng,is the creator of,h\n",
    );
    folder.write(
        "related.csv",
        "premise,hypothesis\nX makes Y,Y is made by X\nX buys Y,Y is the maker of X\n",
    );
    let edges = |options| folder.run(&format!("info f.csv {options}")).value("semantic edges");
    assert_eq!([edges("--no-wordnet"), edges(""), edges("--related related.csv")], [1.0, 3.0, 4.0]);
    assert!(
        folder.run("info f.csv --related related.csv").notes.contains("1 of the related pairs")
    );
}

#[test]
fn a_german_corpus_has_rules() {
    let facts = "Jürgen;wohnt in;Köln\nJürgen;lebt in;Köln\nAnna;wohnt in;München\nAnna;lebt in;München\nBär;frisst;Äpfel\n";
    let rules = Folder::with("de.csv", facts)
        .run("rules de.csv 'X wohnt in Y' --x JÜRGEN --y Köln --method rwr-cs");
    assert_eq!((rules.column("hypothesis"), rules.notes.as_str()), (vec!["X lebt in Y"], ""));
}

/// Enough rows for several batches and both solvers' threads, with repeats.
fn many_facts(rows: std::ops::Range<u64>) -> String {
    let mix = |row: u64, salt: u64| {
        (row % 50_000 + salt)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .rotate_left(29)
            .wrapping_mul(row % 50_000 + 1)
            >> 40
    };
    rows.map(|row| {
        format!(
            "thing{}\tverb{}\titem{}\n",
            mix(row, 1) % 900,
            mix(row, 2) % 300,
            mix(row, 3) % 700
        )
    })
    .collect()
}

#[test]
fn threads_never_change_a_byte() {
    let folder = Folder::with("facts.tsv", many_facts(0..70_000));
    let results = [1, 2, 5].map(|threads| {
        folder.run(&format!("learn facts.tsv -o m --threads {threads}"));
        (
            folder.read("m"),
            folder.run(&format!(
                "rules m verb1 --x thing1 --y item2 --threads {threads} --method rwr-cs"
            )),
        )
    });
    assert!(results[0] == results[1] && results[0] == results[2]);
}

#[test]
fn adding_to_a_model_equals_learning_everything_at_once() {
    let folder = Folder::with("a.tsv", many_facts(0..900));
    folder.write("b.tsv", many_facts(600..2000));
    folder.write("related.tsv", "verb1\tverb2\n");
    folder.write("aliases.tsv", "thing1\tthing2\n");
    folder.write("vectors.txt", "thing2 1 0\nitem3 0 1\n");
    let options =
        "--min-predicate 3 --related related.tsv --aliases aliases.tsv --vectors vectors.txt";
    folder.run(&format!("learn a.tsv b.tsv -o whole {options}"));
    folder.run(&format!("learn a.tsv -o grown {options}"));
    folder.run("learn b.tsv --from grown -o grown");
    assert!(folder.read("grown") == folder.read("whole"));
}
