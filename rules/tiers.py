"""Run a kernel as Python while the work is little, and as machine code once that is quicker.

Both ways give the same bits, so a result does not depend on what a process did before. For that a
kernel uses only +, −, ×, ÷ and square roots on floats.
"""

import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from rules.compiling import NotCompiled, compiled, from_cache_only

T = TypeVar("T")

# About how many seconds it takes to load machine code, and to make it.
_LOADING, _COMPILING = 0.3, 6.0

_spent = 0.0  # Seconds that kernels have run as Python.
_loaded: set[object] = set()
_missing: set[object] = set()


def run(
    kernel: Callable[..., T],
    arguments: Sequence[Any],
    seconds: float = 0.0,
    compile: bool = True,
    writes: int = 0,
) -> T:
    """Call a kernel that takes so many `seconds` as Python. By default it is timed as it runs.

    Without `compile`, it waits for the compiler only once Python has taken as long. A kernel that
    indexes its tables as `table[row][column]` can say how many of its last arguments it `writes`.
    Python is then given lists, which it reads much faster than arrays.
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
    start = time.thread_time()
    result = _on_lists(kernel, arguments, writes) if writes else kernel(*arguments)
    if not seconds:
        _spent += time.thread_time() - start
    return result


def _on_lists(kernel: Callable[..., T], arguments: Sequence[Any], writes: int) -> T:
    lists = [_as_lists(argument) for argument in arguments]
    with np.errstate(all="ignore"):
        result = kernel(*lists)
    for array, written in zip(arguments[-writes:], lists[-writes:], strict=True):
        array[...] = np.reshape(written, array.shape)
    return result


def _as_lists(value: Any) -> Any:
    if isinstance(value, tuple):
        return type(value)._make(map(_as_lists, value))  # type: ignore[attr-defined]
    return value.tolist() if isinstance(value, np.ndarray) else value
