"""Plausible faulty rules, one module a kind, that a sweep has to catch."""

import importlib
import inspect

from physics_lab.kinds import BUILT_IN_KINDS


def faulty_rules():
    """Yield (kind, "module:function", what is wrong with it)."""
    for kind in BUILT_IN_KINDS:
        module = importlib.import_module(f"{__name__}.{kind}")
        for name, function in vars(module).items():
            own = inspect.isfunction(function) and function.__module__ == module.__name__
            if own and not name.startswith("_"):
                yield kind, f"{module.__name__}:{name}", function.__doc__
