"""How a stack of boxes is shown."""

from collections.abc import Callable

from rich.console import RenderableType

from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.kind import JudgedStack
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.show.boxes import picture
from physics_lab.show.boxes.drawing import drawing_of
from physics_lab.show.boxes.evidence import moving, vector_of
from physics_lab.show.boxes.film import moments
from physics_lab.show.boxes.notes import cause
from physics_lab.show.boxes.terminal import Sketch, draw
from physics_lab.show.view import Drawing, View
from rules.jenga.tower import slots
from rules.stack.block import block_width


class BoxView(View[BoxCase, BoxAnswer]):
    script = "assets/views/boxes.js"
    cause = staticmethod(cause)
    paint_rule = staticmethod(picture.paint_rule)
    moments = staticmethod(moments)
    paint_moment = staticmethod(picture.paint_moment)

    def in_terminal(self, judged: JudgedStack) -> RenderableType:
        case = judged.case
        grounded = [force for force in judged.exact.forces if force.lower is None]
        reactions = [(force.point, vector_of(force)) for force in grounded if force.magnitude > 0]
        moved, pushes = giving_way_and_settling(judged), case.steady_forces()
        return draw(Sketch(case.to_blocks(), *moved, pushes, reactions, case.deck, case.container))

    def drawing(self, judged: JudgedStack) -> Drawing:
        drawing = drawing_of(judged)
        if isinstance(case := judged.case, JengaCase):
            loose, places = set(judged.exact.loose or ()), slots(case.layers)
            drawing["loose"] = [n for n, at in enumerate(places) if at in loose]
            drawing["probed"] = [places.index(case.probe)] if case.probe else []
        return drawing

    def names(self, judged: JudgedStack) -> list[str]:
        blocks = getattr(judged.case, "blocks", ())
        return list(dict.fromkeys(block.name for block in blocks if block.name))

    def point(self, judged: JudgedStack) -> tuple[float, float] | None:
        margin, drift = judged.exact.margin, judged.truth.drift
        if margin is None or drift is None:
            return None
        return margin / block_width(judged.case.to_blocks()), drift

    def open_window(self, drawing: Drawing, once: bool, opened: Callable[[], None]) -> bool:
        from physics_lab.show.boxes.window import play

        play(drawing, once, opened)
        return True


def giving_way_and_settling(judged: JudgedStack) -> tuple[set[int], set[int]]:
    """Return what moves by the exact rule or, if nothing does, in the engine."""
    ways = moving(judged.exact) or moving(judged.truth)
    settling = set(ways.pop("settles", ()))
    return set().union(*ways.values()), settling
