//! What normalisation joins, and what it must keep apart.

use inferule_english::{Argument, Fact, Predicate, Spelling, Tense, noun_phrase, sentence};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn predicate(phrase: &str) -> String {
    Predicate::new(phrase, Spelling::Ordinary).to_string()
}

fn argument(phrase: &str) -> Argument {
    Argument::new(phrase, Spelling::Ordinary)
}

/// A fact written `x | predicate | y`, in the active voice and in normal form.
fn fact(text: &str) -> String {
    let parts: Vec<&str> = text.split(" | ").collect();
    let fact = Fact::new(parts[0], parts[1], parts[2], Spelling::Ordinary).into_active();
    format!("{} | {} | {}", fact.x.name, fact.predicate, fact.y.name)
}

/// Checks lines of `phrase, phrase -> expected`, and reports every miss at once.
fn check(normalise: impl Fn(&str) -> String, table: &str) {
    let mut misses = Vec::new();
    for line in table.trim().lines() {
        let (phrases, expected) = line.trim().split_once(" -> ").unwrap();
        for phrase in phrases.split(", ").filter(|phrase| normalise(phrase) != expected) {
            misses.push(format!("{phrase:?} gave {:?}, not {expected:?}", normalise(phrase)));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn naming_conventions_give_one_predicate() {
    check(
        predicate,
        "Works At, works_at, WORKS_AT, worksAt, http://example.org/worksAt -> work at
         works-at, ex:worksAt, <https://example.org/terms#WorksAt>, WorksAt, :WORKS_AT -> work at
         isCEOOf, IS_CEO_OF, is the CEO of, CEO of, ceoOf -> be ceo of
         /r/IsA, is a, 's -> be
         co-founded, cofounds, CO_FOUNDED -> cofound
         subClassOf, is a subclass of -> be subclass of
         SET_IN, is set in -> be set in
         USED_TO_TREAT, is used to treat -> be used to treat
         HAS_NO, does not have -> not have",
    );
}

#[test]
fn tense_auxiliaries_and_determiners_go() {
    check(
        predicate,
        "buys, bought, has bought, had bought, is buying, will buy, did buy, also bought -> buy
         has been buying, has recently bought, not only bought -> buy
         was bought by, is being bought by, has been bought by, got bought by -> be bought by
         is a member of, are members of, was the member of -> be member of
         put their faith in -> put faith in
         invited her to -> invite her to
         does business with -> do business with
         has limited access to -> have limited access to
         holds meetings in, held a meeting in -> hold meeting in
         have set of -> have set of
         stopped making -> stop make
         is the managing director of, IS_MANAGING_DIRECTOR_OF -> be managing director of
         is a building in, be building in -> be building in
         is willing to learn -> be willing to learn",
    );
}

#[test]
fn what_changes_the_meaning_stays() {
    check(
        predicate,
        "does not support, doesn't support, didn’t support, never supported -> not support
         dont support, no longer supports, DOES_NOT_SUPPORT, won't support -> not support
         is not part of, isn't a part of, NOT_PART_OF, be not part of -> not be part of
         has no effect on, does not have an effect on -> not have effect on
         tried to buy, tries to buy -> try to buy
         plans to buy -> plan to buy
         failed to buy -> fail to buy
         refused to buy -> refuse to buy
         decided not to buy -> decide not to buy
         may buy, might have bought -> may buy
         cannot buy, can't buy, could not buy -> can not buy
         took over, takes over -> take over
         gave up -> give up
         almost bought, has almost bought -> almost buy",
    );
}

#[test]
fn a_name_without_its_auxiliary_gets_it_back() {
    check(
        predicate,
        "FOUNDED_BY, foundedBy, was founded by -> be founded by
         born_in, was born in -> be born in
         located_in, is located in -> be located in
         based_in -> be based in
         married_to -> be married to
         made of -> be made of
         PART_OF, is part of -> be part of
         childOf -> be child of
         parent_of -> be parent of
         similar to -> be similar to
         taken over by -> be taken over by
         died_in -> die in
         INVESTED_IN -> invest in
         starred in -> star in
         account for -> account for
         lived in -> live in
         worked for -> work for
         graduated from -> graduate from
         stood by -> stand by
         consists of -> consist of
         died of -> die of
         HAS_PART -> have part",
    );
}

#[test]
fn find_and_found_stay_apart() {
    check(
        predicate,
        "found, finds, has found -> find
         founded, founds, will found, did found -> found
         lay, laid, lays -> lay
         lay in, lies in -> lie in",
    );
    assert_eq!(Predicate::new("found", Spelling::Lemmatised).as_str(), "found");
    assert_eq!(fact("radium | was found by | Curie"), "curie | find | radium");
    assert_eq!(fact("a colony | was founded by | Romans"), "romans | found | colony");
}

#[test]
fn active_and_passive_state_one_fact() {
    check(
        fact,
        "Acme | acquired | Bolt, Bolt | was acquired by | Acme -> acme | acquire | bolt
         Bolt | was taken over by | Acme -> acme | take over | bolt
         Bolt | may not be owned by | Acme -> acme | may not own | bolt
         Bob | travelled by | train -> bob | travel by | train
         <http://a.org/person/1> | is | http://a.org/firm/1 -> http://a.org/person/1 | be | http://a.org/firm/1
         Emma | is a novel by | Austen -> emma | be novel by | austen",
    );
}

#[test]
fn an_objects_preposition_belongs_to_the_predicate() {
    check(
        fact,
        "pain | caused | by cancer, pain | is caused by | cancer -> cancer | cause | pain
         river | flows | into the sea, RIVER | FLOWS | INTO THE SEA -> river | flow into | sea
         smoke | came | out of the chimney -> smoke | come out of | chimney
         Kerouac | wrote | On the Road -> kerouac | write | on the road
         Acme | employs | over 100 people -> acme | employ | over 100 people
         over half | voted for | it -> over half | vote for | it",
    );
}

#[test]
fn no_in_an_argument_negates_the_fact() {
    check(
        fact,
        "frogs | have | no tails, Frogs | don't have | tails -> frogs | not have | tails
         no bird | has | teeth, No bird | has | teeth -> bird | not have | teeth
         none of the birds | have | teeth -> birds | not have | teeth
         nobody | owns | the sea, no one | owns | the sea -> anyone | not own | sea
         it | leads | to no result -> it | not lead to | result
         Bob | is | not a doctor, Bob | isn't | a doctor -> bob | not be | doctor
         not all birds | eat | fish -> not all birds | eat | fish
         NO synthase | makes | NO -> no synthase | make | no
         No Doubt | released | an album -> no doubt | release | album
         it | costs | no more than $5 -> it | cost | no more than $5",
    );
}

#[test]
fn a_head_is_a_whole_name_or_a_lemma() {
    check(
        |phrase| argument(phrase).head,
        "children, Children, the young children, a lot of children, their children -> child
         lung cancer, Lung cancer, skin cancers -> cancer
         lack of vitamin A -> lack
         vitamin A -> vitamin a
         iPhone 4 -> iphone 4
         Steve Jobs, steve jobs, http://example.org/Steve_Jobs -> steve jobs
         Jobs, Jobs., Ｊｏｂｓ, Jo\u{200b}bs\0 -> jobs
         jobs, a job -> job
         Apple Corps -> apple corps
         the Bank of America -> bank of america
         the united states, The United States -> united states
         the Bolt scooter -> scooter
         him, He -> he
         the US -> us
         A -> a",
    );
}

#[test]
fn an_argument_covers_only_what_it_names() {
    let covered = |specific, general| argument(specific).is_covered_by(&argument(general));
    assert!(covered("lung cancer", "cancer"));
    assert!(covered("a virus", "Viruses"));
    assert!(covered("President Kennedy", "Kennedy"));
    assert!(!covered("cancer", "lung cancer"));
    assert!(!covered("lung cancer", "skin cancer"));
    assert!(!covered("iPhone 4", "iPhone 5"));
    assert!(!covered("lack of vitamin A", "vitamin A"));
    for (specific, general) in [
        ("Apple Corps", "Apple"),
        ("New York", "York"),
        ("new mexico", "mexico"),
        ("Bank of America", "America"),
        ("a former president", "a president"),
        ("meat or fish", "fish"),
        ("few birds", "birds"),
        ("all black swans", "all swans"),
        ("Jobs", "job"),
        ("AIDS", "an aid"),
        ("https://a.org/alice/utils", "https://a.org/bob/utils"),
    ] {
        assert!(!covered(specific, general), "{specific}");
    }
}

#[test]
fn predicates_that_differ_in_one_word_share_a_frame() {
    let share = |a, b| {
        let [a, b] = [a, b].map(|phrase| Predicate::new(phrase, Spelling::Ordinary).sites());
        a.iter().any(|a| b.iter().any(|b| a.frame == b.frame))
    };
    assert!(share("is the maker of", "is the creator of"));
    assert!(share("was bought by", "was taken over by"));
    assert!(!share("bought", "was purchased by"));
    assert!(!share("bought", "did not purchase"));
}

#[test]
fn a_predicate_commits_to_its_event_or_not() {
    check(
        |phrase| format!("{:?}", Predicate::new(phrase, Spelling::Ordinary).commitment()),
        "bought, managed to buy, did not fail to buy, is used to treat, moved to, can cause -> Asserted
         tried to buy, plans to buy, may buy, is expected to buy, allegedly bought -> Open
         did not buy, failed to buy, refused to buy, stopped making, decided not to buy -> Denied",
    );
}

#[test]
fn tense_is_read_from_the_first_verb() {
    check(
        |phrase| format!("{:?}", Tense::of(phrase)),
        "WAS_CEO_OF, worked at, did not own, was bought by -> Past
         is CEO of, worksAt, has, are sold in -> Present
         will buy, won't buy -> Future
         buy, be CEO of, PART_OF, FOUNDED_BY, may buy, has bought -> Unmarked",
    );
}

#[test]
fn a_triple_becomes_a_sentence() {
    let written = |text: &str| {
        let parts: Vec<&str> = text.split(" | ").collect();
        sentence(parts[0], parts[1], parts[2])
    };
    check(
        written,
        "Ana | WORKS_AT | Acme_Corp, Ana | work at | Acme Corp -> Ana works at Acme Corp.
         children | be member of | a club -> Children are a member of a club.
         Bolt | FOUNDED_BY | Ana -> Bolt is founded by Ana.
         pain | caused | by cancer -> Pain is caused by cancer.
         him | not be in | they -> He is not in them.
         smoking | increase risk of | cancer -> Smoking increases the risk of cancer.
         the drone | HAS_PART | a motor -> The drone has a motor as its part.
         Acme | may buy | Bolt -> Acme may buy Bolt.
         Curie | found | radium -> Curie found radium.",
    );
    assert_eq!(["company", "new york", "he"].map(noun_phrase), ["the company", "New York", "he"]);
}

#[test]
fn other_languages_pass_through() {
    assert_eq!(predicate("wohnt in"), "wohnt in");
    assert_eq!(argument("Zu\u{308}rich").name, "zürich");
}

const WORDS: &[&str] = &[
    "is", "been", "being", "has", "did", "not", "no", "longer", "may", "the", "a", "of", "by",
    "to", "out", "bought", "making", "part", "lay", "also", "Jobs", "4", "none", "her", ",", "İ",
    "n't", "_",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

    #[test]
    fn any_text_has_a_tidy_normal_form(
        phrase in prop_oneof![
            "\\PC{0,20}",
            prop::collection::vec(prop::sample::select(WORDS), 1..6).prop_map(|words| words.join(" ")),
        ],
    ) {
        for spelling in [Spelling::Ordinary, Spelling::Lemmatised] {
            let fact = Fact::new(&phrase, &phrase, &phrase, spelling);
            for text in [fact.predicate.as_str(), &fact.x.name, &fact.y.head] {
                prop_assert!(text == text.trim() && !text.contains("  "), "{text:?}");
            }
            prop_assert!(fact.x.is_covered_by(&fact.x));
            prop_assert!(!fact.predicate.content().is_empty());
            prop_assert!(!fact.predicate.simplifications().contains(&fact.predicate));
            prop_assert!(sentence(&phrase, &phrase, &noun_phrase(&phrase)).ends_with('.'));
            prop_assert!(fact.predicate.sites().iter().all(|site| site.frame.contains('<')));
        }
    }

    #[test]
    fn case_and_spacing_never_change_a_predicate(
        words in prop::collection::vec(prop::sample::select(&WORDS[..20]), 1..6),
    ) {
        let plain = predicate(&words.join(" "));
        prop_assert_eq!(&predicate(&words.join("_").to_uppercase()), &plain);
        prop_assert_eq!(&predicate(&format!(" {} ", words.join("  "))), &plain);
    }
}
