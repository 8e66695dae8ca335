"""Answers about a match-3 swap, in words."""

import itertools
from collections.abc import Sequence

from physics_lab.core.answer import DOES_NOT_APPLY
from physics_lab.core.judgement import Judgement
from physics_lab.core.wording import Wording
from physics_lab.kinds.match3.answer import Match3Answer, Wave
from physics_lab.kinds.match3.case import Match3Case
from physics_lab.kinds.match3.rules import unmet_after
from physics_lab.show.text import cell_text, counted, unmet_text
from rules.match3.gems import Cell, split_row

JudgedSwap = Judgement[Match3Case, Match3Answer]

_ROWS_QUOTED = 4  # A verdict quotes a board with no score, as far as this.


class Match3Wording(Wording[Match3Case, Match3Answer]):
    def verdict(self, answer: Match3Answer) -> str:
        if answer.does_not_apply:
            return DOES_NOT_APPLY
        if answer.board is None:
            return "no answer"
        if answer.score is None or answer.depth is None:
            more = "/..." if len(answer.board) > _ROWS_QUOTED else ""
            return f"ends with {'/'.join(answer.board[:_ROWS_QUOTED])}{more}"
        words = f"scores {answer.score} in {counted(answer.depth, 'wave')}"
        dead = "; the board is dead" if answer.dead else ""
        return (words if answer.depth else "no match, undone") + dead

    def evidence(self, answer: Match3Answer) -> str:
        sizes = [str(len(wave.cleared)) for wave in answer.waves]
        more = " + ..." if len(sizes) > 12 else ""
        return f"clears {' + '.join(sizes[:12])}{more} gems" if sizes else ""

    def notes(self, judged: JudgedSwap) -> list[str]:
        notes = []
        if judged.simulation is not None and judged.simulation.not_simulated:
            slides = counted(sum(wave.slides for wave in judged.truth.waves), "diagonal slide")
            notes.append(f"Not checked by the engine: {slides}. It makes only straight falls.")
        if (unmet := unmet_after(judged.case)) is not None:
            left = unmet_text(unmet.named(judged.case.letters))
            notes.append(f"The goal still needs {left}." if left else "This swap meets the goal.")
        return notes

    def explain(self, judged: JudgedSwap, rule: str) -> str:
        answer, truth = judged.answers[rule], judged.truth
        if answer.board is None:
            return f"{rule} has no answer: it knows no special gems, or its cascade never ends."
        pairs = itertools.zip_longest((truth | answer).waves, truth.waves)
        for number, (said, real) in enumerate(pairs, start=1):
            if _wave_text(said) != _wave_text(real):
                return (
                    f"In wave {number}, {rule} clears {_wave_text(said)}, not {_wave_text(real)}."
                )
        wrong = differing(*map(judged.case.in_digits, (answer.board, truth.board)))
        if not wrong:
            return f"{rule} ends with a board of the wrong size, or reaches it by other waves."
        return (
            f"{rule} ends with the wrong gem in {counted(len(wrong), 'cell')}, first at "
            f"{cell_text(wrong[0])}; in fact: {self.verdict(truth)}."
        )


def differing(board: Sequence[str], truth: Sequence[str]) -> list[Cell]:
    """List the cells of `board` that do not hold what `truth` has there."""
    right = {(r, c): gem for r, row in enumerate(truth) for c, gem in enumerate(split_row(row))}
    cells = ((r, c, gem) for r, row in enumerate(board) for c, gem in enumerate(split_row(row)))
    return [(r, c) for r, c, gem in cells if right.get((r, c)) != gem]


def _wave_text(wave: Wave | None) -> str:
    return "nothing" if wave is None else f"{len(wave.cleared)} gems for {wave.score}"
