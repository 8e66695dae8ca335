"""Random numbers for kernels: the generator of `java.util.Random`, which the original uses."""

import random

import numpy as np
from numpy.typing import NDArray

# An array whose first number is the generator's state.
Chance = NDArray[np.int64]

_MULTIPLIER = 0x5DEECE66D
_MASK = (1 << 48) - 1


def first_state(seed: int) -> int:
    return (seed ^ _MULTIPLIER) & _MASK


def scrambled(seed: int) -> int:
    """Spread seeds out. From neighbouring ones, Java's first numbers are much alike."""
    return random.Random(f"chance {seed}").getrandbits(48)


def next_int(chance: Chance, bound: int) -> int:
    """Kernel: Java's `nextInt(bound)`."""
    while True:
        state = (int(chance[0]) * _MULTIPLIER + 11) & _MASK
        chance[0] = state
        bits = state >> 17
        if bound & (bound - 1) == 0:
            return (bound * bits) >> 31
        value = bits % bound
        if bits - value + bound - 1 < 1 << 31:
            return value
