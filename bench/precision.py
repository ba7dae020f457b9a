"""Measures how many of the first ten rules are right, for random frequent predicates.

The judge took no part in any score. It reads each rule with up to three facts of its premise, drawn
at random from the corpus, and the rule is right if it finds entailment in most of them.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import nli
from cli import inferule

JUDGE = "facebook/bart-large-mnli"
PREDICATES, AMONG, FACTS = 50, 5000, 3
PRONOUNS = {"i", "me", "you", "he", "him", "she", "her", "it", "we", "us", "they", "them"}


def draw_facts(
    corpus: list[Path], predicates: list[str], draw: random.Random
) -> dict[str, list[list[str]]]:
    facts = defaultdict(list)
    wanted = {predicate[2:-2] for predicate in predicates}
    for line in subprocess.run(
        ["zstd", "-dc", *corpus], capture_output=True, text=True, check=True
    ).stdout.split("\n")[:-1]:
        x, predicate, y = line.split("\t")
        if predicate in wanted and x != y and not PRONOUNS & {x, y}:
            facts[f"X {predicate} Y"].append([x, y])
    return {
        predicate: draw.sample(found, min(FACTS, len(found))) for predicate, found in facts.items()
    }


def about(pattern: str, fact: list[str]) -> str:
    x, y = fact if pattern.startswith("X") else fact[::-1]
    return f"{x}\t{pattern[2:-2]}\t{y}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, metavar="MODEL")
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--torch-python", type=Path, default=sys.executable, help="a Python that has PyTorch"
    )
    parser.add_argument("--listing", type=Path, help="write every rule and its judgement here")
    options = parser.parse_args()

    draw = random.Random(options.seed)
    frequent = inferule(
        "mine", options.model, "--method", "dirt", "--top", 1, "--predicates", AMONG
    ).rows
    predicates = draw.sample([row["premise"] for row in frequent], PREDICATES)
    facts = draw_facts(sorted(options.data.glob("corpus/wikipedia-triples-*")), predicates, draw)
    methods = {
        method: [
            row
            for premise in facts
            for row in inferule(
                "rules", options.model, premise, "--method", method, "--min-score", 0
            ).rows
        ]
        for method in ["fast", "verified"]
    }

    rules = sorted(
        {(row["premise"], row["hypothesis"]) for rows in methods.values() for row in rows}
    )
    trials = [(rule, fact) for rule in rules for fact in facts[rule[0]]]
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(
            "\n".join(
                [
                    nli.PAIR_COLUMNS,
                    *("\t".join(about(side, fact) for side in rule) for rule, fact in trials),
                ]
            )
        )
        file.flush()
        logits, _ = nli.with_pytorch(
            options.torch_python,
            JUDGE,
            nli.sentences(options.model, Path(file.name), as_lemmas=True),
        )
    votes = defaultdict(list)
    for (rule, _), label in zip(trials, logits.argmax(axis=1), strict=True):
        votes[rule].append(label == 0)
    is_right = {rule: 2 * sum(found) > len(found) for rule, found in votes.items()}

    print("method\tleast score\trules\tright")
    for method, rows in methods.items():
        for least in [0.5, 0]:
            shown = [
                is_right[row["premise"], row["hypothesis"]]
                for row in rows
                if float(row["score"]) >= least
            ]
            print(method, least, len(shown), f"{sum(shown) / len(shown):.3f}", sep="\t")
    if options.listing:
        cells = (
            [
                method,
                row["premise"],
                row["hypothesis"],
                row["score"],
                str(is_right[row["premise"], row["hypothesis"]]),
            ]
            for method, rows in methods.items()
            for row in rows
        )
        options.listing.write_text("".join("\t".join(line) + "\n" for line in cells))


if __name__ == "__main__":
    main()
