"""Choose which cases get a replay and which a drawing, within the page's size, and make them.

The engines are deterministic, so a replay is made after the verdicts, by simulating the case
again. A run that writes no report records nothing.
"""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from physics_lab.core.answer import Json
from physics_lab.core.errors import InputError
from physics_lab.core.judgement import AnyJudgement
from physics_lab.core.progress import Progress
from physics_lab.show import words
from physics_lab.show.page.packing import packed
from physics_lab.show.registry import view_of
from physics_lab.show.text import printable
from physics_lab.show.words import by_interest, rule_of_interest, truth_title
from physics_lab.work.checker import recorded
from physics_lab.work.workers import Broken, Workers

_REPLAY_SHARE = 0.6  # Of the room. The rest is for drawings of the other cases.
_MISSES = 5  # Cases in a row that do not fit, after which the room is taken to be full.


@dataclass
class Drawings:
    """Packed drawings by the index of their case, in at most `room` bytes."""

    room: int
    packed: dict[int, str] = field(default_factory=dict)
    replayed: set[int] = field(default_factory=set)
    broken: dict[int, str] = field(default_factory=dict)  # Why a replay could not be made.
    full: bool = False  # Whether a replay was left out for want of room.
    interrupted: bool = False
    _used: int = 0

    def record(
        self,
        results: list[AnyJudgement],
        wanted: Sequence[int],
        workers: Workers,
        progress: Progress,
    ) -> None:
        """Add replays in the order wanted, until their share is full or Ctrl-C is pressed."""
        misses = 0
        try:
            outcomes = workers.map(partial(_packed, replay=True), (results[i] for i in wanted))
            for done, (index, drawing) in enumerate(zip(wanted, outcomes, strict=True), start=1):
                progress("Recording", done, len(wanted))
                if isinstance(drawing, Broken):
                    self.broken[index] = drawing.cause
                elif self._add(index, drawing, self.room * _REPLAY_SHARE):
                    self.replayed.add(index)
                    misses = 0
                else:
                    self.full, misses = True, misses + 1
                    if misses == _MISSES:
                        break
        except KeyboardInterrupt:
            self.interrupted = True

    def draw_the_rest(self, results: list[AnyJudgement]) -> None:
        misses = 0
        for index in by_interest(results):
            if index not in self.packed:
                drawing = _packed(results[index], replay=False)
                misses = 0 if self._add(index, drawing, self.room) else misses + 1
                if misses == _MISSES:
                    break

    def _add(self, index: int, drawing: str, limit: float) -> bool:
        if self._used + len(drawing) > limit:
            return False
        self.packed[index] = drawing
        self._used += len(drawing)
        return True


def to_replay(results: list[AnyJudgement], others: int | None) -> list[int]:
    """List every simulated case that did not pass, and so many others (None for all)."""
    simulated = [i for i in by_interest(results) if results[i].simulation is not None]
    failures = sum(results[index].status != "pass" for index in simulated)
    return simulated if others is None else simulated[: failures + others]


@contextlib.contextmanager
def given_or_new(workers: Workers | None) -> Iterator[Workers]:
    with contextlib.nullcontext(workers) if workers else Workers() as chosen:
        yield chosen


def cause_of(judged: AnyJudgement) -> str:
    view = view_of(judged.kind.name)
    return printable(view.cause(judged)) if view and judged.answered else ""


def details(judged: AnyJudgement) -> Json:
    return words.details(judged) | {"cause": cause_of(judged)}


def drawn(judged: AnyJudgement, replay: bool = False) -> Json:
    """Return a case's drawing or, with `replay`, one with the frames of each engine."""
    others = [
        replace(judged, simulations={engine: seen}, recording=None)
        for engine, seen in judged.simulations.items()
        if engine != judged.engine and not seen.does_not_apply
    ]
    runs = map(recorded, [judged, *others]) if replay else [replace(judged, recording=None)]
    view = view_of(judged.kind.name)
    rule = rule_of_interest(judged)
    blamed = judged.status == "fail" and rule in judged.message
    return {
        "drawings": [{"engine": truth_title(j), "drawing": view.drawing(j)} for j in runs if view],
        "rule": rule if blamed else judged.kind.exact_rule,
    }


def _packed(judged: AnyJudgement, replay: bool) -> str:
    scenario = {"kind": judged.kind.name} | judged.case.as_data()
    try:
        return packed(drawn(judged, replay) | {"scenario": scenario})
    except InputError:  # Such as for a flat hull. The case's own message says so.
        if judged.answered:
            raise
        return packed({"scenario": scenario})
