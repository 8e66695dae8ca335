"""The kind `bubble`: where a shot lands, and what pops and drops."""

import math
import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from physics_lab.core.kind import AGREES, Answer, Kind, Simulated
from physics_lab.kinds.bubble import generate, shrink
from physics_lab.kinds.bubble import rules as answers
from physics_lab.kinds.bubble.case import BubbleCase
from physics_lab.kinds.grids import cell_text, counted
from rules.bubble import Board, floating
from rules.bubble.flight import holds
from rules.bubble.grid import contains

if TYPE_CHECKING:
    from rich.console import RenderableType

    from physics_lab.core.result import Result

__all__ = ["KIND", "BubbleCase"]

# Diameters. Contact points further apart differ, and a saved case is this far from any change.
CONTACT_TOLERANCE = 1e-3

# Diameters. The engine overshoots by 1e-8 at each of at most 1,000 bounces, and comes back by as
# much. A shot this near to a graze, a corner or the border of two cells may go either way.
RESOLUTION = 2e-5

_FAULTS = {
    "cell": "wrong cell",
    "bounces": "wrong bounces",
    "popped": "wrong pop",
    "dropped": "wrong drop",
}


class BubbleKind(Kind[BubbleCase]):
    name = "bubble"
    case_type = BubbleCase
    rules = MappingProxyType({"original": answers.original_answer, "exact": answers.exact_answer})
    exact_rule = "exact"
    rule_parameters = ("board", "angle")
    faults = (*_FAULTS.values(), "wrong contact point")
    families = generate.FAMILIES
    unit = "bubbles"

    def ask(self, function: Callable[..., object], case: BubbleCase) -> Answer:
        return answers.own_answer(function, case)

    def simulate(self, case: BubbleCase, record: bool = False) -> Simulated:
        from physics_lab.kinds.bubble.witness import simulate

        return simulate(case, record)

    def compare(self, answer: Answer, truth: Answer) -> str:
        for field, fault in _FAULTS.items():
            if field in answer and answer[field] != truth[field]:
                return fault
        # A fixed step stops up to a whole step late. Only its cell matters to a game.
        comparable = "contact_point" in answer and not truth.get("stepped")
        if comparable and not _same_point(answer["contact_point"], truth["contact_point"]):
            return "wrong contact point"
        return AGREES

    def too_close(self, case: BubbleCase, exact: Answer, simulation: Answer) -> bool:
        near = shrink.flights_within(case, RESOLUTION)
        cell = None if simulation["cell"] is None else tuple(simulation["cell"])
        alike = [f for f in near if (f.cell, f.bounces) == (cell, simulation["bounces"])]
        if (exact["cell"], exact["bounces"]) != (simulation["cell"], simulation["bounces"]):
            return bool(alike)
        # Grazing a bubble, or just missing it, can change the contact point and not the cell.
        grazes = any(not _same_point(f.contact_point, exact["contact_point"]) for f in alike)
        return grazes and exact["dropped"] == simulation["dropped"]

    def meets(self, case: BubbleCase, field: str, expected: Any, answer: Answer) -> bool:
        found = answer.get(field, False if field == "tunnelled" else None)
        if found is None or expected is None:
            return found is expected
        if field == "board":
            return _trimmed(found) == _trimmed(expected)
        if field in ("popped", "dropped"):
            return sorted(found) == sorted(expected)
        if field == "contact_point":
            return _same_point(found, expected)
        return bool(found == expected)

    def verdict(self, answer: Answer) -> str:
        if answer["cell"] is None:
            return "the board is full" if answer.get("full") else "no answer"
        words = f"lands at {cell_text(answer['cell'])}"
        if answer.get("bounces"):
            words += f" after {counted(answer['bounces'], 'bounce')}"
        if answer.get("popped"):
            words += f", pops {len(answer['popped'])}"
        if answer.get("dropped"):
            words += f", drops {len(answer['dropped'])}"
        return words

    def evidence(self, answer: Answer) -> str:
        parts = [f"score {answer['score']}"] if "score" in answer else []
        if "contact_point" in answer:
            parts.append("stops at ({:.3f}, {:.3f})".format(*answer["contact_point"]))
        if answer.get("tunnelled"):
            parts.append("tunnels through a bubble")
        return ", ".join(parts)

    def explain(self, case: BubbleCase, rule: str, result: "Result") -> str:
        answer, truth = result.rules[rule], result.truth
        if truth.get("stepped") and self.compare(answer, result.exact) == AGREES:
            stride = case.engine.speed * (case.engine.time_step or 0)
            harm = "tunnels through a bubble" if truth["tunnelled"] else "is stopped late"
            return f"At {stride:.3g} diameters a step the shot {harm}, and {self._fate(truth)}."
        stop = ""
        if "contact_point" in truth:
            stop = "stops at ({:.2f}, {:.2f}) and ".format(*truth["contact_point"])
        flaw = _flaw(case.position, answer["cell"])
        return f"The shot {stop}{self._fate(truth)}; for {rule} it {self._fate(answer)}{flaw}."

    def _fate(self, answer: Answer) -> str:
        if answer["cell"] is None:
            return "finds the board full" if answer.get("full") else "never lands"
        return self.verdict(answer)

    def draw(self, case: BubbleCase, result: "Result") -> "RenderableType":
        from physics_lab.show.bubble.terminal import draw

        return draw(case, result)

    def generate(self, rng: random.Random, family: str, edge: bool) -> BubbleCase:
        return generate.generate(rng, family, edge)

    def size(self, case: BubbleCase) -> int:
        return len(case.position.bubbles)

    def smaller(self, case: BubbleCase) -> Iterator[BubbleCase]:
        return shrink.smaller(case)

    def rounder(self, case: BubbleCase) -> Iterator[BubbleCase]:
        return shrink.rounder(case)

    def in_mid_air(self, case: BubbleCase) -> bool:
        return bool(floating(case.position))

    def clear_cut(self, case: BubbleCase) -> bool:
        near = shrink.flights_within(case, CONTACT_TOLERANCE)
        return len({(flight.cell, flight.bounces) for flight in near}) <= 1

    def fingerprint(self, case: BubbleCase) -> Hashable:
        return shrink.fingerprint(case)

    def pin(self, exact: Answer) -> Answer:
        return {field: exact[field] for field in (*_FAULTS, "score")}


def _same_point(first: Sequence[float], second: Sequence[float]) -> bool:
    return math.dist(first, second) <= CONTACT_TOLERANCE


def _trimmed(rows: list[str]) -> str:
    return "/".join(row.rstrip(".") for row in rows).rstrip("/")


def _flaw(board: Board, cell: list[int] | None) -> str:
    """Say what is impossible about a cell, if anything is."""
    if cell is None:
        return ""
    row, column = cell
    if not contains(board.grid, row, column):
        return ", off the board"
    if (row, column) in board.bubbles:
        return ", in an occupied cell"
    return "" if holds(board.cells(), board.grid, row, column) else ", touching nothing"


KIND = BubbleKind()
