"""A tower is drawn as any other stack of boxes, except in the terminal."""

from typing import cast

from rich.console import RenderableType

from physics_lab.kinds.boxes.kind import JudgedStack
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.show.boxes.view import BoxView
from physics_lab.show.jenga.terminal import LOOSE, draw


class JengaView(BoxView):
    def in_terminal(self, judged: JudgedStack) -> RenderableType:
        layers, exact = cast(JengaCase, judged.case).layers, judged.exact
        return draw(layers, exact.gives_way, dict.fromkeys(exact.loose or (), LOOSE))
