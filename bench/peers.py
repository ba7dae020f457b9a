"""The other tools' way to do each job, written to be as quick as they allow."""

import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb
import igraph
import numpy as np
import scipy.io
import scipy.sparse
from numpy.typing import NDArray

Floats = NDArray[np.float32]

LAMBDA, BETA, FLOOR = 0.1, 0.7, 1e-12
WALK_OPTIONS = ["--lambda", LAMBDA, "--beta", BETA]
"""The same constants, for inferule."""

TOLERANCE = 1e-5
"""Iteration stops when a step adds less than this share. That settles a score to about 1e-4."""


def count_with_duckdb(files: list[str]) -> None:
    """Counts rows into distinct facts, and facts into each predicate's slot fillers."""
    database = duckdb.connect()
    database.execute(
        """create table facts as select s, p, o, count(*) as n
        from read_csv(?, delim = '\t', quote = '', escape = '', header = false,
                      columns = {'s': 'varchar', 'p': 'varchar', 'o': 'varchar'})
        group by all""",
        [files],
    )
    database.execute("create table x as select p, s, count(*) as n from facts group by all")
    database.execute("create table y as select p, o, count(*) as n from facts group by all")


@dataclass(frozen=True)
class Graph:
    """A model's exported graph and vectors. Features follow predicates, slot X before slot Y."""

    names: list[str]
    weights: scipy.sparse.csr_array
    transition: scipy.sparse.csr_array
    first_feature: int
    vectors: Floats

    @staticmethod
    def load(matrix: Path, vector_file: Path) -> "Graph":
        names = matrix.with_suffix(".nodes.txt").read_text().split("\n")[:-1]
        first_feature = next(at for at, name in enumerate(names) if name.startswith("X="))
        weights = scipy.sparse.csr_array(scipy.io.mmread(matrix), dtype=np.float32)
        degrees = np.maximum(weights.sum(axis=0), FLOOR)
        transition = scipy.sparse.csr_array(weights / degrees, dtype=np.float32)

        lines = (line.split(" ", 1) for line in vector_file.read_text().split("\n")[:-1])
        by_word = {word: np.array(values.split(), dtype=np.float32) for word, values in lines}
        zeros = np.zeros_like(next(iter(by_word.values())))
        words = (name[2:].replace(" ", "_") for name in names[first_feature::2])
        vectors = np.stack([by_word.get(word, zeros) for word in words])
        return Graph(names, weights, transition, first_feature, vectors)

    def walk_with_scipy(self, sources: list[int], contexts: list[tuple[int, int]] | None) -> Floats:
        """Steady states by power iteration, a column for each source. A context is two words."""
        columns = np.arange(len(sources))
        onward = np.full((len(self.names), len(sources)), 1 - LAMBDA, dtype=np.float32)
        for slot, words in enumerate(zip(*contexts or [], strict=True)):
            relevance = np.clip(self.vectors @ self.vectors[list(words)].T, 0, 1)
            onward[self.first_feature + slot :: 2] *= 1 - BETA * (1 - relevance)

        # Summing the steps between two restarts settles much sooner than iterating with them.
        step = np.zeros_like(onward)
        step[sources, columns] = 1
        visits, total = step.copy(), np.ones(len(sources))
        while True:
            step *= onward
            step = self.transition @ step
            visits += step
            mass = step.sum(axis=0, dtype=np.float64)
            total += mass
            if (mass / total).max() < TOLERANCE:
                return (visits / total).astype(np.float32)

    def for_igraph(self) -> igraph.Graph:
        edges = scipy.sparse.triu(self.weights, format="coo")
        graph = igraph.Graph(len(self.names), np.column_stack([edges.row, edges.col]))
        graph.es["weight"] = edges.data.tolist()
        return graph


def walk_with_igraph(graph: igraph.Graph, source: int) -> Floats:
    """One steady state. igraph has one restart probability for all nodes, and so no context."""
    state = graph.personalized_pagerank(damping=1 - LAMBDA, reset_vertices=source, weights="weight")
    return np.array(state, dtype=np.float32)


def scores(states: Floats) -> NDArray[np.float64]:
    """The score of each pair of adjacent columns."""
    floored = np.maximum(states.astype(np.float64), FLOOR)
    premises, hypotheses = floored[:, 0::2], floored[:, 1::2]
    return np.asarray(-(premises * np.log(premises / hypotheses)).sum(axis=0))


if __name__ == "__main__":
    count_with_duckdb(sys.argv[1:])
