"""The kinds of case. Each is a package here with a `KIND`, imported when first needed."""

import functools
import importlib
from typing import TYPE_CHECKING, Any

from physics_lab.errors import InputError, unknown

if TYPE_CHECKING:
    from physics_lab.kinds.base import Kind

KIND_NAMES = ("jenga", "stack", "bubble", "match3")


@functools.cache
def kind_named(name: str) -> "Kind[Any]":
    """Return a kind, however its name is capitalised or hyphenated."""
    folded = name.lower().replace("-", "").replace("_", "").replace(" ", "")
    if folded not in KIND_NAMES:
        raise InputError(unknown("kind", name, KIND_NAMES))
    kind: Kind[Any] = importlib.import_module(f"{__name__}.{folded}").KIND
    return kind
