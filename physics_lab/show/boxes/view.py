"""How a stack of boxes is shown."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, cast

from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.show.boxes import picture
from physics_lab.show.boxes.drawing import poses_by_frame, stage_of
from physics_lab.show.view import Moment, Stage, View
from rules.stack.block import block_width

if TYPE_CHECKING:
    from PIL.Image import Image

    from physics_lab.core.result import Result


class BoxView(View):
    engine = "PyBullet"
    script = "assets/views/boxes.js"

    def stage(self, result: "Result") -> Stage:
        return stage_of(result)

    def point(self, result: "Result") -> tuple[float, float] | None:
        margin, drift = result.exact.get("margin"), (result.simulation or {}).get("drift")
        if margin is None or drift is None:
            return None
        return margin / block_width(cast(BoxCase, result.case).to_blocks()), drift

    def paint_rule(self, stage: Stage, rule: str, size: int) -> "Image":
        return picture.paint_rule(stage, rule, size)

    def moments(self, stage: Stage) -> Iterator[Moment]:
        film = stage["film"]
        if film is None:
            yield 1.0, (None, stage["start"][: stage["judged"]])
            return
        times = film["times"]
        for time, later, poses in zip(
            times, [*times[1:], times[-1]], poses_by_frame(stage), strict=True
        ):
            yield later - time, (time, poses)

    def paint_moment(self, stage: Stage, moment: Any, size: int) -> "Image":
        time, poses = moment
        return picture.paint_moment(stage, time, poses, size)

    def open_window(self, result: "Result", once: bool, opened: Callable[[], None]) -> None:
        from physics_lab.engines.bullet.window import Window

        stage = self.stage(result)
        frames = [(seconds, poses) for seconds, (_, poses) in self.moments(stage)]
        colours = picture.block_colours(stage, stage["exact"])
        with Window(stage["bounds"], picture.azimuth(stage)) as window:
            for size, colour in zip(stage["sizes"], colours, strict=True):
                window.add(size, colour)
            opened()
            window.play(frames)
            while not once:
                window.play(frames)


VIEW = BoxView()
