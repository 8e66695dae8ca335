"""What the Python API returns. Answers are dicts here, and each result can show itself.

Pictures are imported on first use, since they are slow to load.
"""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from physics_lab.core import limits
from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.core.judgement import AnyJudgement, Judgement, Status
from physics_lab.kinds.registry import kind_named
from physics_lab.show import words
from physics_lab.show.page.building import build_report
from physics_lab.show.page.page import Report
from physics_lab.show.page.sweeps import sweep_report
from physics_lab.work.checker import recorded
from physics_lab.work.sweeping import findings
from physics_lab.work.workers import Broken, Workers

_EXTRAS = ("simulations", "differences")  # In the JSON only where there are any.


@dataclass(frozen=True)
class Result:
    """What every rule and the engine said about a case, and whether that is what was expected.

    Each answer in `rules` also has `agrees` (a bool) and `comparison` (the same, in words).
    After an `error`, answers may be missing. With several engines, `simulations` has them all.
    `differences` names the figures on which the exact rule and the engine differ.
    """

    case: Case = field(repr=False)
    status: Status
    message: str = ""
    rules: dict[str, Json] = field(default_factory=dict)
    simulation: Json | None = None
    recording: Json | None = field(default=None, repr=False, compare=False)
    simulations: list[Json] = field(default_factory=list, repr=False)
    differences: list[str] = field(default_factory=list, repr=False)

    @classmethod
    def _of(cls, judged: AnyJudgement) -> Self:
        entry = judged.to_json()
        said = judged.status, judged.message, entry["rules"], entry["simulation"]
        extras = {key: entry.get(key, []) for key in _EXTRAS}
        return cls(judged.case, *said, judged.recording, **extras)

    @property
    def name(self) -> str:
        return self.case.name

    @property
    def kind(self) -> str:
        return self.case.kind

    @property
    def exact(self) -> Json:
        """The exact rule's answer; empty if the case broke before there was one."""
        return self.rules.get(kind_named(self.kind).exact_rule, {})

    @property
    def truth(self) -> Json:
        """What the rules were compared with: the simulation, or else the exact rule."""
        return self.exact if self.simulation is None else self._judged.truth.to_json()

    @property
    def notes(self) -> list[str]:
        """Findings beyond the verdicts, such as a critical angle, as plain sentences."""
        return words.notes(self._judged)

    @property
    def _judged(self) -> AnyJudgement:
        judged = Judgement.from_json(kind_named(self.kind), self.case, self.to_json())
        return replace(judged, recording=self.recording)

    def to_json(self) -> Json:
        """Return the case's entry in `run --json`."""
        keys = ["name", "kind", "status", "message", "rules", "simulation"]
        return {key: getattr(self, key) for key in keys + [k for k in _EXTRAS if getattr(self, k)]}

    def report(self) -> Report:
        """Make a page with this case's replay, to save or to show in a notebook."""
        return build_report([self._judged], self.name)

    def save_image(self, path: str | os.PathLike[str]) -> None:
        """Write the picture of `compare --image`: a still or, to a .gif, an animation."""
        from physics_lab.show.pictures.figure import Figure

        with Workers(jobs=1) as workers:  # An engine's settings hold for its whole process.
            replayed = workers.call(recorded, self._judged)
        if isinstance(replayed, Broken):
            raise RuntimeError(f"{self.name} could not be simulated again: {replayed.cause}")
        Figure(replayed).save(Path(path))

    def _repr_html_(self) -> str:
        from physics_lab.show.notebook import result_html

        return result_html(self._judged)


class Results(list[Result]):
    def report(self, replays: int | None = limits.REPORT_REPLAYS) -> Report:
        """Make the page of `run --html`, with so many replays of passing cases (None for all)."""
        return build_report([result._judged for result in self], replays=replays)

    def _repr_html_(self) -> str:
        from physics_lab.show.notebook import results_html

        return results_html([result._judged for result in self])


class Findings(findings.Findings):
    def report(self) -> Report:
        """Make the page of `sweep --html`, to save or to show in a notebook."""
        return sweep_report(self)

    def _repr_html_(self) -> str:
        from physics_lab.show.notebook import findings_html

        return findings_html(self)
