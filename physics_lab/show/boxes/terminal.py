"""A stack in the terminal, seen from the front and from the side."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from physics_lab.core.phrases import number
from rules.bodies import Box, Cylinder, Sphere, SteadyForce
from rules.bodies.polygon import hull
from rules.bodies.setting import Container, Deck
from rules.bodies.vectors import Vector
from rules.stack.block import Block, Solid, as_body

Look = tuple[str, str]  # A character, and its style.

HOLDS, GIVES_WAY, SETTLES = ("#", "blue"), ("/", "bold yellow"), ("~", "green")
FIXED, TIED = ("=", "dim"), ("%", "cyan")
_MEANINGS = {
    HOLDS: "holds",
    GIVES_WAY: "gives way",
    SETTLES: "settles",
    TIED: "tied together",
    FIXED: "fixed",
}
_PUSH, _THRUST = "bold magenta", "bold green"

_COLUMNS, _ROWS = 36, 24
_TALL = 2.0  # A character's height, in its widths.
_ARROW = 3  # Columns, or one row less.
_SLANT = 0.02  # Share of a force that must be sideways for it to be shown as such.


@dataclass(frozen=True)
class Sketch:
    blocks: Sequence[Solid]
    giving_way: Collection[int] = ()
    settling: Collection[int] = ()
    pushes: Sequence[SteadyForce] = ()
    reactions: Sequence[tuple[Vector, Vector]] = ()  # The ground's forces: where, and what.
    deck: Deck | None = None
    container: Container | None = None

    def look(self, index: int) -> Look:
        block = self.blocks[index]
        if block.fixed:
            return FIXED
        if index in self.giving_way:
            return GIVES_WAY
        return SETTLES if index in self.settling else TIED if block.group else HOLDS

    def thrusts(self, axis: int) -> list[tuple[float, float]]:
        """Return where the ground pushes along an axis, and how hard."""
        return [(at[axis], f[axis]) for at, f in self.reactions if abs(f[axis]) > _SLANT * f[2]]


def draw(sketch: Sketch) -> RenderableType:
    views = Table.grid(padding=(0, 4))
    views.add_row(*(_View(sketch, axis).text() for axis in (0, 1)))
    return Group(views, legend(map(sketch.look, range(len(sketch.blocks)))), *_keys(sketch))


def legend(looks: Iterable[Look]) -> Text:
    used = set(looks)
    return Text("   ").join(
        Text.assemble((f"[{fill * 2}]", style), f" {meaning}")
        for (fill, style), meaning in _MEANINGS.items()
        if (fill, style) in used
    )


def _keys(sketch: Sketch) -> Iterator[Text]:
    if sketch.pushes:
        yield Text.assemble(("-->", _PUSH), " an applied force, or ", ("*", _PUSH), " end on")
    if thrusts := [abs(push) for axis in (0, 1) for _, push in sketch.thrusts(axis)]:
        told = f" the ground pushes sideways, with up to {number(max(thrusts), 3)}"
        yield Text.assemble(("> <", _THRUST), told)


class _View:
    """A grid of characters, with `axis` from left to right and row 0 on the ground."""

    def __init__(self, sketch: Sketch, axis: int) -> None:
        self._sketch, self._axis = sketch, axis
        self._cells: dict[tuple[int, int], Look] = {}
        blocks = sketch.blocks
        bounds = [block.bounds for block in blocks]
        for size in filter(None, (sketch.deck, sketch.container)):
            bounds.append((0, size[0], 0, size[1], 0, (*size, 0)[2]))
        widest = max(max(b[a + 1] for b in bounds) - min(b[a] for b in bounds) for a in (0, 2))
        top = max(box[5] for box in bounds)
        self._margin = _ARROW if sketch.pushes else int(bool(sketch.container))
        self._left = min(box[2 * axis] for box in bounds)
        self._width = widest / (_COLUMNS - 2 * self._margin)
        if upright := [b.size[2] for b in blocks if isinstance(b, Block) and not b.fixed]:
            # A row for each layer where that fits, since it shows more than true proportions would.
            self._height = max(min(upright), top / _ROWS)
        if not upright or not all(isinstance(block, Block) for block in blocks):
            self._width = max(self._width, top / _ROWS / _TALL)
            self._height = _TALL * self._width
        self._rows = max(1, round(top / self._height))

    def text(self) -> Text:
        sketch, axis = self._sketch, self._axis
        if sketch.container:
            for row in range(round(sketch.container[2] / self._height)):
                self._write(row, self._column(0) - 1, "|", "dim")
                self._write(row, self._column(sketch.container[axis]), "|", "dim")

        def order(index: int) -> tuple[bool, bool, float]:
            """From the back to the front, but walls first and what gives way over everything."""
            block = sketch.blocks[index]
            return not block.fixed, index in sketch.giving_way, -block.bounds[2 - 2 * axis]

        for index in sorted(range(len(sketch.blocks)), key=order):
            self._block(sketch.blocks[index], sketch.look(index))
        self._ground()
        for push in sketch.pushes:
            self._push(push)
        rows = {row for row, _ in self._cells} | {self._rows - 1}
        # Both views end at the ground, whichever has an arrow more.
        highest = self._rows + (_ARROW - 2 if sketch.pushes else -1)
        return Text("\n", no_wrap=True).join(
            Text.assemble(*(self._cells.get((row, n), (" ", "")) for n in range(_COLUMNS)))
            for row in range(highest, min(rows) - 1, -1)
        )

    def _column(self, along: float) -> int:
        return self._margin + round((along - self._left) / self._width)

    def _write(self, row: int, column: int, text: str, style: str) -> None:
        self._cells |= {(row, column + n): (each, style) for n, each in enumerate(text)}

    def _block(self, block: Solid, look: Look) -> None:
        body, (fill, style) = as_body(block), look
        outline = hull(((at[self._axis], at[2]) for at in body.mesh.vertices), 0)
        curved = isinstance(body.shape, Cylinder | Sphere)
        low = min(round(max(block.bottom, 0) / self._height), self._rows - 1)
        for row in range(low, max(round(max(block.top, 0) / self._height), low + 1)):
            # A sloping plank takes all that it crosses in a row, to stay in one piece.
            band = (row + 0.1, row + 0.9) if isinstance(body.shape, Box) else (row + 0.5,) * 2
            heights = [min(max(z * self._height, body.bottom), body.top) for z in band]
            start, end = map(self._column, _span(outline, *heights))
            start, (opens, closes) = min(start, _COLUMNS - 1), "()" if curved else "[]"
            wide = end - start
            text = fill * max(wide, 1) if wide < 3 else f"{opens}{fill * (wide - 2)}{closes}"
            self._write(row, start, text, style)

    def _ground(self) -> None:
        deck, name = self._sketch.deck, "xy"[self._axis]
        if deck:
            start, end = self._column(0), self._column(deck[self._axis])
            self._write(-1, start, " deck ".center(end - start, "=")[: max(end - start, 1)], "dim")
            row = -3 if self._sketch.thrusts(0) or self._sketch.thrusts(1) else -2
            self._write(row, _COLUMNS - 5, f"--> {name}", "dim")
        else:
            self._write(-1, 0, f"{'-' * (_COLUMNS - 3)}> {name}", "dim")
        for along, push in self._sketch.thrusts(self._axis):
            column = min(self._column(along), _COLUMNS - 1)
            self._write(-2, column, ">" if push > 0 else "<", _THRUST)

    def _push(self, push: SteadyForce) -> None:
        column, level = self._column(push.at[self._axis]), push.at[2] / self._height
        along, up = push.force[self._axis], push.force[2]
        row = min(max(int(level), 0), self._rows - 1)
        if max(abs(along), abs(up)) < abs(push.force[1 - self._axis]):
            self._write(row, column, "*", _PUSH)
        elif abs(along) > abs(up):
            self._write(row, column - _ARROW * (along > 0), "-->" if along > 0 else "<--", _PUSH)
        else:
            for n, each in enumerate("v|" if up < 0 else "|^"):
                self._write(min(max(round(level), 0), self._rows) + n, column, each, _PUSH)


def _span(outline: Sequence[tuple[float, float]], low: float, high: float) -> tuple[float, float]:
    """Return how far a convex outline reaches to the left and right between two heights."""
    reached = []
    for (x0, z0), (x1, z1) in zip(outline, [*outline[1:], outline[0]], strict=True):
        for z in (low, high):
            share = min(max((z - z0) / (z1 - z0), 0), 1) if z1 != z0 else 0
            height = z0 + share * (z1 - z0)
            reached.append((max(low - height, height - high, 0), x0 + share * (x1 - x0)))
    slack = min(off for off, _ in reached) + 1e-9 * abs(high)  # For rounding.
    within = [x for off, x in reached if off <= slack]
    return min(within), max(within)
