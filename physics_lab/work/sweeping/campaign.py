"""Run a sweep: try every case, then shrink every disagreement."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from physics_lab.core.answer import Json
from physics_lab.core.errors import InputError, unknown
from physics_lab.core.progress import Progress
from physics_lab.kinds.registry import kind_named
from physics_lab.scenario.files import atomic
from physics_lab.work.conclusion import survey
from physics_lab.work.journal import Journal
from physics_lab.work.judge import Judge
from physics_lab.work.sweeping.findings import ERROR, Findings, Setting
from physics_lab.work.sweeping.source import Source
from physics_lab.work.sweeping.trial import Trial
from physics_lab.work.workers import Broken, Workers

# Catches of each fault that are shrunk. One slip can show in most cases, and they shrink alike.
_MOST_SHRUNK, _MOST_SHRUNK_IN_A_GAME = 200, 40
_SAMPLE = 50  # Cases with each difference on which keys are tried, at some 20 ms each.


@dataclass(frozen=True)
class Plan:
    """What to sweep, in the words of the command's flags. It is checked as it is made."""

    source: Source
    cases: int
    keep: int
    against: str
    grounded: bool
    save: Path | None
    results: Path | None

    def __post_init__(self) -> None:
        if self.against not in ("exact", "simulation"):
            raise InputError(unknown("value of --against", self.against, ["exact", "simulation"]))
        if self.cases < 1 or self.keep < 1:
            counts = "the number of cases, and of counterexamples to keep,"
            raise InputError(f"{counts} must be 1 or more.")
        self.source.case(0)  # Refuses bad keys now, and loads the generator before workers fork.
        atomic.require_folder(self.save)


def sweep(judge: Judge, plan: Plan, progress: Progress) -> Findings:
    """Try the judge's one rule. After Ctrl-C, what was found until then is saved and returned."""
    # The exact rule cannot be screened by itself.
    is_exact = judge.checker.rules[0].name == kind_named(plan.source.kind).exact_rule
    against = "simulation" if is_exact else plan.against
    trial = Trial(plan.source, judge.checker, against == "simulation", plan.grounded)
    findings = Findings(plan.source, trial.rule.name, plan.keep, judge.checker)
    rules = judge.checker.identity() if plan.results else {}  # A program's is slow to find.
    settings = rules | {"against": against, "grounded": plan.grounded}
    with Journal(plan.results, "sweep", settings | plan.source.identity()) as journal:
        try:
            cases = plan.source.available(plan.cases)
            _Campaign(trial, findings, journal, cases).run(judge.workers, progress)
        except KeyboardInterrupt:
            findings.interrupted = True
    if plan.save is not None:
        examples, opposites = findings.counterexamples, []
        try:
            for found in judge.workers.map(trial.opposite, [(e.case, e.fault) for e in examples]):
                opposites.append(None if isinstance(found, Broken) else found)
                progress("Finding opposites", len(opposites), len(examples))
        except KeyboardInterrupt:
            findings.interrupted = True
        findings.save(plan.save, opposites)
    return findings


