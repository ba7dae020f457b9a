"""The small table of word vectors that `fast` embeds."""

from collections import Counter
from pathlib import Path

import numpy as np

from project import WEIGHTS

WORDS, DIMENSIONS = 18_000, 96


def write_vectors(pretrained: Path, wordnet: Path, triples: str) -> None:
    """Keeps WordNet's verbs and the commonest lemmas in predicates, on their first components."""
    predicates = Counter(line.split("\t")[1] for line in triples.split("\n")[:-1])
    counts = Counter(word for predicate in predicates for word in predicate.split())
    lemmas = {
        kind: {line.split(" ", 1)[0] for line in (wordnet / f"index.{kind}").open()}
        for kind in ["noun", "verb", "adj", "adv"]
    }
    known = set().union(*lemmas.values())
    ranked = []
    with pretrained.open() as lines:
        for line in lines:
            word, values = line.split(" ", 1)
            if word in known and word.isalpha():
                ranked.append((-counts[word] - 50 * (word in lemmas["verb"]), word, values))
    kept = sorted(sorted(ranked)[:WORDS], key=lambda entry: entry[1])

    vectors = np.array([values.split() for _, _, values in kept], dtype=np.float64)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0)
    _, axes = np.linalg.eigh(vectors.T @ vectors)
    vectors = vectors @ axes[:, ::-1][:, :DIMENSIONS]
    vectors *= 127 / np.linalg.norm(vectors, axis=1, keepdims=True)
    (WEIGHTS / "words.txt").write_text("".join(f"{word}\n" for _, word, _ in kept))
    (WEIGHTS / "vectors.bin").write_bytes(vectors.round().astype(np.int8).tobytes())
