"""What each match-3 rule says about a case."""

from dataclasses import replace
from typing import Any

from physics_lab.kinds.match3.answer import Match3Answer, Wave
from physics_lab.kinds.match3.case import Match3Case
from rules.match3 import Cascade, EndlessCascade, legal_swaps, original
from rules.match3.gems import to_array
from rules.match3.ruleset import STANDARD
from rules.match3.swaps import follow

_OF_LEVELS = ("broken", "slides", "worn", "delivered", "jelly")  # Given only where there are any.
_NO_ANSWER = Match3Answer(score=None, depth=None, board=None)


def cascade_answer(case: Match3Case, cascade: Cascade) -> Match3Answer:
    waves = []
    for wave in cascade.waves:
        shaped: dict[str, Any] = {key: value for key in _OF_LEVELS if (value := getattr(wave, key))}
        board = case.spelt(wave.board)
        waves.append(Wave(cleared=wave.cleared, score=wave.score, board=board, **shaped))
    answer = Match3Answer(
        score=cascade.score,
        depth=cascade.depth,
        board=case.spelt(cascade.board),
        dead=not legal_swaps(cascade.board, squares=case.squares),
        waves=tuple(waves),
    )
    return answer | Match3Answer(jelly=cascade.jelly) if case.jelly else answer


def standard_cascade(case: Match3Case, **conventions: Any) -> Cascade:
    ruleset = replace(case.ruleset, **conventions)
    return follow(case.start, case.swap, case.supply(), ruleset, case.tally())


def standard_answer(case: Match3Case) -> Match3Answer:
    return cascade_answer(case, standard_cascade(case))


def unmet_after(case: Match3Case) -> dict[str, int] | None:
    """Return what the case's goal, if it has one, still asks for after the swap."""
    if (goal := case.game_goal) is None:
        return None
    cascade = standard_cascade(case)
    score = case.score + cascade.score
    return goal.unmet(to_array(cascade.board), score, cascade.collected, case.letters)


def original_answer(case: Match3Case) -> Match3Answer:
    if case.is_shaped or case.jelly:
        return Match3Answer(does_not_apply="It knows only full rectangles of gems.")
    if replace(case.ruleset, specials=False, diagonal=False) != STANDARD:
        return Match3Answer(does_not_apply="It knows no squares, and no other conventions.")
    if case.has_special_gems:
        return _NO_ANSWER
    try:
        return cascade_answer(case, original.cascade(case.start, case.swap, case.supply()))
    except EndlessCascade:
        return _NO_ANSWER
