"""Run a kernel as Python while the work is little, and as machine code once that is quicker.

Both ways give the same bits, so a result does not depend on what a process did before. For that a
kernel uses only +, −, ×, ÷ and square roots, and indexes its tables as `table[row][column]`.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from rules.compiling import NotCompiled, compiled, from_cache_only

T = TypeVar("T")

# About how many seconds it takes to load machine code, and to make it.
_LOADING, _COMPILING = 0.3, 6.0

_spent = 0.0  # Seconds, by the callers' estimates, that kernels have run as Python.
_loaded: set[object] = set()
_missing: set[object] = set()


def run(
    kernel: Callable[..., T], arguments: Sequence[Any], seconds: float, compile: bool, writes: int
) -> T:
    """Call a kernel that takes so many seconds as Python, and that `writes` its last arguments.

    Without `compile`, it waits for the compiler only once Python has taken as long.
    """
    global _spent
    if kernel in _loaded:
        return compiled(kernel)(*arguments)
    _spent += seconds
    wait = _spent > (_LOADING if compile else _COMPILING)
    if wait or (_spent > _LOADING and kernel not in _missing):
        try:
            with from_cache_only(not wait):
                result = compiled(kernel)(*arguments)
            _loaded.add(kernel)
            return result
        except NotCompiled:
            _missing.add(kernel)
    lists = [_as_lists(argument) for argument in arguments]  # Python reads those much faster.
    with np.errstate(all="ignore"):
        result = kernel(*lists)
    for array, written in zip(arguments[-writes:], lists[-writes:], strict=True):
        array[...] = np.reshape(written, array.shape)
    return result


def _as_lists(value: Any) -> Any:
    if isinstance(value, tuple):
        return type(value)._make(map(_as_lists, value))  # type: ignore[attr-defined]
    return value.tolist() if isinstance(value, np.ndarray) else value
