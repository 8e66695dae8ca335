"""What the Python API returns. Answers are dicts here, and each result can show itself.

Pictures are imported on first use, since they are slow to load.
"""

import os
from pathlib import Path

from physics_lab.core import limits
from physics_lab.core.answer import MARGINAL, Json
from physics_lab.core.case import Case
from physics_lab.core.judgement import AnyJudgement
from physics_lab.show import words
from physics_lab.show.page.building import build_report
from physics_lab.show.page.page import Report
from physics_lab.show.page.sweeps import sweep_report
from physics_lab.work.checker import recorded
from physics_lab.work.sweeping import findings
from physics_lab.work.workers import Broken, Workers
from rules.stack.verdict import MAY_STAND


class Result:
    """What every rule and the engine said about a case, and whether that is what was expected.

    Answers are dicts, as in `run --json`. After an `error`, some may be missing. "marginal" is the
    safe reading in an `if`: false as `stands`, and true as `falls`.
    """

    def __init__(self, judged: AnyJudgement) -> None:
        self._judged, entry = judged, judged.to_json()
        self.case: Case = judged.case
        self.name, self.kind = self.case.name, self.case.kind
        self.status, self.message, self.recording = judged.status, judged.message, judged.recording
        # Why a rule that must agree was not checked here, or an engine checked nothing.
        self.not_checked = dict(judged.not_checked)
        # Each also has its `comparison`, and `agrees`, which is None if it was not checked.
        self.rules: dict[str, Json] = {name: _safe(each) for name, each in entry["rules"].items()}
        # The exact rule's answer; empty if the case broke before there was one.
        self.exact = self.rules.get(judged.kind.exact_rule, {})
        self.simulation: Json | None = entry["simulation"] and _safe(entry["simulation"])
        # Each engine's answer, if there were several.
        self.simulations = list(map(_safe, entry.get("simulations", ())))
        # The figures on which the exact rule and the engine differ.
        self.differences: list[str] = entry.get("differences", [])

    def __repr__(self) -> str:
        return f"Result(name={self.name!r}, status={self.status!r}, message={self.message!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._judged == other._judged

    @property
    def truth(self) -> Json:
        """What the rules were compared with: the simulation, or else the exact rule."""
        return self.exact if self.simulation is None else _safe(self._judged.truth.to_json())

    @property
    def notes(self) -> list[str]:
        """Findings beyond the verdicts, such as a critical angle, as plain sentences."""
        return words.notes(self._judged)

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
