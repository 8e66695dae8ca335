"""Answers about a bubble shot, in words."""

from collections.abc import Sequence

from physics_lab.core.answer import AGREES
from physics_lab.core.judgement import Judgement
from physics_lab.core.phrases import number
from physics_lab.core.wording import Wording
from physics_lab.kinds.bubble.answer import BubbleAnswer
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.bubble.conventions import out_of_reach
from physics_lab.kinds.bubble.rules import landed
from physics_lab.kinds.grids import cells_text
from physics_lab.show.text import cell_text, counted
from rules.bubble import Board
from rules.bubble.flight import holds
from rules.bubble.grid import Cell, contains

JudgedShot = Judgement[BubbleCase, BubbleAnswer]


class BubbleWording(Wording[BubbleCase, BubbleAnswer]):
    def verdict(self, answer: BubbleAnswer) -> str:
        if answer.cell is None and answer.full:
            return "the board is full"
        words = f"lands at {cell_text(answer.cell)}" if answer.cell else "names no cell"
        if answer.cell is None and (answer.gives("cell") or answer.does_not_apply):
            return "no answer"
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
            return (
                f"At {number(stride, 3)} diameters a step the shot {harm}, and {self._fate(truth)}."
            )
        if judged.comparisons[rule] in ("wrong pop", "wrong drop", "wrong board"):
            return _aftermath(judged, rule)
        stop = ""
        if truth.contact_point:
            stop = "stops at ({:.2f}, {:.2f}) and ".format(*truth.contact_point)
        flaw = _flaw(case.position, answer.cell)
        if not flaw and rule not in judged.kind.rules_by_name and out_of_reach(case, answer):
            flaw = ", which it cannot reach"
        if judged.comparisons[rule] == "wrong contact point" and answer.contact_point:
            flaw = ", but stops at ({:.2f}, {:.2f})".format(*answer.contact_point)
        return f"The shot {stop}{self._fate(truth)}; for {rule} it {self._fate(answer)}{flaw}."

    def _fate(self, answer: BubbleAnswer) -> str:
        if answer.cell is None and (answer.full or answer.gives("cell")):
            return "finds the board full" if answer.full else "never lands"
        return self.verdict(answer)


def _aftermath(judged: JudgedShot, rule: str) -> str:
    """Name the bubbles whose fate is wrong, given the cell in which the rule has the shot land."""
    case, answer, fair = judged.case, judged.answers[rule], judged.truth
    if answer.cell and answer.cell != fair.cell:
        fair = landed(case.position, answer.cell, case.required_shot().colour)
    start = f"With the shot at {cell_text(fair.cell)}," if fair.cell else "With the board full,"
    if judged.comparisons[rule] == "wrong board":
        said, right = _bubbles(answer.board), _bubbles(fair.board)
        cell = min(cell for cell in said | right if said.get(cell) != right.get(cell))
        has, needs = said.get(cell, "nothing"), right.get(cell, "nothing")
        return f"{start} {cell_text(cell)} must be left with {needs}, but {rule} has {has} there."
    field, verb = (
        ("popped", "pop") if judged.comparisons[rule] == "wrong pop" else ("dropped", "drop")
    )
    given, due = set(getattr(answer, field)), set(getattr(fair, field))
    clauses = [f"does not {verb} {cells_text(due - given)}"] if due - given else []
    clauses += [f"{verb}s {cells_text(given - due)}, which must not {verb}"] if given - due else []
    return f"{start} {rule} {', and '.join(clauses)}."


def _bubbles(rows: Sequence[str]) -> dict[Cell, str]:
    return {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark != "."}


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
