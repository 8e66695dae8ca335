"""What is said of a result, in a report, a picture or a notebook."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from physics_lab.core.kind import Answer
from physics_lab.core.result import Result
from physics_lab.kinds import kind_named
from physics_lab.show.text import printable
from physics_lab.show.view import view_of

# Characters. Rows are stored as they are, so their length bounds the size of a long list.
_NAME, _PREVIEW, _TEXT = 200, 160, 4000


def row(result: Result) -> dict[str, Any]:
    """Return a case's line in the list."""
    kind, point = kind_named(result.kind), view_of(result.kind).point(result)
    return {
        "name": clipped(result.name, _NAME),
        "kind": result.kind,
        "status": result.status,
        "verdict": kind.verdict(result.truth) if result.truth else "",
        "wrong": [printable(rule) for rule in wrong_rules(result)],
        "message": clipped(result.message, _PREVIEW),
        "point": point and [float(f"{value:.4g}") for value in point],
    }


def details(result: Result) -> dict[str, Any]:
    """Return what stands beside a case's replay."""
    kind = kind_named(result.kind)

    def told(who: str, answer: Answer) -> dict[str, Any]:
        return {
            "who": printable(who),
            "verdict": clipped(kind.verdict(answer), _NAME),
            "evidence": printable(kind.evidence(answer)),
            "comparison": answer.get("comparison", ""),
            "agrees": answer.get("agrees", True),
            "why": "" if answer.get("agrees", True) else reason(result, who),
        }

    return {
        "description": clipped(" ".join(result.case.description.split()), _TEXT),
        "message": clipped(result.message, _TEXT),
        "simulation": result.simulation and told(judge_of(result), result.simulation),
        "rules": [told(rule, answer) for rule, answer in result.rules.items()],
        "summary": summary(result),
        "notes": [printable(n) for n in kind.notes(result.case, result)] if result.exact else [],
    }


def judge_of(result: Result) -> str:
    """Name what the rules were compared with."""
    if result.simulation is None:
        return kind_named(result.kind).exact_rule
    return view_of(result.kind).engine


def wrong_rules(result: Result) -> list[str]:
    return [rule for rule, answer in result.rules.items() if not answer["agrees"]]


def rule_of_interest(result: Result) -> str:
    """Choose the rule to show first: a wrong one that failed the case, any wrong one, the exact."""
    wrong = wrong_rules(result)
    blamed = [rule for rule in wrong if f"{rule}: " in result.message]
    return (blamed or wrong or [kind_named(result.kind).exact_rule])[0]


def reason(result: Result, rule: str) -> str:
    """Say in one sentence why a rule is wrong."""
    return clipped(kind_named(result.kind).explain(result.case, rule, result), _TEXT)


def summary(result: Result) -> str:
    """Say in one sentence how the rules stand with the engine, where none is wrong."""
    if not result.exact or wrong_rules(result):
        return ""
    kind = kind_named(result.kind)
    judge = judge_of(result)
    verdicts = {kind.verdict(answer) for answer in (*result.rules.values(), result.truth)}
    if any(answer["comparison"] != "agrees" for answer in result.rules.values()):
        return f"This is too near the edge for a rule that differs from {judge} to be called wrong."
    said = f": {verdicts.pop()}" if len(verdicts) == 1 else ""
    return f"Every rule agrees with {judge}{said}."


def by_interest(results: list[Result]) -> list[int]:
    """Order the results' indices: failures, errors, those with a wrong rule, then the rest."""

    def rank(index: int) -> tuple[int, bool]:
        result = results[index]
        return ("fail", "error", "pass").index(result.status), not wrong_rules(result)

    return sorted(range(len(results)), key=rank)


def anchors(names: Iterable[str]) -> Iterator[str]:
    """Make a link for each case from its name, so that it outlives a change of order."""
    seen: Counter[str] = Counter()
    for name in names:
        slug = re.sub(r"[^a-z0-9]+", "-", name.lower())[:60].strip("-")
        seen[slug] += 1
        yield f"case/{slug}" + (f"/{seen[slug]}" if seen[slug] > 1 or not slug else "")


def clipped(text: str, most: int) -> str:
    text = printable(text)
    return text if len(text) <= most else text[: most - 1] + "…"
