"""The linear model over a pair's own words."""

import numpy as np
import scipy.optimize
from scipy.special import expit

from project import WEIGHTS
from rows import BUCKETS, Flags, Floats, Rows

SCALE = 32


def predict(rows: Rows, weights: Floats) -> Floats:
    return np.asarray(rows.sparse @ weights[:BUCKETS] + rows.dense @ weights[BUCKETS:])


def fit(
    rows: Rows, targets: Floats, among: Flags, penalty: float, start: Floats | None = None
) -> Floats:
    """Logistic regression on soft targets, a column for each, held near `start` by `penalty`."""
    sparse, dense, targets = rows.sparse[among], rows.dense[among], targets[among]
    if start is None:
        start = np.zeros((BUCKETS + dense.shape[1], targets.shape[1]), dtype=np.float32)
    offset = sparse @ start[:BUCKETS] + dense @ start[BUCKETS:]
    used = np.unique(sparse.indices)
    sparse = sparse[:, used]
    # Terms differ in frequency by five orders; scaling each by its curvature evens the steps.
    curvature = np.concatenate([sparse.sum(axis=0), (dense**2).sum(axis=0)]) * 0.15 + penalty
    scale = (curvature**-0.5)[:, None].astype(np.float32)

    def loss(flat: Floats) -> tuple[float, Floats]:
        change = flat.reshape(len(scale), -1).astype(np.float32) * scale
        odds = offset + sparse @ change[: len(used)] + dense @ change[len(used) :]
        value = (np.logaddexp(0, odds) - targets * odds).sum(dtype=np.float64)
        errors = (expit(odds) - targets).astype(np.float32)
        gradient = np.concatenate([sparse.T @ errors, (errors.T @ dense).T]) + penalty * change
        return value + penalty / 2 * (change**2).sum(dtype=np.float64), (
            gradient * scale
        ).ravel().astype(float)

    first = np.zeros(len(scale) * targets.shape[1])
    best = scipy.optimize.minimize(
        loss, first, jac=True, method="L-BFGS-B", options={"maxiter": 50, "maxcor": 6}
    )
    weights = start.copy()
    weights[np.concatenate([used, np.arange(BUCKETS, len(weights))])] += (
        best.x.reshape(len(scale), -1) * scale
    )
    return weights


def quantised(weights: Floats) -> Floats:
    """The weights as the library will read them."""
    return (np.clip((weights * SCALE).round(), -127, 127) / SCALE).astype(np.float32)


def write(weights: Floats) -> None:
    (WEIGHTS / "lexical.bin").write_bytes((weights * SCALE).round().astype(np.int8).tobytes())
