"""A user's own function: named on the command line or given as a function, and run in a worker."""

import contextlib
import functools
import hashlib
import importlib.util
import inspect
import os
import pickle
import signal
import sys
import threading
import traceback
import types
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from physics_lab.core.errors import InputError, RuleFailed, unknown
from physics_lab.core.own_rules import Function
from physics_lab.core.plugins import installed_rules
from physics_lab.work.programs import sources


class _OutOfTime(BaseException):  # Not an Exception, so that the rule's own handlers let it by.
    pass


@dataclass(frozen=True)
class OwnCode:
    """All that a worker needs to find the function, even on another machine.

    The user's code is never imported in the main process, which it could hang or end.
    """

    name: str
    attribute: str = ""
    module: str = ""
    folder: str = ""  # Searched for the rule's imports.
    file: str = ""
    code: bytes = b""  # The file's source, or else a pickled function.
    role: str = "rule"  # Or "player". It names the options in messages.

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.code).hexdigest()[:16]

    def version(self) -> str:
        """Change with the rule, or the code beside it, so that stale results are not resumed."""
        folders = [self.folder] if self.folder else []
        with contextlib.suppress(ImportError, ValueError):  # A module that no file defines.
            if self.module and (found := importlib.util.find_spec(self.module.partition(".")[0])):
                folders += found.submodule_search_locations or filter(None, [found.origin])
        return self.digest + sources.code_digest([*map(Path, folders)])


def own_code(rule: str | Function, role: str = "rule") -> OwnCode:
    """Describe a function, an entry point, "file.py:function" or "module:function"."""
    if callable(rule):
        import cloudpickle

        name = f"{rule.__module__}:{getattr(rule, '__name__', type(rule).__name__)}"
        module = rule.__module__ if rule.__module__ != "__main__" else ""
        try:
            return OwnCode(name, module=module, code=cloudpickle.dumps(rule))
        except Exception as error:
            remedy = "Put it in a file and give it as 'file.py:function'."
            raise InputError(f"{name} cannot be sent to a worker: {error}. {remedy}") from None
    source, _, attribute = installed_rules().get(rule, rule).rpartition(":")
    if not source or not all(part.isidentifier() for part in attribute.split(".")):
        raise InputError(f"cannot read the {role} {rule!r}. Write file.py:function.")
    is_file = source.endswith(".py") or "/" in source
    if not is_file and (rule in installed_rules() or not os.path.isfile(f"{source}.py")):
        return OwnCode(rule, attribute, module=source, folder=os.getcwd(), role=role)
    path = Path(os.path.abspath(os.path.expanduser(source if is_file else f"{source}.py")))
    try:
        code = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}. Check --{role}.", source) from None
    return OwnCode(rule, attribute, folder=str(path.parent), file=str(path), code=code, role=role)


@functools.lru_cache(maxsize=64)
def load_function(rule: OwnCode) -> Function:
    if rule.folder and rule.folder not in sys.path:
        sys.path.append(rule.folder)
    with _blaming(rule, "could not be loaded: it raised"):
        found: Any = _load_module(rule) if rule.attribute else pickle.loads(rule.code)
    for part in filter(None, rule.attribute.split(".")):
        if not hasattr(found, part):
            names = [n for n, value in vars(found).items() if inspect.isfunction(value)]
            raise RuleFailed(f"{rule.name}: {unknown('function', part, names or ['(none)'])}")
        found = getattr(found, part)
    if not callable(found):
        raise RuleFailed(f"{rule.name} is a {type(found).__name__}, not a function.")
    function: Function = found
    return function


def guarded(rule: OwnCode, seconds: float) -> Function:
    """Return the rule's function, made to raise RuleFailed if it raises, exits or hangs."""
    function = load_function(rule)

    def call(*arguments: object, **keywords: object) -> object:
        try:
            with _blaming(rule, "raised"), _alarm(seconds):
                return function(*arguments, **keywords)
        except _OutOfTime:
            limit = f"its time limit of {seconds:g} s (--{rule.role}-timeout)"
            raise RuleFailed(f"{rule.name} timed out: no answer within {limit}.") from None

    return call


def _load_module(rule: OwnCode) -> types.ModuleType:
    if rule.module:
        return importlib.import_module(rule.module)
    module = types.ModuleType(f"_own_rule_{rule.digest}")
    module.__file__ = rule.file
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    exec(compile(rule.code, rule.file, "exec", dont_inherit=True), vars(module))
    return module


@contextlib.contextmanager
def _blaming(rule: OwnCode, verb: str) -> Iterator[None]:
    try:
        yield
    except _OutOfTime:
        raise
    except BaseException as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
        frames = [f for f in frames if f.filename == rule.file] or frames
        frames = [
            f for f in frames if not f.filename.startswith("<") and "importlib" not in f.filename
        ]
        where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
        raise RuleFailed(f"{rule.name} {verb} {type(error).__name__}: {error}{where}") from None


@contextlib.contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Interrupt Python code after a time. Where that cannot be, the case's own limit ends it."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return

    def ring(*_: object) -> None:
        raise _OutOfTime

    previous = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
