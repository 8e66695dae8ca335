"""What a sweep found. Its size does not grow with the number of cases."""

import hashlib
import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from physics_lab.core.answer import DOES_NOT_APPLY, NOT_CHECKED, Json
from physics_lab.core.case import Case
from physics_lab.core.intervals import wilson
from physics_lab.core.versions import RESULTS_FORMAT, versions
from physics_lab.kinds.registry import kind_named, space_of
from physics_lab.scenario.cases import make_case
from physics_lab.scenario.files import atomic
from physics_lab.scenario.saving import scenario_text
from physics_lab.work.checker import Checker
from physics_lab.work.sweeping.source import Source
from physics_lab.work.sweeping.trial import short_name

ERROR = "error"

_UNANSWERED = (ERROR, DOES_NOT_APPLY, NOT_CHECKED)
_ERRORS_KEPT = 5

# Shares of the cases that keys must explain to be named. A few faults can be explained by chance.
_SOME, _NEARLY_ALL, _FEWEST_TRIED = 0.5, 0.9, 10


@dataclass(frozen=True)
class Counterexample:
    """A smallest case that the rule gets wrong, with the physical truth under `expect`."""

    case: Case
    size: int
    fault: str
    why: str
    index: int  # Of the generated case from which it was shrunk.
    clear: bool = field(repr=False)  # Far from the edge, and grounded if that was asked for.


@dataclass(frozen=True)
class Setting:
    """Keys under which a rule would be right, in so many of the cases on which they were tried."""

    keys: str
    explains: int
    tried: int


@dataclass
class Findings:
    """The result of `sweep`. `counts` has the number of cases for each comparison."""

    _source: Source = field(repr=False)
    rule: str
    _keep: int = field(repr=False)
    _checker: Checker = field(repr=False, compare=False)
    counts: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)  # The first few.
    paths: list[Path] = field(default_factory=list)  # Of the counterexamples, once saved.
    interrupted: bool = False
    settings: dict[str, Setting] = field(default_factory=dict)  # By fault or convention.
    _not_checked: Counter[str] = field(default_factory=Counter, repr=False)  # By fault.
    _best: dict[Hashable, Counterexample] = field(default_factory=dict, repr=False)

    @property
    def cases(self) -> int:
        return self.counts.total()

    @property
    def disagreements(self) -> int:
        return sum(self.counts[fault] for fault in kind_named(self._source.kind).faults)

    @property
    def checked(self) -> int:
        """The number of cases on which the rule's answer was compared."""
        return self.cases - sum(self.counts[word] for word in _UNANSWERED)

    @property
    def conventions(self) -> dict[str, int]:
        """The number of cases in which the rule differs by each convention. None is a fault."""
        known = kind_named(self._source.kind).own_rules.conventions
        return {name: count for name, count in self.counts.most_common() if name in known}

    @property
    def counterexamples(self) -> list[Counterexample]:
        """The smallest distinct ones, smallest first. Unclear ones only for want of any."""
        ranked = sorted(self._best.values(), key=_rank)
        return [found for found in ranked if found.clear] or ranked

    def rates(self) -> dict[str, Json]:
        """Return each fault's count, rate and 95% interval, among the cases checked for it.

        Where there were none, the rate and the interval are None.
        """
        kind = kind_named(self._source.kind)
        rates: dict[str, Json] = {}
        for fault in kind.faults:
            count, checked = self.counts[fault], self.checked - self._not_checked[fault]
            if fault in kind.rare_faults and not count:
                continue
            rates[fault] = {
                "count": count,
                "rate": count / checked if checked else None,
                "interval": list(wilson(count, checked)) if checked else None,
                "checked": checked,
            }
        return rates

    def advice(self, difference: str) -> str:
        """Say what would settle a convention. Of a fault, speak only if keys explain nearly all."""
        advice = kind_named(self._source.kind).own_rules.conventions.get(difference, "")
        best = self.settings.get(difference)
        if best is None or best.explains < best.tried * (_SOME if advice else _NEARLY_ALL):
            return advice
        if not advice and best.tried < _FEWEST_TRIED:
            return ""
        share = f"{best.explains} of the {best.tried} that were tried"
        return f"{advice} Setting '{best.keys}' would explain {share}.".lstrip()

    def to_json(self) -> dict[str, Any]:
        """Return the document of `sweep --json`."""
        return {
            "format": RESULTS_FORMAT,
            "versions": versions(self._checker.engines),
            "kind": self._source.kind,
            "rule": self.rule,
            "seed": self._source.seed,
            "cases": self.cases,
            "disagreements": self.disagreements,
            "errors": self.counts[ERROR],
            "error_messages": self.errors,
            "counts": dict(sorted(self.counts.items())),
            "rates": self.rates(),
            "conventions": {
                name: {"count": count, "advice": self.advice(name)}
                for name, count in self.conventions.items()
            },
            "settings": {name: asdict(setting) for name, setting in self.settings.items()},
            "counterexamples": [str(path) for path in self.paths],
            "smallest": next((found.case.as_data() for found in self.counterexamples), None),
            "interrupted": self.interrupted,
        }

    def save(self, folder: Path) -> None:
        """Write each counterexample as a scenario file. No file is overwritten."""
        source = self._source
        label = re.sub(r"\W+", "-", short_name(self.rule)).strip("-")[:60]
        self.paths = []
        for found in self.counterexamples:
            digest = hashlib.sha256(scenario_text([found.case]).encode()).hexdigest()[:8]
            named = found.case.model_copy(update={"name": f"{found.case.name} ({digest})"})
            origin = f"Shrunk from case {found.index} of a sweep with seed {source.seed}."
            text = scenario_text([named], f"{found.why}\n{origin}")
            path = folder / f"{source.kind}-{label}-{found.size}-{digest}.yaml"
            self.paths.append(atomic.write_new(path, text))

    def _count(self, record: Json) -> None:
        self.counts[record["comparison"]] += 1
        if record["comparison"] not in _UNANSWERED:
            self._not_checked.update(record.get("not_checked", ()))
        if record["comparison"] == ERROR and len(self.errors) < _ERRORS_KEPT:
            self.errors.append(f"case {record['index']}: {record['message']}")

    def _offer(self, index: int, shrunk: Json) -> None:
        space, case = space_of(self._source.kind), make_case(**shrunk["case"])
        notes = (shrunk["fault"], shrunk["why"], index, shrunk["clear"])
        found = Counterexample(case, space.size(case), *notes)
        self._best.setdefault(space.fingerprint(case), found)
        if len(self._best) > self._keep:
            del self._best[max(self._best, key=lambda key: _rank(self._best[key]))]


def _rank(found: Counterexample) -> tuple[bool, int, int, int]:
    return not found.clear, found.size, len(str(found.case.as_data())), found.index
