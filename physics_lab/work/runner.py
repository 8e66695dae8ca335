"""Judge many cases, and resume where an earlier run stopped."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.core.judgement import AnyJudgement, Judgement
from physics_lab.kinds import BUILT_IN_KINDS
from physics_lab.kinds.registry import kind_named
from physics_lab.work.conclusion import amendments
from physics_lab.work.journal import Journal
from physics_lab.work.judge import Judge


def judge_all(
    judge: Judge, cases: Sequence[Case], journal: Path | None = None
) -> Iterator[tuple[int, AnyJudgement]]:
    """Yield each case's index and judgement as it comes, first those that the journal has.

    One that is `provisional` comes a second time at the end, if the run as a whole changes it.
    """
    results: dict[int, AnyJudgement] = {}
    keys = list(_keys(cases)) if journal else []
    settings = judge.checker.identity() | {"simulate": judge.checker.simulate} if journal else {}
    with Journal(journal, "run", settings) as file:
        records: dict[str, Json] = {str(record.get("key")): record for record in file.earlier()}
        for index, key in enumerate(keys):
            # An error may come of a time limit or of the machine, and an amendment of other cases.
            record = records.get(key)
            if record and record.get("status") != "error" and not record.get("amended"):
                results[index] = _restored(cases[index], record, file)
                yield index, results[index]
        waiting = [index for index in towers_first(cases) if index not in results]
        for n, judged in judge.as_completed([cases[index] for index in waiting]):
            results[index := waiting[n]] = judged
            if journal:
                records[keys[index]] = {"key": keys[index]} | judged.to_json()
                file.add(records[keys[index]])
            yield index, judged
        for index, amend in amendments(judge, [results[index] for index in range(len(cases))]):
            results[index] = amend(results[index])
            if journal:
                records[keys[index]] |= results[index].to_json() | {"amended": True}
            yield index, results[index]
        # Into the order of the input, so that the file is the same with any number of workers.
        file.rewrite([*(records.pop(key) for key in keys), *records.values()])


def towers_first(cases: Sequence[Case]) -> list[int]:
    """Return the indices in the order in which cases are judged and listed: kind by kind."""
    rank = {kind: n for n, kind in enumerate(BUILT_IN_KINDS)}
    return sorted(range(len(cases)), key=lambda index: rank.get(cases[index].kind, len(rank)))


def _keys(cases: Sequence[Case]) -> Iterator[str]:
    """Name cases by their content, so that one that was edited is judged again."""
    seen: Counter[str] = Counter()
    for case in cases:
        digest = hashlib.sha256(json.dumps(case.as_data(), sort_keys=True).encode()).hexdigest()
        seen[digest] += 1
        yield f"{digest[:20]}-{seen[digest]}"


def _restored(case: Case, record: Json, journal: Journal) -> AnyJudgement:
    try:
        return Judgement.from_json(kind_named(case.kind), case, record)
    except (LookupError, TypeError, ValueError):
        raise journal.damaged() from None
