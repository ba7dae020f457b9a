"""Times the verifier, `fast` and `mine` beside their peers, and prints the ratios.

MODEL is learned from DATA's Wikipedia triples. inferule's times are whole commands, loading
included; the peers' leave it out.
"""

import argparse
import functools
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import scipy.io
import scipy.sparse
import similaripy
from sklearn.metrics import average_precision_score

import nli
from cli import EXAMPLES, inferule, median_run, report, run, timed

VERIFIERS = ["MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "cross-encoder/nli-deberta-v3-xsmall"]
NLI_PAIRS, TOP, SMALL_ROWS = 640, 50, 1_000_000


def time_checks(model: Path, benchmark: Path, python: Path, folder: Path) -> None:
    rows = inferule("check", model, "--pairs", benchmark, "--method", "fast").rows
    fast = median_run(5, lambda: inferule("check", model, "--pairs", benchmark, "--method", "fast"))
    lines, labels = zip(
        *random.Random(0).sample(
            list(zip(nli.sentences(model, benchmark), rows, strict=True)), NLI_PAIRS
        ),
        strict=True,
    )
    truth = [row["label"] == "1" for row in labels]
    (folder / "sentences").write_text("\n".join(lines))
    for name in VERIFIERS:
        theirs, seconds = nli.with_pytorch(python, name, list(lines))
        done = run(
            "sh", "-c", 'exec "$0" "$1" < "$2"', EXAMPLES / "judge", name, folder / "sentences"
        )
        ours = np.loadtxt(done.output.splitlines())
        precisions = [
            average_precision_score(truth, found[:, 0] - np.logaddexp(found[:, 1], found[:, 2]))
            for found in (ours, theirs)
        ]
        remark = (
            f"logits within {np.abs(ours - theirs).max():.0e}, AP within {np.ptp(precisions):.4f}"
        )
        short = name.split("/")[1]
        report(
            f"one pair through {short}",
            "PyTorch",
            seconds / NLI_PAIRS,
            done.cpu_seconds / NLI_PAIRS,
            remark,
        )
        report(
            "one fast check", f"PyTorch, {short}", seconds / NLI_PAIRS, fast.cpu_seconds / len(rows)
        )


def time_mining(model: Path, folder: Path) -> None:
    # First, since a child process inherits the peak memory of this one.
    done = inferule("mine", model, "--method", "dirt", "--top", TOP, "-o", folder / "rules.tsv")
    inferule("export", model, "--graph", folder / "graph.mtx")
    names = (folder / "graph.nodes.txt").read_text().split("\n")
    nodes = next(at for at, name in enumerate(names) if name.startswith("X="))
    weights = scipy.sparse.csr_array(scipy.io.mmread(folder / "graph.mtx"), dtype=np.float32)[
        :nodes, nodes:
    ]
    _, seconds = timed(
        lambda: similaripy.dot_product(scipy.sparse.csr_matrix(weights[::2]), k=TOP, verbose=False)
    )

    scores: dict[str, list[float]] = {}
    for line in (folder / "rules.tsv").read_text().split("\n")[1:-1]:
        scores.setdefault(line.split("\t")[0], []).append(float(line.split("\t")[2]))
    slots, gap = [weights[:, slot::2] for slot in range(2)], 0.0
    for node in random.Random(0).sample(range(0, nodes, 2), 20):
        exact = np.sqrt(lin(slots[0], node) * lin(slots[1], node))
        exact[node] = 0
        found = scores.get(names[node], [])
        gap = max(
            gap, np.abs(np.sort(exact)[::-1][:TOP] - np.pad(found, (0, TOP - len(found)))).max()
        )
    remark = f"{done.peak_bytes / 1e9:.2f} GB; within {gap:.0e} of brute force"
    report(f"mine --method dirt --top {TOP}", "similaripy", seconds, done.cpu_seconds, remark)


def lin(slot: scipy.sparse.csr_array, node: int) -> np.ndarray:
    own, totals = slot[[node]].toarray()[0], slot.sum(axis=1)
    return np.asarray(
        (slot @ (own > 0) + (slot > 0) @ own) / np.maximum(totals + totals[node], 1e-30)
    )


def time_commands(model: Path, corpus: Path, folder: Path) -> None:
    text = subprocess.run(["zstd", "-dc", corpus], capture_output=True, check=True).stdout
    (folder / "small.tsv").write_bytes(b"\n".join(text.split(b"\n", SMALL_ROWS)[:SMALL_ROWS]))
    commands: dict[str, list[object]] = {
        "learning and mining BInc from a million rows": [
            "mine",
            folder / "small.tsv",
            "--lemmatised",
            "--method",
            "binc",
            "-o",
            folder / "rules.tsv",
        ],
        "verified rules": ["rules", model, "X acquire Y"],
        "verified rules in a context": [
            "rules",
            model,
            "X acquire Y",
            "--x",
            "Google",
            "--y",
            "YouTube",
        ],
        "one verified check": [
            "check",
            model,
            "Google | acquired | YouTube",
            "Google | owns | YouTube",
        ],
        "fast rules": ["rules", model, "X acquire Y", "--method", "fast"],
        "mine --method fast": ["mine", model, "-o", folder / "rules.tsv"],
    }
    print("\n| Command | CPU time | Wall time |\n|---|---|---|")
    for name, command in commands.items():
        done = inferule(*command)
        if done.wall_seconds < 10:
            done = median_run(5, functools.partial(inferule, *command))
        print(f"| {name} | {done.cpu_seconds:.2f} s | {done.wall_seconds:.2f} s |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, metavar="MODEL")
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument(
        "--torch-python", type=Path, default=sys.executable, help="a Python that has PyTorch"
    )
    options = parser.parse_args()

    print("| Work | Peer | Peer's CPU time | Ours | Ratio | |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        time_checks(
            options.model,
            options.data / "benchmarks/levyholt-dev.tsv",
            options.torch_python,
            Path(name),
        )
        time_mining(options.model, Path(name))
        time_commands(
            options.model, min(options.data.glob("corpus/wikipedia-triples-*")), Path(name)
        )


if __name__ == "__main__":
    main()
