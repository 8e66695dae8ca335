"""What a sweep found. Its size does not grow with the number of cases."""

import hashlib
import itertools
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from physics_lab.core.answer import MARGINAL, NOT_COMPARED, TOO_CLOSE, Json
from physics_lab.core.case import Case
from physics_lab.core.intervals import wilson
from physics_lab.core.own_rules import Survey
from physics_lab.core.versions import RESULTS_FORMAT, versions
from physics_lab.kinds.registry import kind_named, space_of
from physics_lab.scenario.cases import make_case
from physics_lab.scenario.files import atomic
from physics_lab.scenario.saving import scenario_text
from physics_lab.work.checker import Checker
from physics_lab.work.sweeping.source import Source

ERROR = "error"

_UNANSWERED = (ERROR, *NOT_COMPARED)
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
    """Keys under which a rule would be right, in so many of the cases on which they were tried.

    Keys that a survey has measured have no such counts.
    """

    keys: str
    explains: int = 0
    tried: int = 0


@dataclass
class Findings:
    """The result of `sweep`. `counts` has the number of cases for each comparison.

    A case with several faults is there under the first, and in the rate of each.
    """

    _source: Source = field(repr=False)
    rule: str
    _keep: int = field(repr=False)
    _checker: Checker = field(repr=False, compare=False)
    counts: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)  # The first few.
    paths: list[Path] = field(default_factory=list)  # Of the counterexamples, once saved.
    opposites: list[Path] = field(default_factory=list)  # Of the cases saved beside them.
    interrupted: bool = False
    survey: Survey[Any] | None = None
    declined: str = ""  # Why the first case that was not checked was not.
    settings: dict[str, Setting] = field(default_factory=dict)  # By fault or convention.
    _not_checked: Counter[str] = field(default_factory=Counter, repr=False)  # By fault.
    _hidden: Counter[str] = field(default_factory=Counter, repr=False)  # Behind another fault.
    _best: dict[str, dict[Hashable, Counterexample]] = field(default_factory=dict, repr=False)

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
    def nothing_checked(self) -> str:
        """Say why, if the rule decided no case."""
        if self.checked > self.counts[MARGINAL] + self.counts[TOO_CLOSE]:
            return ""
        why = self.declined or next(iter(self.errors), "Every answer was marginal.")
        return f"Nothing was checked: {self.rule} decided no case. {why}"

    @property
    def passed(self) -> bool:
        """Whether the command would exit with 0."""
        return not (self.disagreements or self.errors or self.nothing_checked or self.interrupted)

    @property
    def conventions(self) -> dict[str, int]:
        """The number of cases in which the rule differs by each convention. None is a fault."""
        known = kind_named(self._source.kind).own_rules.conventions
        return {name: count for name, count in self.counts.most_common() if name in known}

    @property
    def counterexamples(self) -> list[Counterexample]:
        """The smallest distinct ones, smallest first. The faults share the places."""
        turns = itertools.zip_longest(*map(self._ranked, self.examples))
        chosen = itertools.islice(filter(None, itertools.chain(*turns)), self._keep)
        return sorted(chosen, key=_rank)

    @property
    def examples(self) -> dict[str, Counterexample]:
        """The smallest counterexample for each fault, smallest first."""
        best = sorted((self._ranked(fault)[0] for fault in self._best), key=_rank)
        return {found.fault: found for found in best}

    def rates(self) -> dict[str, Json]:
        """Return each fault's count, rate and 95% interval, among the cases checked for it.

        Where there were none, the rate and the interval are None.
        """
        kind = kind_named(self._source.kind)
        rates: dict[str, Json] = {}
        for fault in kind.faults:
            count, checked = self._caught(fault), self.checked - self._not_checked[fault]
            if fault in kind.rare_faults and not count and fault not in self._best:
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
        if best is not None and not best.tried:
            return f"{advice} Setting '{best.keys}' fits the game's answers.".lstrip()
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
            "passed": self.passed,
            "checked": self.checked,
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
            "opposites": [str(path) for path in self.opposites],
            "examples": {
                fault: {"case": found.case.as_data(), "size": found.size, "why": found.why}
                for fault, found in self.examples.items()
            },
            "measured": self.survey.figures if self.survey else {},
            "flaws": [flaw.why for flaw in self.survey.flaws] if self.survey else [],
            "smallest": next((found.case.as_data() for found in self.counterexamples), None),
            "interrupted": self.interrupted,
        }

    def save(self, folder: Path, opposites: Sequence[Json | None]) -> None:
        """Write each counterexample and its opposite as scenario files. None is overwritten."""
        source = self._source
        for found, opposite in itertools.zip_longest(self.counterexamples, opposites):
            text = scenario_text([found.case], found.fault)
            digest = hashlib.sha256(text.encode()).hexdigest()[:8]
            size = space_of(source.kind).sized(found.case).replace(" ", "-")
            path = folder / f"{source.kind}-{size}-{digest}.yaml"
            comment = (
                f"When this was saved, {self.rule} had the fault '{found.fault}' here.\n"
                f"{found.why}\nShrunk from case {found.index} of a sweep with seed {source.seed}."
            )
            self.paths.append(path := _write(path, found.case, digest, comment))
            if opposite is not None:
                comment = f"Like {path.name}, with the other answer: no constant rule passes both."
                path = path.with_stem(f"{path.stem}-opposite")
                self.opposites.append(
                    _write(path, make_case(**opposite), f"beside {digest}", comment)
                )

    def _ranked(self, fault: str) -> list[Counterexample]:
        """Unclear ones count only for want of any other."""
        ranked = sorted(self._best[fault].values(), key=_rank)
        return [found for found in ranked if found.clear] or ranked

    def _caught(self, fault: str) -> int:
        return self.counts[fault] + self._hidden[fault]

    def _count(self, record: Json) -> None:
        self.counts[record["comparison"]] += 1
        self._hidden.update(record.get("also", ()))
        self.declined = self.declined or record.get("why", "")
        if record["comparison"] not in _UNANSWERED:
            self._not_checked.update(record.get("not_checked", ()))
        if record["comparison"] == ERROR and len(self.errors) < _ERRORS_KEPT:
            self.errors.append(f"case {record['index']}: {record['message']}")

    def _recount(self, record: Json, fault: str) -> None:
        """Give a case one more fault, after it has been counted."""
        if record["comparison"] not in kind_named(self._source.kind).faults:
            self.counts -= Counter([record["comparison"]])
            self.counts[fault] += 1
            record["comparison"] = fault
        elif fault not in (record["comparison"], *record.get("also", ())):
            self._hidden[fault] += 1
            record["also"] = [*record.get("also", ()), fault]

    def _offer(self, index: int, shrunk: Json) -> None:
        space, case = space_of(self._source.kind), make_case(**shrunk["case"])
        notes = (shrunk["fault"], shrunk["why"], index, shrunk["clear"])
        found = Counterexample(case, space.size(case), *notes)
        best = self._best.setdefault(found.fault, {})
        best.setdefault(space.fingerprint(case), found)
        if len(best) > self._keep:
            del best[max(best, key=lambda key: _rank(best[key]))]


def _write(path: Path, case: Case, tag: str, comment: str) -> Path:
    named = case.model_copy(update={"name": f"{case.name} ({tag})"})
    return atomic.write_new(path, scenario_text([named], comment))


def _rank(found: Counterexample) -> tuple[bool, int, int, int]:
    return not found.clear, found.size, len(str(found.case.as_data())), found.index
