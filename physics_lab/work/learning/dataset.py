"""Data sets on disk: JSON Lines, or NPZ if the name ends in .npz."""

import contextlib
import itertools
import json
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from physics_lab.core import limits
from physics_lab.core.archives import read_arrays
from physics_lab.core.errors import InputError
from physics_lab.core.progress import Progress
from physics_lab.scenario.files import atomic
from physics_lab.work.learning.examples import Example, Labeller
from physics_lab.work.workers import Broken, Workers
from rules.stack import Block

MAX_NPZ_CASES = 1_000_000  # An archive is put together in memory.

_NPZ_BYTES = 8 * 2**30
_STANDS = {True: 1, False: 0, "marginal": -1}
_WORDS = {True: "stands", False: "falls", "marginal": "marginal"}
# What a tower has for each block: its type in an archive, and what stands there for null.
_OF_BLOCKS: dict[str, tuple[type, object]] = {
    "places": (np.int16, None),
    "heights": (float, None),
    "loads": (float, np.nan),
    "loose": (np.int8, -1),
    "pull_forces": (float, np.nan),
    "outcomes": (str, ""),
}
_REMEDY = "Make one with 'physics-lab dataset'."


def check_name(path: Path, cases: int) -> None:
    if path.suffix.lower() not in (".jsonl", ".ndjson", ".npz") and not path.is_char_device():
        raise InputError("a data set's name must end in .jsonl or .npz.", path)
    if _is_npz(path) and cases > MAX_NPZ_CASES:
        raise InputError(f"NPZ has a limit of {MAX_NPZ_CASES:,} cases. Write .jsonl.", path)


def make(
    path: Path,
    labeller: Labeller,
    cases: int,
    workers: Workers,
    progress: Progress,
    complain: Callable[[str], None],
) -> Counter[str]:
    """Write examples until there are enough or Ctrl-C is pressed, and count their verdicts."""
    counts = Counter(dict.fromkeys((*_WORDS.values(), "errors"), 0))

    def examples() -> Iterator[Example]:
        with contextlib.suppress(KeyboardInterrupt):
            for index, outcome in enumerate(workers.map(labeller, range(cases))):
                if isinstance(outcome, Broken):
                    counts["errors"] += 1
                    complain(f"case {index}: {outcome.cause}")
                else:
                    counts[_WORDS[outcome["stands"]]] += 1
                    yield outcome
                progress("Labelling", index + 1, cases)

    made = examples()
    if first := next(made, None):  # Without any, an earlier file stays as it was.
        write(path, itertools.chain([first], made))
    return counts


def write(path: Path, examples: Iterable[Example]) -> None:
    if _is_npz(path):
        write_arrays(path, _as_arrays(examples))
        return
    with atomic.replacing(path) as file:
        for example in examples:
            file.write(json.dumps(example, allow_nan=False).encode() + b"\n")


def write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    with atomic.replacing(path) as file:
        np.savez_compressed(file, **arrays)


def read(path: Path) -> Iterator[tuple[list[Block], object, dict[str, Any]]]:
    """Yield each example's blocks, its `stands`, and the keys that were set on it."""
    return _read_arrays(path) if _is_npz(path) else _read_lines(path)


def _is_npz(path: Path) -> bool:
    return path.suffix.lower() == ".npz"


def _as_arrays(examples: Iterable[Example]) -> dict[str, Any]:
    numbers, offsets, labels = array("d"), [0], array("d")
    names, families, keys = [], [], {}
    of_blocks: dict[str, list[Any]] = {}
    for example in examples:
        for key in _OF_BLOCKS.keys() & example.keys():
            missing = _OF_BLOCKS[key][1]
            own = (missing if value is None else value for value in example[key])
            of_blocks.setdefault(key, []).extend(own)
        for b in example["blocks"]:
            numbers.extend((*b["size"], *b["position"], b["yaw"], b["mass"], *b["com"], b["fixed"]))
        offsets.append(offsets[-1] + len(example["blocks"]))
        values = (example["margin"], example["collapse_probability"])
        interval = example["collapse_interval"] or (None, None)
        labels.append(_STANDS[example["stands"]])
        labels.extend(np.nan if value is None else value for value in (*values, *interval))
        names.append(example["name"])
        families.append(example["family"])
        keys = example["keys"]
    table = np.asarray(labels).reshape(-1, 5)
    return {
        "blocks": np.asarray(numbers).reshape(-1, 12),
        "offsets": np.array(offsets),
        "stands": table[:, 0].astype(np.int8),
        "margin": table[:, 1],
        "collapse_probability": table[:, 2],
        "collapse_interval": table[:, 3:],
        "name": np.array(names, str),
        "family": np.array(families, str),
        "keys": np.array(json.dumps(keys)),
    } | {key: np.array(of_blocks[key], _OF_BLOCKS[key][0]) for key in sorted(of_blocks)}


def _read_arrays(path: Path) -> Iterator[tuple[list[Block], object, dict[str, Any]]]:
    arrays = read_arrays(path, _NPZ_BYTES, _REMEDY)
    verdicts = {code: stands for stands, code in _STANDS.items()}
    try:
        keys, offsets = dict(json.loads(str(arrays["keys"]))), arrays["offsets"]
        for start, end, code in zip(offsets[:-1], offsets[1:], arrays["stands"], strict=True):
            rows = arrays["blocks"][start:end].tolist()
            blocks = [Block(r[:3], r[3:6], r[6], r[7], r[8:11], bool(r[11])) for r in rows]
            yield blocks, verdicts[code], keys
    except (LookupError, TypeError, ValueError):
        raise InputError(f"is not a data set. {_REMEDY}", path) from None


def _read_lines(path: Path) -> Iterator[tuple[list[Block], object, dict[str, Any]]]:
    number = 0
    try:
        with path.open("rb") as file:
            while line := file.readline(limits.FILE_BYTES):
                number += 1
                if line.strip():
                    example = json.loads(line)
                    if example["stands"] not in _STANDS:
                        raise ValueError
                    blocks = [Block(**block) for block in example["blocks"]]
                    yield blocks, example["stands"], dict(example.get("keys", {}))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}. Check the path.", path) from None
    except (LookupError, TypeError, ValueError, OverflowError, RecursionError):
        cause = "expected a JSON object with valid 'blocks' and 'stands'."
        raise InputError(f"{cause} {_REMEDY}", path, number) from None
