"""Choose which cases get a replay and which a drawing, within the page's size, and make them.

The engines are deterministic, so a replay is made after the verdicts, by simulating the case
again. A run that writes no report records nothing.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from physics_lab.core.result import Result
from physics_lab.kinds import kind_named
from physics_lab.show.page.packing import packed
from physics_lab.show.view import view_of
from physics_lab.show.words import by_interest, rule_of_interest
from physics_lab.work.workers import Broken, Workers, doing

Progress = Callable[[str, int, int], None]  # What is being done, how many are, and of how many.

_REPLAY_SHARE = 0.6  # Of the room. The rest is for drawings of the other cases.
_MISSES = 5  # Cases in a row that do not fit, after which the room is taken to be full.


@dataclass
class Stages:
    """Packed stages by the index of their case, in at most `room` bytes."""

    room: int
    packed: dict[int, str] = field(default_factory=dict)
    replayed: set[int] = field(default_factory=set)
    broken: dict[int, str] = field(default_factory=dict)  # Why a replay could not be made.
    full: bool = False  # Whether a replay was left out for want of room.
    interrupted: bool = False
    _used: int = 0

    def record(
        self, results: list[Result], wanted: Sequence[int], workers: Workers, progress: Progress
    ) -> None:
        """Add replays in the order wanted, until their share is full or Ctrl-C is pressed."""
        misses = 0
        try:
            outcomes = workers.map(_replay, (results[index] for index in wanted))
            for done, (index, stage) in enumerate(zip(wanted, outcomes, strict=True), start=1):
                progress("Recording", done, len(wanted))
                if isinstance(stage, Broken):
                    self.broken[index] = stage.cause
                elif self._add(index, stage, self.room * _REPLAY_SHARE):
                    self.replayed.add(index)
                    misses = 0
                else:
                    self.full, misses = True, misses + 1
                    if misses == _MISSES:
                        break
        except KeyboardInterrupt:
            self.interrupted = True

    def draw_the_rest(self, results: list[Result]) -> None:
        misses = 0
        for index in by_interest(results):
            if index not in self.packed:
                stage = _packed_stage(replace(results[index], recording=None))
                misses = 0 if self._add(index, stage, self.room) else misses + 1
                if misses == _MISSES:
                    break

    def _add(self, index: int, stage: str, limit: float) -> bool:
        if self._used + len(stage) > limit:
            return False
        self.packed[index] = stage
        self._used += len(stage)
        return True


def to_replay(results: list[Result], others: int | None) -> list[int]:
    """List every simulated case that did not pass, and so many others (None for all)."""
    simulated = [i for i in by_interest(results) if results[i].simulation is not None]
    failures = sum(results[index].status != "pass" for index in simulated)
    return simulated if others is None else simulated[: failures + others]


def recorded(result: Result) -> Result:
    """Return a result with the frames of its simulation. This is a task for a worker."""
    if result.recording is not None or result.simulation is None:
        return result
    doing("the replay")
    simulated = kind_named(result.kind).simulate(result.case, record=True)
    return replace(result, recording=simulated.recording)


@contextlib.contextmanager
def given_or_new(workers: Workers | None) -> Iterator[Workers]:
    with contextlib.nullcontext(workers) if workers else Workers() as chosen:
        yield chosen


def _replay(result: Result) -> str:
    return _packed_stage(recorded(result))


def _packed_stage(result: Result) -> str:
    stage = view_of(result.kind).stage(result)
    scenario = {"kind": result.kind} | result.case.as_data()
    return packed({"drawing": stage, "rule": rule_of_interest(result), "scenario": scenario})
