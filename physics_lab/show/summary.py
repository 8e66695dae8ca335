"""Totals over the results of a run, and its JSON document."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from physics_lab.core.answer import AGREES, MARGINAL, TOO_CLOSE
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


def agreement(results: Sequence[AnyJudgement]) -> dict[str, dict[str, dict[str, int | None]]]:
    """Count comparisons by kind and rule. "Too close to call" counts as marginal.

    A fault that a rule was never checked for, since it leaves that field out, has None.
    """
    kinds = dict.fromkeys([*BUILT_IN_KINDS, *(judged.kind.name for judged in results)])
    tables = {kind: _table([r for r in results if r.kind.name == kind]) for kind in kinds}
    return {kind: table for kind, table in tables.items() if table}


def _table(results: Sequence[AnyJudgement]) -> dict[str, dict[str, int | None]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    left_out: dict[str, Counter[str]] = defaultdict(Counter)
    for judged in results:
        for rule, comparison in judged.comparisons.items():
            counts[rule][MARGINAL if comparison == TOO_CLOSE else comparison] += 1
            left_out[rule].update(judged.kind.checks[field] for field in judged.unchecked(rule))
    kinds = [judged.kind for judged in results[:1]]
    faults = [fault for kind in kinds for fault in kind.faults if fault not in kind.rare_faults]
    columns = (AGREES, *faults, MARGINAL, *sorted(set[str]().union(*counts.values())))
    return {
        rule: {word: None if left_out[rule][word] == row.total() else row[word] for word in columns}
        for rule, row in counts.items()
    }


def versions_of(results: Sequence[AnyJudgement]) -> dict[str, str]:
    return versions(engine for judged in results for engine in judged.simulations)


def document(results: Sequence[AnyJudgement], cases: int) -> dict[str, Any]:
    """Return the output of `run --json`. `cases` is how many there were to judge."""
    return {
        "format": RESULTS_FORMAT,
        "versions": versions_of(results),
        "summary": statuses(results),
        "interrupted": len(results) < cases,
        "verdicts": verdicts(results),
        "agreement": agreement(results),
        "cases": [judged.to_json() for judged in results],
    }
