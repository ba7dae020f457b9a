"""Times inferule beside its peers on the Wikipedia triples, and prints the ratios.

DATA is a folder with corpus/wikipedia-triples-*.tsv.zst and benchmarks/zeichner-dev.tsv.
inferule's times are whole commands. The peers' leave out loading their graph.
"""

import argparse
import random
import sys
import tempfile
from pathlib import Path

import numpy as np

import peers
from cli import inferule, median_run, report, run, timed
from nli import PAIR_COLUMNS

SCIPY_PAIRS = 16
OUR_PAIRS = 128


def time_learning(corpus: list[Path], model: Path, repeats: int) -> None:
    learn = [
        "learn",
        *corpus,
        "--lemmatised",
        "--min-predicate",
        10,
        "--min-argument",
        10,
        "-o",
        model,
    ]
    rounds = [
        (
            run(sys.executable, peers.__file__, *corpus),
            inferule(*learn, "--threads", 1),
            inferule(*learn, "--threads", 2),
        )
        for _ in range(repeats)
    ]
    peer, ours = (float(np.median([done[at].cpu_seconds for done in rounds])) for at in (0, 2))
    speed_up = np.median([one.wall_seconds / two.wall_seconds for _, one, two in rounds])
    peak = max(two.peak_bytes for _, _, two in rounds)
    remark = f"{peak / 1e9:.2f} GB; {speed_up:.2f}x faster on two threads than on one"
    report("learn", "DuckDB, counting only", peer, ours, remark)


def time_exact_walks(graph: peers.Graph, model: Path, folder: Path, repeats: int) -> float:
    """Reports both walks, and returns SciPy's seconds for one walk in a context."""
    draw = random.Random(0)
    nodes = [2 * predicate for predicate in draw.sample(range(5000), 2 * OUR_PAIRS)]
    # A query is normalised, so only a plain singular is sure to mean the same word to both sides.
    words = [graph.names[graph.first_feature + 2 * word][2:] for word in range(3000)]
    nouns = [at for at, word in enumerate(words) if word.endswith(("tion", "ment", "ship"))]
    contexts = [(x, y) for x, y in (draw.sample(nouns, 2) for _ in range(OUR_PAIRS))]
    lines = [
        "\t".join(
            f"{words[x]}\t{graph.names[node][2:-2]}\t{words[y]}"
            for node in nodes[2 * at : 2 * at + 2]
        )
        for at, (x, y) in enumerate(contexts)
    ]
    pairs = folder / "pairs.tsv"
    pairs.write_text("\n".join([PAIR_COLUMNS, *lines]))
    sources = nodes[: 2 * SCIPY_PAIRS]

    def compare(method: str, context: list[tuple[int, int]] | None) -> tuple[float, float]:
        check = [
            "check",
            model,
            "--pairs",
            pairs,
            "--method",
            method,
            "--exact",
            *peers.WALK_OPTIONS,
        ]
        done = median_run(repeats, lambda: inferule(*check))
        states, seconds = timed(lambda: graph.walk_with_scipy(sources, context))
        ours = np.array([float(row["score"]) for row in done.rows])
        gap = np.abs(peers.scores(states) - ours[:SCIPY_PAIRS]).max()
        if gap > 1e-3:
            raise SystemExit(f"{method}: SciPy's scores differ from ours by {gap}")
        each = seconds / len(sources), done.cpu_seconds / len(nodes)
        report(
            f"one exact {method} walk", "SciPy, 32 at once", *each, f"scores agree within {gap:.0e}"
        )
        return each

    _, ours = compare("rwr-ci", None)
    other = graph.for_igraph()
    _, seconds = timed(lambda: [peers.walk_with_igraph(other, source) for source in sources[:2]])
    report("one exact rwr-ci walk", "igraph", seconds / 2, ours)
    return compare("rwr-cs", [context for context in contexts[:SCIPY_PAIRS] for _ in range(2)])[0]


def time_queries(model: Path, benchmark: Path, scipy_walk: float, repeats: int) -> None:
    done = median_run(
        repeats, lambda: inferule("check", model, "--pairs", benchmark, "--method", "rwr-cs")
    )
    scored = sum(row["score"] != "" for row in done.rows)
    report("one quick rwr-cs check", "two SciPy walks", 2 * scipy_walk, done.cpu_seconds / scored)

    query = [
        "X acquire Y",
        "--x",
        "Google",
        "--y",
        "YouTube",
        "--method",
        "rwr-cs",
        "--candidates",
        200,
    ]
    done = median_run(repeats, lambda: inferule("rules", model, *query))
    report("rules in a context, 200 candidates", "one SciPy walk", scipy_walk, done.cpu_seconds)

    done = median_run(repeats, lambda: inferule("info", model))
    print(f"\nStarting, opening the model and printing `info`: {1000 * done.wall_seconds:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()

    print("| Work | Peer | Peer's CPU time | Ours | Ratio | |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model, matrix, vectors = folder / "wiki.model", folder / "graph.mtx", folder / "vectors.txt"
        time_learning(
            sorted(options.data.glob("corpus/wikipedia-triples-*")), model, options.repeats
        )
        inferule("export", model, "--graph", matrix, "--word-vectors", vectors)
        scipy_walk = time_exact_walks(
            peers.Graph.load(matrix, vectors), model, folder, options.repeats
        )
        time_queries(
            model, options.data / "benchmarks/zeichner-dev.tsv", scipy_walk, options.repeats
        )


if __name__ == "__main__":
    main()
