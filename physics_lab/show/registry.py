"""Find how a kind is shown. Each part is imported on first use, to keep start-up quick."""

import functools
from typing import Any

from physics_lab.core.plugins import installed
from physics_lab.core.wording import Wording
from physics_lab.show.view import View


@functools.cache
def wording_of(kind: str) -> Wording[Any, Any]:
    match kind:
        case "jenga":
            from physics_lab.show.jenga.wording import JengaWording

            return JengaWording()
        case "stack":
            from physics_lab.show.boxes.wording import BoxWording

            return BoxWording()
        case "bubble":
            from physics_lab.show.bubble.wording import BubbleWording

            return BubbleWording()
        case "match3":
            from physics_lab.show.match3.wording import Match3Wording

            return Match3Wording()
    return next((each for each in installed(Wording) if kind in each.kinds), Wording())


def view_of(kind: str) -> View[Any, Any] | None:
    """Return None for a kind from another package, which is told in words alone."""
    match kind:
        case "jenga":
            from physics_lab.show.jenga.view import JengaView

            return JengaView()
        case "stack":
            from physics_lab.show.boxes.view import BoxView

            return BoxView()
        case "bubble":
            from physics_lab.show.bubble.view import BubbleView

            return BubbleView()
        case "match3":
            from physics_lab.show.match3.view import Match3View

            return Match3View()
    return None
