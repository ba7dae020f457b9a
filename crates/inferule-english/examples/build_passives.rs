//! Prints `data/passive-phrases.txt`: the phrases such as `married to` that a corpus has more often
//! as a passive (`be married to`) than as an active (`marry to`).
//!
//! ```sh
//! zstd -dc wikipedia-triples-*.tsv.zst | cargo run --release -p inferule-english --example build_passives
//! ```
//!
//! The input is tab-separated, lemmatised triples.

use std::collections::{BTreeSet, HashMap};
use std::io;

use inferule_english::morphology;

const MIN_COUNT: u32 = 4;

fn main() -> io::Result<()> {
    let mut counts: HashMap<String, u32> = HashMap::new();
    for line in io::stdin().lines() {
        if let Some(predicate) = line?.split('\t').nth(1) {
            *counts.entry(predicate.to_owned()).or_default() += 1;
        }
    }
    let mut passives = BTreeSet::new();
    for (predicate, &count) in counts.iter().filter(|&(_, &count)| count >= MIN_COUNT) {
        // With `by`, a participle is a passive whatever the verb.
        if let ["be", participle, preposition] = predicate.split(' ').collect::<Vec<_>>()[..]
            && preposition != "by"
            && inferule_english::is_preposition(preposition)
            && let Some(lemma) = morphology::participle_lemma(participle)
            && counts.get(&format!("{lemma} {preposition}")).is_none_or(|&active| active < count)
        {
            passives.insert(format!("{participle} {preposition}"));
        }
    }
    passives.iter().for_each(|phrase| println!("{phrase}"));
    Ok(())
}
