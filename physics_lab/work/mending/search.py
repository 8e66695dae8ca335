"""Find a plan that holds at every step, with few boxes moved.

Taking a box away costs all that rests on it, so it pays to mend a fault where it is. A beam search
takes the faults in the order of the build, and starts again with a wider beam while effort is left.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator

from physics_lab.work.mending.bench import Bench
from physics_lab.work.mending.building import Build, build
from physics_lab.work.mending.places import Plan
from physics_lab.work.mending.remedies import Remedies

_BEAMS = (2, 6, 18)
_ALIKE = 2  # Builds in one beam that move the same boxes and have the same faults.
_PLACES_ON_TOP = 200  # Tried for a box that has been set aside.


def search(bench: Bench, effort: float, most: float) -> Iterator[Plan]:
    """Yield whole plans that hold, with the fewest moves first, and at most `most`.

    After `effort` trials, each fault that is left is mended by setting its box aside.
    """
    beams = _Beams(bench, effort)
    for width in _BEAMS:
        beams.run(width)
    for each in sorted(beams.sound.values(), key=lambda each: each.cost):
        if len(each.moved) <= most and (plan := _stowed(bench, each.plan)):
            yield plan


class _Beams:
    def __init__(self, bench: Bench, effort: float) -> None:
        self._bench, self._effort = bench, effort
        self._start = build(bench, dict(enumerate(bench.blocks)))
        self._mended: dict[bytes, dict[bytes, Build]] = {}
        self._least = math.inf
        self.sound: dict[bytes, Build] = {}

    def run(self, width: int) -> None:
        beam, seen = [self._start], set[bytes]()
        while beam:
            mended = {key: each for old in beam for key, each in self._next(old).items()}
            beam = _best((each for key, each in mended.items() if key not in seen), width)
            seen.update(self._bench.key(each.plan) for each in beam)

    def _next(self, old: Build) -> dict[bytes, Build]:
        """Return the builds with one fault less that might yet be the best."""
        bench = self._bench
        if (key := bench.key(old.plan)) not in self._mended:
            self._finish(old)
            found = self._mended[key] = {}
            if old.faults and old.cost < self._least and bench.trials <= self._effort:
                for each in Remedies(bench, old).builds(self._effort):
                    found[bench.key(each.plan)] = each
                    if not each.faults and each.cost <= old.cost + 1:  # It could do no better.
                        break
        return {key: each for key, each in self._mended[key].items() if each.cost < self._least}

    def _finish(self, faulty: Build) -> None:
        done = build(self._bench, faulty.plan, pin=False) if faulty.faults else faulty
        if not done.faults:
            self.sound[self._bench.key(done.plan)] = done
            self._least = min(self._least, done.cost)


def _best(builds: Iterable[Build], count: int) -> list[Build]:
    alike = Counter[object]()
    best = []
    for each in sorted(builds, key=lambda each: (each.outlook, len(each.faults))):
        alike[each.moved, each.faults] += 1
        if alike[each.moved, each.faults] <= _ALIKE:
            best.append(each)
    return best[:count]


def _stowed(bench: Bench, kept: Plan) -> Plan | None:
    """Lower the boxes that were set aside onto the rest."""
    plan = dict(kept)
    for i in (i for i in range(len(bench.blocks)) if i not in kept):
        places = itertools.islice(bench.layout(plan).lowered(bench.box(i)), _PLACES_ON_TOP)
        if (box := next((box for box in places if bench.holds(plan | {i: box})), None)) is None:
            return None
        plan[i] = box
    return plan
