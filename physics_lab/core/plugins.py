"""Parts that are imported on first use: the lab's own, and those that other packages offer."""

import functools
import pkgutil
from importlib.metadata import entry_points
from typing import Any, TypeVar

from physics_lab.core.errors import InputError

T = TypeVar("T")


def built_in(name: str) -> Any:
    """Return a part of the lab, named as "kinds.jenga.kind:JengaKind"."""
    return pkgutil.resolve_name(f"physics_lab.{name}")


@functools.cache
def installed_rules() -> dict[str, str]:
    """Return "module:function" by name. A rule is imported only in a worker."""
    points = entry_points(group="physics_lab.rules")
    return {point.name: f"{point.module}:{point.attr}" for point in points}


def installed(interface: type[T]) -> list[T]:
    """Return the kinds, say, or the witnesses, among all that plugins list."""
    return [part for part in _parts() if isinstance(part, interface)]


@functools.cache
def _parts() -> list[object]:
    parts: list[object] = []
    for point in sorted(entry_points(group="physics_lab.plugins"), key=lambda point: point.name):
        try:
            parts += point.load()
        except Exception as error:
            cause = f"the plugin {point.value} could not be loaded ({error!r})."
            raise InputError(f"{cause} Mend it, or uninstall it.") from None
    return parts
