//! `fast` and `verified`. The tests that download the default verifier are run by `.ci/run`.

use crate::support::Folder;

fn assert_implications(method: &str) {
    let folder = Folder::with_sample();
    folder.write("pairs.tsv", include_str!("implications.tsv"));
    let checked = folder.run(&format!("check m --pairs pairs.tsv --method {method}"));
    let results = checked.column("label").into_iter().zip(checked.column("verdict"));
    let is_wrong = |(label, verdict)| (label == "1") != matches!(verdict, "entails" | "equivalent");
    let wrong: Vec<&str> = checked
        .text
        .lines()
        .skip(1)
        .zip(results)
        .filter(|&(_, result)| is_wrong(result))
        .map(|(line, _)| line)
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(checked.numbers("score").iter().all(|score| (0.0..=1.0).contains(score)));
}

fn assert_verdicts(method: &str) {
    let folder = Folder::with_sample();
    for (pair, verdict) in [
        ("'Google | bought | YouTube' 'Google | purchased | YouTube'", "equivalent"),
        ("'Paris | is the capital of | France' 'Paris | is located in | France'", "entails"),
        ("'Paris | is located in | France' 'Paris | is the capital of | France'", "reverse"),
        ("'smoking | causes | cancer' 'smoking | causes | lung cancer'", "reverse"),
        ("'Acme | won | the case' 'Acme | lost | the case'", "contradicts"),
        ("'Acme | sued | Bolt' 'Bolt | sued | Acme'", "unrelated"),
        ("'Ana | visited | Leeds' 'Ana | wrote about | Leeds'", "unrelated"),
    ] {
        assert_eq!(
            folder.run(&format!("check m {pair} --method {method}")).column("verdict"),
            [verdict],
            "{pair}"
        );
    }
}

fn assert_senses(method: &str) {
    let folder = Folder::with_sample();
    for (context, right, wrong) in [
        ("Google --y YouTube", "X bought Y", "X learn Y"),
        ("children --y skills", "X learn Y", "X bought Y"),
    ] {
        let rules = folder.run(&format!("rules m 'X acquire Y' --x {context} --method {method}"));
        let found = rules.column("hypothesis");
        assert!(found.contains(&right) && !found.contains(&wrong), "{found:?}");
    }
}

#[test]
fn fast_knows_what_follows_and_what_does_not() {
    assert_implications("fast");
    assert_verdicts("fast");
    assert_senses("fast");
}

#[test]
#[ignore = "downloads the verifier"]
fn verified_knows_what_follows_and_what_does_not() {
    assert_implications("verified");
    assert_verdicts("verified");
    assert_senses("verified");
}

#[test]
#[ignore = "downloads the verifier"]
fn a_rule_without_a_context_says_where_it_holds() {
    let rules = Folder::with_sample().run("rules m 'X acquire Y' --top 20 --min-score 0");
    let at = rules
        .column("hypothesis")
        .iter()
        .position(|&hypothesis| hypothesis == "X learn Y")
        .unwrap();
    let is_company = |facts: &str| facts.contains(char::is_uppercase);
    let (holds, fails) = (rules.column("holds_for")[at], rules.column("fails_for")[at]);
    assert!(!holds.is_empty() && !is_company(holds) && is_company(fails), "{}", rules.text);
    assert!(!Folder::with_sample().run("rules m 'X acquire Y' --x Google").text.contains("skills"));
}

#[test]
fn an_unknown_predicate_backs_off_to_a_known_form() {
    let folder = Folder::with_sample();
    let rules = folder.run("rules m 'X has secretly purchased Y' --method fast");
    assert!(rules.notes.contains("the candidates are those of `X purchased Y`"), "{}", rules.notes);
    assert!(rules.column("hypothesis").contains(&"X bought Y"));
    let nonsense = folder.run("check m 'a | frobnicates | b' 'a | zorps | b' --method fast");
    assert!(nonsense.numbers("score")[0] < 0.5);
}

#[test]
fn no_rule_above_the_threshold_is_explained() {
    let notes = Folder::with_sample().run("rules m acquire --method fast --min-score 1").notes;
    assert!(notes.contains("no rule reaches 1; the best is `X acquire Y ⇒"), "{notes}");
}

#[test]
fn an_explanation_cites_facts_with_their_file_and_line() {
    let folder = Folder::with("a.tsv", "kids\tlearn\tskills\nAcme\tpurchased\tBolt\n");
    folder.write(
        "more/b.csv",
        "subject,predicate,object\ncats\teat\tfish\nBolt,was bought by,Acme\n".replace('\t', ","),
    );
    folder.run("learn a.tsv more -o m");
    let checked = folder.run("check m 'x | purchases | y' 'x | buys | y' --method fast --explain");
    for expected in [
        "facts: Acme | purchased | Bolt (a.tsv:2) and Bolt | was bought by | Acme (more/b.csv:3)",
        "shared X: acme",
        "`purchase` is a synonym of `buy`",
        "feature: dirt",
    ] {
        assert!(checked.column("evidence")[0].contains(expected), "{}", checked.text);
    }
    assert!(
        folder.run("rules m purchase --method dirt --explain").column("evidence")[0]
            .contains("(a.tsv:2)")
    );
}

#[test]
fn the_english_methods_say_that_they_do_not_apply_to_german() {
    let folder =
        Folder::with("de.csv", "Anna;wohnt in;Köln\nAnna;lebt in;Köln\nBär;frisst;Äpfel\n");
    let pair = "check de.csv 'Anna | wohnt in | Köln' 'Anna | lebt in | Köln'";
    assert!(
        folder
            .run(&format!("{pair} --method fast"))
            .notes
            .contains("does not apply to this corpus")
    );
    folder.refuses(
        &format!("{pair} --verifier '{}'", crate::support::TINY_VERIFIER),
        "reads only English",
    );
}
