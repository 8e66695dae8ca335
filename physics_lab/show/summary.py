"""Totals over the results of a run, and its JSON document."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from physics_lab.core.kind import AGREES, MARGINAL, TOO_CLOSE
from physics_lab.core.result import Result
from physics_lab.core.versions import RESULTS_FORMAT, versions
from physics_lab.kinds import KIND_NAMES, kind_named


def statuses(results: Sequence[Result]) -> dict[str, int]:
    counts = Counter(result.status for result in results)
    return {"pass": counts["pass"], "fail": counts["fail"], "error": counts["error"]}


def verdicts(results: Sequence[Result]) -> dict[str, int]:
    """Count the exact rule's verdicts, for the kinds that have a word for them."""
    words = (kind_named(r.kind).tally(r.exact) for r in results if r.exact)
    return dict(sorted(Counter(filter(None, words)).items()))


def agreement(results: Sequence[Result]) -> dict[str, dict[str, dict[str, int]]]:
    """Count comparisons by kind and rule. "Too close to call" counts as marginal."""
    tables: dict[str, dict[str, dict[str, int]]] = {}
    for result in results:
        columns = (AGREES, *kind_named(result.kind).faults, MARGINAL)
        for rule, answer in result.rules.items():
            row = tables.setdefault(result.kind, {}).setdefault(rule, dict.fromkeys(columns, 0))
            row[MARGINAL if answer["comparison"] == TOO_CLOSE else answer["comparison"]] += 1
    return {kind: tables[kind] for kind in KIND_NAMES if kind in tables}


def document(results: Sequence[Result], cases: int) -> dict[str, Any]:
    """Return the output of `run --json`. `cases` is how many there were to judge."""
    return {
        "format": RESULTS_FORMAT,
        "versions": versions(),
        "summary": statuses(results),
        "interrupted": len(results) < cases,
        "verdicts": verdicts(results),
        "agreement": agreement(results),
        "cases": [result.to_json() for result in results],
    }
