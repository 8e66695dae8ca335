"""Run one function both ways: as plain Python for a single answer, compiled for a million.

A *kernel* is a function written in the part of Python that Numba compiles. It works in arrays
that its caller owns, and allocates nothing. Calling it directly costs no import and no compile.
"""

import functools
import hashlib
import inspect
import os
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

# Without the runtime there is no reference counting, which would outweigh a small kernel. Numba
# does not promise to keep `_nrt`, so pyproject.toml has an upper bound on its version.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: F) -> F:
    """Return `function` as machine code, with every kernel that it calls by name."""
    return cast(F, _compile(function))


@functools.cache
def _compile(function: FunctionType) -> Any:
    import numba

    if vars(numba.config)["DISABLE_JIT"]:  # As a program that measures its coverage may ask.
        return function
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
    return _cached(numba.njit(**_OPTIONS)(stamped))


def _cached(dispatcher: Any) -> Any:
    """Keep its code where Numba would or, in a read-only container, in a temporary folder."""
    from numba import config

    settings: Any = config
    chosen = settings.CACHE_DIR
    try:
        dispatcher.enable_caching()
    except RuntimeError:  # None of Numba's own places can be written.
        try:
            settings.CACHE_DIR = _private_folder()
            dispatcher.enable_caching()
        except (OSError, RuntimeError):
            _warn_of_no_cache()
        finally:
            settings.CACHE_DIR = chosen
    return dispatcher


def _private_folder() -> str:
    """Make a folder that no other user can write to, since loading a cache runs what is in it."""
    user = os.getuid() if os.name == "posix" else 0  # Windows gives each user their own.
    folder = Path(tempfile.gettempdir(), f"physics-lab-kernels-{user}")
    folder.mkdir(0o700, exist_ok=True)
    found = folder.lstat()
    if os.name == "posix" and (found.st_uid != user or found.st_mode & 0o022):
        raise PermissionError(f"{folder} is not private.")
    return str(folder)


@functools.cache
def _warn_of_no_cache() -> None:
    warnings.warn(
        "No folder can hold the compiled kernels, so every run compiles them again. "
        "Set NUMBA_CACHE_DIR to a folder that can be written.",
        RuntimeWarning,
        stacklevel=1,
    )


@functools.cache
def _register(kernel: FunctionType) -> None:
    from numba.extending import register_jitable

    register_jitable(**_OPTIONS)(kernel)


def _called_by(function: FunctionType) -> set[FunctionType]:
    named = (function.__globals__.get(name) for name in function.__code__.co_names)
    direct = {each for each in named if isinstance(each, FunctionType)}
    return direct.union(*map(_called_by, direct))
