"""Answers about a bubble shot, in words."""

from physics_lab.core.answer import AGREES
from physics_lab.core.judgement import Judgement
from physics_lab.core.wording import Wording
from physics_lab.kinds.bubble.answer import BubbleAnswer
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.show.text import cell_text, counted
from rules.bubble import Board
from rules.bubble.flight import holds
from rules.bubble.grid import Cell, contains

JudgedShot = Judgement[BubbleCase, BubbleAnswer]


class BubbleWording(Wording[BubbleCase, BubbleAnswer]):
    def verdict(self, answer: BubbleAnswer) -> str:
        if answer.cell is None:
            return "the board is full" if answer.full else "no answer"
        words = f"lands at {cell_text(answer.cell)}"
        if answer.bounces:
            words += f" after {counted(answer.bounces, 'bounce')}"
        if answer.popped:
            words += f", pops {len(answer.popped)}"
        if answer.dropped:
            words += f", drops {len(answer.dropped)}"
        return words

    def evidence(self, answer: BubbleAnswer) -> str:
        parts = [] if answer.score is None else [f"score {answer.score}"]
        if answer.contact_point:
            parts.append("stops at ({:.3f}, {:.3f})".format(*answer.contact_point))
        if answer.tunnelled:
            parts.append("tunnels through a bubble")
        return ", ".join(parts)

    def explain(self, judged: JudgedShot, rule: str) -> str:
        case, answer, truth = judged.case, judged.answers[rule], judged.truth
        if truth.stepped and judged.kind.compare(answer, judged.exact) == AGREES:
            stride = case.engine.speed * (case.engine.time_step or 0)
            harm = "tunnels through a bubble" if truth.tunnelled else "is stopped late"
            return f"At {stride:.3g} diameters a step the shot {harm}, and {self._fate(truth)}."
        stop = ""
        if truth.contact_point:
            stop = "stops at ({:.2f}, {:.2f}) and ".format(*truth.contact_point)
        flaw = _flaw(case.position, answer.cell)
        return f"The shot {stop}{self._fate(truth)}; for {rule} it {self._fate(answer)}{flaw}."

    def _fate(self, answer: BubbleAnswer) -> str:
        if answer.cell is None:
            return "finds the board full" if answer.full else "never lands"
        return self.verdict(answer)


def _flaw(board: Board, cell: Cell | None) -> str:
    """Say what is impossible about a cell, if anything is."""
    if cell is None:
        return ""
    row, column = cell
    if not contains(board.grid, row, column):
        return ", off the board"
    if (row, column) in board.bubbles:
        return ", in an occupied cell"
    return "" if holds(board.cells(), board.grid, row, column) else ", touching nothing"
