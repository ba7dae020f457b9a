"""Fits the weights of `fast` and `verified`, and prints their cross-validated quality.

First a lexical model and boosted trees learn from corpus pairs that the verifier labels. Then both
are adjusted on the dev splits, which people labelled. All figures are for held-out folds, drawn by
unordered predicate pair across the files. Each pair is seen with corpora of several sizes, with and
without its context, so that the weights carry over.
"""

import argparse
import subprocess
from dataclasses import dataclass
from pathlib import Path

import lightgbm
import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

import lexical
import trees
from project import ROOT, WEIGHTS, build, run
from rows import FOLDS, Flags, Floats, Labels, Rows, backwards, describe, log_odds
from vectors import write_vectors

WIKIPEDIA_PAIRS, SAMPLE_PAIRS, MEDIUM_ROWS = 75_000, 4_000, 1_000_000
BENCHMARKS = {"zeichner": 2.0, "levyholt": 1.0, "levyholt-directional": 1.5, "ant": 2.0}
"""Each with the weight of its rows for `fast`."""
VERIFIED_WEIGHTS = {"zeichner": 5.0, "levyholt": 0.5, "levyholt-directional": 4.0, "ant": 1.0}
"""Levy/Holt and ANT repeat their words, so `fast` looks better there than on new words."""
CORPORA = {"large": 1.0, "medium": 0.3, "small": 0.3}
"""The models that the dev splits are seen with, and the weight of each."""
ENTAILMENT, CONTRADICTION = 0, 2


@dataclass(frozen=True)
class Dev:
    """The dev splits, once with each of the corpora."""

    rows: Rows
    benchmark: np.ndarray
    corpus: np.ndarray
    label: Floats
    """NaN for the backward rows, which have none."""

    def select(self, corpus: str = "large") -> Flags:
        return np.asarray((self.corpus == corpus) & ~np.isnan(self.label))


@dataclass(frozen=True)
class Distilled:
    """What the verifier's labels teach, before any person's label is used."""

    lexical: Floats
    entailment: lightgbm.Booster
    contradiction: lightgbm.Booster
    features: Floats
    targets: Floats
    """Some of the corpus's rows, which hold the adjustment to what the verifier taught."""


def read_triples(path: Path) -> str:
    return subprocess.run(["zstd", "-dc", path], capture_output=True, text=True, check=True).stdout


def learn_models(corpus: list[Path], work: Path) -> dict[str, Path]:
    models = {name: work / f"{name}.model" for name in CORPORA}
    run("inferule", "learn", *corpus, "--lemmatised", "-o", models["large"])
    first_rows = "\n".join(read_triples(corpus[0]).split("\n", MEDIUM_ROWS)[:MEDIUM_ROWS])
    run("inferule", "learn", "-", "--lemmatised", "-o", models["medium"], text=first_rows)
    run("inferule", "learn", ROOT / "sample" / "facts.tsv", "-o", models["small"])
    return models


def corpus_rows(models: dict[str, Path], work: Path, labels: Labels) -> Rows:
    large, medium, small = models.values()
    ways = {
        (large, WIKIPEDIA_PAIRS): [(large, "context")] * 4
        + [(large, "plain")] * 2
        + [(medium, "context"), (small, "context")],
        (small, SAMPLE_PAIRS): [(small, "context"), (small, "plain")],
    }
    parts = []
    for (source, count), seen_with in ways.items():
        header, *pairs = run("examples/training", "propose", source, count)
        for at, (model, mode) in enumerate(seen_with):
            (work / "pairs.tsv").write_text("\n".join([header, *pairs[at :: len(seen_with)]]))
            parts.append(describe(model, work / "pairs.tsv", mode, labels))
    return Rows.join(parts)


def dev_rows(data: Path, models: dict[str, Path], labels: Labels) -> Dev:
    parts, names = [], []
    for benchmark in BENCHMARKS:
        path = data / "benchmarks" / f"{benchmark}-dev.tsv"
        truths = [line.split("\t")[6] for line in path.read_text().splitlines()[1:]]
        for corpus, model in models.items():
            parts.append(describe(model, path, "context", labels))
            names += [(benchmark, corpus, label) for truth in truths for label in [truth, "nan"]]
    benchmarks, corpora, truth = np.array(names).T
    return Dev(Rows.join(parts), benchmarks, corpora, truth.astype(np.float32))


