"""What only a whole run shows: a rule or an engine that decided no case, and flaws in a game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from physics_lab.core.answer import Json
from physics_lab.core.judgement import AnyJudgement, Status
from physics_lab.core.own_rules import Survey
from physics_lab.kinds.registry import kind_named
from physics_lab.work.checker import Checker
from physics_lab.work.judge import Judge
from physics_lab.work.workers import Broken, mark_activity

MOST_SAMPLES = 2000  # That one survey is given. It takes a second or two.


@dataclass(frozen=True)
class Amendment:
    """Why a case does not pass after all."""

    who: str  # The rule or the engine.
    message: str
    fault: str = ""
    status: Status = "fail"

    def __call__(self, judged: AnyJudgement) -> AnyJudgement:
        if judged.status != "pass":
            return replace(judged, message=f"{judged.message} {self.message}")
        judged = replace(judged, status=self.status, message=self.message)
        if not self.fault:
            return judged
        return replace(
            judged,
            message=f"{self.who}: {self.message}",
            comparisons={**judged.comparisons, self.who: self.fault},
            reasons={**judged.reasons, self.who: self.message},
        )


def provisional(checker: Checker, judged: AnyJudgement) -> bool:
    """Tell whether the rest of the run could still change what is said of a case."""
    return not checker.named.isdisjoint(judged.not_checked) or any(_samples(checker, judged))


def amendments(judge: Judge, results: Sequence[AnyJudgement]) -> Iterator[tuple[int, Amendment]]:
    """Yield each with the place of the result that it amends."""
    for who in sorted(judge.checker.named):
        asked = [n for n, each in enumerate(results) if who in (*each.answers, *each.simulations)]
        if all(who in results[n].not_checked for n in asked):
            for n in asked:
                cause = f"{who} decided no case, so nothing was checked."
                yield n, Amendment(who, f"{cause} {results[n].not_checked[who]}")
    samples: dict[tuple[str, str], dict[int, Json]] = defaultdict(dict)
    for n, judged in enumerate(results):
        for rule, sample in _samples(judge.checker, judged):
            samples[judged.kind.name, rule][n] = sample
    for (kind, rule), taken in samples.items():
        places = list(taken)[:MOST_SAMPLES]
        found = judge.workers.call(survey, (kind, [taken[n] for n in places]))
        if isinstance(found, Broken):
            yield places[0], Amendment(rule, found.cause, status="error")
            continue
        for flaw in found.flaws if found else ():
            yield from ((places[n], Amendment(rule, flaw.why, flaw.fault)) for n in flaw.shown_by)


def survey(task: tuple[str, Sequence[Json]]) -> Survey[Any] | None:
    """Survey a kind's samples. This is a task for a worker."""
    mark_activity("the survey of all answers")
    return kind_named(task[0]).own_rules.survey(task[1])


def _samples(checker: Checker, judged: AnyJudgement) -> Iterator[tuple[str, Json]]:
    for rule in checker.rules:
        answer = judged.answers.get(rule.name) if rule.own else None
        if answer is None or answer.does_not_apply:
            continue
        if (sample := judged.kind.own_rules.sample(judged.case, answer)) is not None:
            yield rule.name, sample
