"""Draw match-3 boards for a terminal, in colour and with digits."""

from collections.abc import Collection, Sequence

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from physics_lab.show.match3.wording import JudgedSwap, differing
from physics_lab.show.palette import PALETTE
from physics_lab.show.text import counted
from rules.match3.gems import Cell, split_row, to_array, to_rows
from rules.match3.swaps import flatten
from rules.match3.waves import exchange

_WAVES_SHOWN = 12


def colour_of(gem: str) -> str:
    """Choose the colour in which a gem is shown, as #rrggbb."""
    return PALETTE[int(gem[0])] if gem[0] in "0123456" else "#f2f2f2"


def draw_board(
    rows: Sequence[str], title: str = "", marked: Collection[Cell] = (), brackets: str = "[]"
) -> Text:
    """Draw a board with its row and column numbers, and brackets round the marked gems."""
    gems = [split_row(row) for row in rows]
    size = max((len(gem) for row in gems for gem in row), default=1)
    heading = "   " + "".join(f"{c:>2}".ljust(size + 2) for c in range(len(gems[0])))
    lines = [Text(title, "bold")] if title else []
    lines.append(Text(heading, "dim"))
    for row, names in enumerate(gems):
        line = Text.assemble((f"{row:>2} ", "dim"))
        for column, gem in enumerate(names):
            ends = brackets if (row, column) in marked else "  "
            line.append(f"{ends[0]}{gem:<{size}}{ends[1]}", f"bold black on {colour_of(gem)}")
        lines.append(line)
    return Text("\n", no_wrap=True).join(lines)


def draw(judged: JudgedSwap) -> RenderableType:
    """Draw the swap, each wave and the end, then the end that each differing rule reaches."""
    case, truth = judged.case, judged.truth
    boards = [draw_board(case.board, "start", case.swap or (), "<>")]
    gems = to_array(case.board)
    if case.swap is not None:
        exchange(gems, flatten(case.swap))
    before: Sequence[str] = to_rows(gems)
    for number, wave in enumerate(truth.waves[:_WAVES_SHOWN], start=1):
        boards.append(draw_board(before, f"wave {number}: +{wave.score}", wave.cleared))
        before = wave.board
    boards.append(draw_board(truth.board or before, f"end: {truth.score}"))

    key = ["<x> swapped"] if case.swap else []
    key.append("[x] cleared" if truth.waves else "no match, so the swap is undone")
    if len(truth.waves) > _WAVES_SHOWN:
        key.append(f"{counted(len(truth.waves) - _WAVES_SHOWN, 'later wave')} not shown")
    for name, answer in judged.answers.items():
        if answer.board and (wrong := differing(answer.board, truth.board or ())):
            boards.append(draw_board(answer.board, f"{name} ends with", wrong, "!!"))
            key.append("!x! differs")
    return Group(Columns(boards, padding=(1, 3)), Text("   ".join(dict.fromkeys(key))))
