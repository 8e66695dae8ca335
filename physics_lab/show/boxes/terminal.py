"""A stack in the terminal, seen from the front and from the side."""

from collections.abc import Collection, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from rules.stack import Block
from rules.stack.proximity import bounding_box

HOLDS, GIVES_WAY, FIXED = ("#", "blue"), ("/", "bold yellow"), ("=", "dim")

_COLUMNS, _ROWS = 36, 24


def draw(blocks: Sequence[Block], giving_way: Collection[int]) -> RenderableType:
    views = Table.grid(padding=(0, 4))
    views.add_row(*(_view(blocks, giving_way, axis) for axis in (0, 1)))
    return Group(views, legend(any(block.fixed for block in blocks), bool(giving_way)))


def legend(fixed: bool, giving_way: bool) -> Text:
    entries = [
        (HOLDS, "holds", True),
        (GIVES_WAY, "gives way", giving_way),
        (FIXED, "fixed", fixed),
    ]
    return Text("   ").join(
        Text.assemble((f"[{fill * 2}]", style), f" {meaning}")
        for (fill, style), meaning, shown in entries
        if shown
    )


def _view(blocks: Sequence[Block], giving_way: Collection[int], axis: int) -> Text:
    boxes = [bounding_box(block) for block in blocks]
    left = min(box[2 * axis] for box in boxes)
    widest = max(max(b[a + 1] for b in boxes) - min(b[a] for b in boxes) for a in (0, 2))
    top = max(box[5] for box in boxes)
    # A row for each layer where that fits, since it shows more than true proportions would.
    row_height = max(min(block.size[2] for block in blocks), top / _ROWS)
    grid = [[(" ", "")] * _COLUMNS for _ in range(max(1, round(top / row_height)))]
    # From the back to the front, and what gives way on top of everything.
    for i in sorted(range(len(blocks)), key=lambda i: (i in giving_way, -boxes[i][2 - 2 * axis])):
        fill, style = FIXED if blocks[i].fixed else GIVES_WAY if i in giving_way else HOLDS
        start, end = (round((boxes[i][2 * axis + n] - left) / widest * _COLUMNS) for n in (0, 1))
        start = min(start, _COLUMNS - 1)
        text = fill * max(end - start, 1) if end - start < 3 else f"[{fill * (end - start - 2)}]"
        low, high = (round(max(z, 0) / row_height) for z in boxes[i][4:])
        low = min(low, len(grid) - 1)
        for row in grid[low : max(high, low + 1)]:
            row[start : start + len(text)] = [(character, style) for character in text]
    lines = [Text.assemble(*row) for row in reversed(grid)]
    ground = Text(f"{'-' * (_COLUMNS - 3)}> {'xy'[axis]}", "dim")
    return Text("\n", no_wrap=True).join([*lines, ground])
