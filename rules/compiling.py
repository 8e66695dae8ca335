"""Run one function both ways: as plain Python for a single answer, compiled for a million.

A *kernel* is a function written in the part of Python that Numba compiles. It works in arrays
that its caller owns, and allocates nothing. Calling it directly costs no import and no compile.
"""

import functools
import hashlib
import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

# Without the runtime there is no reference counting, which would outweigh a small kernel.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: F) -> F:
    """Return `function` as machine code, with every kernel that it calls by name."""
    return cast(F, _compile(function))


@functools.cache
def _compile(function: FunctionType) -> Any:
    import numba

    kernels = _called_by(function)
    for kernel in kernels:
        _register(kernel)

    # Numba's cache watches only the file of the outermost function. A name that changes with
    # the source of every kernel keeps an edit or an upgrade from being answered with old code.
    modules = {inspect.getmodule(each) for each in (function, *kernels)}
    sources = sorted(inspect.getsource(module) for module in modules if module)
    stamp = hashlib.sha256("".join(sources).encode()).hexdigest()[:12]
    stamped = FunctionType(function.__code__, function.__globals__)
    stamped.__qualname__ = f"{function.__name__}_{stamp}"
    try:
        return numba.njit(cache=True, **_OPTIONS)(stamped)
    except RuntimeError:  # There is no folder in which the cache may be written.
        return numba.njit(**_OPTIONS)(stamped)


@functools.cache
def _register(kernel: FunctionType) -> None:
    from numba.extending import register_jitable

    register_jitable(**_OPTIONS)(kernel)


def _called_by(function: FunctionType) -> set[FunctionType]:
    named = (function.__globals__.get(name) for name in function.__code__.co_names)
    plain = (getattr(each, "py_func", each) for each in named)  # Some are compiled already.
    direct = {each for each in plain if isinstance(each, FunctionType)}
    return direct.union(*map(_called_by, direct))
