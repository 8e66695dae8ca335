"""Tell a game's faults from its conventions, whether or not it gives its waves."""

import itertools
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from physics_lab.core.answer import AGREES, NOT_CHECKED
from physics_lab.kinds.match3 import differences as names
from physics_lab.kinds.match3.answer import Match3Answer, Wave
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.checker import GIVE_WAVES, check
from physics_lab.kinds.match3.differences import Difference
from physics_lab.kinds.match3.rules import standard_cascade
from rules.match3 import Cascade, EndlessCascade, legal_swaps
from rules.match3.gems import Rows, is_name, split_row
from rules.match3.ruleset import REFILL_ORDERS
from rules.match3.supply import make_supply
from rules.match3.swaps import follow

_Reported = TypeVar("_Reported", Match3Answer, Wave)
_ONE_WAVE = range(3, 6)  # New gems. On a full rectangle, two waves draw at least six.


def diagnose(case: Match3Case, answer: Match3Answer) -> Difference:
    """Return a fault, a convention, NOT_CHECKED, or AGREES if only the new gems differ."""
    try:
        waves = tuple(_in_digits(case, wave, number) for number, wave in enumerate(answer.waves))
        reported = _in_digits(case, answer | Match3Answer(waves=waves) if waves else answer, None)
    except Difference as fault:
        return fault
    found, shown = (
        check(case, reported),
        reported.waves and all(wave.board for wave in reported.waves),
    )
    if shown or found.name != NOT_CHECKED or not (ours := standard_cascade(case)).waves:
        return found
    return _without_waves(case, reported, ours)


def is_sound(found: Difference) -> bool:
    return found.name == AGREES or found.name in names.CONVENTIONS


def _without_waves(case: Match3Case, reported: Match3Answer, ours: Cascade) -> Difference:
    """Look for the final board under the named orders of refill. Luck may explain any other."""
    faults = []
    for order in dict.fromkeys([case.refill_order, *REFILL_ORDERS]):
        with suppress(EndlessCascade):
            cascade = standard_cascade(case, refill_order=order)
            same = sorted("".join(reported.board or cascade.board)) == sorted(
                "".join(cascade.board)
            )
            if same and is_sound(found := _with(case, reported, [w.board for w in cascade.waves])):
                other = order != case.refill_order and found.name in (AGREES, names.POINTS.name)
                return replace(found, name=names.ORDER.name) if other else found
            if reported.board == cascade.board and _has_no_choice(case, cascade):
                faults.append(found)
    boards = [wave.board for wave in ours.waves]
    if case.sets("refill_order") and not faults and _has_no_choice(case, ours):
        is_alive = reported.board and legal_swaps(ours.board, squares=case.squares)
        return _with(
            case,
            reported,
            [*boards[:-1], reported.board] if reported.board and is_alive else boards,
        )
    drew_once = reported.drawn in _ONE_WAVE and not case.is_shaped
    if (
        reported.board
        and (1 in (reported.depth, len(reported.waves)) or drew_once)
        and not case.specials
    ):
        # Where the gems that are left have no move, the board may have been reshuffled.
        left = follow(case.start, case.swap, make_supply(kinds=0), case.ruleset).waves[0].board
        if legal_swaps(left, squares=case.squares):
            faults += itertools.filterfalse(is_sound, [_with(case, reported, [reported.board])])
    why = f"No named order of refill leads to its answer. {GIVE_WAVES}"
    return faults[0] if faults else Difference(NOT_CHECKED, why)


def _with(case: Match3Case, reported: Match3Answer, boards: list[Rows]) -> Difference:
    """Check an answer as if its waves had these boards."""
    given = reported.waves if reported.gives("waves") else [Wave()] * len(boards)
    pairs = zip(given, itertools.chain(boards, itertools.repeat(boards[-1])), strict=False)
    found = check(case, reported | Match3Answer(waves=tuple(Wave(board=b) | w for w, b in pairs)))
    return found if reported.waves else replace(found, wave=None)


def _has_no_choice(case: Match3Case, cascade: Cascade) -> bool:
    """Tell whether the case's keys settle every convention that a cascade meets."""
    most = max(len(wave.cleared) + len(wave.worn) for wave in cascade.waves)
    clearing = most < 5 or (case.sets("clearing") and case.clearing != "one-match")
    plain = not case.specials or (most < 4 and not case.has_special_gems)
    pinned = all(any(map(case.sets, c.keys)) for c in (names.PLACE, names.DIRECTION, names.BLAST))
    moved = any(wave.slides or wave.delivered for wave in cascade.waves)
    return clearing and (plain or pinned) and not moved


def _in_digits(case: Match3Case, reported: _Reported, wave: int | None) -> _Reported:
    """A game may write an empty cell as it writes a hole."""
    if not reported.board:
        return reported
    cells, (height, width) = [split_row(row) for row in case.in_digits(reported.board)], case.shape
    for gem in itertools.chain(*cells):
        if "?" in gem or not is_name(gem) or (set(gem) & set("hvbr") and not case.specials):
            raise Difference(names.WRONG_BOARD, f"{gem[:9]!r} is no gem of this game.", wave)
    if len(cells) != height or {len(row) for row in cells} != {width}:
        raise Difference(names.WRONG_BOARD, f"the board is not {height} × {width}.", wave)
    rows = (zip(a, split_row(b), strict=True) for a, b in zip(cells, case.start, strict=True))
    board = tuple("".join("_" if gem == "." != was else gem for gem, was in row) for row in rows)
    return reported | type(reported)(board=board)
