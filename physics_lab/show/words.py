"""What is said of a judged case, in a report, a picture or a notebook."""

from typing import Any

from physics_lab.core.answer import AGREES, DOES_NOT_APPLY, NOT_CHECKED, Answer, Json
from physics_lab.core.judgement import AnyJudgement
from physics_lab.kinds.registry import witness_named
from physics_lab.show.registry import view_of, wording_of
from physics_lab.show.text import printable
from physics_lab.work import failures

# Characters. Rows are stored as they are, so their length bounds the size of a long list.
_NAME, _PREVIEW, _TEXT = 200, 160, 4000


def row(judged: AnyJudgement) -> dict[str, Any]:
    """Return a case's line in the list."""
    kind = judged.kind.name
    point = view.point(judged) if (view := view_of(kind)) else None
    return {
        "name": clipped(judged.name, _NAME),
        "kind": kind,
        "status": judged.status,
        "verdict": wording_of(kind).verdict(judged.truth) if judged.answered else "",
        "wrong": [printable(rule) for rule in judged.wrong_rules],
        "message": clipped(judged.message, _PREVIEW),
        "point": point and [float(f"{value:.4g}") for value in point],
    }


def details(judged: AnyJudgement) -> dict[str, Any]:
    """Return what stands beside a case's replay."""
    wording = wording_of(judged.kind.name)

    def told(who: str, answer: Answer, comparison: str = "") -> dict[str, Any]:
        wrong = comparison in judged.kind.faults
        return {
            "who": printable(who),
            "verdict": clipped(wording.verdict(answer), _NAME),
            "evidence": printable(
                evidence(judged, who)
                if comparison
                else answer.does_not_apply or wording.evidence(answer)
            ),
            "comparison": comparison,
            "agrees": not wrong,
            "why": reason(judged, who) if wrong else "",
        }

    return {
        "description": clipped(" ".join(judged.case.description.split()), _TEXT),
        "message": clipped(judged.message, _TEXT),
        "simulations": [told(engine_title(judged, e), a) for e, a in judged.simulations.items()],
        "rules": [told(rule, judged.answers[rule], c) for rule, c in judged.comparisons.items()],
        "summary": summary(judged),
        "notes": [printable(note) for note in notes(judged)],
    }


def evidence(judged: AnyJudgement, rule: str) -> str:
    """Put a rule's evidence in one line, with what it left out."""
    answer, left_out = judged.answers[rule], ", ".join(judged.unchecked(rule))
    given = answer.does_not_apply or wording_of(judged.kind.name).evidence(answer)
    return "; ".join(filter(None, [given, left_out and f"{NOT_CHECKED}: {left_out}"]))


def notes(judged: AnyJudgement) -> list[str]:
    return wording_of(judged.kind.name).notes(judged) if judged.answered else []


def truth_title(judged: AnyJudgement) -> str:
    """Name what the rules were compared with."""
    if judged.engine is None or judged.simulations[judged.engine].does_not_apply:
        return judged.kind.exact_rule
    return engine_title(judged, judged.engine)


def engine_title(judged: AnyJudgement, engine: str) -> str:
    return witness_named(engine, judged.kind.name).title


def rule_of_interest(judged: AnyJudgement) -> str:
    """Choose the rule to show first: a wrong one that failed the case, any wrong one, the exact."""
    message = judged.message  # As work/failures.py writes it.
    blamed = [r for r in judged.wrong_rules if f"{r}: " in message or f'{r} says "' in message]
    return (blamed or judged.wrong_rules or [judged.kind.exact_rule])[0]


def reason(judged: AnyJudgement, rule: str) -> str:
    """Say in one sentence why a rule is wrong."""
    return clipped(failures.reason(judged, rule, wording_of(judged.kind.name)), _TEXT)


def summary(judged: AnyJudgement) -> str:
    """Say in one sentence how the rules stand with the engine, where none is wrong."""
    if not judged.answered or judged.wrong_rules:
        return ""
    if judged.not_checked:
        return f"No rule is called wrong, but this is {not_checked(judged)}."
    truth, verdict = truth_title(judged), wording_of(judged.kind.name).verdict
    answers = [answer for answer in judged.answers.values() if not answer.does_not_apply]
    verdicts = {verdict(answer) for answer in (*answers, judged.truth)}
    if others := sorted(set(judged.comparisons.values()) - {AGREES, DOES_NOT_APPLY}):
        return f"No rule is called wrong against {truth} here ({'; '.join(others)})."
    said = f": {verdicts.pop()}" if len(verdicts) == 1 else ""
    which = " that applies" * (len(answers) < len(judged.answers))
    return f"Every rule{which} agrees with {truth}{said}."


def not_checked(judged: AnyJudgement) -> str:
    """Write "not checked for mine.py:stands", or "not checked by mujoco"."""
    names = (f"{'for' if who in judged.answers else 'by'} {who}" for who in judged.not_checked)
    return f"{NOT_CHECKED} {', nor '.join(names)}"


def by_interest(results: list[AnyJudgement]) -> list[int]:
    """Order the results' indices: failures, errors, those with a wrong rule, then the rest."""

    def rank(index: int) -> tuple[int, bool]:
        judged = results[index]
        return ("fail", "error", "pass").index(judged.status), not judged.wrong_rules

    return sorted(range(len(results)), key=rank)


def clipped(text: str, most: int) -> str:
    text = printable(text)
    return text if len(text) <= most else text[: most - 1] + "…"


def rate_cells(rate: Json) -> tuple[str, str, str]:
    """Write a fault's count, rate and interval in a sweep."""
    if rate["rate"] is None:
        return "", NOT_CHECKED, ""
    return f"{rate['count']:,}", f"{rate['rate']:.2%}", "{:.2%} to {:.2%}".format(*rate["interval"])
