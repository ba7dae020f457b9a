"""Runs an NLI model in PyTorch, and writes pairs as the verifier reads them."""

import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cli import EXAMPLES, run

PAIR_COLUMNS = "premise_x\tpremise\tpremise_y\thypothesis_x\thypothesis\thypothesis_y"


def sentences(model: Path, pairs: Path, as_lemmas: bool = False) -> list[str]:
    """Each pair's two sentences, with a tab between. Lemmas get their articles and capitals."""
    return run(
        EXAMPLES / "training", "sentences", model, pairs, *["lemmas"][:as_lemmas]
    ).output.splitlines()


def with_pytorch(python: Path, name: str, lines: list[str]) -> tuple[NDArray[np.float64], float]:
    """The logits, and the CPU seconds that they took once the model was loaded."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.write("\n".join(lines))
        file.flush()
        seconds, *logits = run(
            python, Path(__file__).with_name("torch_nli.py"), name, file.name
        ).output.splitlines()
    return np.loadtxt(logits), float(seconds)
