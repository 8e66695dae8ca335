"""The kinds of case. Each is a package here with a `KIND`, imported when first needed."""

import functools
import importlib
from typing import TYPE_CHECKING, Any

from physics_lab.core.errors import InputError, unknown

if TYPE_CHECKING:
    from physics_lab.core.kind import Kind

KIND_NAMES = ("jenga", "stack", "bubble", "match3")


@functools.cache
def kind_named(name: str) -> "Kind[Any]":
    """Return a kind, however its name is capitalised or hyphenated."""
    folded = name.lower().replace("-", "").replace("_", "").replace(" ", "")
    if folded not in KIND_NAMES:
        raise InputError(unknown("kind", name, KIND_NAMES))
    kind: Kind[Any] = importlib.import_module(f"{__name__}.{folded}.kind").KIND
    return kind
