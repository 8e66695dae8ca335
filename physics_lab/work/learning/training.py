"""Train the learned rule's network, with scikit-learn."""

import warnings
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from physics_lab.core import extras
from physics_lab.core.errors import InputError
from physics_lab.core.progress import Progress, unwatched
from physics_lab.work.learning import dataset
from rules.stack.learned import Array, Network
from rules.stack.learned.features import FEATURES, features

FEWEST = 20  # Examples of each verdict.

_HIDDEN = (48, 24)
_HELD_OUT = 10  # One example in so many is kept from the network, to score it.
# The network sees none of these.
_CONDITIONS = ("tilt", "acceleration", "build", "pull", "deck", "container", "forces")


@dataclass(frozen=True)
class Trained:
    network: Network
    examples: int  # Trained on.
    held_out: int
    right: int  # Of those held out.


def train(
    paths: Sequence[Path],
    seed: int = 0,
    epochs: int = 100,
    progress: Progress = unwatched,
) -> Trained:
    """Fit a network to data sets, without their marginal examples."""
    with extras.importing("learn", "training"):
        from sklearn.neural_network import MLPClassifier
        from threadpoolctl import threadpool_limits

    rows, labels = _table(paths, progress)
    rng = np.random.default_rng(seed % 2**32)
    order = rng.permutation(len(labels))
    unseen, seen = np.split(order, [len(order) // _HELD_OUT])
    model = MLPClassifier(
        _HIDDEN,
        alpha=1e-3,
        batch_size=min(128, max(len(seen) // 20, 1)),
        random_state=np.random.RandomState(seed % 2**32),
    )
    # One thread is as quick at this size, and the weights do not depend on the number of cores.
    with threadpool_limits(1), warnings.catch_warnings():
        # scikit-learn turns Ctrl-C into a warning, and would carry on.
        warnings.filterwarnings("error", "Training interrupted")
        for epoch in range(epochs):
            try:
                model.partial_fit(rows[seen], labels[seen], classes=[0, 1])
            except UserWarning:
                raise KeyboardInterrupt from None
            progress("Training", epoch + 1, epochs)
    fitted = Network(tuple(zip(model.coefs_, model.intercepts_, strict=True)))
    network = Network.from_arrays(fitted.to_arrays())  # As it will be once it is saved.
    right = (network.probabilities(rows[unseen]) >= 0.5) == labels[unseen]
    return Trained(network, len(seen), len(unseen), int(right.sum()))


def _table(paths: Sequence[Path], progress: Progress) -> tuple[Array, Array]:
    rows, labels = array("d"), array("d")
    for done, path in enumerate(paths):
        progress("Reading", done, len(paths))
        for blocks, stands, keys in dataset.read(path):
            if unseen := [key for key in _CONDITIONS if keys.get(key)]:
                cause = f"its verdicts depend on '{unseen[0]}', and the network sees only blocks."
                raise InputError(f"{cause} Make the data set without that key.", path)
            if stands != "marginal":
                rows.extend(features(blocks))
                labels.append(bool(stands))
    progress("Reading", len(paths), len(paths))
    standing, falling = labels.count(1), labels.count(0)
    if min(standing, falling) < FEWEST:
        cause = f"{standing} stacks stand and {falling} fall, and training needs {FEWEST} of each."
        raise InputError(f"{cause} Use more --cases, or --balanced.", paths[0])
    return np.asarray(rows).reshape(-1, FEATURES), np.asarray(labels)
