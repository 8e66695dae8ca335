"""Find the levels among the cases of some files."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from physics_lab.core.case import Case
from physics_lab.core.errors import InputError
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.games import host_named
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.scenario.loader import Located

# How `levels` and `play --record` name the moves of one game.
_STEP = re.compile(r"(?P<game>.+), (?:shot|move) (?P<number>\d{1,9})")


@dataclass(frozen=True)
class Entry:
    """A level that can be graded."""

    name: str
    path: Path
    case: Case
    moves: int  # Allowed.
    recorded: int = 0  # Moves of a game that the file has, from this case on.
    notes: tuple[str, ...] = ()  # What was assumed or left out, in sentences.


def in_play_order(found: Sequence[Located], given: Sequence[Path]) -> list[Located]:
    """Keep the order of the paths that were given. Within a folder, put level-2 before level-10."""

    def place(each: Located) -> tuple[int, str]:
        under = next(n for n, path in enumerate(given) if each.path.is_relative_to(path))
        return under, re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(each.path))

    return sorted(found, key=place)


def entries(found: Sequence[Located], moves: int | None = None) -> list[Entry]:
    """Take each case as a level, unless it is a later move of the game before it."""
    levels: list[Entry] = []
    refusals: list[str] = []
    last: tuple[Path, str, int] | None = None
    for each in found:
        step = _STEP.fullmatch(each.case.name)
        name, number = (step["game"], int(step["number"])) if step else (each.case.name, 0)
        follows = number > 1 and last == (each.path, name, number - 1)
        last = each.path, name, number
        if follows and not refusals:
            levels[-1] = replace(levels[-1], recorded=max(levels[-1].recorded, 1) + 1)
        elif not follows:
            try:
                levels.append(_entry(name if number == 1 else each.case.name, each, moves))
            except ValueError as error:
                refusals.append(f"{each.place()}: {error}")
    if refusals:
        raise InputError(refusals[0], others=refusals[1:10])
    return levels


def _entry(name: str, found: Located, moves: int | None) -> Entry:
    case, notes = found.case, []
    if not isinstance(case, BubbleCase | Match3Case):
        raise ValueError(
            f"this is a {case.kind} case, and only match3 and bubble have levels. "
            "Name other files, or choose cases with -k."
        )
    if isinstance(case, Match3Case) and case.refill:
        case = case.changed(refill="")
        notes.append("Its `refill` was left out: every game has new gems of its own.")
    if moves is not None:
        case = case.changed(moves=moves)
    game, start = host_named(case.kind).position(case, {}, 0)
    if not game.can_be_won:
        raise ValueError(
            "the level has no goal, so no game can win it. Add one, such as 'goal: {score: 5000}'."
        )
    if game.winner(start) is not None:
        raise ValueError("the level is won before its first move. Put something on its board.")
    allowed = game.moves_left(start) or 0
    if not allowed:
        raise ValueError("the level has no moves left. Raise `moves`, or give --moves.")
    if case.moves is None and not (isinstance(case, BubbleCase) and case.colours):
        notes.append(f"It does not set `moves`, so {allowed} were allowed.")
    return Entry(name, found.path, case.model_copy(update={"name": name}), allowed, 0, tuple(notes))
