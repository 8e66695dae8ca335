"""The kind `match3`: what a swap clears, and where the gems fall."""

import itertools
import random
from collections.abc import Callable, Hashable, Iterator
from types import MappingProxyType
from typing import TYPE_CHECKING

from physics_lab.core.kind import AGREES, Answer, Kind, Simulated
from physics_lab.kinds.grids import cell_text, counted
from physics_lab.kinds.match3 import generate, shrink
from physics_lab.kinds.match3 import rules as answers
from physics_lab.kinds.match3.case import Match3Case

if TYPE_CHECKING:
    from rich.console import RenderableType

    from physics_lab.core.result import Result

__all__ = ["KIND", "Match3Case"]

_FAULTS = {"board": "wrong board", "score": "wrong score", "waves": "wrong waves"}
_ROWS_QUOTED = 4  # A verdict quotes a board with no score, as far as this.


class Match3Kind(Kind[Match3Case]):
    name = "match3"
    case_type = Match3Case
    rules = MappingProxyType(
        {"original": answers.original_answer, "standard": answers.standard_answer}
    )
    exact_rule = "standard"
    rule_parameters = ("board", "swap", "refill")
    faults = tuple(_FAULTS.values())
    families = generate.FAMILIES
    unit = "gems"

    def ask(self, function: Callable[..., object], case: Match3Case) -> Answer:
        return answers.own_answer(function, case)

    def simulate(self, case: Match3Case, record: bool = False) -> Simulated:
        from physics_lab.kinds.match3.witness import simulate

        return simulate(case, record)

    def compare(self, answer: Answer, truth: Answer) -> str:
        wrong = (
            fault for key, fault in _FAULTS.items() if answer.get(key, truth[key]) != truth[key]
        )
        return next(wrong, AGREES)

    def verdict(self, answer: Answer) -> str:
        if answer["board"] is None:
            return "no answer"
        if "score" not in answer:
            more = "/..." if len(answer["board"]) > _ROWS_QUOTED else ""
            return f"ends with {'/'.join(answer['board'][:_ROWS_QUOTED])}{more}"
        words = f"scores {answer['score']} in {counted(answer['depth'], 'wave')}"
        return (words if answer["depth"] else "no match, undone") + (
            "; the board is dead" if answer["dead"] else ""
        )

    def evidence(self, answer: Answer) -> str:
        sizes = [str(len(wave["cleared"])) for wave in answer.get("waves", ())]
        more = " + ..." if len(sizes) > 12 else ""
        return f"clears {' + '.join(sizes[:12])}{more} gems" if sizes else ""

    def explain(self, case: Match3Case, rule: str, result: "Result") -> str:
        from physics_lab.show.match3.terminal import differing

        answer, truth = result.rules[rule], result.truth
        if answer["board"] is None:
            return f"{rule} has no answer: it knows no special gems, or its cascade never ends."
        pairs = itertools.zip_longest((truth | answer)["waves"], truth["waves"])
        for number, (said, real) in enumerate(pairs, start=1):
            if _wave_text(said) != _wave_text(real):
                return (
                    f"In wave {number}, {rule} clears {_wave_text(said)}, not {_wave_text(real)}."
                )
        wrong = differing(answer["board"], truth["board"])
        if not wrong:
            return f"{rule} ends with a board of the wrong size, or reaches it by other waves."
        return (
            f"{rule} ends with the wrong gem in {counted(len(wrong), 'cell')}, first at "
            f"{cell_text(wrong[0])}; in fact: {self.verdict(truth)}."
        )

    def draw(self, case: Match3Case, result: "Result") -> "RenderableType":
        from physics_lab.show.match3.terminal import draw

        return draw(case, result)

    def generate(self, rng: random.Random, family: str, edge: bool) -> Match3Case:
        return generate.generate(rng, family, edge)

    def size(self, case: Match3Case) -> int:
        return case.shape[0] * case.shape[1]

    def smaller(self, case: Match3Case) -> Iterator[Match3Case]:
        return shrink.smaller(case)

    def rounder(self, case: Match3Case) -> Iterator[Match3Case]:
        return shrink.rounder(case)

    def fingerprint(self, case: Match3Case) -> Hashable:
        return shrink.fingerprint(case)

    def pin(self, exact: Answer) -> Answer:
        return {field: exact[field] for field in ("score", "depth", "board")}


def _wave_text(wave: Answer | None) -> str:
    return "nothing" if wave is None else f"{len(wave['cleared'])} gems for {wave['score']}"


KIND = Match3Kind()
