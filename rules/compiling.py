"""Run one function both ways: as plain Python for a single answer, compiled for a million.

A *kernel* is a function written in the part of Python that Numba compiles. It works in arrays
that its caller owns, and allocates nothing. Calling it directly costs no import and no compile.
"""

import contextlib
import functools
import hashlib
import inspect
import logging
import os
import pickle
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

# Without the runtime there is no reference counting, which would outweigh a small kernel. Numba
# does not promise to keep `_nrt`, so pyproject.toml has an upper bound on its version.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_announced = threading.Lock()  # Taken for good by the first thread that announces.
_dispatchers: list[Any] = []
_inlined: set[Callable[..., Any]] = set()
_lowerings: dict[Callable[..., Any], Callable[[], None]] = {}
_watcher: Callable[[bool], None] | None = None
_thread = threading.local()


class NotCompiled(Exception):
    """The cache has no machine code for a kernel, and the caller would rather not wait."""


@contextlib.contextmanager
def from_cache_only(wanted: bool = True) -> Iterator[None]:
    """Make a compiled function raise `NotCompiled` where it would start the compiler."""
    _thread.cache_only = wanted
    try:
        yield
    finally:
        _thread.cache_only = False


def compiled(function: F) -> F:
    """Return `function` as machine code, with every kernel that it calls.

    A kernel is called by its name, or as `module.name`.
    """
    return cast(F, _compile(function))


def inlined(kernel: F) -> F:
    """Have a kernel compiled into each caller, so that a loop round it can be vectorised."""
    _inlined.add(kernel)
    return kernel


def lowered(teach: Callable[[], None]) -> Callable[[F], F]:
    """Mark a kernel that is not to be compiled, since `teach` gives Numba its machine code."""

    def mark(kernel: F) -> F:
        _lowerings[kernel] = teach
        return kernel

    return mark


def announce() -> None:
    """Explain the wait, once. Unless the program has set up logging, it goes to standard error."""
    if _announced.acquire(blocking=False):
        logging.getLogger("physics_lab").warning(
            "Compiling kernels, which takes some seconds. Later runs load them from a cache."
        )


def watch(watcher: Callable[[bool], None]) -> None:
    """Instead of announcing, call `watcher(True)` as the compiler starts, and False as it ends."""
    global _watcher
    _watcher = watcher


@functools.cache
def _compile(function: FunctionType) -> Any:
    import numba

    if vars(numba.config)["DISABLE_JIT"]:  # As a program that measures its coverage may ask.
        return function
    kernels = _reached_from(function)
    for kernel in kernels[1:]:
        _lowerings.get(kernel, functools.partial(_register, kernel))()
    stamped = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    stamped.__qualname__ = f"{function.__name__}_{_stamp(kernels)}"
    _listen()
    _dispatchers.append(_cached(numba.njit(**_OPTIONS)(stamped)))
    return _dispatchers[-1]


def _stamp(kernels: list[FunctionType]) -> str:
    """Digest all that goes into the machine code.

    Numba's cache watches only the file of the outermost function. A name that changes with every
    kernel's source, and every constant that it reads, keeps an edit from meeting old code.
    """
    modules = dict.fromkeys(map(inspect.getmodule, kernels))
    digest = hashlib.sha256("".join(inspect.getsource(each) for each in modules if each).encode())
    for kernel in kernels:
        for value in (*_named_in(kernel), kernel.__defaults__, *kernel.__annotations__.values()):
            digest.update(_frozen(value))
    return digest.hexdigest()[:12]


def _frozen(value: Any) -> bytes:
    """Return what Numba bakes in of a value: a constant, or the layout of a named tuple."""
    import numpy as np

    if isinstance(value, type) and hasattr(value, "_fields"):
        return _frozen((value._fields, tuple(inspect.get_annotations(value).values())))
    if isinstance(value, tuple):
        return b"(%b)" % b",".join(map(_frozen, value))
    constant = isinstance(value, int | float | complex | str | bytes | np.ndarray | np.generic)
    return pickle.dumps(value) if constant else b""


@functools.cache
def _listen() -> None:
    """Numba raises this event only once its cache has missed."""
    from numba.core import event

    class Listener(event.Listener):
        def on_start(self, raised: Any) -> None:
            _tell(raised.data["dispatcher"], True)

        def on_end(self, raised: Any) -> None:
            _tell(raised.data["dispatcher"], False)

    cast(Any, event).register("numba:compile", Listener())


def _tell(dispatcher: object, starting: bool) -> None:
    if dispatcher not in _dispatchers:  # An inner kernel, or a function of the program's own.
        return
    if getattr(_thread, "cache_only", False):
        if starting:
            raise NotCompiled
    elif _watcher is not None:
        _watcher(starting)
    else:
        announce()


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

    from rules.linking import InnerCompiler

    options = {"forceinline": kernel in _inlined, "pipeline_class": InnerCompiler}
    register_jitable(**_OPTIONS, **options)(kernel)


def _reached_from(function: FunctionType) -> list[FunctionType]:
    """List a kernel, then all that it calls."""
    kernels = [function]
    for kernel in kernels:
        for value in _named_in(kernel):
            ours = isinstance(value, FunctionType) and not _is_supplied(value.__module__)
            if ours and value not in kernels:
                kernels.append(value)
    return kernels


def _is_supplied(module: str) -> bool:
    """Tell whether Numba has its own versions of a module's functions."""
    return module.partition(".")[0] in ("numpy", "numba", *sys.stdlib_module_names)


def _named_in(kernel: FunctionType) -> Iterator[Any]:
    """Yield the globals that a kernel names, and the attributes that it names of any module."""
    names, spaces = list(_names(kernel.__code__)), [kernel.__globals__]
    for space in spaces:
        for value in (space[name] for name in names if name in space):
            if not isinstance(value, ModuleType):
                yield value
            elif not _is_supplied(value.__name__) and all(vars(value) is not s for s in spaces):
                spaces.append(vars(value))


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
