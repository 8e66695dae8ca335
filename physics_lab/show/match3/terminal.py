"""Draw match-3 boards for a terminal, in colour and with digits or letters."""

from collections.abc import Collection, Sequence

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from physics_lab.kinds.match3.boards import in_letters
from physics_lab.show.match3.colours import colour_of
from physics_lab.show.match3.wording import JudgedSwap, differing, parting
from physics_lab.show.text import counted, printable
from rules.match3.gems import MAX_SIDE, Cell, split_row
from rules.match3.swaps import after_swap

_WAVES_SHOWN = 12
_FILLER = "·"
_STYLES = {
    ".": "dim",
    _FILLER: "dim",
    "_": "dim",
    "x": "bold white on #4b5563",
    "$": "bold white on #92400e",
}
_MEANINGS = {
    ".": ". hole",
    "x": "x blocker",
    "_": "_ empty",
    "$": "$ ingredient",
    "+": "+ a lock, or one more hit",
}


def draw_board(
    rows: Sequence[str],
    letters: str = "",
    title: str = "",
    marked: Collection[Cell] = (),
    brackets: str = "[]",
) -> Text:
    """Draw a board of digits with its row and column numbers, and brackets round some gems."""
    gems = [split_row(row)[: 2 * MAX_SIDE] for row in rows[: 2 * MAX_SIDE]]
    size = max((len(gem) for row in gems for gem in row), default=1)
    heading = "   " + "".join(f"{c:>2}".ljust(size + 2) for c in range(len(gems[0])))
    lines = [Text(title, "bold")] if title else []
    lines.append(Text(heading, "dim"))
    for row, names in enumerate(gems):
        line = Text.assemble((f"{row:>2} ", "dim"))
        for column, gem in enumerate(names):
            ends = brackets if (row, column) in marked else "  "
            name = printable(*in_letters([gem], letters))
            style = _STYLES.get(gem[0], f"bold black on {colour_of(gem, letters)}")
            line.append(f"{ends[0]}{name:<{size}}{ends[1]}", style)
        lines.append(line)
    return Text("\n", no_wrap=True).join(lines)


def draw_jelly(jelly: Sequence[str], title: str = "") -> Text:
    """Draw the layers of jelly, to go beside a board of the same title or none."""
    lines = [Text(title, "bold")] if title else []
    lines.append(Text("jelly", "dim"))
    for row in jelly:
        cells = ((f" {n} ", "dim" if n == "." else "black on #f0abfc") for n in printable(row))
        lines.append(Text.assemble(*cells))
    return Text("\n", no_wrap=True).join(lines)


def draw(judged: JudgedSwap) -> RenderableType:
    """Draw the swap, each wave and the end, then where each differing rule first goes astray."""
    case, truth, letters = judged.case, judged.truth, judged.case.letters
    boards = [draw_board(case.start, letters, "start", case.swap or (), "<>")]
    boards += [draw_jelly(case.jelly, "start")] if case.jelly else []
    if case.marked:
        kept = _only(case.start, case.marked)
        boards.append(draw_board(kept, letters, "the cells that matter", case.swap or (), "<>"))
    before = after_swap(case.start, case.swap)
    for number, wave in enumerate(truth.waves[:_WAVES_SHOWN], start=1):
        title = f"wave {number}: +{wave.score}"
        hit = wave.cleared + wave.broken + wave.worn + wave.delivered
        boards.append(draw_board(before, letters, title, hit))
        before = case.in_digits(wave.board)
    end = case.in_digits(truth.board)
    boards.append(draw_board(end or before, letters, f"end: {truth.score}"))
    boards += [draw_jelly(truth.jelly, "end")] if truth.jelly else []

    key = ["<0> swapped"] if case.swap else []
    key.append("[0] cleared" if truth.waves else "no match, so the swap is undone")
    key += [meaning for mark, meaning in _MEANINGS.items() if mark in "".join(case.start + end)]
    if len(truth.waves) > _WAVES_SHOWN:
        key.append(f"{counted(len(truth.waves) - _WAVES_SHOWN, 'later wave')} not shown")
    for name in judged.wrong_rules:
        board, right, wrong_wave = parting(judged, name)
        if wrong := differing(board, right):
            title = (
                f"{name} ends with" if wrong_wave is None else f"{name} after wave {wrong_wave + 1}"
            )
            boards.append(draw_board(board, letters, title, wrong, "!!"))
            key.append("!0! differs")
    return Group(Columns(boards, padding=(1, 3)), Text("   ".join(dict.fromkeys(key))))


def _only(rows: Sequence[str], cells: Collection[Cell]) -> list[str]:
    return [
        "".join(gem if (r, c) in cells else _FILLER for c, gem in enumerate(split_row(row)))
        for r, row in enumerate(rows)
    ]