def with_lexical(rows: Rows, odds: Floats) -> Floats:
    """The trees' rows: as `Fast::features` appends the lexical model's two log-odds."""
    sided = [[own, backwards(own), own - backwards(own)] for own in odds.T]
    return np.column_stack([rows.features, *sided[0], *sided[1]]).astype(np.float32)


def distil(rows: Rows) -> Distilled:
    entails, contradicts = log_odds(rows.logits, ENTAILMENT), log_odds(rows.logits, CONTRADICTION)
    # The verifier tends to accept a rule whose converse holds.
    entails = entails - 0.3 * np.maximum(backwards(entails) - entails, 0)
    targets = expit(np.column_stack([entails, np.minimum(contradicts, backwards(contradicts))]))

    held_out = np.zeros_like(targets)
    for fold in range(FOLDS):
        weights = lexical.fit(rows, targets, rows.is_open & (rows.fold != fold), penalty=1.5)
        held_out[rows.fold == fold] = lexical.predict(rows, weights)[rows.fold == fold]
    features, known = with_lexical(rows, held_out)[rows.is_open], targets[rows.is_open]
    ones, settings = np.ones(len(known)), {"num_leaves": 48, "min_data_in_leaf": 40}
    return Distilled(
        lexical=lexical.fit(rows, targets, rows.is_open, penalty=1.5),
        entailment=trees.fit(
            features, known[:, 0].copy(), ones, None, 240, learning_rate=0.08, **settings
        ),
        contradiction=trees.fit(
            features, known[:, 1].copy(), ones, None, 48, learning_rate=0.2, **settings
        ),
        features=features[::7].copy(),
        targets=known[::7, 0].copy(),
    )


def adjust(
    distilled: Distilled, dev: Dev, folds: list[int]
) -> tuple[Floats, lightgbm.Booster, Floats]:
    """Lexical weights and further trees from some folds, and their log-odds for every row."""
    rows, start = dev.rows, distilled.lexical

    def lexical_weights(folds: list[int]) -> Floats:
        among = dev.select() & rows.is_open & np.isin(rows.fold, folds)
        tuned = lexical.fit(rows, dev.label[:, None], among, penalty=4.0, start=start[:, :1])
        return lexical.quantised(np.column_stack([tuned, start[:, 1]]))

    weights = lexical_weights(folds)
    odds = lexical.predict(rows, weights)
    held_out = odds.copy()
    for fold in folds:
        others = lexical_weights([other for other in folds if other != fold])
        held_out[rows.fold == fold] = lexical.predict(rows, others)[rows.fold == fold]

    among = ~np.isnan(dev.label) & rows.is_open & np.isin(rows.fold, folds)
    importance = [
        BENCHMARKS[b] * CORPORA[c]
        for b, c in zip(dev.benchmark[among], dev.corpus[among], strict=True)
    ]
    features = np.concatenate([with_lexical(rows, held_out)[among], distilled.features])
    more = trees.fit(
        features,
        np.concatenate([dev.label[among], distilled.targets]),
        np.concatenate([importance, np.full(len(distilled.targets), 0.25)]),
        trees.predict(distilled.entailment, features),
        rounds=96,
        learning_rate=0.04,
        num_leaves=16,
        min_data_in_leaf=150,
        lambda_l2=30,
    )
    features = with_lexical(rows, odds)
    return (
        weights,
        more,
        trees.predict(distilled.entailment, features) + trees.predict(more, features),
    )


def verified_terms(rows: Rows, fast: Floats) -> Floats:
    """The twin of `terms` in `judges/verified.rs`."""
    entails, contradicts, fast = np.clip(
        [log_odds(rows.logits, ENTAILMENT), log_odds(rows.logits, CONTRADICTION), fast], -7, 7
    )
    sure = np.maximum(entails - 3, 0)
    of_verifier = [entails, backwards(entails), sure, backwards(sure), contradicts]
    return np.column_stack([np.ones_like(fast), *of_verifier, fast, backwards(fast)])


def fit_verified(dev: Dev, terms: Floats, folds: list[int]) -> Floats:
    among = dev.select() & dev.rows.is_open & np.isin(dev.rows.fold, folds)
    importance = [VERIFIED_WEIGHTS[benchmark] for benchmark in dev.benchmark[among]]
    regression = LogisticRegression(fit_intercept=False, max_iter=500)
    return np.asarray(regression.fit(terms[among], dev.label[among], importance).coef_[0])


