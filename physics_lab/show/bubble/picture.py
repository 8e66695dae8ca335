"""Paint a bubble shot from its drawing."""

from collections.abc import Iterator

import numpy as np
from PIL.Image import Image

from physics_lab.show.paint.sheet import BAD, GOOD, GROUND, INK, LINE, PAPER, QUIET, Point, Sheet
from physics_lab.show.view import Drawing, Moment

_FLIGHT_FRAMES, _FRAME_SECONDS, _HELD = 30, 0.05, 0.7


class _Field(Sheet):
    """The walls, the empty cells and the launcher."""

    def __init__(self, drawing: Drawing, size: int) -> None:
        super().__init__(size)
        self.drawing, width, height = drawing, drawing["width"], drawing["height"]
        left, right = drawing["span"]
        self.scale = min((size - 16) / (right - left), (size - 34) / height, 48)
        self._corner = (
            (size - self.scale * (left + right)) / 2,
            (size - 18 - self.scale * height) / 2,
        )
        self.box(self.place((0, 0)), self.place((width, height)), PAPER, QUIET, 1.5)
        if drawing["ceiling"]:
            self.box(self.place((0, 0)), self.place((width, drawing["ceiling"])), QUIET, QUIET, 1.5)
        for x, y, cells in drawing["rows"]:
            for column in range(cells):
                self.circle(self.place((x + column, y)), 0.8, LINE)
        if drawing["launcher"]:
            self.circle(self.place(drawing["launcher"]), 0.65 * self.scale, GROUND)

    def place(self, at: Point) -> tuple[float, float]:
        return self._corner[0] + self.scale * at[0], self._corner[1] + self.scale * at[1]

    def bubble(self, at: Point, letter: str, gone: bool = False) -> None:
        colour = self.drawing["colours"][letter]
        if gone:
            self.circle(self.place(at), 0.4 * self.scale, None, colour, 1.5)
        elif at[1] < self.drawing["height"] - 0.5:
            self.circle(self.place(at), 0.49 * self.scale, colour)
            self.text(self.place(at), letter, 0.55 * self.scale, INK, bold=True)

    def mark(self, at: Point, right: bool) -> None:
        (x, y), reach = self.place(at), 0.62 * self.scale
        if right:
            self.circle((x, y), reach, None, GOOD, 2)
        else:
            self.box((x - reach, y - reach), (x + reach, y + reach), None, BAD, 2)


def paint_rule(drawing: Drawing, rule: str, size: int) -> Image:
    field = _Field(drawing, size)
    for x, y, letter, _ in drawing["bubbles"]:
        field.bubble((x, y), letter)
    for said in drawing["rules"]:
        if said["name"] == rule and said["at"]:
            field.dashes([field.place(at) for at in said["path"]], INK, 1.5)
            field.bubble(said["at"], drawing["shot"]["letter"])
            field.mark(said["at"], said["cell"] == drawing["shot"]["cell"])
            field.caption(f"the rule's cell: {said['cell']}")
    return field.finished()


def paint_position(drawing: Drawing, loaded: str, size: int) -> Image:
    """Paint a game between two shots, with the current colour, and the next to its left."""
    field, (launcher_x, launcher_y) = _Field(drawing, size), drawing["launcher"]
    for x, y, letter, _ in drawing["bubbles"]:
        field.bubble((x, y), letter)
    for place, letter in enumerate(loaded):
        field.bubble((launcher_x - 1.2 * place, launcher_y), letter)
    return field.finished()


def moments(drawing: Drawing) -> Iterator[Moment]:
    """Yield ("flight", share), ("landed", 0), then ("popped", frame of the drop or None)."""
    if drawing["path"]:
        for frame in range(_FLIGHT_FRAMES):
            yield _FRAME_SECONDS, ("flight", frame / _FLIGHT_FRAMES)
    yield _HELD, ("landed", 0)
    if drawing["drop"]:
        for frame in range(len(drawing["drop"]["frames"])):
            yield drawing["drop"]["time_step"] if frame else _HELD, ("popped", frame)
    if drawing["shot"]["fate"]:
        yield _HELD, ("popped", None)


def paint_moment(drawing: Drawing, moment: tuple[str, float | None], size: int) -> Image:
    (phase, number), field, shot = moment, _Field(drawing, size), drawing["shot"]
    for x, y, letter, fate in drawing["bubbles"]:
        field.bubble((x, y), letter, gone=bool(fate) and phase == "popped")
    path = _flown(drawing["path"], number or 0) if phase == "flight" else drawing["path"]
    field.line([field.place(at) for at in path], "#6aa9d4", 2.5)
    if phase == "flight":
        field.bubble(path[-1], shot["letter"])
    elif shot["at"]:
        field.bubble(shot["at"], shot["letter"], gone=phase == "popped")
        field.mark(shot["at"], True)
        field.caption(
            f"hollow ones are gone; score {drawing['score']}" if phase == "popped" else ""
        )
    if phase == "popped" and number is not None:
        letters = (letter for _, _, letter, fate in drawing["bubbles"] if fate == "dropped")
        for at, letter in zip(drawing["drop"]["frames"][number], letters, strict=True):
            field.bubble(at, letter)
    return field.finished()


def _flown(path: list[list[float]], share: float) -> list[list[float]]:
    """Return the first part of a path."""
    points = np.array(path)
    along = np.concatenate([[0], np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum()])
    end = [float(np.interp(share * along[-1], along, axis)) for axis in points.T]
    return [*points[along < share * along[-1]].tolist(), end]
