"""Check cheap rules against rigid-body simulation.

Names are imported on first use, so that the command line and the pytest plugin start quickly.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from physics_lab.api import (
        Doubt,
        InputError,
        Result,
        import_file,
        load,
        make_case,
        rule,
        run,
        sweep,
    )

__all__ = [
    "Doubt",
    "InputError",
    "Result",
    "import_file",
    "load",
    "make_case",
    "rule",
    "run",
    "sweep",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from physics_lab import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