def probabilities(rows: Rows, odds: Floats) -> Floats:
    return np.where(rows.is_open, expit(odds), 1) * rows.factor


def calibration_error(scores: Floats, labels: Floats) -> float:
    """The expected calibration error, over ten equal bins."""
    bins = np.minimum(scores * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, scores - labels)).sum() / len(scores))


def report(name: str, dev: Dev, odds: Floats, corpus: str = "large") -> None:
    scores, seen = probabilities(dev.rows, odds), dev.select(corpus)
    parts = [seen & (dev.benchmark == benchmark) for benchmark in BENCHMARKS]
    figures = [average_precision_score(dev.label[part], scores[part]) for part in parts]
    figures.append(calibration_error(scores[seen], dev.label[seen]))
    print(
        f"| {name} | {corpus} | " + " | ".join(f"{figure:.3f}" for figure in figures) + " |",
        flush=True,
    )


def cross_validate(distilled: Distilled, dev: Dev) -> Floats:
    """Prints the held-out quality, and returns the held-out terms of `verified`."""
    fast, verified = np.zeros(len(dev.label)), np.zeros(len(dev.label))
    splits = [
        (dev.rows.fold == fold, [other for other in range(FOLDS) if other != fold])
        for fold in range(FOLDS)
    ]
    for held_out, folds in splits:
        fast[held_out] = adjust(distilled, dev, folds)[2][held_out]
    terms = verified_terms(dev.rows, fast)
    for held_out, folds in splits:
        verified[held_out] = terms[held_out] @ fit_verified(dev, terms, folds)

    print("| Method | Corpus | " + " | ".join(BENCHMARKS) + " | Calibration error |")
    untuned = with_lexical(dev.rows, lexical.predict(dev.rows, distilled.lexical))
    report(
        "fast, from the verifier's labels alone", dev, trees.predict(distilled.entailment, untuned)
    )
    report("the verifier alone", dev, log_odds(dev.rows.logits, ENTAILMENT))
    for corpus in CORPORA:
        report("fast", dev, fast, corpus)
        report("verified", dev, verified, corpus)
    return terms


def check_library(model: Path, benchmark: Path, method: str, expected: Floats) -> None:
    """Stops if the library, with the new weights, does not give the scores that were fitted."""
    lines = run("inferule", "check", model, "--pairs", benchmark, "--method", method)[1:]
    gap = np.abs(np.array([float(line.split("\t")[-2]) for line in lines]) - expected)
    # A value within rounding of a tree's threshold may fall on either side.
    if np.quantile(gap, 0.98) > 1e-3:
        raise SystemExit(
            f"{method}: the library's scores differ from the fitted ones by up to {gap.max()}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, metavar="DATA", help="a folder with corpus/ and benchmarks/"
    )
    parser.add_argument(
        "--vectors", type=Path, help="GloVe text, to remake the embedded vectors from"
    )
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument(
        "--work", type=Path, default=ROOT / "target" / "fit", help="keeps the labels"
    )
    options = parser.parse_args()

    options.work.mkdir(parents=True, exist_ok=True)
    corpus = sorted(options.data.glob("corpus/wikipedia-triples-*"))
    if options.vectors:
        write_vectors(options.vectors, options.wordnet, read_triples(corpus[0]))
    build()
    models, labels = learn_models(corpus, options.work), Labels(options.work / "labels.tsv")
    dev = dev_rows(options.data, models, labels)
    distilled = distil(corpus_rows(models, options.work, labels))
    verified = fit_verified(dev, cross_validate(distilled, dev), list(range(FOLDS)))

    weights, more, fast = adjust(distilled, dev, list(range(FOLDS)))
    lexical.write(weights)
    trees.write("entailment.bin", [distilled.entailment, more])
    trees.write("contradiction.bin", [distilled.contradiction])
    (WEIGHTS / "verified.bin").write_bytes(verified.astype("<f4").tobytes())
    build()
    part, path = (
        dev.select() & (dev.benchmark == "ant"),
        options.data / "benchmarks" / "ant-dev.tsv",
    )
    for method, odds in [("fast", fast), ("verified", verified_terms(dev.rows, fast) @ verified)]:
        check_library(models["large"], path, method, probabilities(dev.rows, odds)[part])


if __name__ == "__main__":
    main()
