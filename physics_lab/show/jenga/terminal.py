"""A Jenga tower in the terminal, with each layer seen end on."""

from collections.abc import Collection

from rich.text import Text

from physics_lab.show.boxes.terminal import GIVES_WAY, HOLDS, legend
from rules.jenga.tower import Layers, slots


def draw(layers: Layers, giving_way: Collection[int] = ()) -> Text:
    """Draw the layers, top first. `giving_way` has indices into the list of blocks."""
    moving = {slot for index, slot in enumerate(slots(layers)) if index in giving_way}
    lines = [Text("level   0   1   2", "dim")]
    for level, layer in reversed(list(enumerate(layers))):
        line = Text.assemble((f"{level:5}  ", "dim"))
        for index, cell in enumerate(layer):
            fill, style = GIVES_WAY if (level, index) in moving else HOLDS
            line.append(*((f"[{fill * 2}]", style) if cell == "1" else (" .. ", "dim")))
        lines.append(line.append(f"  across {'xy'[level % 2]}", "dim"))
    return Text("\n").join([*lines, legend([HOLDS, GIVES_WAY])] if moving else lines)
