"""Measures how well a context picks out one sense of a verb.

senses.tsv gives verbs in two or more contexts, with paraphrases for each (model-labelled).
A context is a hit if its first ten rules hold one of its own paraphrases, and a leak if they hold
one of another context's. Choices were made on the dev split; report the test split.
"""

import argparse
import csv
from pathlib import Path

from cli import inferule


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--methods", default="dirt,dirt-cs,rwr-ci,rwr-cs")
    parser.add_argument("--top", type=int, default=10, help="passed on; only ten are judged")
    options = parser.parse_args()

    with Path(__file__).with_name("senses.tsv").open() as file:
        rows = [
            row for row in csv.DictReader(file, delimiter="\t") if row["split"] == options.split
        ]

    print("method\tcontexts\thits\tleaks")
    for method in options.methods.split(","):
        hits = leaks = 0
        for row in rows:
            query = [row["verb"], "--x", row["x"], "--y", row["y"], "--top", options.top]
            rules = inferule("rules", options.model, *query, "--method", method).rows
            found = {rule["hypothesis"] for rule in rules[:10]}
            for sense in rows:
                if sense["verb"] == row["verb"]:
                    has_sense = any(
                        f"X {word} Y" in found for word in sense["paraphrases"].split(",")
                    )
                    hits += has_sense and sense is row
                    leaks += has_sense and sense is not row
        print(method, len(rows), hits, leaks, sep="\t")


if __name__ == "__main__":
    main()
