"""Find how a kind is shown. Each part is imported on first use, to keep start-up quick."""

import functools
from typing import Any, cast

from physics_lab.core.plugins import built_in, installed
from physics_lab.core.wording import Wording
from physics_lab.show.view import View

_PARTS = {  # The Wording and the View.
    "jenga": ("jenga.wording:JengaWording", "jenga.view:JengaView"),
    "stack": ("boxes.wording:BoxWording", "boxes.view:BoxView"),
    "bubble": ("bubble.wording:BubbleWording", "bubble.view:BubbleView"),
    "match3": ("match3.wording:Match3Wording", "match3.view:Match3View"),
}


@functools.cache
def wording_of(kind: str) -> Wording[Any, Any]:
    if parts := _PARTS.get(kind):
        return cast(Wording[Any, Any], built_in(f"show.{parts[0]}")())
    return next((each for each in installed(Wording) if kind in each.kinds), Wording())


@functools.cache
def view_of(kind: str) -> View[Any, Any] | None:
    """Return None for a kind from another package, which is told in words alone."""
    return built_in(f"show.{_PARTS[kind][1]}")() if kind in _PARTS else None
