"""A Jenga tower in the terminal, with each layer seen end on."""

from collections.abc import Collection, Mapping

from rich.text import Text

from physics_lab.show.boxes.terminal import GIVES_WAY, HOLDS, Look, legend
from rules.jenga.tower import Layers, slots
from rules.jenga.uneven import Place

LOOSE, GAVE, RESISTED, STUCK = ("-", "green"), ("o", "green"), ("x", "red"), ("X", "bold red")
_MEANINGS = {LOOSE: "loose", GAVE: "gave", RESISTED: "resisted", STUCK: "would not come out"}


def draw(
    layers: Layers, giving_way: Collection[int] = (), marks: Mapping[Place, Look] | None = None
) -> Text:
    """Draw the layers, top first. `giving_way` has indices into the list of blocks."""
    moving = {slot for index, slot in enumerate(slots(layers)) if index in giving_way}
    marks = marks or {}
    lines = [Text("level   0   1   2", "dim")]
    for level, layer in reversed(list(enumerate(layers))):
        line = Text.assemble((f"{level:5}  ", "dim"))
        for index, cell in enumerate(layer):
            fill, style = (
                GIVES_WAY if (level, index) in moving else marks.get((level, index), HOLDS)
            )
            line.append(*((f"[{fill * 2}]", style) if cell == "1" else (" .. ", "dim")))
        lines.append(line.append(f"  across {'xy'[level % 2]}", "dim"))
    keys = [legend([HOLDS, GIVES_WAY])] if moving else []
    for (fill, style), meaning in _MEANINGS.items():
        if (fill, style) in marks.values():
            keys.append(Text.assemble((f"[{fill * 2}]", style), f" {meaning}"))
    return Text("\n").join([*lines, Text("   ").join(keys)] if keys else lines)
