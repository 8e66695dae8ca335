"""A small neural network that guesses whether a stack stands. It needs only NumPy."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import resources
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rules.stack.block import Solid
from rules.stack.contacts.boxes import upright
from rules.stack.learned.features import FEATURES, features

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Guess:
    stands: bool
    probability: float  # That it stands.


@dataclass(frozen=True, eq=False)
class Network:
    """Dense layers as (weights, biases), with ReLU between them and one logistic output."""

    layers: tuple[tuple[Array, Array], ...]

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> "Network":
        """Read `weights_0`, `biases_0`, `weights_1` and so on. Raise ValueError if they misfit."""
        layers: list[tuple[Array, Array]] = []
        inputs = FEATURES
        while f"weights_{len(layers)}" in arrays and f"biases_{len(layers)}" in arrays:
            weights, biases = (
                np.asarray(arrays[f"{name}_{len(layers)}"], np.float64)
                for name in ("weights", "biases")
            )
            if biases.ndim != 1 or weights.shape != (inputs, len(biases)):
                raise ValueError(f"layer {len(layers)} does not take {inputs} inputs")
            if not (np.isfinite(weights).all() and np.isfinite(biases).all()):
                raise ValueError(f"layer {len(layers)} has numbers that are not finite")
            layers.append((weights, biases))
            inputs = len(biases)
        if inputs != 1:
            raise ValueError("there are no layers that end in one output")
        return cls(tuple(layers))

    def to_arrays(self) -> dict[str, NDArray[np.float32]]:
        return {
            f"{name}_{n}": array.astype(np.float32)
            for n, layer in enumerate(self.layers)
            for name, array in zip(("weights", "biases"), layer, strict=True)
        }

    def probabilities(self, rows: ArrayLike) -> Array:
        """Return, for each row of features, the probability that its stack stands."""
        values = np.asarray(rows, np.float64)
        for weights, biases in self.layers[:-1]:
            values = np.maximum(values @ weights + biases, 0)
        weights, biases = self.layers[-1]
        return np.asarray(0.5 + 0.5 * np.tanh((values @ weights + biases)[:, 0] / 2))


@functools.cache
def shipped_network() -> Network:
    with resources.files("rules.stack.learned").joinpath("learned.npz").open("rb") as file:
        return Network.from_arrays(np.load(file, allow_pickle=False))


def learned(
    blocks: Sequence[Solid], tolerance: float | None = None, network: Network | None = None
) -> Guess:
    """Guess whether a stack stands on level ground. Unlike `equilibrium`, this proves nothing."""
    row = features(upright(blocks, "learned"), tolerance)
    (probability,) = (network or shipped_network()).probabilities([row])
    return Guess(bool(probability >= 0.5), float(probability))
