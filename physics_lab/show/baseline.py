"""Which verdicts have changed since an earlier run."""

import json
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from physics_lab.core.answer import Json
from physics_lab.core.errors import InputError
from physics_lab.core.judgement import AnyJudgement
from physics_lab.core.versions import RESULTS_FORMAT
from physics_lab.kinds.registry import kind_named
from physics_lab.scenario.files.json_reader import syntax_error
from physics_lab.scenario.files.text import read_text
from physics_lab.show.registry import wording_of
from physics_lab.work.journal import is_record, parse_record

_LIMIT = 2**30  # Results hold their evidence, so are larger than the cases.

Verdicts = dict[str, tuple[str, Json]]  # By who gave it: in words, and the fields that count.


class Baseline:
    """The output of an earlier `run --json` or `run --results`."""

    def __init__(self, path: Path) -> None:
        text = read_text(path, _LIMIT)
        try:
            header, records = _parsed(text, path)
            if header["format"] > RESULTS_FORMAT:
                raise InputError("is from a later release. Upgrade physics-lab.", path)
            self.versions = {str(k): str(v) for k, v in header.get("versions", {}).items()}
            self._cases = [((r["kind"], str(r["name"])), _verdicts(r)) for r in records]
        except InputError:
            raise
        except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
            raise _not_results(path) from None

    def compare(self, results: Sequence[AnyJudgement]) -> dict[str, Any]:
        """Match cases by kind and name. Only those who answered both times are compared."""
        earlier: dict[tuple[str, str], deque[Verdicts]] = defaultdict(deque)
        for key, verdicts in self._cases:
            earlier[key].append(verdicts)
        changed, added = [], []
        for entry in (judged.to_json() for judged in results):
            name, same = entry["name"], earlier[entry["kind"], entry["name"]]
            if same:
                changed += [{"name": name} | c for c in _changes(same.popleft(), _verdicts(entry))]
            else:
                added.append(name)
        removed = [name for (_, name), left in earlier.items() for _ in left]
        return {"versions": self.versions, "changed": changed, "added": added, "removed": removed}


def _not_results(path: Path) -> InputError:
    return InputError("is not a file of results. Write one with `run --json > FILE`.", path, 1)


def _parsed(text: str, path: Path) -> tuple[Json, list[Json]]:
    first, _, rest = text.lstrip().partition("\n")
    try:
        header = json.loads(first)
    except ValueError:  # It is one document over many lines, or is damaged.
        header, rest = _document(text, path), ""
    if "command" not in header:
        if rest.strip():
            raise _not_results(path)
        return header, header["cases"]
    if header["command"] != "run":
        raise _not_results(path)
    lines = text.split("\n")
    if not is_record(lines[-1]):  # A kill cut it short, or it is empty.
        lines.pop()
    _, *records = (parse_record(line, path, n) for n, line in enumerate(lines, 1) if line.strip())
    # A case that was tried again after an error has two records, of which the later counts.
    return header, list({record["key"]: record for record in records}.values())


def _document(text: str, path: Path) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if text.lstrip().startswith("{"):
            raise syntax_error(error, path) from None
        raise _not_results(path) from None


def _verdicts(record: Json) -> Verdicts:
    kind = kind_named(record["kind"])
    answers = record["rules"] | {"simulation": record["simulation"]}
    verdicts: Verdicts = {"status": (str(record["status"]), {})}
    for who, answer in answers.items():
        if answer is not None:
            said = kind.answer_type.model_validate(answer)
            verdicts[who] = (wording_of(kind.name).verdict(said), kind.pin(said))
    return verdicts


def _changes(before: Verdicts, after: Verdicts) -> Iterator[dict[str, str]]:
    for who, new in after.items():
        if (old := before.get(who, new)) != new:
            shown = 0 if old[0] != new[0] else 1
            yield {"what": who, "before": str(old[shown]), "after": str(new[shown])}