class _Campaign:
    """The journal has a record for each case, in order, and one for each that was shrunk.

    An error may come of a time limit or of the machine. So resuming tries it again, and adds a
    record that takes its place.
    """

    def __init__(self, trial: Trial, findings: Findings, journal: Journal, cases: int) -> None:
        self.trial, self.findings, self.journal, self.cases = trial, findings, journal, cases
        self.reached = 0  # How many cases the journal had.
        self.to_retry: set[int] = set()
        self.to_shrink: set[tuple[int, str]] = set()  # Each case with each of its faults.
        self.differing: dict[str, list[int]] = defaultdict(list)  # Cases, by how they differ.
        self.sampled: dict[int, Json] = {}  # The records that have a sample for the survey.

    def run(self, workers: Workers, progress: Progress) -> None:
        for record in self.journal.earlier():
            self._resume(record)
        waiting: Sequence[int]
        for waiting in (sorted(self.to_retry), range(self.reached, self.cases)):
            for index, seen in zip(waiting, workers.map(self.trial.examine, waiting), strict=True):
                if isinstance(seen, Broken):
                    self._add({"index": index, "comparison": ERROR, "message": seen.cause})
                else:
                    self._add(seen)
                progress("Trying", self.findings.cases, self.cases)
        self._survey(workers)
        self._seek_settings(workers)
        caught = sorted(self.to_shrink)
        unseen = [fault for fault in self.trial.kind.faults if not self.findings._caught(fault)]
        shrink = partial(self.trial.shrink, unseen=unseen)
        for catch, found in zip(caught, workers.map(shrink, caught), strict=True):
            if isinstance(found, Broken):  # A smaller case crashed the rule. Keep this one whole.
                found = workers.call(self.trial.unshrunk, catch)
            record = {"shrunk": catch[0], "fault": catch[1], "to": None}
            if isinstance(found, Broken):
                record["message"] = found.cause
            elif found:
                record |= {"to": found[0]} | ({"met": found[1:]} if found[1:] else {})
            self._add(record)
            progress("Shrinking", len(caught) - len(self.to_shrink), len(caught))

    def _survey(self, workers: Workers) -> None:
        """Count against the rule the flaws that show only in many answers together."""
        if not (records := [self.sampled[index] for index in sorted(self.sampled)]):
            return
        findings, kind = self.findings, self.trial.kind
        found = workers.call(survey, (kind.name, [record["sample"] for record in records]))
        if isinstance(found, Broken):
            findings.errors.append(found.cause)
        if isinstance(found, Broken) or found is None:
            return
        findings.survey = found
        findings.settings |= {name: Setting(keys) for name, keys in found.settings.items()}
        for flaw in found.flaws:
            for record in (records[place] for place in flaw.shown_by):
                findings._recount(record, flaw.fault)
            example = workers.call(self.trial.exemplify, flaw)
            if example is not None and not isinstance(example, Broken):
                findings._offer(records[flaw.shown_by[0]]["index"], example)

    def _seek_settings(self, workers: Workers) -> None:
        """Find, for each way in which the rule differs, the keys that explain most of it."""
        for difference, sample in self.differing.items():
            found = workers.map(self.trial.settings, sample)
            votes = Counter(keys for each in found if not isinstance(each, Broken) for keys in each)
            for keys, count in votes.most_common(1):
                self.findings.settings[difference] = Setting(keys, count, len(sample))

    def _resume(self, record: Json) -> None:
        try:
            index = record["shrunk" if "shrunk" in record else "index"]
            if index >= self.cases:
                return
            if "shrunk" in record:
                if "message" not in record:
                    self._take(record)
                return
            if index == self.reached:
                self.reached += 1
            else:
                self.to_retry.remove(index)
            if record["comparison"] == ERROR:
                self.to_retry.add(index)
            else:
                self._take(record)
        except (LookupError, TypeError):
            raise self.journal.damaged() from None

    def _add(self, record: Json) -> None:
        self.journal.add(record)
        self._take(record)

    def _take(self, record: Json) -> None:
        if "shrunk" in record:
            index = record["shrunk"]  # Earlier files have one fault for a case, and omit it here.
            fault = record.get("fault") or dict(self.to_shrink)[index]
            self.to_shrink.remove((index, fault))
            for found in filter(None, [record["to"], *record.get("met", ())]):
                self.findings._offer(index, found)
            return
        self.findings._count(record)
        kind, index, comparison = self.trial.kind, record["index"], record["comparison"]
        most = _MOST_SHRUNK_IN_A_GAME if self.trial.source.of_own_game else _MOST_SHRUNK
        for fault in (comparison, *record.get("also", ())):
            if fault in kind.faults and self.findings._caught(fault) <= most:
                self.to_shrink.add((index, fault))
        if "sample" in record:
            self.sampled[index] = dict(record)
        differs = comparison in kind.faults or comparison in kind.own_rules.conventions
        sought = differs and kind.own_rules.conventions and self.trial.rule.own
        if sought and len(self.differing[comparison]) < _SAMPLE:
            self.differing[comparison].append(index)
