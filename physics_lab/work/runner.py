"""Judge many cases, and resume where an earlier run stopped."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.core.judgement import AnyJudgement, Judgement
from physics_lab.kinds.registry import kind_named
from physics_lab.work.journal import Journal
from physics_lab.work.judge import Judge


def judge_all(
    judge: Judge, cases: Sequence[Case], journal: Path | None = None
) -> Iterator[tuple[int, AnyJudgement]]:
    """Yield each case's index and judgement as it comes, first those that the journal has."""
    if journal is None:
        yield from judge.as_completed(cases)
        return
    keys, checker = list(_keys(cases)), judge.checker
    with Journal(journal, "run", checker.identity() | {"simulate": checker.simulate}) as file:
        records: dict[str, Json] = {str(record.get("key")): record for record in file.earlier()}
        # An error may come of a time limit or of the machine, so it is tried again.
        done = {key for key, record in records.items() if record.get("status") != "error"}
        waiting = [index for index, key in enumerate(keys) if key not in done]
        for index, key in enumerate(keys):
            if key in done:
                yield index, _restored(cases[index], records[key], file)
        for n, judged in judge.as_completed([cases[index] for index in waiting]):
            key = keys[waiting[n]]
            records[key] = {"key": key} | judged.to_json()
            file.add(records[key])
            yield waiting[n], judged
        # Into the order of the input, so that the file is the same with any number of workers.
        file.rewrite([*(records.pop(key) for key in keys), *records.values()])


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
