"""Tell a game's faults from its conventions, whether or not it gives its waves."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from physics_lab.core.answer import AGREES, NOT_CHECKED
from physics_lab.kinds.match3 import differences as names
from physics_lab.kinds.match3.answer import Match3Answer, Wave
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.checker import GIVE_WAVES, check
from physics_lab.kinds.match3.differences import Difference, Fault
from physics_lab.kinds.match3.rules import standard_cascade
from rules.match3 import Cascade, EndlessCascade, legal_swaps
from rules.match3.gems import Rows, is_name, split_row
from rules.match3.ruleset import CHOICES, REFILL_ORDERS

_MOST_VARIANTS = 40  # For each order of refill.
_ONE_WAVE = range(3, 6)  # New gems. On a full rectangle, two waves draw at least six.


def diagnose(case: Match3Case, answer: Match3Answer) -> Difference:
    """Return a fault, a convention, NOT_CHECKED, or AGREES if only the new gems differ."""
    try:
        told = _in_digits(case, answer)
    except Fault as fault:
        return fault.found
    found = check(case, told)
    if found.name != NOT_CHECKED or (told.waves and all(wave.board for wave in told.waves)):
        return found
    return _without_waves(case, told)


def is_sound(found: Difference) -> bool:
    return found.name == AGREES or found.name in names.CONVENTIONS


def _without_waves(case: Match3Case, told: Match3Answer) -> Difference:
    """Look for the final board under the named conventions. Luck may explain any other."""
    faults = []
    for cascade, order in _named(case):
        ends = told.board in (None, cascade.board) or _is_shuffled(case, cascade.board, told.board)
        if ends and (len(told.waves) == cascade.depth or not told.gives("waves")):
            boards = [wave.board for wave in cascade.waves]
            found = _with_boards(case, told, boards, order != case.refill_order)
            if is_sound(found):
                return found
            faults += [found] if told.board == cascade.board else []
    if faults:
        return faults[0]
    ours = standard_cascade(case)
    boards, slides = [wave.board for wave in ours.waves], any(wave.slides for wave in ours.waves)
    open_keys = [
        k
        for k in _open_keys(case, ours)
        if not case.sets(k) or (k == "clearing" and case.clearing == "one-match")
    ]
    if case.sets("refill_order") and not (open_keys or slides):  # There is only one cascade.
        if told.board and legal_swaps(ours.board, squares=case.squares):
            boards[-1] = told.board
        return _with_boards(case, told, boards)
    one_wave = told.depth == 1 or len(told.waves) == 1
    if told.board and (one_wave or (told.drawn in _ONE_WAVE and not case.is_shaped)):
        found = _with_boards(case, told, [told.board])
        if not is_sound(found) and _is_surely_alive(case, ours):  # Else it may be reshuffled.
            return found
    return Difference(NOT_CHECKED, f"No named order of refill leads to its answer. {GIVE_WAVES}")


def _with_boards(
    case: Match3Case, told: Match3Answer, boards: list[Rows], other_order: bool = False
) -> Difference:
    given = itertools.chain(told.waves, itertools.repeat(Wave()))
    waves = tuple(Wave(board=board) | wave for board, wave in zip(boards, given, strict=False))
    whole = told | Match3Answer(waves=waves + told.waves[len(waves) :])
    found = check(case, whole, [names.ORDER] if other_order else [])
    return found if told.waves else replace(found, wave=None)


def _named(case: Match3Case) -> Iterator[tuple[Cascade, str]]:
    """Yield the cascade in each order of refill, and under each other convention that it meets."""
    plain = {}
    for order in dict.fromkeys([case.refill_order, *REFILL_ORDERS]):
        with suppress(EndlessCascade):
            plain[order] = standard_cascade(case, refill_order=order)
            yield plain[order], order
    for order, cascade in plain.items():
        usual = {key: getattr(case, key) for key in _open_keys(case, cascade)}
        every = itertools.product(*(CHOICES[key] for key in usual))
        nearest = sorted(every, key=lambda values: sum(map(str.__ne__, values, usual.values())))
        for values in nearest[1:_MOST_VARIANTS]:
            with suppress(EndlessCascade):
                changes = dict(zip(usual, values, strict=True))
                yield standard_cascade(case, refill_order=order, **changes), order


def _open_keys(case: Match3Case, cascade: Cascade) -> list[str]:
    """List the conventions on which a cascade may depend."""
    most = max((len(wave.cleared) + len(wave.worn) for wave in cascade.waves), default=0)
    seen = "".join(itertools.chain(case.start, *(wave.board for wave in cascade.waves[:-1])))
    matters = {
        "clearing": most > 4 or case.clearing != "together",
        "special_place": case.specials and most > 3,
        "lightning_direction": case.specials and most > 3,
        "lightning_blast": case.specials and not set(seen).isdisjoint("hvr"),
        "bomb_blast": case.specials and "b" in seen,
    }
    return [key for key, does in matters.items() if does]


def _is_shuffled(case: Match3Case, last: Rows, end: Rows | None) -> bool:
    gems = [sorted(gem for row in rows or () for gem in split_row(row)) for rows in (last, end)]
    return gems[0] == gems[1] and not legal_swaps(last, squares=case.squares)


def _is_surely_alive(case: Match3Case, ours: Cascade) -> bool:
    """Tell whether the first wave leaves a move, whatever its new gems are."""
    wave = ours.waves[0]
    rows = [
        "".join("?" if (r, c) in wave.new else gem for c, gem in enumerate(split_row(row)))
        for r, row in enumerate(wave.board)
    ]
    return not case.specials and bool(legal_swaps(rows, squares=case.squares))


def _in_digits(case: Match3Case, answer: Match3Answer) -> Match3Answer:
    waves = tuple(
        wave | Wave(board=_read(case, wave.board, number)) if wave.gives("board") else wave
        for number, wave in enumerate(answer.waves)
    )
    told = answer | Match3Answer(waves=waves) if waves else answer
    return told if told.board is None else told | Match3Answer(board=_read(case, told.board, None))


def _read(case: Match3Case, rows: Rows, wave: int | None) -> Rows:
    """A game may write an empty cell as it writes a hole."""
    cells = [split_row(row) for row in case.in_digits(rows)]
    for number, row in enumerate(cells):
        for gem in row:
            if "?" in gem or not is_name(gem) or (set(gem) & set("hvbr") and not case.specials):
                why = f"row {number} has {gem[:9]!r}, which is no gem of this game."
                raise Fault(names.WRONG_BOARD, why, wave)
    height, width = case.shape
    if len(cells) != height or {len(row) for row in cells} != {width}:
        why = f"the board is not of the right size, {height} × {width}."
        raise Fault(names.WRONG_BOARD, why, wave)
    pairs = (
        zip(row, split_row(start), strict=True)
        for row, start in zip(cells, case.start, strict=True)
    )
    return tuple("".join("_" if gem == "." != was else gem for gem, was in row) for row in pairs)
