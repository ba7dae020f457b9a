"""Boosted trees, and the layout that `judges/fast/trees.rs` reads."""

from typing import Any

import lightgbm
import numpy as np

from project import WEIGHTS
from rows import Floats

DEPTH = 6
SPLIT = np.dtype([("threshold", "<f4"), ("feature", "<u2"), ("unknown_goes_right", "<u2")])
TREE = np.dtype([("splits", SPLIT, 1 << DEPTH), ("leaves", "<f4", 1 << DEPTH)])


def fit(
    features: Floats,
    targets: Floats,
    weights: Floats,
    start: Floats | None,
    rounds: int,
    **settings: float,
) -> lightgbm.Booster:
    """Trees whose sum, added to `start`, is the log-odds of soft targets."""
    fixed = {
        "objective": "cross_entropy",
        "max_depth": DEPTH,
        "max_bin": 63,
        "feature_fraction": 0.5,
    }
    repeatable = {"seed": 0, "deterministic": True, "force_col_wise": True, "verbose": -1}
    data = lightgbm.Dataset(features, targets, weight=weights, init_score=start)
    return lightgbm.train(fixed | repeatable | settings, data, rounds)


def predict(forest: lightgbm.Booster, features: Floats) -> Floats:
    return np.asarray(forest.predict(features, raw_score=True))


def write(name: str, forests: list[lightgbm.Booster]) -> None:
    roots = [
        tree["tree_structure"] for forest in forests for tree in forest.dump_model()["tree_info"]
    ]
    table = np.zeros(len(roots), TREE)

    def place(tree: Any, node: dict[str, Any], at: int) -> None:
        if at >= 1 << DEPTH:
            tree["leaves"][at - (1 << DEPTH)] = node["leaf_value"]
            return
        if "split_feature" in node:
            # Where fitting met no unknown value, LightGBM reads one as zero.
            goes_right = (
                not node["default_left"] if node["missing_type"] == "NaN" else node["threshold"] < 0
            )
            tree["splits"][at] = (
                np.clip(node["threshold"], -1e30, 1e30),
                node["split_feature"],
                goes_right,
            )
        # A leaf above the last level fills all that would be below it.
        place(tree, node.get("left_child", node), 2 * at)
        place(tree, node.get("right_child", node), 2 * at + 1)

    for tree, root in zip(table, roots, strict=True):
        place(tree, root, 1)
    (WEIGHTS / name).write_bytes(table.tobytes())
