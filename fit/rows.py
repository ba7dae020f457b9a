"""Pairs as the weights see them, and the verifier's labels for them."""

import json
import zlib
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from project import VERIFIER, run

Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]

BUCKETS = 1 << 18
FOLDS = 5


@dataclass(frozen=True)
class Rows:
    """Two rows for each pair: forwards at an even index, then backwards."""

    features: Floats
    sparse: scipy.sparse.csr_array
    dense: Floats
    logits: Floats
    """The verifier's, for entailment, neutral and contradiction."""
    fold: NDArray[np.integer]
    """The same for all rows of the same two predicates."""
    is_open: Flags
    """Whether the weights decide the score at all."""
    factor: Floats
    """What logic and the arguments leave of the probability."""

    @staticmethod
    def join(parts: list["Rows"]) -> "Rows":
        columns = {
            field.name: [getattr(part, field.name) for part in parts] for field in fields(Rows)
        }
        sparse = scipy.sparse.vstack(columns.pop("sparse"), format="csr")
        return Rows(
            sparse=sparse, **{name: np.concatenate(found) for name, found in columns.items()}
        )


def backwards(values: Floats) -> Floats:
    """Each row's value for the other direction of its pair."""
    return np.asarray(values[np.arange(len(values)) ^ 1])


def log_odds(logits: Floats, label: int) -> Floats:
    others = np.delete(logits, label, axis=1)
    return np.asarray(logits[:, label] - np.logaddexp(others[:, 0], others[:, 1]))


class Labels:
    """The verifier's logits, kept in a file so that no two sentences are judged twice."""

    BATCH = 8000

    def __init__(self, path: Path) -> None:
        self.path = path
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        self.known = {cells[0]: cells[1:] for cells in (line.rsplit("\t", 3) for line in lines)}

    def of(self, model: Path, pairs: Path) -> Floats:
        both_ways = []
        for line in run("examples/training", "sentences", model, pairs):
            both_ways += [line, "\t".join(reversed(line.split("\t")))]
        missing = sorted(set(both_ways) - self.known.keys())
        for start in range(0, len(missing), self.BATCH):
            print(f"labelling {pairs.name}: {start} of {len(missing)}", flush=True)
            batch = missing[start : start + self.BATCH]
            logits = run("examples/judge", VERIFIER, text="\n".join(batch))
            with self.path.open("a") as file:
                for sentences, line in zip(batch, logits, strict=True):
                    self.known[sentences] = line.split("\t")
                    file.write(f"{sentences}\t{line}\n")
        return np.array([self.known[sentences] for sentences in both_ways], dtype=np.float32)


def describe(model: Path, pairs: Path, mode: str, labels: Labels) -> Rows:
    stem = model.with_name("described")
    run("examples/training", "describe", model, pairs, mode, stem)
    lines = [json.loads(line) for line in stem.with_suffix(".jsonl").open()]
    terms = [indexes for line in lines for indexes in line["sparse"]]
    offsets = np.cumsum([0, *map(len, terms)])
    ones = np.ones(offsets[-1], dtype=np.float32)
    folds = [zlib.crc32("\t".join(line["group"]).encode()) % FOLDS for line in lines]
    return Rows(
        features=np.fromfile(stem.with_suffix(".rows"), np.float32).reshape(len(terms), -1),
        sparse=scipy.sparse.csr_array(
            (ones, np.concatenate(terms), offsets), (len(terms), BUCKETS)
        ),
        dense=np.fromfile(stem.with_suffix(".dense"), np.float32).reshape(len(terms), -1),
        logits=labels.of(model, pairs),
        fold=np.repeat(folds, 2),
        is_open=np.repeat([line["is_open"] for line in lines], 2),
        factor=np.ravel([line["factors"] for line in lines]),
    )
