//! Features of two predicates' own words, which need no corpus.

use inferule_english::Tense;

use super::meaning::{Meaning, Path, Strengths};
use super::weights::{cosine, mean_vector};
use super::{Comparison, Features, Reading};

pub(super) fn describe(comparison: &Comparison, features: &mut Features) {
    grammar(comparison, features);
    let [first, second] = comparison.readings;
    let own = [own_words(first, second), own_words(second, first)];
    features.sided("words that the other lacks", own.each_ref().map(|words| words.len() as f32));
    features.shared("same first word", first.words[0].word.lemma == second.words[0].word.lemma);
    features
        .shared("same last word", first.last_word().word.lemma == second.last_word().word.lemma);
    wordnet(comparison.readings, &own, features);
    vectors(comparison.readings, &own, features);
}

/// The content words of one predicate that the other lacks.
pub(super) fn own_words<'a>(reading: &'a Reading, other: &Reading) -> Vec<&'a Meaning> {
    let is_own = |meaning: &&Meaning| {
        other.words.iter().all(|others| others.word.lemma != meaning.word.lemma)
    };
    reading.words.iter().filter(is_own).collect()
}

fn grammar(comparison: &Comparison, features: &mut Features) {
    let readings = comparison.readings;
    let predicates = readings.map(|reading| &reading.predicate);
    let is_within = |side: usize| {
        let mut others = predicates[1 - side].words();
        predicates[side].words().all(|word| others.any(|other| other == word))
    };
    features.shared("swapped", comparison.swapped);
    features.shared("same preposition", predicates[0].preposition() == predicates[1].preposition());
    features
        .sided("has a preposition", predicates.map(|predicate| predicate.preposition().is_some()));
    features.sided("is within the other", [is_within(0), is_within(1)]);
    features.sided("length", predicates.map(|predicate| predicate.words().count() as f32));
    features.sided("commitment", readings.map(|reading| reading.commitment as u8));
    features.sided("has a modal", predicates.map(|predicate| predicate.modal().is_some()));
    features.sided("is passive", readings.map(|reading| reading.is_passive));
    features.sided("is a state", readings.map(Reading::is_state));
    features.sided("is future", comparison.tenses.map(|tense| tense == Tense::Future));
    features.sided(
        "least word frequency",
        readings.map(|reading| {
            reading.words.iter().map(|word| word.frequency).fold(f32::MAX, f32::min)
        }),
    );
    features.sided("senses", readings.map(|reading| reading.last_word().polysemy));
}

fn wordnet(readings: [&Reading; 2], own: &[Vec<&Meaning>; 2], features: &mut Features) {
    // For each direction, the strongest path of each kind, and how well the premise's words lead to
    // the hardest of the hypothesis's own.
    let [(ahead, covers), (back, covered)] = [0, 1].map(|from| {
        let (mut strongest, mut cover) = (Strengths::default(), 1f32);
        for target in &own[1 - from] {
            let mut best = 0f32;
            for source in &readings[from].words {
                let paths = source.paths_to(target);
                strongest
                    .iter_mut()
                    .zip(paths)
                    .for_each(|(strongest, strength)| *strongest = strongest.max(strength));
                let leading = [
                    Path::Synonym,
                    Path::Hypernym,
                    Path::Entailment,
                    Path::Derivation,
                    Path::Similar,
                ];
                best = leading.into_iter().map(|path| paths[path as usize]).fold(best, f32::max);
            }
            cover = cover.min(best);
        }
        (strongest, cover)
    });
    let both = |path: Path| [ahead[path as usize], back[path as usize]];
    for (name, path) in [
        ("synonym", Path::Synonym),
        ("antonym", Path::Antonym),
        ("derivation", Path::Derivation),
        ("similar", Path::Similar),
        ("sister", Path::Sister),
    ] {
        features.shared(name, both(path)[0].max(both(path)[1]));
    }
    features.sided("is a kind of the other", both(Path::Hypernym));
    features.sided("entails the other", both(Path::Entailment));
    features.sided("leads to all the other's words", [covers, covered]);
}

fn vectors(readings: [&Reading; 2], own: &[Vec<&Meaning>; 2], features: &mut Features) {
    let between =
        |a: &Meaning, b: &Meaning| a.vector.zip(b.vector).map_or(f32::NAN, |(a, b)| cosine(a, b));
    let of_means =
        |words: [Option<_>; 2]| words[0].zip(words[1]).map_or(f32::NAN, |(a, b)| cosine(&a, &b));
    features.shared("cosine", of_means(readings.map(|reading| mean_vector(reading.words.iter()))));
    features.shared(
        "cosine of differing words",
        of_means(own.each_ref().map(|words| mean_vector(words.iter().copied()))),
    );
    features
        .shared("cosine of last words", between(readings[0].last_word(), readings[1].last_word()));
    let nearest = |from: usize, target: &&Meaning| {
        readings[from].words.iter().map(|source| between(source, target)).fold(f32::NAN, f32::max)
    };
    let cover = |from: usize| {
        own[1 - from].iter().map(|target| nearest(from, target)).reduce(f32::min).unwrap_or(1.0)
    };
    features.sided("is near all the other's words", [cover(0), cover(1)]);
}
