"""Compares the quick solver with the exact one, and cross-validates the walk's constants.

The folds keep together the rows with the same two predicates. For each fold, the constants with
the best average precision on the other folds are applied to it.
"""

import argparse
import itertools
import random
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr
from sklearn.metrics import average_precision_score

from cli import inferule

FOLDS, SHUFFLES = 5, 20
GRID: dict[str, list[float]] = {
    "--lambda": [0.1, 0.3, 0.6],
    "--alpha": [1, 4, 16],
    "--beta": [0.4, 0.7, 0.9, 1.0],
    "--relevance-power": [1, 2, 4],
}
PAPER = (0.1, 4, 0.7, 1)


def scored_rows(model: Path, benchmark: Path, *options: object) -> list[dict[str, str]]:
    rows = inferule("check", model, "--pairs", benchmark, *options).rows
    return [row for row in rows if row["score"]]


def scores(rows: list[dict[str, str]]) -> NDArray[np.float64]:
    return np.array([float(row["score"]) for row in rows])


def compare_solvers(model: Path, benchmark: Path) -> None:
    for method in ["rwr-ci", "rwr-cs"]:
        solvers = [["--method", method], ["--method", method, "--exact"]]
        quick, exact = (scores(scored_rows(model, benchmark, *solver)) for solver in solvers)
        maps = [
            inferule("eval", model, benchmark, *solver).rows[0]["covered_map"] for solver in solvers
        ]
        print(
            f"{method}: Spearman {spearmanr(quick, exact).statistic:.3f};"
            f" MAP {float(maps[0]):.3f} quick, {float(maps[1]):.3f} exact"
        )


def cross_validate(model: Path, benchmark: Path) -> None:
    found = {}
    for values in itertools.product(*GRID.values()):
        options = itertools.chain.from_iterable(zip(GRID, values, strict=True))
        rows = scored_rows(model, benchmark, "--method", "rwr-cs", *options)
        found[values] = scores(rows)
    labels = np.array([row["label"] == "1" for row in rows])
    groups = [tuple(sorted([row["premise"], row["hypothesis"]])) for row in rows]

    def precision(values: tuple[float, ...], among: NDArray[np.bool_]) -> float:
        return float(average_precision_score(labels[among], found[values][among]))

    tuned, paper, choices = [], [], []
    for seed in range(SHUFFLES):
        draw = random.Random(seed)
        fold_of = {group: draw.randrange(FOLDS) for group in sorted(set(groups))}
        folds = np.array([fold_of[group] for group in groups])
        for fold in range(FOLDS):
            best = max((precision(values, folds != fold), values) for values in found)[1]
            tuned.append(precision(best, folds == fold))
            paper.append(precision(PAPER, folds == fold))
            choices.append(best)
    print(
        f"held-out average precision: {np.mean(tuned):.3f} tuned, {np.mean(paper):.3f} the paper's"
    )
    for option, chosen in zip(GRID, zip(*choices, strict=True), strict=True):
        print(
            f"  {option}: "
            + ", ".join(f"{value} in {chosen.count(value)} folds" for value in sorted(set(chosen)))
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("benchmark", type=Path)
    options = parser.parse_args()
    compare_solvers(options.model, options.benchmark)
    cross_validate(options.model, options.benchmark)


if __name__ == "__main__":
    main()
