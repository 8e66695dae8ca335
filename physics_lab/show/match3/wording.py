"""Answers about a match-3 swap, in words."""

import itertools
from collections.abc import Sequence

from physics_lab.core.answer import DOES_NOT_APPLY
from physics_lab.core.judgement import Judgement
from physics_lab.core.wording import Wording
from physics_lab.kinds.match3.answer import Match3Answer, Wave
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.diagnosis import diagnose
from physics_lab.kinds.match3.rules import unmet_after
from physics_lab.show.text import cell_text, counted, unmet_text
from rules.match3.gems import Cell, Rows, split_row

JudgedSwap = Judgement[Match3Case, Match3Answer]

_ROWS_QUOTED = 4  # A verdict quotes a board with no score, as far as this.


class Match3Wording(Wording[Match3Case, Match3Answer]):
    def verdict(self, answer: Match3Answer) -> str:
        if answer.does_not_apply:
            return DOES_NOT_APPLY
        if answer.gives("board") and answer.board is None:
            return "no answer"
        depth = (
            len(answer.waves) if answer.depth is None and answer.gives("waves") else answer.depth
        )
        if depth == 0 and not answer.score:
            words = "no match, undone"
        elif depth is not None and answer.score is not None:
            words = f"scores {answer.score} in {counted(depth, 'wave')}"
        elif answer.board is not None:
            more = "/..." if len(answer.board) > _ROWS_QUOTED else ""
            words = f"ends with {'/'.join(answer.board[:_ROWS_QUOTED])}{more}"
        elif answer.score is not None:
            words = f"scores {answer.score}"
        elif depth is not None:
            words = f"has {counted(depth, 'wave')}"
        else:
            return "the board is dead" if answer.dead else "the board has a move"
        return words + ("; the board is dead" if answer.dead else "")

    def evidence(self, answer: Match3Answer) -> str:
        sizes = [str(len(wave.cleared)) for wave in answer.waves if wave.gives("cleared")]
        more = " + ..." if len(sizes) > 12 else ""
        return f"clears {' + '.join(sizes[:12])}{more} gems" if sizes else ""

    def notes(self, judged: JudgedSwap) -> list[str]:
        notes = []
        if judged.truth.jelly:
            layers = sum(int(mark) for mark in "".join(judged.truth.jelly) if mark != ".")
            notes.append(f"Jelly left: {counted(layers, 'layer')}.")
        if (unmet := unmet_after(judged.case)) is not None:
            left = unmet_text(unmet)
            notes.append(f"The goal still needs {left}." if left else "This swap meets the goal.")
        return notes

    def explain(self, judged: JudgedSwap, rule: str) -> str:
        answer, truth = judged.answers[rule], judged.truth
        if answer.gives("board") and answer.board is None:
            return f"{rule} has no answer: it knows no special gems, or its cascade never ends."
        if _is_own(judged, rule):
            found = diagnose(judged.case, answer)
            when = "At the end" if found.wave is None else f"In wave {found.wave + 1}"
            return f"{when}, {found.why}"
        pairs = itertools.zip_longest(answer.waves, truth.waves)
        for number, (said, real) in enumerate(pairs, start=1):
            if _wave_text(said) != _wave_text(real):
                return (
                    f"In wave {number}, {rule} clears {_wave_text(said)}, not {_wave_text(real)}."
                )
        wrong = differing(*map(judged.case.in_digits, (answer.board, truth.board)))
        if not wrong:
            return f"{rule} reaches the right board by other waves."
        return (
            f"{rule} ends with the wrong gem in {counted(len(wrong), 'cell')}, first at "
            f"{cell_text(wrong[0])}; in fact: {self.verdict(truth)}."
        )


def parting(judged: JudgedSwap, rule: str) -> tuple[Rows, Rows, int | None]:
    """Return a rule's board where it goes astray, the right one, and the wave if it is in one.

    A user's game is held against the cascade of its own new gems.
    """
    case, answer = judged.case, judged.answers[rule]
    board, right = case.in_digits(answer.board), case.in_digits(judged.truth.board)
    if judged.agrees(rule) or not _is_own(judged, rule):
        return board, right, None
    found = diagnose(case, answer)
    if found.wave is not None and found.wave < len(answer.waves) and answer.waves[found.wave].board:
        return case.in_digits(answer.waves[found.wave].board), found.right or right, found.wave
    return board, found.right if found.right and found.wave is None else right, None


def _is_own(judged: JudgedSwap, rule: str) -> bool:
    return rule not in judged.kind.rules_by_name


def differing(board: Sequence[str], truth: Sequence[str]) -> list[Cell]:
    """List the cells of `board` that do not hold what `truth` has there."""
    right = {(r, c): gem for r, row in enumerate(truth) for c, gem in enumerate(split_row(row))}
    cells = ((r, c, gem) for r, row in enumerate(board) for c, gem in enumerate(split_row(row)))
    return [(r, c) for r, c, gem in cells if right.get((r, c)) != gem]


def _wave_text(wave: Wave | None) -> str:
    return "nothing" if wave is None else f"{len(wave.cleared)} gems for {wave.score}"
