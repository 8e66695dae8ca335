"""Totals over the results of a run, and its JSON document."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from physics_lab.core.answer import AGREES, MARGINAL
from physics_lab.core.judgement import AnyJudgement
from physics_lab.core.versions import RESULTS_FORMAT, versions
from physics_lab.kinds import BUILT_IN_KINDS
from physics_lab.show.registry import wording_of


def statuses(results: Sequence[AnyJudgement]) -> dict[str, int]:
    counts = Counter(judged.status for judged in results)
    return {"pass": counts["pass"], "fail": counts["fail"], "error": counts["error"]}


def verdicts(results: Sequence[AnyJudgement]) -> dict[str, int]:
    """Count the exact rule's verdicts, for the kinds that have a word for them."""
    words = (wording_of(r.kind.name).tally(r.exact) for r in results if r.answered)
    return dict(sorted(Counter(filter(None, words)).items()))


def agreement(results: Sequence[AnyJudgement]) -> dict[str, dict[str, dict[str, int]]]:
    """Count comparisons by kind and rule. All that is neither right nor wrong is marginal."""
    tables: dict[str, dict[str, dict[str, int]]] = {}
    for judged in results:
        columns = (AGREES, *judged.kind.faults, MARGINAL)
        for rule, comparison in judged.comparisons.items():
            rows = tables.setdefault(judged.kind.name, {})
            row = rows.setdefault(rule, dict.fromkeys(columns, 0))
            row[comparison if comparison in row else MARGINAL] += 1
    return {kind: tables[kind] for kind in (*BUILT_IN_KINDS, *tables) if kind in tables}


def document(results: Sequence[AnyJudgement], cases: int) -> dict[str, Any]:
    """Return the output of `run --json`. `cases` is how many there were to judge."""
    return {
        "format": RESULTS_FORMAT,
        "versions": versions(),
        "summary": statuses(results),
        "interrupted": len(results) < cases,
        "verdicts": verdicts(results),
        "agreement": agreement(results),
        "cases": [judged.to_json() for judged in results],
    }
