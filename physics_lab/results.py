"""What the Python API returns. Answers are dicts here, and each result can show itself.

Pictures are imported on first use, since they are slow to load.
"""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import cast

from physics_lab.core import limits
from physics_lab.core.answer import MARGINAL, Json
from physics_lab.core.case import Case
from physics_lab.core.judgement import AnyJudgement, Status
from physics_lab.show import words
from physics_lab.show.page.building import build_report
from physics_lab.show.page.page import Report
from physics_lab.show.page.sweeps import sweep_report
from physics_lab.work.checker import recorded
from physics_lab.work.sweeping import findings
from physics_lab.work.workers import Broken, Workers
from rules.stack.verdict import MAY_STAND


@dataclass(frozen=True, repr=False)
class Result:
    """What every rule and the engine said about a case, and whether that is what was expected.

    Answers are dicts, as in `run --json`. After an `error`, some may be missing. "marginal" is the
    safe reading in an `if`: false as `stands`, and true as `falls`.
    """

    _judged: AnyJudgement

    def __repr__(self) -> str:
        return f"Result(name={self.name!r}, status={self.status!r}, message={self.message!r})"

    @property
    def case(self) -> Case:
        case: Case = self._judged.case
        return case

    @property
    def name(self) -> str:
        return self.case.name

    @property
    def kind(self) -> str:
        return self.case.kind

    @property
    def status(self) -> Status:
        return self._judged.status

    @property
    def message(self) -> str:
        return self._judged.message

    @property
    def not_checked(self) -> dict[str, str]:
        """Why a rule that must agree was not checked here, or an engine checked nothing."""
        return dict(self._judged.not_checked)

    @property
    def rules(self) -> dict[str, Json]:
        """Each also has its `comparison`, and `agrees`, which is None if it was not checked."""
        return dict(self._entry["rules"])

    @property
    def simulation(self) -> Json | None:
        return cast(Json | None, self._entry["simulation"])

    @property
    def simulations(self) -> list[Json]:
        """Each engine's answer, if there were several."""
        return list(self._entry.get("simulations", ()))

    @property
    def recording(self) -> Json | None:
        return self._judged.recording

    @property
    def differences(self) -> list[str]:
        """The figures on which the exact rule and the engine differ."""
        return list(self._judged.differences)

    @property
    def exact(self) -> Json:
        """The exact rule's answer; empty if the case broke before there was one."""
        return self.rules.get(self._judged.kind.exact_rule, {})

    @property
    def truth(self) -> Json:
        """What the rules were compared with: the simulation, or else the exact rule."""
        return self.exact if self.simulation is None else _safe(self._judged.truth.to_json())

    @property
    def notes(self) -> list[str]:
        """Findings beyond the verdicts, such as a critical angle, as plain sentences."""
        return words.notes(self._judged)

    @cached_property
    def _entry(self) -> Json:
        entry = self.to_json()
        seen = [entry["simulation"] or {}, *entry.get("simulations", ())]
        for answer in (*entry["rules"].values(), *seen):
            _safe(answer)
        return entry

    def to_json(self) -> Json:
        """Return the case's entry in `run --json`."""
        return self._judged.to_json()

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


def _safe(answer: Json) -> Json:
    if answer.get("stands") == MARGINAL:
        answer["stands"] = MAY_STAND
    return answer
