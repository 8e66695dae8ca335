"""Check cheap rules against rigid-body simulation.

Names are imported on first use, so that the command line and the pytest plugin start quickly.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from physics_lab.core.errors import InputError
    from physics_lab.core.result import Result
    from physics_lab.scenario.cases import make_case
    from physics_lab.scenario.loader import load
    from physics_lab.work.runner import run
    from physics_lab.work.sweeping.campaign import sweep

__all__ = ["InputError", "Result", "load", "make_case", "run", "sweep"]

_HOMES = {
    "InputError": "core.errors",
    "Result": "core.result",
    "load": "scenario.loader",
    "make_case": "scenario.cases",
    "run": "work.runner",
    "sweep": "work.sweeping.campaign",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
